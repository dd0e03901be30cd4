/** Reading the inbox. Reading never moves a cursor. */
import { usageError } from "../../core/errors.ts";
import type { InboxItem } from "../../core/events.ts";
import type { Reader } from "../../store/store.ts";
import { explainItem } from "../advice.ts";
import type { Context } from "../context.ts";
import {
  chooseByImportance,
  chooseEntries,
  type InboxQuery,
  levelsOf,
  limitOf,
  requireEntry,
} from "./choose.ts";
import { type ReviewState, reviewState, safeThrough } from "./position.ts";

/** One page of the inbox. */
export interface InboxPage extends ReviewState {
  items: InboxItem[];
  has_more: boolean;
  /** The furthest that this page lets its reader acknowledge without passing over anything. */
  safe_ack_through_seq: number;
}

/** `new` items oldest first, or `all` items newest first, and perhaps by importance before that. */
export function listInbox(context: Context, query: InboxQuery): InboxPage {
  const all = query.status === "all", isSorted = query.sort === "importance";
  const limit = limitOf(query), now = context.now();
  if (query.offset || (query.after !== undefined && !isSorted)) {
    throw usageError(
      "An offset goes with a summary. Continue a list by importance with after, and one by time with after_seq.",
    );
  }
  return context.read((tx) => {
    const review = reviewState(tx, context.inboxOf(query.consumer));
    const found = isSorted
      ? chooseByImportance(tx, review, query, { now, newestFirst: all, limit: limit + 1 })
      // A page after a number holds the items next to it, whichever way it is then shown.
      : chooseEntries(tx, review, query, {
        now,
        newestFirst: all && query.afterSeq === undefined,
        limit: limit + 1,
      });
    const entries = found.slice(0, limit);
    if (!isSorted) entries.sort((a, b) => all ? b.seq - a.seq : a.seq - b.seq);
    return {
      ...review,
      has_more: found.length > limit,
      safe_ack_through_seq: safeThrough(tx, review, entries.map(({ seq }) => seq)),
      items: entries.map((entry) => asShown(context, tx, tx.inbox.itemOf(entry))),
    };
  });
}

/** The first of the new items that match and are important, for the head of a page that is in the order of time. */
export function importantItems(context: Context, query: InboxQuery, limit: number): InboxItem[] {
  if (query.status === "all" || query.sort === "importance" || !levelsOf(query).includes("high")) return [];
  return context.read((tx) =>
    chooseByImportance(tx, reviewState(tx, context.inboxOf(query.consumer)), {
      ...query,
      importance: ["high"],
    }, {
      now: context.now(),
      limit,
    })
      .map((entry) => tx.inbox.itemOf(entry))
  );
}

/** The page with only some of its items. Its safe number stops short of the others. */
export function narrowPage(page: InboxPage, kept: InboxItem[]): InboxPage {
  const dropped = page.items.filter((item) => !kept.some(({ seq }) => seq === item.seq));
  const stops = dropped.filter(({ seq }) => seq > page.reviewed_through_seq).map(({ seq }) => seq - 1);
  return {
    ...page,
    has_more: page.has_more || dropped.length > 0,
    safe_ack_through_seq: Math.min(page.safe_ack_through_seq, ...stops),
    items: kept,
  };
}

/** One notification. */
export function showNotification(context: Context, seq: number): InboxItem {
  return context.read((tx) => {
    requireEntry(tx, seq);
    return asShown(context, tx, tx.inbox.item(seq)!);
  });
}

/** An item with its cures in the caller's words, with its comments, and with whose it is and who has reviewed it. */
export function asShown(context: Context, tx: Reader, item: InboxItem): InboxItem {
  const comments = tx.inbox.comments(item.seq), reviewed_by = tx.reviews.reviewersOf(item.seq);
  const shared = tx.people.exist()
    ? { assignee: tx.people.assigneeOf(item.seq), reviewed_by }
    : reviewed_by.length > 0 && { reviewed_by };
  return { ...explainItem(item, context.caller.advise), ...comments.length > 0 && { comments }, ...shared };
}
