import { fold } from "../language/plain.ts";

/** Scripts without spaces have a word in each sign. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{N}]+/gu;

/** The words of a name, without case or accents. */
export function nameWords(name: string): Set<string> {
  return new Set(fold(name).match(WORD));
}

/** The share of the shorter name's words that the longer has too. */
export function nameOverlap(one: string, other: string): number {
  return overlapOf(nameWords(one), nameWords(other));
}

/** The share of the smaller set that the larger has too. */
export function overlapOf(a: Set<string>, b: Set<string>): number {
  const fewest = Math.min(a.size, b.size);
  return fewest === 0 ? 1 : a.intersection(b).size / fewest;
}

/** Whether two names may be one thing's, reworded. A brand or a rank in common is not enough. */
export function isSameName(one: string, other: string): boolean {
  return one === other || nameOverlap(one, other) > 0.5;
}
