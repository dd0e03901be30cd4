/** Whether a change of text deserves an alert under a watch's rules. */
import { type Fired, firedConditions, hasConditions, numberIn, termsIn } from "./conditions.ts";
import { diffLines, type Hunk, linesOf } from "./diff.ts";
import { fingerprint } from "./hash.ts";
import type { LineFilter } from "./line_filter.ts";
import { sortNoise } from "./noise/sort_noise.ts";
import { excerptOf, NO_DIFF, recordDiff, type RecordedDiff } from "./recorded_diff.ts";
import type { Line, Snapshot } from "./snapshot.ts";
import { shellWord } from "./text.ts";
import type { Watch } from "./watch.ts";

/** Two texts of one watch. `before` is absent if it was pruned or never kept. */
export interface Change {
  watch: Watch;
  filter: LineFilter;
  before?: Snapshot;
  after: Snapshot;
  /** The watched number in the earlier text and as of the last alert, under the rules of that time. */
  known: { number?: number; anchor?: number };
  history(): RecordedDiff[];
  /** The texts of the latest versions, as far as they are stored. */
  earlier(): Snapshot[];
}

/** The outcome. */
export interface Verdict {
  /** Why nobody is told; absent for an alert. */
  silenced?: string;
  diff: RecordedDiff;
  excerpt: string;
  matchingTerms: string[];
  notes: string[];
  /** Names the parts of the change, so that `--confirm` can tell if it holds. Empty if the rules see no change. */
  marks: string[];
  /** Whether a `--when-*` rule fired. */
  fired: boolean;
  /** The watched number in the new text. */
  number?: number;
  /** The anchor from now on. */
  anchor?: number;
}

const MAX_MARKS = 40;

/** Applies all of a watch's rules but `confirm`, which spans checks. */
export function judge(change: Change): Verdict {
  const { watch } = change;
  const after = change.filter(change.after.lines);
  const matchingTerms = termsIn(after, watch.watch_terms);
  const termsMissed = watch.watch_terms.length > 0 && matchingTerms.length === 0;
  const number = watch.when_number.length > 0 ? numberIn(after) : undefined;
  if (!change.before) {
    const why = watch.keep === 0
      ? "this watch keeps no snapshots"
      : "the store does not hold the earlier text";
    return {
      silenced: termsMissed && !hasConditions(watch) ? NO_TERM : undefined,
      diff: NO_DIFF,
      excerpt: excerptOf(after),
      matchingTerms,
      notes: [`There is no diff, because ${why}.`],
      marks: [],
      fired: false,
      number,
      anchor: number,
    };
  }

  const before = change.filter(change.before.lines);
  const { type } = change.after;
  const ignoreOrder = watch.ignore_order || type === "feed";
  const hunks = diffLines(before, after, ignoreOrder);
  const anchor = watch.when_number.length > 0 ? anchorOf(change.known, numberIn(before)) : undefined;
  const fired = firedConditions(watch, before, after, anchor);
  const wanted = fired.length > 0 ? hunks : wantedHunks(watch, before, after, hunks);
  const { real, noise, kinds } = sortNoise({
    type,
    before,
    after,
    hunks,
    wanted,
    ignoreOrder,
    history: change.history,
  });
  const allNoise = wanted.length > 0 && real.length === 0 && fired.length === 0;
  const quiet = watch.noise === "auto";

  const silenced = ((): string | undefined => {
    if (hunks.length === 0) return whyNoDifference(watch, type);
    if (fired.length > 0) return undefined;
    if (hasConditions(watch) && matchingTerms.length === 0) return "no --when rule fired";
    if (termsMissed) return NO_TERM;
    if (wanted.length === 0) return `no lines were ${watch.only}`;
    if (type === "feed" && !watch.only && !hasNewEntry(hunks, change.earlier)) {
      return "the feed has no new entries";
    }
    return allNoise && quiet ? `noise: ${kinds.join(", ")}` : undefined;
  })();

  const shown = wanted.length === 0 ? hunks : quiet ? [...real, ...noise] : wanted;
  const notes = fired.map(({ message }) => `Rule fired: ${message}.`);
  if (allNoise && !quiet) {
    notes.push(
      `This looks like noise (${kinds.join(", ")}). To silence such changes: ` +
        `monitor edit ${shellWord(watch.name)} --noise auto`,
    );
  }
  return {
    silenced,
    diff: recordDiff(shown),
    excerpt: excerptOf(after, shown[0]),
    matchingTerms,
    notes,
    marks: marksOf(fired, quiet && wanted.length > 0 ? real : shown),
    fired: fired.length > 0,
    number,
    anchor: silenced ? anchor ?? number : number ?? anchor,
  };
}

const NO_TERM = "the new text contains no watch term";

function wantedHunks({ only }: Watch, before: Line[], after: Line[], hunks: Hunk[]): Hunk[] {
  if (!only) return hunks;
  return diffLines(before, after, true).filter((hunk) => hunk[only].length > 0)
    .map((hunk) => only === "added" ? { ...hunk, removed: [] } : { ...hunk, added: [] });
}

function whyNoDifference(watch: Watch, type: Snapshot["type"]): string {
  const filtered = watch.ignore.length + watch.mask.length + watch.match.length > 0;
  if (filtered) return `only ignored text${watch.ignore_order ? " or the order" : ""} changed`;
  return type === "feed" ? "the feed has the same entries" : "only the order changed";
}

function marksOf(fired: Fired[], hunks: Hunk[]): string[] {
  if (fired.length > 0) return fired.map(({ rule }) => fingerprint(rule));
  // A line that was replaced stays away while its successors come and go, so they name the change if there are any.
  return hunks.flatMap(({ added, removed }) => added.length > 0 ? added : removed)
    .slice(0, MAX_MARKS).map((line) => fingerprint(line.text));
}

/** If an edit of the rules has made another number the first, the old anchor is no measure for it. */
function anchorOf(known: Change["known"], number: number | undefined): number | undefined {
  return known.number === number ? known.anchor ?? number : number;
}

/** An entry that lately dropped off and is back, as a stale cache makes it, is not new. */
function hasNewEntry(hunks: Hunk[], earlier: Change["earlier"]): boolean {
  const added = linesOf(hunks, "added");
  if (added.length === 0) return false;
  const edited = new Set(linesOf(hunks, "removed").map(({ entry }) => entry));
  const keyOf = ({ entry, text }: Line) => `${entry}\n${text}`;
  const seen = new Set(earlier().flatMap(({ lines }) => lines.map(keyOf)));
  return added.some((line) => edited.has(line.entry) || !seen.has(keyOf(line)));
}
