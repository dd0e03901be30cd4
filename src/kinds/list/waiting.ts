/** A list that is empty when it is first seen. Its first item is the very news that its watcher waits for. */
import { itemAddress } from "../../core/address/item_address.ts";
import { holds } from "../../page/boxes.ts";
import { type Box, isHeading, type Outline } from "../../page/outline.ts";
import { webAddress } from "../../page/tree.ts";
import { titleOf } from "../../page/zones.ts";
import { fingerprint } from "../../util/hash.ts";
import { containersOf } from "./collect.ts";
import { declaredKind } from "./declared.ts";
import { isBusy, noticesOfNothing } from "./emptiness.ts";
import { findList, type FoundList, remainsOf } from "./find_list.ts";
import { pathTo, type Shape } from "./shape.ts";
import { saysOpenings } from "./words.ts";

/** On a page with more running text, "there are no" is part of that text, unless a heading announces a list. */
const MAX_PROSE_CHARS = 1_000;
const MAX_NOTICE_CHARS = 300;
const MAX_LINKS = 60;

/** An empty list, if the page says that it has nothing to list. */
export function emptyList(page: Outline): FoundList | undefined {
  const { boxes, root } = page;
  const notices = noticesOfNothing(page), [notice] = notices;
  if (!notice || notice.chars > MAX_NOTICE_CHARS) return undefined;
  if (declaredKind(page, titleOf(page)) === "product") return undefined;
  const heading = boxes.slice(0, notice.start).findLast(isHeading);
  if (root.prose > MAX_PROSE_CHARS && !(heading && saysOpenings(heading.firstText))) return undefined;

  let place = notice.parent ?? notice;
  const twins = notices.filter(({ name, chars }) => name === notice.name && chars <= MAX_NOTICE_CHARS);
  while (place.parent && (place.chars === notice.chars || !holds(place, twins.at(-1)!))) place = place.parent;
  if (boxes.slice(place.start, place.end).some(isBusy)) return undefined;
  const waiting = linksIn(place, page).slice(0, MAX_LINKS).map((link) => digestOf(link, page));
  const several = notices.length > 1 && { notices: notices.length };
  return { shape: { at: pathTo(place), tag: "", waiting, ...several }, entries: [] };
}

/** What has become of such a list. One item is too few to tell a list by, so it is known as a link that is new there. */
export function findAwaited(known: Shape, page: Outline, narrowed: boolean): FoundList | undefined {
  const list = findList(page, narrowed);
  if (list) return list;
  const place = containersOf(known, page)[0] ?? remainsOf(known, page);
  const { length: left } = noticesOfNothing(page), empty = { shape: known, entries: [] };
  if (!place) return left > 0 ? empty : undefined;
  const links = linksIn(place, page), isOld = (link: Box) => known.waiting!.includes(digestOf(link, page));
  const fresh = known.waiting!.length < MAX_LINKS ? links.filter((link) => !isOld(link)) : [];
  // While every notice stays, a new link may be anything, unless it has a heading of its own.
  if (left >= (known.notices ?? 1) && !fresh.some(hasHeading)) return empty;
  // Where the notice was, less shows a list to be one.
  const slight = findList(page, true);
  if (slight && slight.entries.length > 1 && slight.entries.every(({ box }) => holds(place, box))) {
    return slight;
  }

  const link = fresh.find(hasHeading) ?? fresh[0];
  if (!link) return left > 0 && links.every(isOld) ? empty : undefined;
  const box = widened(link, place, links.filter(isOld));
  // New links in several places are another page, such as an error's.
  return fresh.every((one) => holds(box, one)) ? { shape: known, entries: [{ box, link }] } : undefined;
}

function hasHeading({ heading, headings }: Box): boolean {
  return heading !== undefined || headings > 0;
}

/** The largest element around a link, within `place`, that has none of the `others`. */
function widened(link: Box, place: Box, others: Box[]): Box {
  const isFree = (box: Box) => !others.some((other) => holds(box, other));
  let box = link;
  while (box.parent && box.parent !== place && isFree(box.parent)) box = box.parent;
  return box;
}

function linksIn({ firstLink, endLink }: Box, outline: Outline): Box[] {
  return outline.links.slice(firstLink, endLink).filter(({ zone, chars }) => zone === "content" && chars > 0)
    .slice(0, 2 * MAX_LINKS);
}

/** How a link is remembered. */
export function digestOf({ href }: Box, { base }: Outline): string {
  return fingerprint(itemAddress(webAddress(href, base) ?? "")).slice(0, 8);
}
