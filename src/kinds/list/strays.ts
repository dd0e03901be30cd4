/** Finds the items that are built differently from the rest, or stand apart: pinned, featured, under a new heading. */
import { holds, lineage } from "../../page/boxes.ts";
import type { Box, Outline } from "../../page/outline.ts";
import { isAdvert, isOfKind, type ItemBox, leadsToRest, ownLink } from "./collect.ts";
import { commonest } from "./commonest.ts";
import { bestOf, choicesIn, isInSentence, TITLE_NAME } from "./links.ts";
import type { Shape } from "./shape.ts";
import { saysMore, saysPage } from "./words.ts";

/** How many wrappers out from the list such an item may stand. */
const MAX_LEVELS_OUT = 3;
/** How many wrappers may lie between an item and its link. */
const MAX_LEVELS_IN = 10;
const PROMINENT_NAME =
  /featur|pinned|sticky|highlight|premium|promoted|sponsored|(?:^|[-_ ])(?:top|new|lead|hero)(?:$|[-_ ])/i;
/** A shorter link with no other sign of being a title is a button or a label. */
export const TITLE_CHARS = 12;
const MOST = 0.6;

/** `entries` and the strays in and near `containers`, in document order. */
export function withStrays(entries: ItemBox[], containers: Box[], shape: Shape, page: Outline): ItemBox[] {
  if (shape.byText || containers.length === 0) return entries;
  const { boxes, links } = page, { zone } = containers[0]!;
  const taken = new Uint8Array(boxes.length);
  for (const { box } of entries) taken.fill(1, box.start, box.end);
  const seen = new Set(entries.map(({ link }) => link?.href));
  const inside = new Set(containers), scope = scopeOf(containers), secondPart = secondPartOf(entries, boxes);

  /** The links that may be strays, by the element that may be their item. */
  const found = new Map<Box, Box[]>();
  for (const link of links.slice(scope.firstLink, scope.endLink)) {
    if (taken[link.start] || seen.has(link.href) || isInSentence(link)) continue;
    const around = ancestry(link), among = around.findIndex((box) => inside.has(box));
    const own = among > 0 ? around.slice(0, among) : around;
    const twin = own.find((box) => isTwin(box, shape));
    const outer = twin ?? (among > 0 ? own.at(-1)! : link);
    // What an item itself is called, such as "sponsored", does not put it in another zone.
    if ((twin || (among > 0 && isProminent(outer)) ? outer.parent! : outer).zone !== zone) continue;
    if (
      twin && shape.class &&
      choicesIn(twin, page).some((choice) => seen.has(choice.link.href) && choice.slot === shape.slot)
    ) continue;
    const stray = among > 0
      ? own.at(-1)!.name !== secondPart && isStrayAmong(link, own, shape, page)
      : isStrayNearby(link, around, twin, link.start < containers[0]!.start, shape, page);
    if (stray && !found.get(outer)?.push(link)) found.set(outer, [link]);
  }
  const titles = [...found].flatMap(([outer, some]) => titlesAmong(some, outer, shape, page));
  return [...entries, ...entriesFor(titles, entries, shape)].sort((a, b) => a.box.start - b.box.start);
}

function scopeOf(containers: Box[]): Box {
  let scope = containers[0]!;
  while (!holds(scope, containers.at(-1)!)) scope = scope.parent!;
  for (let out = 0; out < MAX_LEVELS_OUT && scope.parent && scope.tag !== "main"; scope = scope.parent) {
    if (scope.parent.chars > scope.chars) out++;
  }
  return scope;
}

/** The name of the element that follows most items and is none itself, as a `dd` follows a `dt`. */
function secondPartOf(entries: ItemBox[], boxes: Box[]): string | undefined {
  const names = entries.flatMap(({ box }, i) => {
    const next = boxes[box.end];
    return next?.parent === box.parent && next !== entries[i + 1]?.box ? [next!.name] : [];
  });
  return commonest(names, Math.max(2, MOST * entries.length));
}

function ancestry(link: Box): Box[] {
  return lineage(link, MAX_LEVELS_IN + 1).filter((box) => box.parent);
}

/** Whether an element has the items' class or, if they have none, their tag in a parent like theirs. */
function isTwin(box: Box, shape: Shape): boolean {
  if (shape.class !== undefined) return box.classes.includes(shape.class);
  return box.tag === shape.tag && (box.tag !== "div" || box.parent!.name === shape.at.at(-1));
}

/** Among the items, an address of their kind is enough, and so is a title in an element like theirs. */
function isStrayAmong(link: Box, around: Box[], shape: Shape, page: Outline): boolean {
  const outer = around.at(-1)!;
  if (link.zone === "menu" && outer.parent!.zone !== "menu") return false;
  if (saysPage(link.firstText) || link.parent!.tag === "th" || leadsToRest(outer)) return false;
  const titled = isTitle(link) || link.chars >= TITLE_CHARS;
  if (isOfKind(link, shape, page)) return isSpecific(shape) || titled;
  if (isAdvert(outer, link, page) || saysMore(link.firstText)) return false;
  // Somebody has added a bullet by hand.
  if (shape.tag === "li" && outer.name === "li" && outer.endLink - outer.firstLink === 1 && link.chars > 3) {
    return true;
  }
  if (!titled) return false;
  if (around.some(isProminent) || isInSlot(link, around.find((box) => isTwin(box, shape)), shape, page)) {
    return true;
  }
  if (outer.tag !== shape.tag) return false;
  if (link.heading) return outer.headings === 1 && (shape.kind === undefined || !!shape.slot?.includes("h>"));
  return shape.class === undefined && outer.tag !== "tr" && outer.endLink - outer.firstLink <= 2 &&
    (shape.kind === undefined || isTitle(link));
}

/** Outside the list it takes both: an address of the kind, and the items' markup or a place of honour above them. */
function isStrayNearby(
  link: Box,
  around: Box[],
  twin: Box | undefined,
  above: boolean,
  shape: Shape,
  page: Outline,
): boolean {
  const alike = isInSlot(link, twin, shape, page);
  const prominent = above && around.slice(0, 5).some(isProminent);
  const standsOut = prominent || (above && (link.heading !== undefined || link.headings > 0));
  if (!alike && !standsOut) return false;
  // A bare `li` with a link is like any other, unless it is in a list of the same name.
  const marked = alike && (shape.class !== undefined || shape.slot!.includes("h>") ||
    (twin!.parent!.name === shape.at.at(-1) && (link.chars >= TITLE_CHARS || twin!.chars > link.chars)));
  if (shape.kind === undefined) return marked || (alike && prominent);
  return isOfKind(link, shape, page) && (isSpecific(shape) || marked || (prominent && isTitle(link)));
}

/** Nearly any link of a site may be `/*`. */
function isSpecific({ kind = "" }: Shape): boolean {
  return /[^/*]/.test(kind) || kind.split("*").length > 3;
}

function isInSlot(link: Box, item: Box | undefined, shape: Shape, outline: Outline): boolean {
  return !!item &&
    choicesIn(item, outline).some((choice) => choice.link === link && choice.slot === shape.slot);
}

function isProminent({ attributes }: Box): boolean {
  return PROMINENT_NAME.test(`${attributes.class ?? ""} ${attributes.id ?? ""}`);
}

/** Whether a link is marked as a title. */
export function isTitle(link: Box): boolean {
  return !!link.heading || link.headings > 0 || TITLE_NAME.test(link.name) ||
    TITLE_NAME.test(link.parent!.name);
}

/** Of the links in one element, those that name an item: one, or several if it is a box of items built alike. */
function titlesAmong(links: Box[], outer: Box, shape: Shape, page: Outline): Box[] {
  if (links.length === 1) return links;
  const wanted = new Set(links);
  const choices = choicesIn(outer, page).filter(({ link }) => wanted.has(link));
  if (isTwin(outer, shape)) return [ownLink(choices, shape, page) ?? links[0]!];
  const best = bestOf(choices.filter(({ link }) => isOfKind(link, shape, page))) ?? bestOf(choices);
  const path = (link: Box) => link.href!.replace(/\/*[?#].*/s, "").replace(/\/$/, "");
  const isVariant = (link: Box) =>
    path(link) === path(best!.link) && best!.link.href!.length <= path(link).length + 1;
  return links.filter((link) =>
    !best || link === best.link ||
    (!isVariant(link) &&
      (isOfKind(link, shape, page) ||
        (link.name === best.link.name && link.parent!.name === best.link.parent!.name)))
  );
}

/** Widens each link to the largest element that holds no other item. */
export function entriesFor(links: Box[], regular: ItemBox[], shape: Shape): ItemBox[] {
  const shared = "";
  /** For each box around an item, the address of the one item in it, or `shared`. */
  const owners = new Map<Box, string>();
  const claim = (from: Box, href: string) => {
    for (let box: Box | undefined = from; box; box = box.parent) {
      const owner = owners.get(box);
      if (owner === href || owner === shared) return;
      owners.set(box, owner === undefined ? href : shared);
    }
  };
  for (const { box } of regular) claim(box, shared);
  for (const link of links) claim(link, link.href!);

  const entries = new Map<string, ItemBox>();
  for (const link of links) {
    if (link.chars <= (entries.get(link.href!)?.link?.chars ?? -1)) continue;
    const own = ancestry(link).filter((box) => owners.get(box) === link.href);
    entries.set(link.href!, { box: own.find((box) => isTwin(box, shape)) ?? own.at(-1) ?? link, link });
  }
  return [...entries.values()];
}
