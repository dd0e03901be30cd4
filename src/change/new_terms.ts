/** What a large change is about: the names that it brings to the page, and the new words that it repeats. */
import { plain } from "../language/plain.ts";

/** Whether a word, in plain form, is one that the page did not have before. */
export type IsNew = (word: string) => boolean;

const WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+|[^\p{L}\s]/gu;
const MIN_TERM_CHARS = 6, MIN_PARTNER_CHARS = 4, STEM_CHARS = 6;
const MAX_CHARS = 100_000, MAX_TERMS = 8;

/** The commonest first, as they are written. A term has the word that mostly stands beside it: "face geometry". */
export function newTerms(lines: string[], isNew: IsNew): string[] {
  const words: string[] = lines.join(" · ").slice(0, MAX_CHARS).match(WORD) ?? [], keys = words.map(plain);
  const isName = (at: number) =>
    /^\p{Lu}.*\p{Ll}/u.test(words[at]!) && /^[\p{Ll},]/u.test(words[at - 1] ?? "");
  const places = [...keys.keys()].filter((at) =>
    keys[at]!.length >= (isName(at) ? MIN_PARTNER_CHARS : MIN_TERM_CHARS) && isNew(keys[at]!)
  );
  // Forms of one word count together, and a name counts twice.
  const worth = (all: number[]) => all.length + all.filter(isName).length;
  const uses = [...Map.groupBy(places, (at) => keys[at]!.slice(0, STEM_CHARS)).values()]
    .filter((all) => worth(all) > 1).sort((a, b) => worth(b) - worth(a)).slice(0, MAX_TERMS);
  const terms = uses.map((all) => {
    for (const at of all.slice(0, MAX_TERMS)) {
      const way = [1, -1].find((way) => {
        const partner = keys[at + way] ?? "",
          { length } = all.filter((other) => keys[other + way] === partner);
        return partner.length >= MIN_PARTNER_CHARS && length > 1 && length >= all.length / 2;
      });
      if (way) return words.slice(Math.min(at, at + way), Math.max(at, at + way) + 1).join(" ");
    }
    return words[all[0]!]!;
  });
  return [...new Set(terms)];
}
