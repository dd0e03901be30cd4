/** The part of a long passage that a title quotes. */
import { amountsIn, percentagesIn, periodsIn } from "../language/facts.ts";
import { mentions, wordsIn } from "../language/matcher.ts";
import { plain } from "../language/plain.ts";
import { startOf } from "./fold.ts";

/** Whether a word, in plain form, is one that the page did not have before. */
export type IsNew = (word: string) => boolean;

const MAX_READ_CHARS = 3_000, MIN_WORD_CHARS = 4;
const CLAUSE_START = /(?<=[.!?·:;] |[。！？])|(?<=[,)] |[、，])/g;
/** In new words. A quotation that begins where its passage or a sentence does is easier to read. */
const WORTH = { fact: 4, denial: 1, start: 2, sentence: 1 };

/** How much a text tells: its new words, and more for an amount, a period, a duty or a denial. */
export function newsIn(text: string, isNew: IsNew): number {
  const read = plain(text.slice(0, MAX_READ_CHARS));
  const words = new Set(wordsIn(read).filter((word) => word.length >= MIN_WORD_CHARS || word > "\u0e00"));
  const hasFact = [amountsIn, percentagesIn, periodsIn].some((find) => find(read).length > 0);
  return [...words].filter(isNew).length + (hasFact ? WORTH.fact : 0) +
    (mentions("negation", read) || mentions("duty", read) ? WORTH.denial : 0);
}

/** About `max` characters of a text, from the clause on at which they tell most. */
export function mostTelling(text: string, max: number, isNew: IsNew): string {
  if (text.length <= max) return text;
  let best = 0, most = newsIn(startOf(text, max), isNew) + WORTH.start;
  for (const { index } of text.slice(0, MAX_READ_CHARS).matchAll(CLAUSE_START)) {
    const startsSentence = /[.!?·。！？] ?$/.test(text.slice(Math.max(0, index - 2), index));
    const news = newsIn(startOf(text.slice(index), max), isNew) + (startsSentence ? WORTH.sentence : 0);
    if (news > most) [best, most] = [index, news];
  }
  return best === 0 ? shorten(text, max) : `…${shorten(text.slice(best), max - 1)}`;
}

/** The start of a text, in whole words, with a mark if there is more. */
export function shorten(text: string, max: number): string {
  return text.length <= max ? text : `${startOf(text, max).replace(/[,;:.]$/, "")}…`;
}
