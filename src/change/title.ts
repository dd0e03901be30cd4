/** The titles of stored notifications. */
import type { InboxItem, Notification } from "../core/events.ts";
import { isAddressOf } from "../core/times/dates.ts";
import { type About, changeTitle, plainTitle, shortName } from "../core/titles.ts";
import { gistOf } from "./gist.ts";
import { showDiff } from "./shown_diff.ts";

/** The title of a notification that was recorded with none, from what it holds. */
export function titleFor(notification: Notification): string {
  return notification.kind === "changed"
    ? changeTitle(notification, gistOf(showDiff(notification)))
    : plainTitle(notification);
}

/** The title without the watch's name, for where that is shown beside it: "Pro: $20 → $25", "is failing: …". */
export function newsOf(item: About & { title: string }): string {
  const { title, monitor_name, url } = item;
  const starts = [
    shortName(item),
    monitor_name,
    ...isAddressOf(monitor_name, url) ? [URL.parse(url)?.host] : [],
  ];
  const name = starts.find((name) => title.startsWith(`${name}: `));
  if (name !== undefined) return title.slice(name.length + 2);
  const rest = title.slice(shortName(item).length);
  const isOurs = title.startsWith(shortName(item)) && /^ (changed$|is failing|has |now exists)/.test(rest);
  return isOurs ? rest.slice(1) : title;
}

/** An item under the name that its watch has now. A watch that has no name keeps what it was called then. */
export function underPresentName(item: InboxItem, watch?: { name: string; url: string }): InboxItem {
  if (!watch || watch.name === item.monitor_name || isAddressOf(watch.name, watch.url)) return item;
  const renamed = { ...item, monitor_name: watch.name }, { title } = item, news = newsOf(item);
  // A product's title can start with the product's own name.
  if (item.kind === "changed" && news === title) return renamed;
  if (title.endsWith(`: ${news}`)) return { ...renamed, title: `${shortName(renamed)}: ${news}` };
  if (!title.startsWith(`${shortName(item)} `)) return renamed;
  return { ...renamed, title: shortName(renamed) + title.slice(shortName(item).length) };
}

/** The news alone, for where even a product's name would only repeat what stands beside it. */
export function gistOfItem(item: About & Pick<Notification, "product"> & { title: string }): string {
  const news = newsOf(item);
  return item.product && news === item.title && news.includes(": ")
    ? news.slice(news.lastIndexOf(": ") + 2)
    : news;
}
