/** What a title needs to know of a change's words. Nothing here loads the phrase lists, since every command can show one. */
import { holdsMoney } from "../language/money.ts";
import { type Part, wordSet } from "./word_diff.ts";

/** `words` is whatever is none of the others. A `member` came to an enumeration, or left it. */
export type Sense =
  | "outage"
  | "restock"
  | "opened"
  | "amount"
  | "percentage"
  | "limit"
  | "period"
  | "deadline"
  | "denial"
  | "duty"
  | "party"
  | "restriction"
  | "level"
  | "version"
  | "member"
  | "figure"
  | "words"
  | "contact"
  | "date"
  | "typo"
  | "typography";

/** One difference, in plain form. `at` is its index among the parts. */
export interface Difference {
  at: number;
  was: string;
  now: string;
  sense: Sense;
}

/** A way of reading a change. */
export interface Insight {
  differencesIn(parts: Part[]): Difference[];
  /** How much a passage tells, in words. */
  newsIn(text: string): number;
  /** What many new lines are about. */
  termsIn(lines: string[]): string[];
}

const CONTEXT_CHARS = 8;
const DATE = /\b(?:19|20)\d\d\b|\d[:/]\d\d/;

/** By figures and signs alone, for a change that was never ranked. */
export const AT_A_GLANCE: Insight = {
  differencesIn: (parts) =>
    parts.flatMap((part, at) =>
      typeof part === "string" ? [] : { ...part, at, sense: glanceAt(parts, at, part) }
    ),
  newsIn: (text) => wordSet(text).size,
  termsIn: () => [],
};

function glanceAt(parts: Part[], at: number, { was, now }: Exclude<Part, string>): Sense {
  if (!/[\p{L}\p{N}\p{S}]/u.test(was + now)) return "typography";
  if (!/\d/.test(was + now)) return "words";
  const [lead, trail] = [parts[at - 1], parts[at + 1]].map((part) => typeof part === "string" ? part : "");
  const texts = [was, now].map((text) => lead!.slice(-CONTEXT_CHARS) + text + trail!.slice(0, CONTEXT_CHARS));
  if (texts.some((text) => holdsMoney(text))) return "amount";
  return texts.every((text) => DATE.test(text)) ? "date" : "figure";
}
