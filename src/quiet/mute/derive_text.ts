/** The pattern for a line whose text is replaced whole, as a quote of the day is. */
import { similarity } from "../../change/word_diff.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { sharedEnds } from "../../util/lists.ts";
import { derivePattern } from "./derive_pattern.ts";
import type { Part } from "./pattern.ts";
import { countWords, tokensOf } from "./values.ts";

/** Fewer words than these are a value, and two texts can share them by chance. */
const MIN_WORDS = 4;
const MAX_SIMILARITY = 0.5;
/** Up to the colon of a label, or an opening quotation mark. */
const LABEL = /^.*(?:[:：] ?|(?<!\S)["“„«‘「])/su;
const SENTENCE = /^\p{Lu}.* .*[.!?]$/su;
const FROM_CLOSING_MARK = /(?<=.)["”“»」][^"”“»」]*$/su;

/** What the two forms share at their ends stays, and any text may stand between. Nothing if they differ less. */
export function deriveText(was: Line, now: Line): Part[] | undefined {
  if (now.region === "notice") return undefined;
  const [a, b] = [tokensOf(was.text), tokensOf(now.text)];
  const start = sharedStart(a, b).join("");
  const head = LABEL.exec(start)?.[0] ?? (countWords(start) >= MIN_WORDS ? start : "");
  const end = sharedStart(a.toReversed(), b.toReversed()).reverse().join("");
  const rests = [was, now].map(({ text }) => text.slice(head.length));
  const quotes = /["“„«「]$/.test(head);
  const [tailWas = "", tailNow = ""] = rests.map((rest) =>
    quotes ? FROM_CLOSING_MARK.exec(rest)?.[0] : countWords(end) >= MIN_WORDS ? end : ""
  );
  const textWas = rests[0]!.slice(0, -tailWas.length || undefined);
  const textNow = rests[1]!.slice(0, -tailNow.length || undefined);
  const isLong = Math.max(countWords(textWas), countWords(textNow)) > MIN_WORDS ||
    ((quotes || head === "") && [textWas, textNow].every((text) => SENTENCE.test(text)));
  if (!isLong || similarity(textWas, textNow) >= MAX_SIMILARITY) return undefined;
  // What follows a quotation is mostly its author.
  const tail = derivePattern({ text: tailWas }, { text: tailNow }, [], "all");
  return tail && [head, { is: "any text" }, ...tail];
}

function sharedStart(a: string[], b: string[]): string[] {
  return a.slice(0, sharedEnds(a, b)[0]);
}
