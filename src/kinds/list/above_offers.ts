/**
 * A list below "No results" may be other offers, or the results below a notice that styles hide. One page cannot
 * tell, so the list is read. If the notice goes, what comes in its place is read too.
 */
import type { Box, Outline } from "../../page/outline.ts";
import { titleOf } from "../../page/zones.ts";
import type { ItemBox } from "./collect.ts";
import { noticesOfNothing } from "./emptiness.ts";
import { isInSentence } from "./links.ts";
import type { Shape } from "./shape.ts";
import { entriesFor, isTitle, TITLE_CHARS } from "./strays.ts";
import { digestOf } from "./waiting.ts";

const MAX_LINKS = 200;

/** `shape`, with the links above its `entries` if a notice of nothing stands among those. */
export function withLinksAbove(shape: Shape, entries: ItemBox[], page: Outline): Shape {
  if (entries.length === 0 || !noticesOfNothing(page).some(isAbove(entries, page))) return shape;
  return {
    ...shape,
    above: linksAbove(entries, page).slice(0, MAX_LINKS).map((link) => digestOf(link, page)),
  };
}

/** `entries`, after the items that have come in the place of the notice above them. */
export function withItemsAbove(known: Shape, entries: ItemBox[], page: Outline): ItemBox[] {
  if (!known.above || entries.length === 0) return entries;
  if (noticesOfNothing(page).some(isAbove(entries, page))) return entries;
  const fresh = linksAbove(entries, page).filter((link) => !known.above!.includes(digestOf(link, page)));
  const titles = fresh.some(isTitle)
    ? fresh.filter(isTitle)
    : fresh.filter(({ chars }) => chars >= TITLE_CHARS);
  return [...entriesFor(titles, entries, known), ...entries];
}

function linksAbove(entries: ItemBox[], page: Outline): Box[] {
  return page.links.filter(isAbove(entries, page)).filter((link) => !isInSentence(link));
}

/** A test for the content between the page's title and its list. */
function isAbove([first]: ItemBox[], page: Outline): (box: Box) => boolean {
  const from = titleOf(page)?.start ?? 0;
  return ({ start, end, zone }) => zone === "content" && from <= start && end <= first!.box.start;
}
