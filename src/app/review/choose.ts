/** Choosing notifications. Listing, summarizing and `ack --all` share it, so a filter means the same to each. */
import { MonitorError } from "../../core/errors.ts";
import { type Importance, IMPORTANCES, PRECEDENCES } from "../../core/recorded/importance.ts";
import { parsePeriod } from "../../core/times/time.ts";
import type { InboxEntry, Reader } from "../../store/store.ts";
import { requirePerson } from "../people/find_person.ts";
import { idsAmong, type WatchRef } from "../watches/find_watch.ts";
import { searchFor } from "./item_search.ts";
import { type ReviewState, unreviewed } from "./position.ts";

/** An item must pass every filter that is given. */
export interface InboxFilter {
  since?: string;
  until?: string;
  watch?: WatchRef;
  /** Its watch has any of these now, or had when it was removed. */
  tags?: string[];
  /** Words that it must all hold, whatever their case and accents. */
  search?: string;
  /** Only what is no change: that a watch is failing, has recovered or has moved. */
  notices?: true;
  /** It has any of these levels now. */
  importance?: Importance[];
  /** It is assigned to this person. */
  assignee?: string;
}

/** By `importance`, what is pressing comes first, and equals are in the order of `time`. */
export const SORTS = ["time", "importance"] as const;

/** Which items to list. */
export interface InboxQuery extends InboxFilter {
  status?: "new" | "all";
  sort?: typeof SORTS[number];
  /** How many lines of a summary to skip. */
  offset?: number;
  /** Continues a summary, or a list by importance, after this item's place. Reviewing shifts an offset, but not that. */
  after?: number;
  limit?: number;
  afterSeq?: number;
  beforeSeq?: number;
  consumer?: string;
}

const DEFAULT_LIMIT = 50, MAX_LIMIT = 100;

/** How many items, or lines of a summary, a page holds. */
export function limitOf({ limit = DEFAULT_LIMIT }: InboxQuery): number {
  return Math.min(Math.max(limit, 1), MAX_LIMIT);
}

/** Whether any filter is given. */
export function isFiltered(filter: InboxFilter): boolean {
  const { since, until, watch, tags, search, notices, assignee, importance } = filter;
  return [since, until, watch, tags, search, notices, assignee, importance].some((given) =>
    given !== undefined
  );
}

interface Order {
  now: number;
  newestFirst?: boolean;
  limit?: number;
  precedence?: number;
}

/** The entries that match: all of them, oldest first, unless told otherwise. */
export function chooseEntries(
  tx: Reader,
  review: ReviewState,
  query: InboxQuery,
  { now, newestFirst = false, limit = Infinity, precedence }: Order,
): InboxEntry[] {
  const base = query.status === "all" ? { afterSeq: 0 } : unreviewed(review);
  const range = {
    ...base,
    afterSeq: Math.max(query.afterSeq ?? 0, base.afterSeq),
    beforeSeq: query.beforeSeq,
    ...parsePeriod(query, now),
    watches: idsAmong(tx, query),
    noticesOnly: query.notices,
    importance: query.importance,
    precedence,
    assignee: query.assignee === undefined ? undefined : requirePerson(tx, query.assignee).name,
    newestFirst,
  };
  if (query.search === undefined) return tx.inbox.entries({ ...range, limit });
  const matches = searchFor(tx, query.search);
  const found: InboxEntry[] = [];
  for (const entry of tx.inbox.entries({ ...range, limit: Infinity })) {
    if (matches(entry)) found.push(entry);
    if (found.length === limit) break;
  }
  return found;
}

/** As `chooseEntries`, but the most important first. `backwards` walks the same list from its end. */
export function chooseByImportance(
  tx: Reader,
  review: ReviewState,
  query: InboxQuery,
  { backwards = false, ...order }: Order & { limit: number; backwards?: boolean },
): InboxEntry[] {
  const newestFirst = !!order.newestFirst !== backwards, all = [...PRECEDENCES.keys()];
  if (backwards) all.reverse();
  const last = query.after === undefined ? undefined : requireEntry(tx, query.after);
  let found: InboxEntry[] = [];
  for (const precedence of all.slice(last ? all.indexOf(last.precedence) : 0)) {
    const limit = order.limit - found.length;
    if (limit <= 0 || !levelsOf(query).includes(PRECEDENCES[precedence]!)) continue;
    const rest = last?.precedence === precedence &&
      (newestFirst
        ? { beforeSeq: Math.min(last.seq, query.beforeSeq ?? Infinity) }
        : { afterSeq: Math.max(last.seq, query.afterSeq ?? 0) });
    const among = { ...query, ...rest, importance: [PRECEDENCES[precedence]!] };
    found = found.concat(chooseEntries(tx, review, among, { ...order, newestFirst, limit, precedence }));
  }
  return found;
}

/** Refuses a number that no notification has. They run from 1 without a gap. */
export function requireEntry({ inbox }: Reader, seq: number): InboxEntry {
  const latest = inbox.highWater();
  if (seq >= 1 && seq <= latest) {
    return inbox.entries({ afterSeq: seq - 1, newestFirst: false, limit: 1 })[0]!;
  }
  throw new MonitorError("unknown_notification", `There is no notification ${seq}; the latest is ${latest}.`);
}

/** The levels that a filter lets through, the most important first. */
export function levelsOf({ importance }: InboxFilter): Importance[] {
  return IMPORTANCES.filter((level) => importance?.includes(level) ?? true);
}
