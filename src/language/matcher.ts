/** Turns lists of phrases into patterns, and searches text with them. */
import * as languages from "./languages.ts";
import { foldLetters, LETTER, withoutAccents } from "./plain.ts";
import type { Topic } from "./topics.ts";

/** Anywhere but between two letters. Scripts without spaces have no such letters, and so match anywhere. */
export const EDGE: string = `(?!(?<=${LETTER})${LETTER})`;

/** The entries of a list. */
export function entriesOf(list: string): string[] {
  return list.split(/,\s+/);
}

/** Each language's list on each of some topics. */
export function listsOf(...topics: Topic[]): string[] {
  return Object.values(languages).flatMap((phrases) => topics.flatMap((topic) => phrases[topic] ?? []));
}

/** A pattern for any entry of some lists, longest first. */
function patternOf(lists: string[]): string {
  const entries = [...new Set(lists.flatMap(entriesOf))].sort((a, b) => b.length - a.length);
  return `(?:${foldLetters(entries.join("|").normalize("NFKC")).replaceAll("*", `${LETTER}{0,12}`)})`;
}

/** A pattern for any phrase on some topics, in any language, in `plain` text. */
export function anyOf(...topics: Topic[]): string {
  return patternOf(listsOf(...topics));
}

/** As `anyOf`, but not inside a longer word. */
export function wordOf(...topics: Topic[]): string {
  return EDGE + anyOf(...topics) + EDGE;
}

/** Finds the entries of lists that are written as a language's are, as whole words in `loose` text. */
export function phrases(...lists: string[]): RegExp {
  return new RegExp(EDGE + patternOf(lists.map(withoutAccents)) + EDGE);
}

/** Finds any phrase on some topics in `loose` text. */
export function phrasesOn(...topics: Topic[]): RegExp {
  return phrases(...listsOf(...topics));
}

const patterns = new Map<Topic, RegExp>();

/** Whether plain text holds a word on a topic. */
export function mentions(topic: Topic, text: string): boolean {
  if (!patterns.has(topic)) patterns.set(topic, new RegExp(wordOf(topic)));
  return patterns.get(topic)!.test(text);
}

const counters = new Map<Topic, RegExp>();

/** How many words on a topic plain text holds. */
export function countOf(topic: Topic, text: string): number {
  return text.match(counters.getOrInsertComputed(topic, () => new RegExp(wordOf(topic), "g")))?.length ?? 0;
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

const WORD = new RegExp(`${LETTER}+|[\\u0530-\\u0dff]+|[\\u0e00-\\u10ff]{1,5}|[\\u3040-\\ud7af]{1,3}`, "g");

/** The words of plain text. A script without spaces is cut into pieces of about a word's length. */
export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Roughly how many words plain text has. */
export function wordCount(text: string): number {
  return wordsIn(text).length;
}
