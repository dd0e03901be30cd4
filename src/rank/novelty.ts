/** What a changed line says that the other side of the change does not, wherever in the change that stands. */
import { tokens } from "../change/word_diff.ts";
import { wordsIn } from "../language/matcher.ts";
import { plain } from "../language/plain.ts";
import { withoutNumbers } from "../quiet/mute/values.ts";

/** Two texts seldom share so many words in a row by chance. */
const RUN = 4;
const STEM_CHARS = 5, MIN_WORD_CHARS = 4;
const MAX_CHARS = 300_000;

/** The changed lines of one side. */
export class Wording {
  readonly #runs = new Set<string>();
  readonly #shapes = new Set<string>();

  constructor(texts: string[]) {
    let room = MAX_CHARS;
    const read = texts.filter((text) => (room -= text.length) >= 0);
    for (const text of read) this.#shapes.add(withoutNumbers(text));
    const words = read.flatMap(wordsOf);
    for (let at = 0; at + RUN <= words.length; at++) this.#runs.add(words.slice(at, at + RUN).join(" "));
  }

  /** The words of a text, less those that stand here in the same company. */
  missing(text: string): string {
    const words = wordsOf(text), known = new Uint8Array(words.length);
    for (let at = 0; at + RUN <= words.length; at++) {
      if (this.#runs.has(words.slice(at, at + RUN).join(" "))) known.fill(1, at, at + RUN);
    }
    return words.filter((_, at) => !known[at]).join(" ").replace(
      /(?<=[\u0e00-\u9fff]) (?=[\u0e00-\u9fff])/g,
      "",
    );
  }

  /** Whether a line here differs from this one in its figures at most. */
  hasShapeOf(text: string): boolean {
    return this.#shapes.has(withoutNumbers(text));
  }
}

/** The stems of the words that carry meaning, in plain text. */
export function stemsOf(text: string): Set<string> {
  const words = wordsIn(text).filter((word) => word.length >= MIN_WORD_CHARS || word > "\u0530");
  return new Set(words.map((word) => word.slice(0, STEM_CHARS)));
}

function wordsOf(text: string): string[] {
  return tokens(plain(text)).filter((token) => /[\p{L}\p{N}\p{S}%]/u.test(token));
}
