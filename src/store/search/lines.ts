/**
 * What the index holds of a text: its lines, and its seams. A seam is two lines that a wrap may have parted, with a
 * line feed between them.
 */
import { sectionReader } from "../../change/sections.ts";
import type { Line, Snapshot } from "../../core/recorded/snapshot.ts";
import { lazy } from "../../language/lazy.ts";
import { type Query, UNSPACED } from "../../language/search.ts";

/** A line or a seam, under its heading. */
export interface PlacedLine {
  text: string;
  section: string | null;
}

/** The types whose lines may be pieces of a paragraph. */
const PROSE: ReadonlySet<string> = new Set(["html", "text", "pdf", "docx"]);
/** Nothing is wrapped at fewer columns, and nothing at more. */
const MIN_WRAPPED_CHARS = 30, MAX_WRAPPED_CHARS = 300;
const unspacedBreak = lazy(() => new RegExp(`${UNSPACED}\\n|\\n${UNSPACED}`, "v"));

/** In the page's order. A line that its section repeats is given once. */
export function linesToIndex({ type, lines }: Snapshot): PlacedLine[] {
  const sectionAt = sectionReader(lines), all = new Map<string, PlacedLine>();
  const add = (line: PlacedLine) => all.set(keyOf(line), line);
  lines.forEach((line, i) => {
    const section = sectionAt(i), next = lines[i + 1];
    add({ text: line.text, section });
    if (next && PROSE.has(type) && mayRunOn(line, next)) add({ text: `${line.text}\n${next.text}`, section });
  });
  return [...all.values()];
}

/** Tells one line of a page from the others. */
export function keyOf({ text, section }: PlacedLine): string {
  return `${section ?? ""}\t${text}`;
}

export function isSeam(text: string): boolean {
  return text.includes("\n");
}

/** The ways to read it as one line. A wrap may fall at a space, after a hyphen, inside a word, or in Chinese anywhere. */
export function readingsOf(text: string): string[] {
  if (!isSeam(text)) return [text];
  const spaced = text.replace("\n", " "), joined = text.replace("\n", "");
  if (/\p{L}-\n/u.test(text)) return [joined, text.replace("-\n", ""), spaced];
  return unspacedBreak().test(text) ? [joined, spaced] : [spaced];
}

/**
 * The reading that a search finds, if any. A seam is found only for what neither of its lines holds alone. The words
 * must then stand as they were typed, unless the break is plainly inside a sentence.
 */
export function readingFound(query: Query, text: string): string | undefined {
  if (!isSeam(text)) return query.matches(text) ? text : undefined;
  const [above, below] = text.split("\n") as [string, string];
  if (query.matches(above) || query.matches(below)) return undefined;
  const isMid = isMidSentence(above, below);
  return readingsOf(text).find((reading) => isMid ? query.matches(reading) : query.isQuotedIn(reading));
}

function mayRunOn(line: Line, next: Line): boolean {
  if (line.role || next.role || Math.max(line.text.length, next.text.length) > MAX_WRAPPED_CHARS) {
    return false;
  }
  return next.tag === undefined || isMidSentence(line.text, next.text);
}

function isMidSentence(above: string, below: string): boolean {
  return above.length >= MIN_WRAPPED_CHARS && !/[.!?:。！？：]$/.test(above) &&
    /^[\p{Ll}\p{Lo}]/u.test(below);
}
