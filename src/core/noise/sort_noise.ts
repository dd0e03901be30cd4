import { type Hunk, linesOf } from "../diff.ts";
import type { RecordedDiff } from "../recorded_diff.ts";
import type { ContentType, Line } from "../snapshot.ts";
import { findFlicker } from "./flicker.ts";
import { findMenuOrder } from "./menu_order.ts";
import { findPartners } from "./partners.ts";
import { entriesOf, REORDERED, reorderings } from "./reorder.ts";
import { findResplit } from "./resplit.ts";
import type { Findings, Side, Sides } from "./sides.ts";
import { steadyReader } from "./steady_text.ts";
import { findTeasers } from "./teaser.ts";
import { findTypography } from "./typography.ts";
import { findWidgets } from "./widget.ts";

/** A change, after the watch's own line rules. */
export interface NoiseInput {
  type: ContentType;
  before: Line[];
  after: Line[];
  hunks: Hunk[];
  /** The part of `hunks` to sort. The rest still counts as evidence: an added clock needs the removed one. */
  wanted: Hunk[];
  ignoreOrder: boolean;
  /** The watch's latest changes, newest first. Calling it reads the store. */
  history(): RecordedDiff[];
}

/** Every wanted line is in exactly one of `real` and `noise`. */
export interface SortedChange {
  real: Hunk[];
  noise: Hunk[];
  /** What the noise was, in words for a reason: "relative time", "reordered lines". */
  kinds: string[];
}

/** The store is locked while the rules run. Past these limits, a change is real. */
const MAX_CHANGED_LINES = 10_000;
const MAX_PAGE_LINES = 50_000;
const MAX_PAGE_CHARS = 4_000_000;

/** A new entry, file or date is never noise. */
const ALWAYS_REAL = new Set<ContentType>(["feed", "binary", "modified"]);

/** Separates what somebody would want to hear of from what nobody would. When unsure, it is real. */
export function sortNoise(input: NoiseInput): SortedChange {
  const { wanted } = input;
  const allReal = { real: wanted, noise: [], kinds: [] };
  if (wanted.length === 0 || ALWAYS_REAL.has(input.type) || isTooLarge(input)) return allReal;
  const found = findNoise(input);
  const shortened = input.type === "html" ? findResplit(input.hunks, found) : new Map<Line, Line>();
  const shorten = (lines: Line[]) => lines.map((line) => shortened.get(line) ?? line);
  const lines = [...linesOf(wanted, "added"), ...linesOf(wanted, "removed")];
  const kinds = [...new Set(lines.flatMap((line) => found.get(line) ?? []))];
  if (kinds.length === 0) return allReal;
  return {
    real: keep(wanted, (line) => !found.has(line))
      .map((hunk) => ({ ...hunk, removed: shorten(hunk.removed), added: shorten(hunk.added) })),
    noise: keep(wanted, (line) => found.has(line)),
    kinds,
  };
}

function isTooLarge({ before, after, hunks }: NoiseInput): boolean {
  const changed = hunks.reduce((sum, { removed, added }) => sum + removed.length + added.length, 0);
  return changed > MAX_CHANGED_LINES ||
    [before, after].some((lines) =>
      lines.length > MAX_PAGE_LINES || lines.reduce((sum, { text }) => sum + text.length, 0) > MAX_PAGE_CHARS
    );
}

function findNoise({ type, before, after, hunks, ignoreOrder, history }: NoiseInput): Findings {
  const indexes = (first: number, lines: Line[]) => lines.map((_, i) => first + i);
  const sides: Sides = [
    { lines: before, changed: new Set(hunks.flatMap((hunk) => indexes(hunk.before, hunk.removed))) },
    { lines: after, changed: new Set(hunks.flatMap((hunk) => indexes(hunk.after, hunk.added))) },
  ];
  const steady = steadyReader();
  const paired: Findings = new Map();
  findPartners(sides, paired, steady);

  const found: Findings = new Map(paired);
  if (!ignoreOrder && paired.size > 0) {
    const entries = ({ lines, changed }: Side) =>
      entriesOf(lines, (at) => changed.has(at) && !paired.has(lines[at]!), (at) => steady(lines, at).key);
    for (const { lines, harmless } of reorderings(entries(sides[0]), entries(sides[1]))) {
      const listed = lines.filter((line) => paired.has(line));
      // The diff may have put this move on other lines, and then nothing here can be trusted.
      if (!harmless && listed.length === 0) return new Map();
      for (const line of listed) {
        if (harmless) found.set(line, [...paired.get(line)!, REORDERED]);
        else found.delete(line);
      }
    }
  }
  if (type === "html" || type === "text") findWidgets(sides, found);
  if (type === "html") {
    findTeasers(sides, hunks, found);
    findMenuOrder(hunks, found);
    findTypography(hunks, found);
    findFlicker(sides, found, history);
  }
  return found;
}

function keep(hunks: readonly Hunk[], wanted: (line: Line) => boolean): Hunk[] {
  return hunks.flatMap((hunk) => {
    const removed = hunk.removed.filter(wanted), added = hunk.added.filter(wanted);
    // The excerpt starts at a hunk's place, so that moves up to the first line that is kept.
    const before = hunk.before + Math.max(0, hunk.removed.findIndex(wanted));
    const after = hunk.after + Math.max(0, hunk.added.findIndex(wanted));
    return removed.length + added.length > 0 ? [{ before, after, removed, added }] : [];
  });
}
