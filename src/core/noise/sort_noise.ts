import { type Hunk, withoutMoves } from "../diff.ts";
import type { RecordedDiff } from "../recorded_diff.ts";
import type { ContentType, Line } from "../snapshot.ts";

/** A change, after the watch's own line rules. */
export interface NoiseInput {
  type: ContentType;
  before: Line[];
  after: Line[];
  hunks: Hunk[];
  /** The watch's latest changes, newest first. Calling it reads the store. */
  history(): RecordedDiff[];
}

/** Every changed line is in exactly one of `real` and `noise`. */
export interface SortedChange {
  real: Hunk[];
  noise: Hunk[];
  /** What the noise was, in words for a reason: "relative time", "reordered lines". */
  kinds: string[];
}

/** Separates what somebody would want to hear of from what nobody would. When unsure, it is real. */
export function sortNoise({ hunks }: NoiseInput): SortedChange {
  return withoutMoves(hunks).length === 0
    ? { real: [], noise: hunks, kinds: ["reordered lines"] }
    : { real: hunks, noise: [], kinds: [] };
}
