/** The part of a long passage that a title quotes. */
import { startOf } from "./fold.ts";
import type { Insight } from "./insight.ts";

/** No quotation is cut shorter than this. */
export const MIN_QUOTE_CHARS = 40;
const MAX_READ_CHARS = 3_000;
const MIN_PARTED_CHARS = 80, SHARE_OF_START = 0.45;
/** After punctuation, or two words before a number. */
const CLAUSE_START = /(?<=[.!?·:;,)] |[。！？、，])(?!·)|(?<= )(?=\p{L}{1,20} \p{L}{1,20} \p{Sc}?\d)/gu;
/** In new words. A quotation in one piece is easier to read. */
const WORTH_OF_UNBROKEN = 2;

/** About `max` characters of a text: its start, which says what it is about, and the clause that tells most. */
export function mostTelling(text: string, max: number, { newsIn }: Insight): string {
  if (text.length <= max) return text;
  const start = max < MIN_PARTED_CHARS ? "" : shorten(text, Math.floor(max * SHARE_OF_START));
  let best = shorten(text, max), most = newsIn(best) + WORTH_OF_UNBROKEN;
  for (const { index } of text.slice(0, MAX_READ_CHARS).matchAll(CLAUSE_START)) {
    if (index <= start.length) continue;
    const quoted = `${start ? `${start} ` : "…"}${shorten(text.slice(index), max - start.length - 1)}`;
    const news = newsIn(quoted);
    if (news > most) [best, most] = [quoted, news];
  }
  return best;
}

/** The start of a text, in whole words, with a mark if there is more. */
export function shorten(text: string, max: number): string {
  return text.length <= max ? text : `${startOf(text, max).replace(/[,;:.]$/, "")}…`;
}

/** `words`, and then as much of a passage as there is room for. */
export function said(words: string, passage: string, room: number, insight: Insight): string {
  const max = Math.max(MIN_QUOTE_CHARS, room - words.length - 4);
  return `${words} “${mostTelling(passage.trim(), max, insight)}”`;
}
