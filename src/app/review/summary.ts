/** The inbox with a line for each watch. */
import {
  compareGroups,
  compareImportance,
  type Importance,
  importantFirst,
  precedenceOf,
  rankOf,
  type ShownRank,
  topImportance,
} from "../../core/recorded/importance.ts";
import type { InboxEntry, Reader } from "../../store/store.ts";
import { clip, count } from "../../util/text.ts";
import type { Context } from "../context.ts";
import { chooseEntries, type InboxQuery, limitOf, requireEntry } from "./choose.ts";
import { headlineOf } from "./headline.ts";
import { type ReviewState, reviewState, safeThrough } from "./position.ts";

/** One watch's items. */
export interface WatchLine {
  name: string;
  item_count: number;
  /** The last of these items says that it is failing. */
  failing: boolean;
  comment_count: number;
  /** That of its most important item. */
  importance: Importance;
  /** A few of its items, the important ones by preference, newest first. A model has `lowered` some. */
  latest: ({ seq: number; title: string; lowered?: true } & ShownRank)[];
}

/** Some items, by watch. The counts include the watches that are left out. */
export interface Overview {
  item_count: number;
  watch_count: number;
  failing_count: number;
  /** The other watches with an important item. */
  important_count: number;
  has_more: boolean;
  /** The `after` that gives the next lines. */
  next_after?: number;
  watches: WatchLine[];
}

/** Its safe number passes only items whose own title it shows, and not those that it merely counts. */
export interface InboxSummary extends ReviewState, Overview {
  safe_ack_through_seq: number;
}

/** The names and titles share this much, so a few watches say more each, and 34 items stay under 2,000 tokens. */
const ROOM = { titles: 36, bytes: 4_400 };
const MAX_TITLES_A_LINE = 3;
const MIN_TITLE_BYTES = 70, MAX_TITLE_BYTES = 240;
const MAX_NAME_CHARS = 100;

/** What the items that match come to. */
export function summarizeInbox(context: Context, query: InboxQuery): InboxSummary {
  return context.read((tx) => {
    const review = reviewState(tx, context.inboxOf(query.consumer));
    const overview = overviewOf(tx, chooseEntries(tx, review, query, { now: context.now() }), query);
    const titled = overview.watches.flatMap(({ latest }) => latest.map(({ seq }) => seq));
    return { ...review, safe_ack_through_seq: safeThrough(tx, review, titled), ...overview };
  });
}

/** `entries` are oldest first. Unless they are sorted, watches come in the order of their first, so a new item shifts no page. */
export function overviewOf(tx: Reader, entries: InboxEntry[], page: InboxQuery): Overview {
  // An item that came from another tool may have no watch here.
  const groups = [
    ...Map.groupBy(entries, (entry) => entry.watch ?? tx.inbox.eventOf(entry).data.monitor_name).values(),
  ];
  // A watch stands where its foremost item does.
  const compare = (a: InboxEntry, b: InboxEntry) =>
    (page.sort === "importance" ? a.precedence - b.precedence : 0) || a.seq - b.seq;
  const leads = new Map(groups.map((group) => [group, group.reduce((a, b) => compare(a, b) < 0 ? a : b)]));
  groups.sort((a, b) => compare(leads.get(a)!, leads.get(b)!));
  const last = page.after === undefined ? undefined : requireEntry(tx, page.after);
  const passed = last ? groups.filter((group) => compare(leads.get(group)!, last) <= 0).length : 0;
  const start = passed + (page.offset ?? 0), end = start + limitOf(page);
  const shown = groups.slice(start, end);
  const titlesEach = within(ROOM.titles / shown.length, 1, MAX_TITLES_A_LINE);
  const titles = shown.reduce((sum, group) => sum + Math.min(group.length, titlesEach), 0);
  const names = shown.map((group) => tx.inbox.eventOf(group.at(-1)!).data.monitor_name);
  const nameBytes = new TextEncoder().encode(names.map((name) => clip(name, MAX_NAME_CHARS)).join("")).length;
  const bytes = within((ROOM.bytes - nameBytes) / titles, MIN_TITLE_BYTES, MAX_TITLE_BYTES);
  return {
    item_count: entries.length,
    watch_count: groups.length,
    failing_count: groups.filter(isFailing).length,
    important_count: groups.filter((group) => topImportance(group) === "high" && !isFailing(group)).length,
    has_more: end < groups.length,
    ...end < groups.length && { next_after: leads.get(shown.at(-1)!)!.seq },
    watches: shown.map((group, i) => ({
      name: names[i]!,
      item_count: group.length,
      failing: isFailing(group),
      comment_count: tx.inbox.countComments(group.map(({ seq }) => seq)),
      importance: topImportance(group),
      latest: worthTitles(group, titlesEach).map((entry) => {
        const item = tx.inbox.itemOf(entry), { seq, importance, importance_reason } = item;
        const isLowered = compareImportance(importance, rankOf(tx.inbox.eventOf(entry).data).importance) > 0;
        const title = headlineOf(item, bytes);
        return { seq, title, importance, importance_reason, ...isLowered && { lowered: true as const } };
      }),
    })),
  };
}

/** Some watches' lines in words, the most important first. */
export function wordLines(watches: WatchLine[]): string[] {
  return watches.toSorted((a, b) =>
    compareImportance(a.importance, b.importance) || compareGroups(a.latest, b.latest)
  ).map(wordLine);
}

/** A watch's line in words: "pricing (3 items, 1 note): #9 Pro: $20 → $25 | #4 ...". */
function wordLine({ name, item_count, failing, comment_count, importance, latest }: WatchLine): string {
  const facts = [
    item_count > 1 && count(item_count, "item"),
    failing && "failing",
    comment_count > 0 && count(comment_count, "note"),
  ].filter(Boolean);
  // A failure says why it matters, and is read in its order with the recoveries.
  const sorted = failing ? latest : latest.toSorted((a, b) => precedenceOf(a) - precedenceOf(b));
  const [lead] = sorted, leadsHigh = !failing && lead!.importance === "high";
  const mark = leadsHigh
    ? ` (important: ${lead!.importance_reason})`
    : importance === "low"
    ? " (minor)"
    : "";
  const titles = sorted.map(({ seq, title, lowered }, i) =>
    `#${seq} ${title}${lowered ? " (lowered by a model)" : i === 0 ? mark : ""}`
  ).join(" | ");
  return `${clip(name, MAX_NAME_CHARS)}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}: ${titles}`;
}

/** "This shows 50 of 1,000 watches, and leaves out 3 that are failing." */
export function wordCut({ watches, watch_count, failing_count, important_count }: Overview): string {
  const failing = failing_count - watches.filter((line) => line.failing).length;
  const important = important_count -
    watches.filter((line) => line.importance === "high" && !line.failing).length;
  const shown = `This shows ${watches.length} of ${count(watch_count, "watch", "watches")}`;
  const left = [
    failing > 0 && `${count(failing, "that is", "that are")} failing`,
    important > 0 && `${important} with important news`,
  ].filter(Boolean);
  return left.length > 0 ? `${shown}, and leaves out ${left.join(" and ")}.` : `${shown}.`;
}

/** Changes come before notices, so that "it has recovered" never stands in the place of what changed. */
function worthTitles(group: InboxEntry[], max: number): InboxEntry[] {
  const newestFirst = group.toReversed();
  const changes = importantFirst(newestFirst.filter(({ kind }) => kind === "changed"));
  const notices = newestFirst.filter(({ kind }) => kind !== "changed");
  return [...changes, ...notices].slice(0, max).sort((a, b) => b.seq - a.seq);
}

function isFailing(group: InboxEntry[]): boolean {
  return group.at(-1)!.kind === "failing";
}

function within(value: number, min: number, max: number): number {
  return Math.min(Math.max(Math.floor(value), min), max);
}
