/** Reads a change with the phrase lists, and with the words that the page had before. */
import { amountsIn, percentagesIn, periodsIn } from "../language/facts.ts";
import { mentions, wordsIn } from "../language/matcher.ts";
import { plain } from "../language/plain.ts";
import type { Insight } from "./insight.ts";
import { type IsNew, newTerms } from "./new_terms.ts";
import { differencesIn } from "./sense.ts";

const MAX_READ_CHARS = 3_000, MIN_WORD_CHARS = 4;
/** In new words. */
const WORTH = { fact: 4, duty: 3, denial: 1 };

/** The insight that the title of a ranked change is made with. */
export function closeReading(isNew: IsNew): Insight {
  return { differencesIn, newsIn: (text) => newsIn(text, isNew), termsIn: (lines) => newTerms(lines, isNew) };
}

/** Its new words, and more for an amount, a period, a duty or a denial. */
function newsIn(text: string, isNew: IsNew): number {
  const read = plain(text.slice(0, MAX_READ_CHARS));
  const words = new Set(wordsIn(read).filter((word) => word.length >= MIN_WORD_CHARS || word > "\u0e00"));
  const hasFact = [amountsIn, percentagesIn, periodsIn].some((find) => find(read).length > 0);
  const force = mentions("duty", read) ? WORTH.duty : mentions("negation", read) ? WORTH.denial : 0;
  return [...words].filter(isNew).length + (hasFact ? WORTH.fact : 0) + force;
}
