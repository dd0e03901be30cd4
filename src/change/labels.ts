/** What a value is the value of: its row and column in a table, or the words beside it. */
import { type Line, valueOf } from "../core/recorded/snapshot.ts";
import { holdsMoney } from "../language/money.ts";
import { CELL_BORDER, isBareAmount, keyOf } from "./line_kinds.ts";
import { isHeading } from "./sections.ts";

const MAX_LABEL_CHARS = 60, MAX_VALUE_CHARS = 40;
/** A box of more lines than this is not about one thing. */
const MAX_BOX_LINES = 12;
const MAX_ROW_LINES = 40, MAX_TABLE_ROWS = 300;
/** The members that name an element, the best first. */
const NAMING = [
  /^(?:display_?)?(?:name|title|label)$/i,
  /(?:name|title)$/i,
  /^(?:id|key|slug|code|sku|symbol)$/i,
];
const MAX_ELEMENT_LINES = 60;

/** The words that say what a line is about, where it does not. `isAmount` is for a line that replaced an amount. */
export function labelOf(lines: readonly Line[], at: number, isAmount = false): string | undefined {
  const line = lines[at];
  if (!line || line.path !== undefined || line.entry !== undefined || isHeading(lines, at)) return undefined;
  if (line.text.includes(CELL_BORDER)) return keyOf(line.text);
  const row = rowStart(lines, at);
  if (row !== undefined) return keyOf(row) ?? row;
  if (isAmount || isBareAmount(line.text)) return amountLabel(lines, at);
  const above = lines[at - 1];
  if (line.text.length > MAX_VALUE_CHARS || !isLabel(above)) return undefined;
  // Two lines with numbers in them are two facts, and not a fact with its label.
  const box = /\d/.test(line.text) ? undefined : boxOf(lines, at);
  const isPair = box?.length === 2 && box[0] === above && above.tag !== "ul";
  return isPair || line.tag === "dd" || above.text.endsWith(":") ? above.text : undefined;
}

/** What an element of a JSON array or a repeated XML element calls itself, for a line of one of its values. */
export function elementOf(lines: readonly Line[], at: number): string | undefined {
  const path = lines[at]?.path;
  if (!path?.includes("]")) return undefined;
  const near = lines.slice(Math.max(0, at - MAX_ELEMENT_LINES), at + MAX_ELEMENT_LINES);
  for (const { index, 0: place } of [...path.matchAll(/\[\d+\]/g)].reverse()) {
    const element = path.slice(0, index + place.length);
    const members = near.filter((line) => line.path?.startsWith(element));
    for (const naming of NAMING) {
      const name = members.find((line) =>
        naming.test(/^[./]@?(\w+)$/.exec(line.path!.slice(element.length))?.[1] ?? "")
      );
      if (name) return valueOf(name).replace(/^"|"$/g, "");
    }
  }
  return undefined;
}

/** The header of the one cell in which a table's row differs from what it `was`. */
export function columnOf(lines: readonly Line[], at: number, was: string): string | undefined {
  const cells = lines[at]?.text.split(CELL_BORDER) ?? [], old = was.split(CELL_BORDER);
  const changed = cells.flatMap((cell, i) => cell === old[i] ? [] : [i]);
  if (cells.length < 3 || old.length !== cells.length || changed.length !== 1) return undefined;
  for (let i = at - 1; i >= Math.max(0, at - MAX_TABLE_ROWS); i--) {
    const headers = lines[i]!.text.split(CELL_BORDER);
    if (lines[i]!.role === "heading") {
      // An empty corner leaves no cell in the text.
      const corner = cells.length - headers.length;
      return corner === 0 || corner === 1 ? headers[changed[0]! - corner] : undefined;
    }
    if (headers.length === 1) break;
  }
  return undefined;
}

/** Where cells hold paragraphs, each is a line. This is the first line of the row, for a line in a later cell. */
function rowStart(lines: readonly Line[], at: number): string | undefined {
  let depth = Infinity, inCell = false;
  for (let i = at; i >= Math.max(0, at - MAX_ROW_LINES); i--) {
    const line = lines[i]!;
    // Only a line that is shallower than all since can start an element which holds this one.
    if (line.depth === undefined || line.depth >= depth) continue;
    if (inCell) return line.text.length <= 2 * MAX_LABEL_CHARS ? line.text : undefined;
    depth = line.depth;
    inCell = line.tag === "td";
  }
  return undefined;
}

function amountLabel(lines: readonly Line[], at: number): string | undefined {
  const line = lines[at]!, below = lines[at + 1], box = boxOf(lines, at);
  // A count often stands over its caption. What stands under a price is its unit.
  if (box?.[0] === line && isLabel(below) && !holdsMoney(line.text)) return below.text;
  const above = lines.slice(Math.max(0, at - 2), at).findLast(({ text }) => !isBareAmount(text));
  if (!isLabel(above)) return undefined;
  // A count that says what it counts has nothing to do with the sentence before it.
  if (/[.!?]$/.test(above.text) && /\p{L}+ \p{L}/u.test(line.text) && !holdsMoney(line.text)) {
    return undefined;
  }
  // A card's first line is its name, and the line over the price may be only a slogan.
  const name = box?.[0], alone = box?.every((other) => other === line || !isBareAmount(other.text));
  const named = alone && name !== above && isLabel(name) && name.role !== "heading" && box!.includes(above);
  return named ? `${name.text} · ${above.text}` : above.text;
}

/** The lines of the smallest element that holds this line and another, if they are few. */
function boxOf(lines: readonly Line[], at: number): Line[] | undefined {
  const depthAt = (i: number) => lines[i]?.depth ?? 0;
  const depth = Math.max(depthAt(at), depthAt(at + 1));
  let first = at, end = at + 1;
  while (first > 0 && depthAt(first) >= depth && at - first <= MAX_BOX_LINES) first--;
  while (end < lines.length && depthAt(end) >= depth && end - first <= MAX_BOX_LINES) end++;
  const isAll = end - first === lines.length;
  return depth > 0 && !isAll && end - first <= MAX_BOX_LINES ? lines.slice(first, end) : undefined;
}

function isLabel(line: Line | undefined): line is Line {
  return line !== undefined && line.text.length <= MAX_LABEL_CHARS && /\p{L}/u.test(line.text) &&
    !isBareAmount(line.text);
}
