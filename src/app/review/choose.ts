/** Choosing notifications. Listing, summarizing and `ack --all` share it, so a filter means the same to each. */
import { type Importance, IMPORTANCES } from "../../core/recorded/importance.ts";
import { parseTime } from "../../core/times/time.ts";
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

/** By `importance`, each level is in the order of `time`. */
export const SORTS = ["time", "importance"] as const;

/** Which items to list. */
export interface InboxQuery extends InboxFilter {
  status?: "new" | "all";
  sort?: typeof SORTS[number];
  /** How many items of a list by importance, or lines of a summary, to skip. */
  offset?: number;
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

/** The entries that match: all of them, oldest first, unless told otherwise. */
export function chooseEntries(
  tx: Reader,
  review: ReviewState,
  query: InboxQuery,
  { now, newestFirst = false, limit = Infinity }: { now: number; newestFirst?: boolean; limit?: number },
): InboxEntry[] {
  const base = query.status === "all" ? { afterSeq: 0 } : unreviewed(review);
  const range = {
    ...base,
    afterSeq: Math.max(query.afterSeq ?? 0, base.afterSeq),
    beforeSeq: query.beforeSeq,
    since: query.since === undefined ? undefined : parseTime(query.since, now),
    until: query.until === undefined ? undefined : parseTime(query.until, now, "end"),
    watches: idsAmong(tx, query),
    noticesOnly: query.notices,
    importance: query.importance,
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

/** As `chooseEntries`, but a level at a time, the most important first. */
export function chooseByImportance(
  tx: Reader,
  review: ReviewState,
  query: InboxQuery,
  order: { now: number; newestFirst?: boolean; limit: number },
): InboxEntry[] {
  let found: InboxEntry[] = [];
  for (const level of levelsOf(query)) {
    const limit = order.limit - found.length;
    if (limit > 0) {
      found = found.concat(chooseEntries(tx, review, { ...query, importance: [level] }, { ...order, limit }));
    }
  }
  return found;
}

/** The levels that a filter lets through, the most important first. */
export function levelsOf({ importance }: InboxFilter): Importance[] {
  return IMPORTANCES.filter((level) => importance?.includes(level) ?? true);
}
