/** A diff as what happened to each line: it was replaced, added, removed or moved. */
import type { Importance } from "../core/recorded/importance.ts";
import type { Line } from "../core/recorded/snapshot.ts";
import type { Hunk } from "./diff.ts";
import { labelOf } from "./labels.ts";
import { isBareAmount } from "./line_kinds.ts";
import { indexes, pairLines, unpaired } from "./pairing.ts";
import { paragraphsOf, unbroken } from "./rewrap.ts";

/** The two texts that hunks were made from. */
export interface Texts {
  before: Line[];
  after: Line[];
  /** Their lines end where the paper does, as in a PDF. */
  wrapped?: boolean;
}

/** One line's fate, or that of a paragraph which is broken into other lines. `before` and `after` are its index in each text, or where it would be. */
export interface Edit {
  was?: string;
  now?: string;
  before: number;
  after: number;
  moved?: true;
  /** Its words are all on the other side too, broken into other lines. */
  rewrapped?: true;
  /** The lines of both sides as the texts have them, if some were joined. */
  pieces?: string[];
  importance?: Importance;
}

/** A changed line where it stands. */
interface Spot {
  text: string;
  at: number;
  hunk: Hunk;
  /** The lines of which it was joined. */
  pieces?: Spot[];
}

/** Past these, lines are shown as removed and added, which is never untrue. */
export const MAX_PAIRED_LINES = 1_000, MAX_LINES_FOR_MOVES = 10_000;
const MAX_SHORT_CHARS = 40;
/** How far a hunk's next line is looked for, where rules have taken lines out of the hunk. */
const MAX_SKIPPED_LINES = 200;

/** The edits in the order of the hunks, and then the moves, which only `texts` can show. */
export function editsOf(hunks: readonly Hunk[], texts?: Texts): Edit[] {
  const sides = hunks.map((hunk) => ({
    hunk,
    gone: spotsOf(hunk, hunk.removed, hunk.before, texts?.before),
    come: spotsOf(hunk, hunk.added, hunk.after, texts?.after),
  }));
  const size = sides.reduce((sum, { gone, come }) => sum + gone.length + come.length, 0);
  const moves = texts && size <= MAX_LINES_FOR_MOVES
    ? findMoves(sides.flatMap(({ gone }) => gone), sides.flatMap(({ come }) => come), texts)
    : [];
  const moved = new Set(moves.flat());
  const stayed = (spots: Spot[]) => moved.size === 0 ? spots : spots.filter((spot) => !moved.has(spot));

  const edits: Edit[] = [];
  let room = MAX_PAIRED_LINES;
  for (const side of sides) {
    const lines = [stayed(side.gone), stayed(side.come)] as const;
    const [gone, come] = texts && room > 0 && isRunningText(side.hunk)
      ? paragraphsOf(...lines, texts.wrapped)
      : lines;
    // Entries have no places: one that came has nothing to do with one that dropped off beside it.
    const most = gone.length === 0 || come.length === 0 || areOtherEntries(side.hunk) ? 0 : Math.max(room, 0);
    const [was, now] = [gone, come].map((spots) => spots.slice(0, most).map(({ text }) => text)) as [
      string[],
      string[],
    ];
    room -= Math.max(was.length, now.length);
    const onePlace = gone.length === come.length || was.length + now.length === gone.length + come.length;
    const pairs = pairLines(was, now, onePlace)
      .concat(unpaired(indexes(was.length, gone.length), indexes(now.length, come.length)));
    for (const [i, j] of pairs) {
      edits.push(...editsAt(side.hunk, i === undefined ? i : gone[i], j === undefined ? j : come[j]));
    }
  }
  return edits.concat(moves.map(([from, to]) => ({ ...editOf(to.hunk, from, to), moved: true })));
}

function isRunningText({ removed: [line] }: Hunk): boolean {
  return line !== undefined && line.path === undefined && line.entry === undefined;
}

/** Lines stay joined only where that shows an edit. */
function editsAt(hunk: Hunk, was: Spot | undefined, now: Spot | undefined): Edit[] {
  if (!was?.pieces && !now?.pieces) return [editOf(hunk, was, now)];
  const linesOf = (spot?: Spot) => spot ? spot.pieces ?? [spot] : [];
  if (was && now && unbroken(was.text) !== unbroken(now.text)) {
    return [{ ...editOf(hunk, was, now), pieces: [was, now].flatMap(linesOf).map(({ text }) => text) }];
  }
  const edits = [
    ...linesOf(was).map((line) => editOf(hunk, line, undefined)),
    ...linesOf(now).map((line) => editOf(hunk, undefined, line)),
  ];
  return was && now ? edits.map((edit) => ({ ...edit, rewrapped: true })) : edits;
}

function editOf(hunk: Hunk, was: Spot | undefined, now: Spot | undefined): Edit {
  return { was: was?.text, now: now?.text, before: was?.at ?? hunk.before, after: now?.at ?? hunk.after };
}

function areOtherEntries({ removed: [was], added: [now] }: Hunk): boolean {
  if (was?.entry === undefined || now?.entry === undefined) return false;
  const linkOf = ({ text }: Line) => text.slice(text.lastIndexOf(" <"));
  return was.entry !== now.entry && linkOf(was) !== linkOf(now);
}

function spotsOf(hunk: Hunk, changed: Line[], first: number, lines: Line[] = []): Spot[] {
  let at = first - 1;
  return changed.map((line) => {
    at++;
    if (lines[at] !== line) at += Math.max(0, lines.slice(at, at + MAX_SKIPPED_LINES).indexOf(line));
    return { text: line.text, at, hunk };
  });
}

function findMoves(gone: Spot[], come: Spot[], { before, after }: Texts): [from: Spot, to: Spot][] {
  const left = Map.groupBy(gone, ({ text }) => text);
  const sources = come.map(({ text }) => left.get(text)?.shift());
  const isValue = ({ text, at }: Spot, lines: Line[]) =>
    isBareAmount(text) || labelOf(lines, at) !== undefined;
  const isReplaced = ({ hunk }: Spot) => hunk.removed.length === hunk.added.length;
  return come.flatMap((to, n): [Spot, Spot][] => {
    const from = sources[n];
    if (!from) return [];
    if (to.text.length > MAX_SHORT_CHARS) return [[from, to]];
    // Two things that swap their prices have both changed.
    const inCompany = [n - 1, n + 1].some((other) => come[other]?.hunk === to.hunk && sources[other]);
    const swapped = (isReplaced(from) || isReplaced(to)) && isValue(from, before) && isValue(to, after);
    if (swapped && (!inCompany || to.hunk.added.every(({ text }) => isBareAmount(text)))) return [];
    // "Read more" under a new teaser is not the one from under an old teaser.
    const amongOthers = to.hunk.added.length > 1 && from.hunk.removed.length > 1;
    return amongOthers && !inCompany ? [] : [[from, to]];
  });
}
