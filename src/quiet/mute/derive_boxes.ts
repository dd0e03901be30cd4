/** Mutes for a box whose items changed places, or gave way to others. */
import { MAX_DEPTH } from "../../core/limits.ts";
import type { BoxMute, Mute, OrderMute, Place } from "../../core/options/mute.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { holdsMoney } from "../../language/money.ts";
import { changedLines } from "./apply.ts";
import { innerDepth, spansAround, startAlike } from "./box_spans.ts";
import { type BoxItem, coveredByBox, itemsOf, MAX_BOX_LINES, shapeOf, strangers } from "./boxes.ts";
import type { Draft } from "./draft.ts";
import { labelsOf, sameEnds } from "./lines.ts";
import { tellsNews } from "./news.ts";
import type { LineRange, Page, Pages } from "./page.ts";

/** A stretch as it stands in both texts. */
interface LineGroup {
  place: Place;
  depth: number;
  was: BoxItem[];
  now: BoxItem[];
}

const MAX_ITEM_LINES = 8;

/** Mutes the box around a changed line, if its items took turns. `isLoose` tells changed lines that are no slot's. */
export function deriveRotation(line: Line, draft: Draft, isLoose: (line: Line) => boolean): void {
  const [page, at] = positionOf(line, draft.pages);
  // An item that stayed is taken for a teaser only if it leads somewhere. A plain line beside one may be the news.
  const joins = (item: BoxItem, own: BoxItem) =>
    startAlike(item, own) && (isLoose(item[0]!) || (isTeaser(item) && isTeaser(own)));
  const known = draft.earlier("box").flatMap(({ place }) => {
    const old = page.locate(place);
    return old && old[0] <= at && at < old[1] ? [old] : [];
  });
  for (const around of [...known, ...spansAround(page.lines, at, joins).reverse()]) {
    const box = boxAt(page, around, draft.pages, MAX_BOX_LINES.box);
    if (!box || (box.place.after ?? box.place.before) === undefined) continue;
    const went = strangers(box.was, box.now), came = strangers(box.now, box.was);
    const lines = [...box.was, ...box.now].flat();
    if (!known.includes(around) && (went.length === 0 || came.length === 0)) continue;
    if ([...went, ...came].some((item) => item.length > MAX_ITEM_LINES || !isLoose(item[0]!))) continue;
    if (lines.some(({ region }) => region === "notice")) continue;
    if (!known.includes(around) && !box.now.every((item) => joins(item, came.at(-1)!))) continue;

    const earlier = earlierIn(lines, box.place, page, draft);
    if (earlier.length === 0 && !plainlyRotates(box, came)) continue;
    const mute = boxMute(box, earlier.filter((old) => old.kind === "box"));
    if (!coveredByBox(mute, draft.pages).includes(line)) continue;
    const wasOnlyLines = !plainlyRotates(box, came) && earlier.every(({ kind }) => kind === "lines");
    const [was, now] = [went[0]?.[0], came[0]?.[0]];
    if (wasOnlyLines && was && now && !draft.frees({ was, now, again: true, parts: [] })) return;
    // Muted lines that stand in a gap are not the box's.
    const replaced = earlier.filter((old) =>
      sameEnds(old.place, box.place) && !(old.kind === "lines" && box.place.gaps)
    );
    return draft.put(mute, replaced, earlier.length > 0);
  }
}

/** Mutes the order of the smallest box within which a line moved. */
export function deriveOrder(line: Line, draft: Draft, hasMoved: (line: Line) => boolean): void {
  const { pages } = draft;
  const [page, at] = positionOf(line, pages);
  const structured = line.depth !== undefined;
  for (
    const around of structured ? spansAround(page.lines, at, startAlike) : [allMoves(page, pages, hasMoved)]
  ) {
    const box = boxAt(page, around, pages, MAX_BOX_LINES.order);
    // Where labels and values take turns as items, a new order is a new meaning.
    if (!box || !box.now.every((item) => startAlike(item, box.now.at(-1)!))) continue;
    const mute: OrderMute = { kind: "order", place: box.place, depth: box.depth };
    if (coveredByBox(mute, pages).includes(line)) return draft.put(mute);
  }
}

function positionOf(line: Line, { before, after }: Pages): [Page, number] {
  const page = before.changed.has(line) ? before : after;
  return [page, page.lines.indexOf(line)];
}

/** Text with no elements has no boxes, so this is the stretch from its first move to its last. */
function allMoves(page: Page, { before, hunks }: Pages, hasMoved: (line: Line) => boolean): LineRange {
  const moves = hunks.filter((hunk) => changedLines(hunk).some(hasMoved));
  const first = moves[0]!, last = moves.at(-1)!;
  return page === before
    ? [first.before, last.before + last.removed.length]
    : [first.after, last.after + last.added.length];
}

function boxAt(
  page: Page,
  span: LineRange,
  { before, after }: Pages,
  maxLines: number,
): LineGroup | undefined {
  const place = page.placeOf(span);
  const [was, now] = [before, after].map((side) => {
    const found = side.locate(place);
    return found && found[1] - found[0] <= maxLines ? side.lines.slice(...found) : undefined;
  });
  if (!was || !now) return undefined;
  const inner = Math.min(innerDepth(was), innerDepth(now));
  // In a box of one line, whatever joins that line is a second item.
  const depth = Math.min(inner, MAX_DEPTH);
  return { place, depth, was: itemsOf(was, depth), now: itemsOf(now, depth) };
}

function isTeaser(item: BoxItem): boolean {
  return item.length <= MAX_ITEM_LINES &&
    item.some(({ role, region }) => role === "control" || region === "related" || region === "teaser");
}

/** Whether one change shows it. Otherwise these very lines are muted, and the box only if it is muted again. */
function plainlyRotates({ now }: LineGroup, came: BoxItem[]): boolean {
  const named = now.flat().every(({ region }) => region === "related" || region === "teaser");
  return named || (came.length >= 2 && came.every(isTeaser));
}

/** The earlier mutes that concern a box. */
function earlierIn(lines: Line[], place: Place, page: Page, draft: Draft): Mute[] {
  const inside = new Set(lines), labels = new Set(lines.flatMap(labelsOf));
  return draft.earlier("lines", "order", "box").filter((mute) => {
    if (mute.kind === "lines") {
      return sameEnds(mute.place, place) || mute.lines.some((one) => labels.has(one));
    }
    const span = page.locate(mute.place);
    return span && page.lines.slice(...span).some((line) => inside.has(line));
  });
}

function boxMute({ place, depth, was, now }: LineGroup, earlier: BoxMute[]): BoxMute {
  const lines = [...was, ...now].flat();
  const amounts = earlier.some((old) => old.amounts) || lines.some(({ text }) => holdsMoney(text));
  const except_news = earlier.every((old) => old.except_news) && !lines.some(({ text }) => tellsNews(text));
  return {
    kind: "box",
    place,
    depth,
    items: Math.max(was.length, now.length, ...earlier.map(({ items }) => items)),
    shapes: [...new Set([...earlier.flatMap(({ shapes }) => shapes), ...lines.map(shapeOf)])],
    ...amounts && { amounts },
    ...except_news && { except_news },
  };
}
