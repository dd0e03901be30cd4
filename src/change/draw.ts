/** A change as it is drawn. Every front end formats these rows, and decides nothing about them. */
import type { Place, PlacedHunk } from "../core/recorded/diff.ts";
import { clip } from "../util/text.ts";
import { foldedParts } from "./fold.ts";
import type { Part } from "./word_diff.ts";

/** A stretch of a line. */
export interface Span {
  text: string;
  /** It is what differs, in a line of which the rest stayed. */
  changed: boolean;
}

/** A line that went, one that came, one of each, or one that moved. */
export interface DrawnRow {
  /** Where this row and the next ones are: "4. Refunds › Annual plan". Empty where a named place ends. */
  place?: string;
  removed?: Span[];
  added?: Span[];
  moved?: Span[];
  /** The link of the added line, if that is a feed's entry. */
  link?: string;
}

/** How much there is room for. By default all, unfolded. */
export interface Room {
  /** Lines that went or came. A pair is two. */
  lines?: number;
  /** Characters of one line. */
  chars?: number;
  fold?: boolean;
  /** Parts a line from a link that ends it. */
  read?(line: string): { words: string; link?: string };
}

/** The rows that there is room for. */
export interface Drawing {
  rows: DrawnRow[];
  /** Something that changed is not shown. */
  cut: boolean;
}

/** One line's fate, with its place in words. */
interface LineFate {
  place: string;
  was?: string;
  now?: string;
  moved?: true;
}

/** Characters on each side of a changed word. */
export const CONTEXT_CHARS = 50;
/** A moved line is known by its start. */
const MAX_MOVED_CHARS = 120;

/** "Plans › Pro › Monthly" */
export function placeName({ section, label, column }: Place): string {
  return [section, label, column].filter(Boolean).join(" › ");
}

/** "@ line 12: 4. Refunds" */
export function hunkHeading(hunk: Place & { line: number }): string {
  return [`@ line ${hunk.line}`, placeName(hunk)].filter(Boolean).join(": ");
}

/** Draws hunks. Where not all lines fit, new text gets at least half of the room. */
export function drawChange(hunks: readonly PlacedHunk[], room: Room = {}): Drawing {
  const all = hunks.flatMap(entriesOf), shown = choose(all, room.lines ?? Infinity);
  let cut = shown.length < all.length;
  const limit = (spans: Span[]) => {
    const short = clipSpans(spans, room.chars ?? Infinity);
    cut ||= short !== spans;
    return short;
  };
  const rows = shown.map((entry, i): DrawnRow => {
    const { removed, added, ...row } = drawEntry(entry, room);
    const place = entry.place === (shown[i - 1]?.place ?? "") ? undefined : entry.place;
    return { place, ...row, removed: removed && limit(removed), added: added && limit(added) };
  });
  return { rows, cut };
}

/** A side of a row as plain text. */
export function plainText(spans: readonly Span[]): string {
  return spans.map(({ text }) => text).join("");
}

/** The sides that a row has, each with its mark, in the order in which they are read. */
export function sidesOf({ removed, added, moved }: DrawnRow): [mark: "-" | "+" | "moved:", spans: Span[]][] {
  const sides = [["-", removed], ["+", added], ["moved:", moved]] as const;
  return sides.flatMap(([mark, spans]) => spans ? [[mark, spans]] : []);
}

/** What is written over the rows of a place. */
export function placeHeading(place: string): string {
  return place || "Elsewhere";
}

function entriesOf(hunk: PlacedHunk): LineFate[] {
  const { removed, added, moved } = hunk, place = placeName(hunk);
  return (added.length > 0 ? added : removed).map((_, i) => ({
    place,
    was: removed[i],
    now: added[i],
    moved,
  }));
}

function choose(all: LineFate[], lines: number): LineFate[] {
  const sizeOf = ({ was, now, moved }: LineFate) => was !== undefined && now !== undefined && !moved ? 2 : 1;
  const total = (entries: LineFate[]) => entries.reduce((sum, entry) => sum + sizeOf(entry), 0);
  if (total(all) <= lines) return all;
  const first = (entries: LineFate[], room: number) =>
    entries.filter((entry) => (room -= sizeOf(entry)) >= 0);
  const fresh = all.filter(({ now, moved }) => now !== undefined && !moved);
  const gone = all.filter(({ now }) => now === undefined);
  const chosen = first(
    fresh,
    Math.max(Math.min(lines, 2), lines - Math.min(gone.length, Math.floor(lines / 2))),
  );
  const kept = new Set([
    ...chosen,
    ...first([...gone, ...all.filter(({ moved }) => moved)], lines - total(chosen)),
  ]);
  return all.filter((entry) => kept.has(entry));
}

function drawEntry({ was, now, moved }: LineFate, { fold, read = (words) => ({ words }) }: Room): DrawnRow {
  const old = was === undefined ? undefined : read(was).words;
  const { words, link } = now === undefined ? { words: undefined, link: undefined } : read(now);
  const whole = (text: string | undefined) => text === undefined ? undefined : [{ text, changed: false }];
  if (moved) return { moved: whole(fold ? clip(words!, MAX_MOVED_CHARS) : words) };
  if (old === undefined || words === undefined) return { removed: whole(old), added: whole(words), link };
  const parts = foldedParts(old, words, fold ? CONTEXT_CHARS : Infinity);
  return { removed: spansOf(parts, "was"), added: spansOf(parts, "now"), link };
}

function spansOf(parts: Part[], side: "was" | "now"): Span[] {
  return parts
    .map((part) =>
      typeof part === "string"
        ? { text: part, changed: false }
        : { text: part[side], changed: parts.length > 1 }
    )
    .filter(({ text }) => text !== "");
}

/** The same spans if they fit. Folding has put the first difference near the start. */
function clipSpans(spans: Span[], max: number): Span[] {
  if (plainText(spans).length <= max) return spans;
  const kept: Span[] = [];
  for (const span of spans) {
    if (span.text.length >= max) return [...kept, { ...span, text: clip(`${span.text}…`, max) }];
    kept.push(span);
    max -= span.text.length;
  }
  return kept;
}

/** A line and the one that replaced it, as a row. */
export function drawPair(was: string, now: string, room: Room = { fold: true }): DrawnRow {
  return drawChange([{ section: null, removed: [was], added: [now] }], room).rows[0]!;
}

/** Whether a row's lines came or went whole, so that no words within them are marked. */
export function isWholeRow({ removed = [], added = [] }: DrawnRow): boolean {
  return ![...removed, ...added].some(({ changed }) => changed);
}
