/** Reads the main list of an HTML page. */
import { MonitorError } from "../../core/errors.ts";
import type { Watch } from "../../core/watch.ts";
import type { Match } from "../../page/dom.ts";
import { checkElements, hasTooManyElements } from "../../page/element_limit.ts";
import { type Outline, outlinesOf } from "../../page/outline.ts";
import type { ChosenByName, PartOptions } from "../../page/parts/choose.ts";
import { chooseAsBrowser, type ChosenParts, type Selectors, wholePage } from "../../page/tree.ts";
import { markZones } from "../../page/zones.ts";
import { chooseScope, refuseIfGone } from "../by_name.ts";
import { withItemsAbove, withLinksAbove } from "./above_offers.ts";
import { beyondSearch } from "./beyond_search.ts";
import { judge } from "./candidates.ts";
import { containersOf, type ItemBox, ownLink } from "./collect.ts";
import { isVacant, noticeOfNothing, withSurroundings } from "./emptiness.ts";
import { countFigures } from "./figures.ts";
import { findAgain, findList, type FoundList } from "./find_list.ts";
import { identify } from "./identify.ts";
import { type Item, MAX_ITEMS } from "./item_keys.ts";
import { checkLength, itemsOf } from "./items.ts";
import { choicesIn } from "./links.ts";
import { isMisnested } from "./misnested.ts";
import { moreButton } from "./more_button.ts";
import { nextPage } from "./next_page.ts";
import { parseShape, type Shape, shapeOf } from "./shape.ts";
import { statedTotal } from "./stated_total.ts";
import { refuseTemplate, refuseUnexplained } from "./unseen.ts";
import { emptyList, findAwaited } from "./waiting.ts";

/** What steers the reading of a list. */
export interface ListOptions extends Selectors, PartOptions {
  /** The `shape` of an earlier reading. */
  known?: string;
  adapter?: Watch["adapter"];
  /** Given if the list has pages before this one. */
  soFar?: unknown;
}

/** One page of a list. */
export interface ListPage {
  items: Item[];
  /** To keep, and to hand back as `known`. */
  shape: string;
  /** The absolute address of the next page, on the same site. */
  next?: string;
  /** Without one: the label of a button that brings more. */
  button?: string;
  /** How many items it says there are, or 0 if it says that there are no more. */
  total?: number;
  byName?: ChosenByName;
}

/** The items of a page's list. Throws `no_list` if it has none, or no longer has the one that is `known`. */
export async function readList(html: string, url: string, options: ListOptions = {}): Promise<ListPage> {
  checkElements(html);
  let chosen = await chooseScope(html, options), outlines = zonedOutlines(chosen, url);
  const { byName } = chosen;
  refuseIfGone(byName);
  // Names are looked for in a browser's tree already.
  if (!byName && isMisnested(outlines.whole)) {
    chosen = await chooseAsBrowser(html, options);
    outlines = zonedOutlines(chosen, url);
  }
  const { parts, excluded } = chosen;
  // A target that names such offers asks for them.
  const beyond = beyondSearch(outlines.whole).filter(({ element }) => !parts.includes(element));
  for (const { element } of beyond) excluded.add(element);
  const { whole, part: page = whole } = beyond.length > 0 ? zonedOutlines(chosen, url) : outlines;
  const { item } = options, narrowed = page !== whole;

  const known = parseShape(options.known);
  let found: FoundList | undefined;
  if (item !== undefined) found = chosenList(chosen.items, page, known);
  else if (known?.waiting) found = findAwaited(known, page, narrowed);
  else found = known ? findAgain(known, page, narrowed) : findList(page, narrowed);
  if (!known) found ??= emptyList(page);
  if (!found) throw noList(item, known !== undefined);
  refuseTemplate(found.entries, page);
  // Offers beyond the search say that it found nothing, and many pagers lead one page too far.
  const explained = beyond.length > 0 || options.soFar !== undefined;
  if (known && !known.waiting && found.entries.length === 0 && !explained) {
    refuseUnexplained(known, page, options.adapter);
  }

  const settled = found.shape === known && (known.scripts !== undefined || found.entries.length === 0);
  const shape = settled || found.shape.waiting
    ? found.shape
    : withLinksAbove(withSurroundings(found.shape, found.entries, page), found.entries, page);
  if (item === undefined) found.entries = withItemsAbove(shape, found.entries, page);
  // A selector names an item whole, but a term stands for its description too.
  const alone = item !== undefined && shape.tag !== "dt";
  const items = identify(itemsOf(found.entries, page, excluded, alone), url, !!shape.byText);
  const entries = narrowed ? entriesIn(whole, found.entries) : found.entries;
  const next = nextPage(whole, entries), button = next ? undefined : moreButton(whole, entries);
  const total = statedTotal(whole, entries);
  return {
    items,
    shape: JSON.stringify(shape),
    ...next && { next },
    ...button && { button },
    ...total !== undefined && { total },
    ...byName && { byName },
  };
}

/** The page's items, if it is clearly a list and not, say, an article with related links. For a hint. */
export function clearList(html: string, url: string): Item[] | undefined {
  if (hasTooManyElements(html)) return undefined;
  const page = zonedOutlines(wholePage(html), url).whole;
  const found = findList(page, false);
  if (found?.verdict !== "clear" || found.entries.length > MAX_ITEMS) return undefined;
  return identify(itemsOf(found.entries, page, new Set()), url, false);
}

/** The same entries in the outline of the whole page, since a pager is often outside the target. */
function entriesIn(outline: Outline, entries: ItemBox[]): ItemBox[] {
  const elements = new Set(entries.map(({ box }) => box.element));
  return outline.boxes.filter((box) => elements.has(box.element)).map((box) => ({ box }));
}

function zonedOutlines(chosen: ChosenParts, url: string): ReturnType<typeof outlinesOf> {
  const outlines = outlinesOf(chosen, url);
  markZones(outlines.whole);
  countFigures(outlines.part ?? outlines.whole);
  return outlines;
}

/** The list whose items a selector names. */
function chosenList(matches: Set<Match>, page: Outline, known?: Shape): FoundList | undefined {
  const boxes = page.boxes.filter((box) =>
    matches.has(box.element) && (box.chars > 0 || box.endLink > box.firstLink)
  );
  checkLength(boxes.length);
  if (boxes.length === 0) {
    const emptied = known &&
      (noticeOfNothing(known, page) || (!known.waiting && isVacant(containersOf(known, page), known, page)));
    return emptied ? { shape: known, entries: [] } : undefined;
  }

  const choices = boxes.map((box) => choicesIn(box, page));
  const holdsStill = known?.tag === boxes[0]!.tag &&
    (known.slot === undefined || choices.some((own) => own.some(({ slot }) => slot === known.slot)));
  const shape = holdsStill ? known : shapeOf(judge(boxes, page), page.base);
  const entries = boxes.map((box, i) => ({ box, link: ownLink(choices[i]!, shape, page) ?? box.link }));
  return { shape, entries };
}

function noList(item: string | undefined, known: boolean): MonitorError {
  if (item !== undefined) {
    return new MonitorError(
      "no_list",
      `The item selector ${item} matches nothing that the page shows. Correct it, or leave it out.`,
    );
  }
  const cause = known ? "The list that was on the page cannot be found." : "No list was found on the page.";
  return new MonitorError("no_list", cause, "name_items");
}
