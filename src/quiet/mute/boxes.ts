/** Which changed lines are a muted box's items, changing places or taking turns. */
import type { BoxMute, OrderMute } from "../../core/options/mute.ts";
import { type Line, textOf } from "../../core/recorded/snapshot.ts";
import { holdsMoney } from "../../language/money.ts";
import { splitBefore } from "../split.ts";
import { tellsNews } from "./news.ts";
import type { Pages } from "./page.ts";
import { withoutNumbers } from "./values.ts";

/** The lines of one item. There is at least one. */
export type BoxItem = Line[];

/** What is larger is a part of the page, and no box. */
export const MAX_BOX_LINES = { order: 500, box: 120 };
/** A shorter text can turn up in another by chance. */
const MIN_KEPT_CHARS = 20;
/** How many lines a label and its values may be. */
const ROW_WIDTHS = [2, 3];

/** How a line is built, whatever it says: its depth, its element, its role and its region. */
export function shapeOf({ depth = 0, tag, role, region }: Line): string {
  return [depth, tag, role, region].filter((part) => part !== undefined).join(" ");
}

/** Splits lines where they are no deeper than `depth`. */
export function itemsOf(lines: Line[], depth: number): BoxItem[] {
  return splitBefore(lines, (line) => (line.depth ?? 0) <= depth);
}

/** The items of `mine` whose first line starts none of `theirs`. One that does is the same item, perhaps edited. */
export function strangers(mine: BoxItem[], theirs: BoxItem[]): BoxItem[] {
  const known = new Set(theirs.map(leadOf));
  return mine.filter((item) => !known.has(leadOf(item)));
}

/** The lines that a mute of a box, or of its order, covers. */
export function coveredByBox(mute: BoxMute | OrderMute, { before, after }: Pages): Line[] {
  const [was, now] = [before, after].map((page) => {
    const span = page.locate(mute.place);
    if (!span || span[1] - span[0] > MAX_BOX_LINES[mute.kind]) return undefined;
    return itemsOf(page.lines.slice(...span), mute.depth);
  });
  if (!was || !now) return [];
  const lines = [
    ...partsRows(was, now) ? [] : moved(was, now),
    ...mute.kind === "box" ? rotated(mute, was, now) : [],
  ];
  return lines.filter((line) => before.changed.has(line) || after.changed.has(line));
}

/** Only whole items move: two rows that swap a value have both changed. */
function moved(was: BoxItem[], now: BoxItem[]): Line[] {
  const earlier = Map.groupBy(was, textOf);
  return [...Map.groupBy(now, textOf)].flatMap(([text, items]) =>
    earlier.get(text)?.length === items.length ? [...items, ...earlier.get(text)!].flat() : []
  );
}

/**
 * Whether lines that are built alike are rows of a label and its values, and those rows have come apart. A shuffle
 * seldom leaves every line in its column.
 */
function partsRows(was: BoxItem[], now: BoxItem[]): boolean {
  if ([...was, ...now].some((item) => item.length > 1 || item[0]!.role === "control")) return false;
  const [before, after] = [was, now].map((items) => items.map(textOf)) as [string[], string[]];
  const keeps = (read: (texts: string[]) => string[]) =>
    read(before).toSorted().join("\n") === read(after).toSorted().join("\n");
  const widths = ROW_WIDTHS.filter((width) =>
    before.length >= 2 * width && keeps((texts) => texts.map((text, at) => `${at % width} ${text}`))
  );
  const keepsRows = (width: number) =>
    keeps((texts) =>
      texts.flatMap((_, at) => at % width === 0 ? texts.slice(at, at + width).join("\t") : [])
    );
  return widths.length > 0 && !widths.some(keepsRows);
}

function rotated(mute: BoxMute, was: BoxItem[], now: BoxItem[]): Line[] {
  const went = strangers(was, now), came = strangers(now, was);
  // There is no telling which of several new items is the extra one.
  if (Math.max(was.length, now.length) > mute.items) return [];
  // An item that takes nobody's turn may be a notice, unless a box that had failed to load is back.
  const refilled = was.length === 0 && came.length > 1;
  if (came.length > 0 && went.length === 0 && !refilled) return [];
  // A line to which words were added is still that line.
  const isGrown = ([lead]: BoxItem) =>
    went.some(([old]) => old!.text.length >= MIN_KEPT_CHARS && lead!.text.includes(old!.text));
  if (came.some(isGrown)) return [];
  const shapes = new Set(mute.shapes);
  // Some boxes' headlines tell of outages every day, but a line that stands alone and leads nowhere is the page's own word.
  const arrived = new Set(mute.except_news ? came.flat() : []);
  const isNews = (line: Line) =>
    (arrived.has(line) || (mute.items === 1 && line.role !== "control")) && tellsNews(line.text);
  const belongs = (line: Line) =>
    shapes.has(shapeOf(line)) && (mute.amounts || !holdsMoney(line.text)) && !isNews(line);
  return [...went, ...came].filter((item) => item.every(belongs)).flat();
}

/** An item with a new price is the item that it was. */
function leadOf([first]: BoxItem): string {
  return holdsMoney(first!.text) ? withoutNumbers(first!.text) : first!.text;
}
