/** The part of a long passage that a title quotes. */
import { amountsIn, percentagesIn, periodsIn } from "../language/facts.ts";
import { mentions, wordsIn } from "../language/matcher.ts";
import { plain } from "../language/plain.ts";
import { startOf } from "./fold.ts";

/** Whether a word, in plain form, is one that the page did not have before. */
export type IsNew = (word: string) => boolean;

const MAX_READ_CHARS = 3_000, MIN_WORD_CHARS = 4;
const MIN_PARTED_CHARS = 80, SHARE_OF_START = 0.45;
/** After punctuation, or two words before a number. */
const CLAUSE_START = /(?<=[.!?·:;,)] |[。！？、，])(?!·)|(?<= )(?=\p{L}{1,20} \p{L}{1,20} \p{Sc}?\d)/gu;
/** In new words. A quotation in one piece is easier to read. */
const WORTH = { fact: 4, denial: 1, unbroken: 2 };

/** How much a text tells: its new words, and more for an amount, a period, a duty or a denial. */
export function newsIn(text: string, isNew: IsNew): number {
  const read = plain(text.slice(0, MAX_READ_CHARS));
  const words = new Set(wordsIn(read).filter((word) => word.length >= MIN_WORD_CHARS || word > "\u0e00"));
  const hasFact = [amountsIn, percentagesIn, periodsIn].some((find) => find(read).length > 0);
  return [...words].filter(isNew).length + (hasFact ? WORTH.fact : 0) +
    (mentions("negation", read) || mentions("duty", read) ? WORTH.denial : 0);
}

/** About `max` characters of a text: its start, which says what it is about, and the clause that tells most. */
export function mostTelling(text: string, max: number, isNew: IsNew): string {
  if (text.length <= max) return text;
  const start = max < MIN_PARTED_CHARS ? "" : shorten(text, Math.floor(max * SHARE_OF_START));
  let best = shorten(text, max), most = newsIn(best, isNew) + WORTH.unbroken;
  for (const { index } of text.slice(0, MAX_READ_CHARS).matchAll(CLAUSE_START)) {
    if (index <= start.length) continue;
    const quoted = `${start ? `${start} ` : "…"}${shorten(text.slice(index), max - start.length - 1)}`;
    const news = newsIn(quoted, isNew);
    if (news > most) [best, most] = [quoted, news];
  }
  return best;
}

/** The start of a text, in whole words, with a mark if there is more. */
export function shorten(text: string, max: number): string {
  return text.length <= max ? text : `${startOf(text, max).replace(/[,;:.]$/, "")}…`;
}
