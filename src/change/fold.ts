/** Folding away what two long lines share, but for a little on each side of what changed. */
import { compareWords, type Part, sideOf } from "./word_diff.ts";

/** A line this short is read at a glance, and a fold must save enough to be worth its mark. */
const MAX_WHOLE_CHARS = 160, MIN_FOLDED_CHARS = 20;

/** The parts of two lines, with `context` characters of each shared stretch next to a change and `…` for the rest. */
export function foldedParts(was: string, now: string, context: number): Part[] {
  const parts = compareWords(was, now);
  if (Math.max(was.length, now.length) <= MAX_WHOLE_CHARS) return parts;
  return parts.map((part, i) => {
    if (typeof part !== "string") return part;
    const start = i > 0 || parts.length === 1 ? startOf(part, context) : "";
    const end = i < parts.length - 1 ? endOf(part, context) : "";
    if (part.length - start.length - end.length < MIN_FOLDED_CHARS) return part;
    return start && end ? `${start} … ${end}` : `${start}…${end}`;
  });
}

/** The two lines, folded alike. */
export function foldedPair(was: string, now: string, context: number): { was: string; now: string } {
  const parts = foldedParts(was, now, context);
  return { was: sideOf(parts, "was"), now: sideOf(parts, "now") };
}

/** At most the first `max` characters, in whole words where the script has spaces. */
export function startOf(text: string, max: number): string {
  if (text.length <= max) return text;
  const space = text.lastIndexOf(" ", max);
  return text.slice(0, space > max / 3 ? space : max).replace(/[\ud800-\udbff]$/, "");
}

/** The same from the end. */
export function endOf(text: string, max: number): string {
  if (text.length <= max) return text;
  const from = text.length - max, space = text.indexOf(" ", from - 1);
  return text.slice(space >= 0 && space < text.length - max / 3 ? space + 1 : from).replace(
    /^[\udc00-\udfff]/,
    "",
  );
}
