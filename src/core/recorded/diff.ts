/** A change, as events and results carry it. `change/` works these out. */
import type { Importance } from "./importance.ts";

/** Where a hunk is, in the page's own text, and how much it matters. */
export interface Place {
  /** The nearest heading. */
  section: string | null;
  /** A table's row, the name of an array's element, or the words beside a bare value. */
  label?: string;
  column?: string;
  /** The lines are the same, and now stand here. */
  moved?: true;
  /** Absent for `normal`. */
  importance?: Importance;
}

/** Lines that came, or went. Where it has both, each added line replaced the removed one of the same index. */
export interface PlacedHunk extends Place {
  removed: string[];
  added: string[];
}

/** A diff as events carry it. */
export interface RecordedDiff {
  added: string[];
  removed: string[];
  truncated: boolean;
  /** The hunks in order, each with a count in place of its lines. Lines past the last have no known place. */
  places?: (Place & { removed: number; added: number })[];
}

/** Stands where the earlier text is missing. */
export const NO_DIFF: RecordedDiff = { added: [], removed: [], truncated: false };

/** A diff as results carry it. */
export interface ShownDiff extends Omit<RecordedDiff, "places"> {
  hunks: PlacedHunk[];
}
