/** The items and links of a notification, as every channel and the report show them. All of it is page text. */
import { isWeb } from "../core/address/url.ts";
import type { InboxItem, Notification } from "../core/events.ts";
import type { Item } from "../core/recorded/snapshot.ts";
import { isAddressOf } from "../core/times/dates.ts";
import { ASSIGNED } from "../core/titles.ts";
import { clip } from "../util/text.ts";
import { entryParts } from "./entry_parts.ts";
import { itemCause } from "./item_cause.ts";
import { newsOf } from "./title.ts";

/** One item that a notification tells of. */
export interface ToldItem {
  change: "new" | "edited" | "gone";
  title: string;
  /** Why it is told, unless it is simply new, and its words without its title. */
  detail: string;
  link?: string;
  /** An edited item's words before and after, if the recorded diff reaches that far. */
  edit?: [was: string, now: string];
}

const MAX_LINK_CHARS = 2_000, MAX_PATH_CHARS = 70;
/** A notification holds this many edited or gone items, and only its title counts any others. */
const MOST_RECORDED = 50;

/** A page's link, if it leads to the web. It loses any user name, which can pose as its host. */
export function webLink(given: string | null): string | undefined {
  const url = URL.parse(given ?? "");
  if (!isWeb(url)) return undefined;
  url.username = url.password = "";
  return url.href.length <= MAX_LINK_CHARS ? url.href : undefined;
}

/** The words to show for a link. They are never the page's own, and the host is never cut. */
export function linkLabel(link: string): string {
  const { host, origin } = new URL(link);
  return host + clip(link.slice(origin.length), MAX_PATH_CHARS);
}

/** A list's new, edited and gone items, in that order. */
export function toldItems(notification: Notification): ToldItem[] {
  const { new_items = [], new_item_count = 0, edited_items = [], gone_items = [] } = notification;
  const wordsOf = (text: string) => entryParts({ text }).words;
  // The recorded diff has a line for each new item, and then both sides of each edit.
  const editAt = (i: number): ToldItem["edit"] => {
    const was = notification.removed[i], now = notification.added[new_item_count + i];
    return was && now ? [wordsOf(was), wordsOf(now)] : undefined;
  };
  return [
    ...new_items.map((item) => told("new", item)),
    ...edited_items.map((item, i) => ({ ...told("edited", item), edit: editAt(i) })),
    ...gone_items.map((item) => told("gone", item)),
  ];
}

/** "12 more items", if only the first `shown` of `toldItems` are shown and that is not all. */
export function itemsLeftOut(notification: Partial<Notification>, shown: number): string | undefined {
  const { new_item_count = 0, edited_items = [], gone_items = [] } = notification;
  const left = new_item_count + edited_items.length + gone_items.length - shown;
  const maybeMore = Math.max(edited_items.length, gone_items.length) >= MOST_RECORDED;
  if (left <= 0) return maybeMore ? "any further items" : undefined;
  return `${maybeMore ? "at least " : ""}${left.toLocaleString("en")} more ${left === 1 ? "item" : "items"}`;
}

/**
 * Parts the lines of a notification's diff from the links that end them, as a feed's do. A notification does not
 * say that it is a feed's, so most of its lines must have one: a single comment on a page cannot add a link.
 */
export function linkReader(
  { added, removed, excerpt }: Notification,
): (line: string) => { words: string; link?: string } {
  const read = (text: string) => {
    const { words, link: written } = entryParts({ text });
    const link = webLink(written.slice(2, -1));
    return link ? { words, link } : { words: text };
  };
  const whole = [...new Set([...added, ...removed, ...excerpt.split("\n")])].filter((line) =>
    !line.endsWith("…")
  );
  const linked = whole.filter((line) => read(line).link);
  return linked.length > whole.length / 2 ? read : (words) => ({ words });
}

/** The watch's name, unless the notification's title starts with it. A watch with no name goes by its address. */
export function watchBeside(item: InboxItem): string | undefined {
  const { monitor_name, url } = item, title = item.title.replace(ASSIGNED, "");
  if (newsOf({ ...item, title }) !== title) return undefined;
  return isAddressOf(monitor_name, url) ? URL.parse(url)?.host ?? url : monitor_name;
}

function told(change: ToldItem["change"], item: Item): ToldItem {
  const { title, text, url } = item;
  const detail = [itemCause(item) ?? [], text.split(" | ").filter((field) => field !== title)].flat().join(
    " · ",
  );
  return { change, title, detail, link: webLink(url) };
}
