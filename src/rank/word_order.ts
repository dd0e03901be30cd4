/** What it means that a line has the same words in another order. These take plain text. */
import { tokens } from "../change/word_diff.ts";
import { mentions } from "../language/matcher.ts";
import { sharedEnds } from "../util/lists.ts";

const MAX_TERM_WORDS = 4, MAX_ARTICLE_WORDS = 2;
const SEPARATOR = /^[,;、，·•/&]$/;

/** Whether only whole sentences, or the members of an enumeration, changed places. */
export function isReordered(was: string, now: string): boolean {
  const sentences = (text: string) => text.split(/[.!?](?: |$)|。/).filter(Boolean).sort().join("\n");
  if (sentences(was) === sentences(now)) return true;
  // The first and the last member may begin or end alike: "the cat and the dog".
  const margins = Array.from({ length: MAX_ARTICLE_WORDS + 1 }, (_, n) => n), middles = middlesOf(was, now);
  return margins.some((before) =>
    margins.some((after) => {
      const [old, fresh] = middles(before, after).map(membersOf);
      return old === fresh;
    })
  );
}

/** Whether two terms took each other's place around words that stayed: "the seller pays the buyer". */
export function isExchanged(was: string, now: string): boolean {
  const [old, fresh] = middlesOf(was, now)(0, 0);
  const sizes = Array.from({ length: MAX_TERM_WORDS }, (_, n) => n + 1);
  return sizes.some((first) =>
    sizes.some((last) =>
      first + last < old.length &&
      [...old.slice(-last), ...old.slice(first, -last), ...old.slice(0, first)].join(" ") === fresh.join(" ")
    )
  );
}

/** The words and separators between what two texts share at each end, with some of those. */
function middlesOf(was: string, now: string): (before: number, after: number) => [string[], string[]] {
  const [a, b] = [was, now].map((text) =>
    tokens(text).filter((token) => /[\p{L}\p{N}]/u.test(token) || SEPARATOR.test(token))
  ) as [string[], string[]];
  const [head, tail] = sharedEnds(a, b);
  return (before, after) => {
    const middle = (words: string[]) => words.slice(Math.max(0, head - before), words.length - tail + after);
    return [middle(a), middle(b)];
  };
}

function membersOf(words: string[]): string {
  const marked = words.map((word) => SEPARATOR.test(word) || mentions("conjunction", word) ? "\n" : word);
  return marked.join("").split("\n").filter(Boolean).sort().join("\n");
}
