/** A slot's pattern, such as `Fee {same number} EUR, {number} views`: reading it, writing it, and fitting a line to it. */
import { usageError } from "../../core/errors.ts";
import type { Mute } from "../../core/options/mute.ts";
import { holdsMoney } from "../../language/money.ts";
import { codeAt, isWord, numberAt, tokensOf } from "./values.ts";

/** A part that may be anything of its kind. A `same` one must not differ between the two texts. */
export type Hole =
  | { is: "number" | "amount" | "code" | "any text" | "same number" | "same text" }
  /** A `phrase` has no digit and no punctuation, so no second statement can join it. */
  | { is: "words"; most: number; phrase?: true }
  | { is: "choice"; values: string[] };

/** Fixed text, or a hole. */
export type Part = string | Hole;

/** What one hole held in a line. */
export interface Filling {
  hole: Hole;
  from: number;
  to: number;
}

/** These bound the work of fitting one line. */
export const MAX_PARTS = 60, MAX_WORD_HOLES = 3, MAX_WORDS = 30, MAX_CHOICES = 12;
const MAX_WORDS_CHARS = 240, MAX_TEXT_CHARS = 1_000;
/** Letters, with the dot of an initial or of "Dr." and ", Jr.", and the hyphen within a word. */
const PHRASE = /^(?:(?<!\p{L})\p{Lu}[rt]?\.|, [JS]r\.|[\p{L}\p{M}'’ ]|(?<=\p{L})-)*/u;

const NAMED = ["number", "amount", "code", "any text", "same number", "same text"] as const;
const PIECE = /((?:\\[^]|[^\\{}])+)|\{((?:\\[^]|[^\\{}])*)\}/gy;

/** The parts of a pattern, or nothing if it is not one or is past the limits. */
export function parsePattern(pattern: string): Part[] | undefined {
  const pieces = [...pattern.matchAll(PIECE)];
  if (pieces.map(([piece]) => piece).join("") !== pattern || pieces.length > MAX_PARTS) return undefined;
  const parts = pieces.map(([, text, hole]) => text === undefined ? parseHole(hole!) : unescape(text));
  if (!parts.every((part) => part !== undefined)) return undefined;
  const holes = holesOf(parts);
  const wordy = holes.filter(({ is }) => is === "words" || is === "any text");
  return holes.some(isFree) && wordy.length <= MAX_WORD_HOLES ? parts : undefined;
}

/** The text that `parsePattern` reads back. */
export function formatPattern(parts: Part[]): string {
  return parts.map((part) => {
    if (typeof part === "string") return part.replace(/[\\{}]/g, "\\$&");
    if (part.is === "words") return `{${part.phrase ? "a phrase of " : ""}up to ${part.most} words}`;
    if (part.is !== "choice") return `{${part.is}}`;
    return `{${part.values.map((value) => value.replace(/[\\{}|]/g, "\\$&")).join("|")}}`;
  }).join("");
}

/** The parts that are not fixed text. */
export function holesOf(parts: Part[]): Hole[] {
  return parts.filter((part) => typeof part !== "string");
}

/** Whether what a hole holds may change in silence. */
export function isFree({ is }: Hole): boolean {
  return is !== "same number" && is !== "same text";
}

/** Whether a hole is one that a first mute of any words makes. */
export function isOpenEnded(hole: Hole): boolean {
  return hole.is === "any text" || (hole.is === "words" && hole.phrase === true);
}

/** Whether a text is words alone. */
export function isPhrase(text: string): boolean {
  return PHRASE.exec(text)![0] === text;
}

/** What each hole holds, if the whole line fits. Each part is tried once from each position, so nothing backtracks. */
export function fit(parts: Part[], text: string): Filling[] | undefined {
  if (parts.some((part) => typeof part === "string" && !text.includes(part))) return undefined;
  let reached = new Map<number, Filling[]>([[0, []]]);
  for (const [i, part] of parts.entries()) {
    const next = new Map<number, Filling[]>();
    for (const [from, filled] of reached) {
      for (const to of endsOf(part, text, from, parts[i + 1])) {
        if (!next.has(to)) {
          next.set(to, typeof part === "string" ? filled : [...filled, { hole: part, from, to }]);
        }
      }
    }
    if (next.size === 0) return undefined;
    reached = next;
  }
  return reached.get(text.length);
}

/** Each hole with its text, or none if the line does not fit. */
export function valuesIn(parts: Part[], line: string): { hole: Hole; text: string }[] {
  return (fit(parts, line) ?? []).map(({ hole, from, to }) => ({ hole, text: line.slice(from, to) }));
}

/** What a line that fits says outside its free holes. Two lines that agree in this differ only in what is muted. */
export function steadyPartOf(parts: Part[], text: string): string | undefined {
  return fit(parts, text)?.filter(({ hole }) => !isFree(hole)).map(({ from, to }) => text.slice(from, to))
    .join("\n");
}

function endsOf(part: Part, text: string, at: number, following: Part | undefined): number[] {
  const past = (found: string | undefined) => found === undefined ? [] : [at + found.length];
  if (typeof part === "string") return text.startsWith(part, at) ? past(part) : [];
  switch (part.is) {
    case "number":
    case "amount":
    case "same number": {
      // A pattern may have a hole for each group of "12 340 €".
      const number = numberAt(text, at);
      return [...past(number), ...past(number?.match(/^\d{1,3}(?= \d{3})/)?.[0])];
    }
    case "code":
      return past(codeAt(text, at));
    case "choice":
      return part.values.filter((value) => text.startsWith(value, at)).flatMap(past);
    case "words":
      return wordEnds(text, at, part);
    case "any text": {
      const end = typeof following === "string" ? text.lastIndexOf(following) : text.length;
      return end > at && end - at <= MAX_TEXT_CHARS && !holdsMoney(text.slice(at, end)) ? [end] : [];
    }
    case "same text": {
      const end = typeof following === "string" ? text.indexOf(following, at) : text.length;
      return end < 0 ? [] : [end];
    }
  }
}

/** Words never take in an amount of money. */
function wordEnds(text: string, at: number, { most, phrase }: Extract<Hole, { is: "words" }>): number[] {
  const ahead = text.slice(at, at + MAX_WORDS_CHARS);
  const reach = phrase ? PHRASE.exec(ahead)![0] : ahead, priced = holdsMoney(reach);
  const ends = [at];
  let words = 0, length = 0;
  for (const token of tokensOf(reach)) {
    length += token.length;
    if (isWord(token) && ++words > most) break;
    if (priced && holdsMoney(reach.slice(0, length))) break;
    ends.push(at + length);
  }
  return ends;
}

function parseHole(text: string): Hole | undefined {
  const named = NAMED.find((name) => name === text);
  if (named) return { is: named };
  const [, phrase, most] = /^(a phrase of )?up to (\d+) words$/.exec(text) ?? [];
  if (Number(most) <= MAX_WORDS) return { is: "words", most: Number(most), ...!!phrase && { phrase: true } };
  const values = [...`${text}|`.matchAll(/((?:\\[^]|[^\\|])*)\|/gy)].map(([, value]) => unescape(value!));
  return values.length >= 2 && values.length <= MAX_CHOICES ? { is: "choice", values } : undefined;
}

function unescape(text: string): string {
  return text.replace(/\\([^])/g, "$1");
}

/** Refuses mutes that somebody typed, if one has a pattern that cannot be read. */
export function checkPatterns(mutes: readonly Mute[]): void {
  const at = mutes.findIndex((mute) => mute.kind === "slot" && !parsePattern(mute.pattern));
  if (at === -1) return;
  const slots = "{number}, {amount}, {code}, {up to N words}, {any text} or {this|that}";
  throw usageError(
    `The option mute: number ${at + 1}, pattern: must be a line with ${slots} for what may change.`,
  );
}
