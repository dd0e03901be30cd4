/** The items of a list, and when two of them are the same. */
import { itemAddress } from "../../core/address/item_address.ts";
import { MonitorError } from "../../core/errors.ts";
import type { Item, Line } from "../../core/recorded/snapshot.ts";
import { plain } from "../../language/plain.ts";
import { BLANK } from "../../quiet/noise/mask.ts";
import { relativeTime } from "../../quiet/noise/relative_time.ts";
import { fingerprint, sha256 } from "../../util/hash.ts";
import { clip } from "../../util/text.ts";
import { isSameName, nameOverlap } from "../same_name.ts";

export type { Item };

/** A longer list is refused, since cutting it could drop a new item. */
export const MAX_ITEMS = 10_000;
export const MAX_TITLE_CHARS = 300;
export const MAX_ITEM_CHARS = 2_000;

/** The longest age, with a word before it: "posted il y a environ 3 heures". */
const AGE_WORDS = 7;
/** A field that is only a short age or a badge. `5m` stays, since it may be metres. */
const PASSING_FIELD = /^(?:\d{1,3}\+?(?:h|d|w|mo)|new!?|featured)$/;
const NO_SETTING = { label: "" };

/** An item's identity, as 32 hex digits. Keys are stored, so a change here makes old items new. */
export function itemKey({ url, title, text, id }: Item): string {
  const parts = url === null && id === undefined
    ? [steadyWords(text || title)]
    : [url && itemAddress(url), id ?? null];
  return sha256(JSON.stringify(parts)).slice(0, 32);
}

/** Bounds an item's text, in place. */
export function cutText(item: Item): void {
  if (item.text.length > MAX_ITEM_CHARS) item.whole_text = item.text;
  item.text = clip(item.text, MAX_ITEM_CHARS);
}

/** Whether an item has an id that says more than its words, as a JSON element's does. */
export function hasOwnId({ id, title, text }: Item): boolean {
  return id !== undefined && ![title, text].some((words) => fingerprint(steadyWords(words)) === id);
}

/** An item with `reword` applied to its link, its words and its id. An id that was made of its words is made again. */
export function reworded(item: Item, reword: (text: string) => string): Item {
  const { url, title, text, id } = item;
  const fields = Object.entries(item.fields ?? {}).map(([name, value]) => {
    const words = reword(String(value));
    return [reword(name), words === String(value) ? value : words];
  });
  const source = [title, text].find((words) => fingerprint(steadyWords(words)) === id);
  return {
    ...item,
    ...item.fields && { fields: Object.fromEntries(fields) },
    url: url && reword(url),
    title: reword(title),
    text: reword(text),
    ...item.whole_text && { whole_text: reword(item.whole_text) },
    id: source === undefined ? id && reword(id) : fingerprint(steadyWords(reword(source))),
  };
}

/** Whether an item is known by a link that says nothing of it, such as `/apply`, and so may serve the next one too. */
export function hasReusableLink({ url, title, id }: Item): boolean {
  if (url === null || id !== undefined) return false;
  const place = placeOf(url);
  return !/\d/.test(place) && !isSlug(place) && nameOverlap(place.slice(place.lastIndexOf("/")), title) === 0;
}

/** Whether an item is known by a link such as `/jobs/3`, which may count places. A longer number is an id. */
export function hasSlotLink({ url, id }: Item): boolean {
  if (url === null || id !== undefined) return false;
  const place = placeOf(url);
  return /^\D*\d{1,2}\D*$/.test(place) && !isSlug(place);
}

function placeOf(url: string): string {
  return itemAddress(url).replace(/^[^/?#]*/, "");
}

function isSlug(place: string): boolean {
  return place.split("/").some((step) => step.split(/[-_]/).length > 2);
}

/** One line for each item, which is what line rules judge: all its words, and its link. */
export function itemLines(items: Item[]): Line[] {
  return joinPages(
    [],
    items.map((item) => {
      const { url, title } = item, text = item.whole_text ?? item.text;
      const words = text.includes(title) ? text : [title, text].filter(Boolean).join(" | ");
      return { text: url ? `${words} <${url}>` : words, entry: itemKey(item), item };
    }),
  );
}

/** The items that some lines stand for. */
export function itemsIn(lines: readonly Line[]): Item[] {
  return lines.map(({ item }) => item!);
}

/** The items so far, and those of a further page that are not among them. */
export function joinPages(soFar: Line[], page: Line[]): Line[] {
  const lines = new Map<string | undefined, Line>();
  for (let line of soFar.concat(page)) {
    const first = lines.get(line.entry)?.item, item = line.item!;
    // Two items that share a link may each be alone with it on its page.
    if (first && !isSameName(first.title, item.title) && hasReusableLink(item)) {
      const named = { ...item, id: fingerprint(steadyWords(item.title)) };
      line = { ...line, entry: itemKey(named), item: named };
    }
    if (!lines.has(line.entry)) lines.set(line.entry, line);
  }
  if (lines.size <= MAX_ITEMS) return [...lines.values()];
  throw new MonitorError("too_large", `The list's pages have more than the limit of ${MAX_ITEMS} items.`);
}

/** An item in short: its title and its link. */
export function itemLabel({ title, url }: Item): string {
  return url ? `${title} <${url}>` : title;
}

/** The words of an item that stay while it ages, in one case and with single spaces. */
export function steadyWords(text: string): string {
  return plain(text).split(/[|·•]/).filter((field) => !PASSING_FIELD.test(field.trim())).flatMap(withoutAges)
    .join(" ");
}

/** The noise rule spares an age inside a sentence, and an item's fields may look like one. So it sees a few words at a time. */
function withoutAges(line: string): string[] {
  const kept: string[] = [];
  let recent: string[] = [];
  const words = line.split(/\s+/).filter(Boolean);
  for (const [i, word] of words.entries()) {
    recent.push(word);
    if (recent.length < AGE_WORDS && i < words.length - 1) continue;
    const seen = recent.join(" "), blanked = relativeTime.blank(seen, NO_SETTING);
    if (blanked !== seen) recent = blanked.replaceAll(BLANK, " ").split(" ").filter(Boolean);
    if (recent.length >= AGE_WORDS) kept.push(recent.shift()!);
  }
  return kept.concat(recent);
}
