/** A digest for a chat or a phone: its notifications under their watches, in as much detail as there is room for. */
import type { InboxItem } from "../core/events.ts";
import { compareGroups, foldedAmong, importantFirst } from "../core/recorded/importance.ts";
import { count } from "../util/text.ts";
import { oneLine, type Row } from "./rows.ts";
import { MAX_NAME_CHARS, rankedLine, summaryLine, whereIs } from "./wording.ts";

/** What a digest takes from the message that a notification would get on its own. */
export interface Parts {
  /** What it says, in at most this many rows. */
  rows(item: InboxItem, most: number): Row[];
  link(url: string): string | undefined;
}

/** No chat has room for the changes of more than these. */
const MAX_DETAILED = 40;

/** Each watch's notifications, oldest first. The watch whose first is the oldest comes first. */
export function groupByWatch(items: InboxItem[]): InboxItem[][] {
  return [...Map.groupBy(items, ({ monitor_name }) => monitor_name).values()];
}

/** The same for a reader: the watch with the most important notification comes first. */
export function rankedByWatch(items: InboxItem[]): InboxItem[][] {
  return groupByWatch(items).sort(compareGroups);
}

/** Ways to tell a digest, each shorter than the one before. Every one names every watch. */
export function* layoutsOf(groups: InboxItem[][], parts: Parts): Generator<Row[]> {
  const heading = (group: InboxItem[]) => ({ text: headingOf(group), link: parts.link(group.at(-1)!.url) });
  const closing = { text: closingOf(groups, groups.length) };
  const all = groups.flat(), minor = foldedAmong(all);
  for (const most of all.length <= MAX_DETAILED ? [40, 10, 4] : []) {
    const detailed = (item: InboxItem) =>
      minor.has(item)
        ? [gistOf(item)]
        : [{ text: `#${item.seq} ${summaryLine(item)}` }, ...parts.rows(item, most)];
    yield groups.flatMap((group) => [heading(group), ...group.flatMap(detailed)]);
  }
  for (const most of [Infinity, 3, 1]) {
    yield [...groups.flatMap((group) => [heading(group), ...latest(group, most)]), closing];
  }
  yield [...groups.flatMap((group) => [{ text: headingOf(group) }, ...latest(group, 1)]), closing];
}

/** "■ pricing (3)" */
export function headingOf(group: InboxItem[]): string {
  return `■ ${oneLine(group[0]!.monitor_name, MAX_NAME_CHARS)} (${group.length})`;
}

/** The last line of a digest that has room for this many watches, and not for their changes. */
export function closingOf(groups: InboxItem[][], shown: number): string {
  const left = groups.length - shown, where = whereIs(groups[0]![0]!, "monitor inbox --summary");
  return (left > 0 ? `… and ${count(left, "more watch", "more watches")}` : "In full") + where;
}

function gistOf(item: InboxItem): Row {
  return { text: `#${item.seq} ${rankedLine(item)}` };
}

/** The latest of the most important, oldest first. */
function latest(group: InboxItem[], most: number): Row[] {
  const shown = importantFirst(group.toReversed()).slice(0, most).sort((a, b) => a.seq - b.seq);
  const left = group.length - shown.length, areEarlier = shown[0] === group[left];
  return [
    ...left > 0 ? [{ text: `… ${left} ${areEarlier ? "earlier" : "more"}` }] : [],
    ...shown.map(gistOf),
  ];
}
