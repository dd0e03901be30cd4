import { type Hunk, linesOf } from "../../change/diff.ts";
import type { ContentType } from "../../core/recorded/content_types.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { lazy } from "../../language/lazy.ts";
import { findComings } from "./comings.ts";
import type { NoiseEvidence } from "./evidence.ts";
import { layoutOf, sizeOf } from "./layout.ts";
import { findPartners } from "./partners.ts";
import { type NoiseKind, type Side, type Sorting, unexplained } from "./sides.ts";
import { findSlots } from "./slots.ts";
import { spotsOf } from "./spots.ts";
import { findTeasers } from "./teaser.ts";
import { findTurns } from "./turns.ts";
import { findRepeats, findTypography } from "./typography.ts";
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
  /** Without it, nothing is learnt. */
  evidence?: NoiseEvidence;
  /** How many checks have found `before` unchanged. */
  rests?: number;
}

/** Every wanted line is in exactly one of `real` and `noise`. */
export interface SortedChange {
  real: Hunk[];
  noise: Hunk[];
  kinds: NoiseKind[];
  /** Why the real lines are real, if each of them looked like noise. */
  veto?: string;
}

/** Past these limits, a change is real. */
const MAX_CHANGED_LINES = 10_000;
const MAX_PAGE_LINES = 50_000;
const MAX_PAGE_CHARS = 4_000_000;
const MAX_LEARNT_LINES = 500;

/** A new entry, file or date is never noise. */
const ALWAYS_REAL = new Set<ContentType>(["feed", "binary", "modified"]);

/** Separates what somebody would want to hear of from what nobody would. When unsure, it is real. */
export function sortNoise(input: NoiseInput): SortedChange {
  const { type, before, after, hunks, wanted, evidence } = input;
  const allReal = { real: wanted, noise: [], kinds: [] };
  if (wanted.length === 0 || ALWAYS_REAL.has(type) || isTooLarge(input)) return allReal;
  const sorting: Sorting = {
    sides: [
      sideOf(before, hunks.flatMap((hunk) => hunk.removed.map((_, i) => hunk.before + i))),
      sideOf(after, hunks.flatMap((hunk) => hunk.added.map((_, i) => hunk.after + i))),
    ],
    hunks,
    found: new Map(),
    vetoed: new Map(),
  };
  if (!findPartners(sorting, input.ignoreOrder, evidence)) return allReal;
  if (type === "html" || type === "text") findWidgets(sorting);
  if (type === "html") { for (const find of [findTeasers, findTypography, findRepeats]) find(sorting); }
  if (evidence) learn(sorting, evidence, input.rests ?? 0);

  const { found, vetoed } = sorting;
  for (const [line, kinds] of found) {
    if (!line.singled || kinds.every((kind) => kind === "typography")) continue;
    found.delete(line);
    vetoed.set(line, "the watch asks for this very value");
  }
  const lines = [...linesOf(wanted, "added"), ...linesOf(wanted, "removed")];
  const kinds = [...new Set(lines.flatMap((line) => found.get(line) ?? []))];
  const reasons = lines.filter((line) => !found.has(line)).map((line) => vetoed.get(line));
  const veto = reasons.every(Boolean) ? reasons[0] : undefined;
  if (kinds.length === 0) return { ...allReal, veto };
  const real = keep(wanted, (line) => !found.has(line));
  return { real, noise: keep(wanted, (line) => found.has(line)), kinds, veto };
}

/** Whether a second look could show all of a change to be noise. */
export function isDoubtful(input: NoiseInput): boolean {
  const evidence = input.evidence && { ...input.evidence, isVolatile: () => true };
  return evidence !== undefined && sortNoise({ ...input, evidence }).real.length === 0;
}

function isTooLarge({ before, after, hunks }: NoiseInput): boolean {
  const changed = hunks.reduce((sum, { removed, added }) => sum + removed.length + added.length, 0);
  return changed > MAX_CHANGED_LINES ||
    [before, after].some((lines) => lines.length > MAX_PAGE_LINES || sizeOf(lines) > MAX_PAGE_CHARS);
}

function sideOf(lines: Line[], changed: number[]): Side {
  return { lines, changed: new Set(changed), layout: lazy(() => layoutOf(lines)) };
}

function learn(sorting: Sorting, evidence: NoiseEvidence, rests: number): void {
  const open = sorting.sides.flatMap((side) => unexplained(side, sorting)).length;
  if (open === 0 || evidence.past().texts.length === 0 || open > MAX_LEARNT_LINES) return;
  const earlier = evidence.past().texts.map(({ text }) => text);
  for (const spot of spotsOf(sorting, earlier)) findSlots(sorting, spot, evidence);
  const rest = spotsOf(sorting, earlier);
  findComings(sorting, rest, earlier, rests);
  for (const spot of rest) findTurns(sorting, spot, evidence);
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
