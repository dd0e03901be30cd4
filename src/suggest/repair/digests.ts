/** Short digests of a page's texts and words. They are only compared, and nobody gains by forging one. */
import { type Line, valueOf } from "../../core/recorded/snapshot.ts";
import type { TextMark, Trace } from "../../core/recorded/trace.ts";
import { loose } from "../../language/plain.ts";
import { markOf as digest, sketchOfSet, sketchWords } from "../../page/parts/sketch.ts";

/** A long text is known by its start. */
export const MAX_TRACED_CHARS = 4_000;
const MAX_WORDS = 48;
/** Any two long texts in Chinese or Japanese share most of these, so each is taken with the next. */
const CHARACTER = /^[\u3040-\u9fff]$/;

/** Text without what a new design changes: case, spaces, and the signs that part a label from its value. */
export function bare(text: string): string {
  return loose(text.slice(0, MAX_TRACED_CHARS)).replace(/[ :|]/g, "");
}

/** A bare text with one digit for each number. */
export function formOf(text: string): string {
  return text.replace(/\d+(?:[.,']\d+)*/g, "0");
}

/** The mark of a bare text that is the only one of its kind. */
export function markOf(text: string): TextMark {
  return { exact: digest(text), exactRarity: 1, form: digest(formOf(text)), formRarity: 1 };
}

/** The words with the lowest digests, so that two long texts are sampled alike. */
export function wordsOf(text: string): number[] {
  const withoutFigures = loose(text.slice(0, MAX_TRACED_CHARS)).replace(/\p{N}+/gu, " ");
  const words = sketchWords(withoutFigures).map((word, at, all) =>
    CHARACTER.test(word) ? word + (all[at + 1] ?? "") : word
  );
  return sketchOfSet(words, MAX_WORDS);
}

/** The words of names such as `unitPrice` and `unit-price`. */
export function wordsOfNames(names: string): number[] {
  return wordsOf(names.replace(/([a-z])([A-Z])/g, "$1 $2"));
}

/** What a target and its stored lines tell of its match, where the page itself is not at hand. */
export function traceOfLines(lines: readonly Line[], target: string): Trace {
  const values = lines.map(valueOf), text = values.join(" ");
  const steps = target.split(/[\s>+~/]+/).map((step) =>
    step.match(/(?<=[#.]|=["']?)[\w-]+/g)?.join(" ") ?? ""
  );
  return {
    matches: 1,
    chars: values.join("").replace(/[ |]/g, "").length,
    text: markOf(bare(text)),
    words: wordsOf(text),
    names: wordsOfNames(steps.at(-1)!),
    namesRarity: 1,
    outerNames: wordsOfNames(steps.slice(0, -1).join(" ")),
  };
}

/** The share of some words that are among others. */
export function within(some: number[], others: number[]): number {
  return some.length === 0 ? 0 : some.filter((word) => others.includes(word)).length / some.length;
}

/** Dice's coefficient. */
export function shared(a: number[], b: number[]): number {
  return a.length === 0 ? 0 : 2 * within(a, b) * a.length / (a.length + b.length);
}
