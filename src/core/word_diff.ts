/** Pairs removed lines with the added lines that replaced them, and marks the words that differ. */
import { diffArrays } from "diff/lib/diff/array.js";

/** A stretch of a line. */
export interface Span {
  text: string;
  changed: boolean;
}

/** A removed line, an added line, or one of each. */
export interface DiffRow {
  removed?: Span[];
  added?: Span[];
}

/** Scripts without spaces are compared by the character; a number keeps its separators. */
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]\p{M}*|\d+(?:[.,:]\d+)+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}])+|\s+|./gsu;
const MIN_SIMILARITY = 0.4;
const LOOK_AHEAD = 12;
const MAX_MARKED_CHARS = 20_000;
const MAX_WORD_EDITS = 200;

/** Words, runs of spaces and single marks; joined, they give the text back. */
export function tokens(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

/** The share of words that two lines have in common, from 0 to 1. */
export function similarity(a: string, b: string): number {
  return overlap(wordSet(a), wordSet(b));
}

/** Rows for display, in the order of the lines. */
export function diffRows(removed: readonly string[], added: readonly string[]): DiffRow[] {
  if (removed.length === 1 && added.length === 1) return [markWords(removed[0]!, added[0]!)];
  const whole = (text: string): Span[] => [{ text, changed: true }];
  const addedWords = added.map(wordSet);
  const rows: DiffRow[] = [];
  let next = 0;
  for (const line of removed) {
    const words = wordSet(line);
    const scores = addedWords.slice(next, next + LOOK_AHEAD).map((other) => overlap(words, other));
    const best = Math.max(0, ...scores);
    if (best < MIN_SIMILARITY) {
      rows.push({ removed: whole(line) });
      continue;
    }
    const partner = next + scores.indexOf(best);
    while (next < partner) rows.push({ added: whole(added[next++]!) });
    rows.push(markWords(line, added[next++]!));
  }
  return rows.concat(added.slice(next).map((line) => ({ added: whole(line) })));
}

function wordSet(text: string): Set<string> {
  return new Set(tokens(text.slice(0, MAX_MARKED_CHARS)).filter((token) => /[\p{L}\p{N}]/u.test(token)));
}

function overlap(a: Set<string>, b: Set<string>): number {
  return a.size + b.size === 0 ? 0 : 2 * a.intersection(b).size / (a.size + b.size);
}

function markWords(before: string, after: string): DiffRow {
  const parts = before.length + after.length <= MAX_MARKED_CHARS &&
    diffArrays(tokens(before), tokens(after), { maxEditLength: MAX_WORD_EDITS });
  if (!parts) return { removed: [{ text: before, changed: true }], added: [{ text: after, changed: true }] };
  const side = (other: "added" | "removed") => {
    const own = parts.filter((part) => !part[other]);
    const spans: Span[] = [];
    own.forEach((part, i) => {
      const text = part.value.join("");
      const differs = (at: number) => !!own[at] && (own[at].added || own[at].removed);
      // The space between two changed words belongs to the change.
      const changed = differs(i) || (text === " " && differs(i - 1) && differs(i + 1));
      const last = spans.at(-1);
      if (last?.changed === changed) last.text += text;
      else spans.push({ text, changed });
    });
    return spans;
  };
  return { removed: side("added"), added: side("removed") };
}
