/** How the noise rules spell and search their word lists. */
import { fold } from "../text.ts";

/** Letters of the scripts that put spaces between words, in lower case. Far quicker to compile than `\p{L}`. */
export const LETTER = "[a-zà-öø-ɏά-ώа-џґḁ-ỿ]";

/** The form in which text meets the lists: one case, one width, one kind of apostrophe. */
export function plain(text: string): string {
  return fold(text.normalize("NFKC")).replaceAll("i\u0307", "i").replaceAll("’", "'");
}

/**
 * A pattern for any entry of some lists, longest first. Commas part the entries, which are patterns themselves;
 * `*` stands for the rest of a word.
 */
export function anyOf(...lists: string[]): string {
  const entries = lists.flatMap((list) => list.split(/,\s+/)).sort((a, b) => b.length - a.length);
  return `(?:${entries.join("|").replaceAll("*", `${LETTER}{0,12}`)})`;
}

/** As `anyOf`, but not inside a longer word. */
export function wordOf(...lists: string[]): string {
  return `(?<!${LETTER})${anyOf(...lists)}(?!${LETTER})`;
}

/** Makes a value when it is first needed: a run that finds no change needs none of them. */
export function lazy<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => value ??= make();
}

/** A test for whether plain text holds a word of some lists. */
export function mentions(...lists: string[]): (text: string) => boolean {
  const pattern = lazy(() => new RegExp(wordOf(...lists)));
  return (text) => pattern().test(text);
}

const CLAUSE_END = /[|·•—–;()。、,!?]\s?| [-/] |\.\s/;
const CLAUSE_CHARS = 80;

/** What stands before and after a match, as far as the nearest punctuation that parts clauses. */
export function clauseAround(text: string, at: number, length: number): [string, string] {
  return [
    text.slice(Math.max(0, at - CLAUSE_CHARS), at).split(CLAUSE_END).at(-1)!,
    text.slice(at + length, at + length + CLAUSE_CHARS).split(CLAUSE_END)[0]!,
  ];
}

const WORD = new RegExp(`${LETTER}+|[\\u3040-\\ud7af]{1,3}`, "g");

/** Roughly how many words plain text has. */
export function wordCount(text: string): number {
  return text.match(WORD)?.length ?? 0;
}
