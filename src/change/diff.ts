/** Which lines went and which came, in bounded time whatever the input. */
import { diffArrays } from "diff/lib/diff/array.js";
import type { Line } from "../core/recorded/snapshot.ts";
import { fingerprint } from "../util/hash.ts";
import { sharedEnds } from "../util/lists.ts";
import { entryParts } from "./entry_parts.ts";

/** Lines that replaced others at one place. `before` and `after` are that place's index in each text. */
export interface Hunk {
  before: number;
  after: number;
  removed: Line[];
  added: Line[];
}

/** Myers's algorithm costs lines times edits. Past this, lines are matched without regard to their order. */
const MAX_MYERS_WORK = 10_000_000;
const MAX_MYERS_EDITS = 1_000;
/** A shift that lasts longer than this is an insertion or a removal. */
const MAX_SHIFTED_LINES = 40;

/** Compares two texts line by line. With `ignoreOrder`, lines that only moved are left out. */
export function diffLines(before: Line[], after: Line[], ignoreOrder = false): Hunk[] {
  if (ignoreOrder) return hunksOf(before, after, matchUnordered(movableKeys(before), movableKeys(after)));
  const inOrder = (key: (line: Line) => string) => {
    const a = before.map(key), b = after.map(key);
    return hunksOf(before, after, preferInPlace(a, b, matchOrdered(a, b)));
  };
  const hunks = inOrder(identityOf);
  // Identities leave out array indexes, so values that only moved between JSON arrays need a second look.
  return hunks.length === 0 && after[0]?.path !== undefined ? inOrder((line) => line.text) : hunks;
}

/** All the added or all the removed lines of a diff. */
export function linesOf(hunks: readonly Hunk[], side: "added" | "removed"): Line[] {
  return hunks.flatMap((hunk) => hunk[side]);
}

/** An element of a JSON array moves only as a whole: two records that swap a value have both changed. */
function movableKeys(lines: Line[]): string[] {
  const recordOf = ({ path }: Line) => path && /^.*\[\d+\]/s.exec(path)?.[0];
  const digests = new Map<string | undefined, string>();
  for (const [record, members] of Map.groupBy(lines, recordOf)) {
    if (record && members.length > 1) digests.set(record, fingerprint(members.map(identityOf)));
  }
  return lines.map((line) => (digests.get(recordOf(line)) ?? "") + identityOf(line));
}

/** What makes two lines the same line. */
export function identityOf(line: Line): string {
  // A feed entry is its id and title; its link may carry a date or a tracking token.
  if (line.entry !== undefined) return `${line.entry}\n${entryParts(line).words}`;
  // One new element at the head of a JSON array renumbers all the others.
  if (line.path !== undefined) return line.text.replace(line.path, (path) => path.replace(/\[\d+\]/g, "[]"));
  return line.text;
}

function hunksOf(before: Line[], after: Line[], [keptBefore, keptAfter]: Matching): Hunk[] {
  const hunks: Hunk[] = [];
  for (let i = 0, j = 0; i < before.length || j < after.length; i++, j++) {
    const [fromI, fromJ] = [i, j];
    while (i < before.length && !keptBefore[i]) i++;
    while (j < after.length && !keptAfter[j]) j++;
    if (i > fromI || j > fromJ) {
      hunks.push({
        before: fromI,
        after: fromJ,
        removed: before.slice(fromI, i),
        added: after.slice(fromJ, j),
      });
    }
  }
  return hunks;
}

/** For each side, 1 at the lines that have a partner on the other side. */
type Matching = [Uint8Array, Uint8Array];

/**
 * When one plan takes the price that the next one had, keeping the price and moving the name between them is as
 * short a diff as the true one. Of two that are equally short, this takes the one in which lines keep their places.
 */
function preferInPlace(a: string[], b: string[], [keptA, keptB]: Matching): Matching {
  let fromA = 0, fromB = 0, kept = 0;
  for (let i = 0, j = 0; i <= a.length && j <= b.length; i++, j++) {
    while (i < a.length && !keptA[i]) i++;
    while (j < b.length && !keptB[j]) j++;
    const length = i - fromA, inStep = length === j - fromB;
    if (!inStep && length < MAX_SHIFTED_LINES) {
      kept++;
      continue;
    }
    if (inStep && kept > 0 && length <= MAX_SHIFTED_LINES) {
      const same = Uint8Array.from({ length }, (_, n) => a[fromA + n] === b[fromB + n] ? 1 : 0);
      if (same.reduce((sum, one) => sum + one, 0) >= kept) {
        keptA.set(same, fromA);
        keptB.set(same, fromB);
      }
    }
    fromA = i + 1;
    fromB = j + 1;
    kept = 0;
  }
  return [keptA, keptB];
}

function matchUnordered(a: string[], b: string[]): Matching {
  const mark = (mine: string[], theirs: string[]) => {
    const left = new Map<string, number>();
    for (const key of theirs) left.set(key, (left.get(key) ?? 0) + 1);
    return Uint8Array.from(mine, (key) => {
      const available = left.get(key) ?? 0;
      left.set(key, available - 1);
      return available > 0 ? 1 : 0;
    });
  };
  return [mark(a, b), mark(b, a)];
}

function matchOrdered(a: string[], b: string[]): Matching {
  const keptA = new Uint8Array(a.length), keptB = new Uint8Array(b.length);
  const [start, tail] = sharedEnds(a, b), endA = a.length - tail, endB = b.length - tail;
  keptA.fill(1, 0, start).fill(1, endA);
  keptB.fill(1, 0, start).fill(1, endB);

  // A line that the other side lacks is a change for certain, so unrelated pages leave nothing to search.
  const shared = (mine: string[], end: number, theirs: Set<string>) =>
    Array.from({ length: end - start }, (_, i) => start + i).filter((i) => theirs.has(mine[i]!));
  const atA = shared(a, endA, new Set(b.slice(start, endB))),
    atB = shared(b, endB, new Set(a.slice(start, endA)));
  const maxEditLength = Math.min(MAX_MYERS_EDITS, Math.ceil(MAX_MYERS_WORK / (atA.length + atB.length + 1)));
  const parts = diffArrays(atA.map((i) => a[i]!), atB.map((i) => b[i]!), { maxEditLength });
  if (!parts) {
    const matching = matchUnordered(a, b);
    if (matching.some((kept) => kept.includes(0))) return matching;
    const inPlace = Uint8Array.from(a, (key, i) => key === b[i] ? 1 : 0);
    return [inPlace, inPlace];
  }
  let i = 0, j = 0;
  for (const { added, removed, count } of parts) {
    if (added) j += count;
    else if (removed) i += count;
    else for (let n = 0; n < count; n++) keptA[atA[i++]!] = keptB[atB[j++]!] = 1;
  }
  return [keptA, keptB];
}
