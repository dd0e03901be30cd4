/**
 * Tells a reshuffled list from lines whose new places mean something: two rows that swapped their values, or an
 * item that went to another section. A reshuffle moves whole items of one list.
 */
import { type Line, textOf, valueOf } from "../../core/recorded/snapshot.ts";
import { mentions, wordCount } from "../../language/matcher.ts";
import { plain } from "../../language/plain.ts";
import { splitBefore } from "../split.ts";
import type { NoiseEvidence, Past } from "./evidence.ts";
import { hasEvent, hasTrade } from "./facts.ts";

/** A line that both texts have. `key` is the same on both sides, and `depth` counts from the last such line. */
export interface SharedLine {
  line: Line;
  key(): string;
  depth: number;
}

/** A stretch whose order changed: its lines in both texts. */
export interface Reordering {
  lines: Line[];
  harmless: boolean;
}

/** What a second look and the watch's history say of a stretch's order. */
interface KnownOrder {
  isRandom(): boolean;
  /** It is in the page's content, and has stood still before. */
  mayRank(): boolean;
}

/** One item that passes any number of others moves them all by less than this, on average. */
const MEAN_RANK_MOVE = 2;
const ITEM_TAGS = new Set(["li", "ol", "option", "tr", "article", "figure", "a"]);
/** How far a stretch may grow to reach the edges of its items. */
const MAX_ITEM_LINES = 200;
const MAX_VALUE_CHARS = 40;
const MARKED_HEADING = /:$|^#|^\[.*\]$|^[-=*_]{3}/;
const BULLET = /^[-*•–] /;

/** The entries of a text, less the lines that `skip` names. */
export function entriesOf(
  lines: Line[],
  skip: (at: number) => boolean,
  key: (at: number) => string,
): SharedLine[] {
  const entries: SharedLine[] = [];
  let depth = Infinity;
  lines.forEach((line, at) => {
    depth = Math.min(depth, line.depth ?? sharedSteps(line.path, lines[at - 1]?.path));
    if (skip(at)) return;
    entries.push({ line, depth, key: () => key(at) });
    depth = Infinity;
  });
  return entries;
}

/** Each stretch in which two texts of the same lines differ in order. */
export function reorderings(
  a: SharedLine[],
  b: SharedLine[],
  isContent: (line: Line) => boolean,
  evidence?: NoiseEvidence,
): Reordering[] {
  const same = (at: number) => a[at]!.line.text === b[at]!.line.text || a[at]!.key() === b[at]!.key();
  const found: Reordering[] = [];
  for (let from = 0; from < a.length; from++) {
    if (same(from)) continue;
    const owed = new Map<string, number>();
    let to = from;
    for (; to < a.length && (owed.size > 0 || !same(to)); to++) {
      for (const [key, step] of [[a[to]!.key(), 1], [b[to]!.key(), -1]] as const) {
        const balance = (owed.get(key) ?? 0) + step;
        if (balance === 0) owed.delete(key);
        else owed.set(key, balance);
      }
    }
    const lines = [...a.slice(from, to), ...b.slice(from, to)].map(({ line }) => line);
    const known = {
      isRandom: () => evidence !== undefined && lines.some(evidence.isVolatile),
      mayRank: () => evidence !== undefined && isContent(lines[0]!) && hasHeld(lines, evidence.past()),
    };
    found.push({ lines, harmless: owed.size === 0 && isReshuffle(a, b, from, to, known) });
    from = to - 1;
  }
  return found;
}

function isReshuffle(
  a: SharedLine[],
  b: SharedLine[],
  from: number,
  to: number,
  { isRandom, mayRank }: KnownOrder,
): boolean {
  const level = a.slice(from + 1, to).reduce((least, { depth }) => Math.min(least, depth), Infinity);
  const opens = ({ depth }: SharedLine) => depth <= level;
  const heads = (entry: SharedLine) => entry.depth === level && /^(?:h\d|dt)$/.test(entry.line.tag ?? "");
  // Where headings and their text are siblings, an item runs from one heading to the next.
  const flatSections = [a, b].some((side) => side.slice(from + 1, to).some(heads));
  const starts = flatSections ? (entry: SharedLine) => entry.depth < level || heads(entry) : opens;
  const [was, is] = [a, b].map((side) => itemsAround(side, from, to, starts)) as [
    SharedLine[][],
    SharedLine[][],
  ];
  const texts = (items: SharedLine[][]) => items.map((item) => item.map((entry) => entry.key()).join("\n"));
  const [textsBefore, textsAfter] = [texts(was), texts(is)];
  if (was.length < 2 || textsBefore.toSorted().join("\n\n") !== textsAfter.toSorted().join("\n\n")) {
    return false;
  }

  const lines = was.map(([first]) => first!.line);
  if (lines.every(({ region, role }) => region === "nav" && role === "control")) return true;
  const tags = new Set([...was.slice(1), ...is.slice(1)].map(([first]) => first!.line.tag));
  if (tags.size > 1) return false;
  // A ranking is numbered, or it stands still and then moves a little. It is not in another order at each fetch.
  const isRanking = tags.has("ol") ||
    (movesLittle(textsBefore, textsAfter, listLength(a, from, level)) && mayRank());
  if (isRanking && !isRandom()) return false;
  const values = was.filter((item) => item.length === 1 && isValueOrHeading(item[0]!.line));
  // One "Maintenance technician" among a list's items is an item too.
  const isItem = values.length === 1 && tags.has("li") && /^\S+ \D*[^:]$/.test(values[0]![0]!.line.text);
  if (values.length > 0 && !isItem) return false;
  const { path } = lines[0]!;
  if (path !== undefined) return was.slice(1).every(([first]) => isElement(first!));
  // A row that spans the table, or has only header cells, titles a section.
  if (tags.has("tr")) {
    return new Set(lines.map(({ text, role }) => `${text.split(" | ").length} ${role === "heading"}`))
      .size === 1;
  }
  if (ITEM_TAGS.has([...tags][0] ?? "") || was.every((item) => item.length > 1)) return true;
  if (lines.every(({ text, role }) => role === "control" || BULLET.test(text))) return true;
  const previous = a[from - 1]?.line;
  const atTop = !previous || a[from]!.depth < level || previous.role === "heading" ||
    MARKED_HEADING.test(previous.text.slice(0, 200));
  return isLooseShuffle(textsBefore, textsAfter, atTop);
}

/** Whether some lines have been in one order at two checks in a row. */
function hasHeld(lines: Line[], { texts, streak }: Past<Line[]>): boolean {
  if (streak < texts.length) return true;
  const wanted = new Set(lines.map(({ text }) => text));
  const orders = texts.map(({ text }) => textOf(text.filter((line) => wanted.has(line.text))));
  return orders.some((order, i) => order !== "" && order === orders[i + 1]);
}

/** Whether some items of a list of `length` moved a few places each, and at most half as far as a shuffle takes them. */
function movesLittle(before: string[], after: string[], length: number): boolean {
  const moved = movesOf(before, after).reduce((sum, by) => sum + Math.abs(by), 0);
  const inShuffle = (length ** 2 - 1) / 3;
  return moved <= Math.min(MEAN_RANK_MOVE * before.length, inShuffle / 2);
}

/** How many items the list has that holds the line `at`. Each but the first opens at `level`. */
function listLength(side: SharedLine[], at: number, level: number): number {
  let length = 1;
  for (const [start, step] of [[at, -1], [at + 1, 1]] as const) {
    for (let i = start; side[i] && side[i]!.depth >= level; i += step) {
      if (side[i]!.depth === level) length++;
    }
  }
  return length;
}

/** How many places each item has gone down. */
function movesOf(before: string[], after: string[]): number[] {
  const places = Map.groupBy(after.keys().toArray().reverse(), (at) => after[at]!);
  return before.map((text, at) => places.get(text)!.pop()! - at);
}

function itemsAround(
  side: SharedLine[],
  from: number,
  to: number,
  starts: (entry: SharedLine) => boolean,
): SharedLine[][] {
  const least = Math.max(0, from - MAX_ITEM_LINES), most = Math.min(side.length, to + MAX_ITEM_LINES);
  while (from > least && !starts(side[from]!)) from--;
  while (to < most && !starts(side[to]!)) to++;
  return splitBefore(side.slice(from, to), starts);
}

/** "Down", "€12" or "Closed:" is no item of a list: it belongs to a neighbour. */
function isValueOrHeading(line: Line): boolean {
  if (line.text.length - (line.path?.length ?? 0) > MAX_VALUE_CHARS) return false;
  const text = plain(valueOf(line));
  if (MARKED_HEADING.test(text) || !/\p{L}/u.test(text)) return true;
  if (line.role === "control" || /: | \| | [-–—] /.test(text)) return false;
  const words = wordCount(text);
  return /\d/.test(text)
    ? words === 0
    : words <= 3 && (hasEvent(text) || hasTrade(text) || mentions("state", text));
}

/** With no markup to say what an item is, only the pattern of the moves can tell. */
function isLooseShuffle(before: string[], after: string[], atTop: boolean): boolean {
  const moves = movesOf(before, after);
  const gcd = (x: number, y: number): number => y === 0 ? x : gcd(y, x % y);
  // Where labels and values take turns, a value that goes to another label moves by whole rows.
  const keepsLabels = moves.includes(0) && moves.reduce((x, y) => gcd(x, Math.abs(y)), 0) > 1;
  // One line that passes others may have passed a heading.
  const oneMoved = Math.min(moves.filter((by) => by > 0).length, moves.filter((by) => by < 0).length) === 1;
  const alike = before.every((text) => /https?:|\w\.\w|\w: \S/.test(text));
  return alike || (!keepsLabels && (atTop || !oneMoved));
}

/** Whether a JSON value opens an element of an array. XML numbers nothing, so its paths cannot say. */
function isElement({ line, depth }: SharedLine): boolean {
  return /^\[\d/.test(stepsOf(line.path!)[depth] ?? "");
}

function sharedSteps(path: string | undefined, previous: string | undefined): number {
  if (path === undefined || previous === undefined) return 0;
  const steps = stepsOf(path), others = stepsOf(previous);
  const at = steps.findIndex((step, i) => step !== others[i]);
  return at === -1 ? steps.length : at;
}

function stepsOf(path: string): string[] {
  return path.split(/(?=[.[/])/);
}
