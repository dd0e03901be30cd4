/** Reading the inbox and acknowledging it. Reading never moves a cursor. */
import { MonitorError, usageError } from "../core/errors.ts";
import type { InboxItem } from "../core/events.ts";
import { isoTime, parseTime } from "../core/time.ts";
import type { Db } from "../store/db.ts";
import { cursorOf, findItem, highWater, readItems } from "../store/views/inbox.ts";
import type { App } from "./app.ts";
import { watchesKnownAs } from "./find_watch.ts";

/** Where a consumer stands. Part of the public contract. */
export interface ReviewState {
  reviewed_through_seq: number;
  last_reviewed_at: string | null;
  high_water_seq: number;
  consumer: string;
}

/** Which items to list. */
export interface InboxQuery {
  status?: "new" | "all";
  limit?: number;
  afterSeq?: number;
  beforeSeq?: number;
  since?: string;
  watch?: string;
  consumer?: string;
}

/** One page of the inbox. */
export interface InboxPage extends ReviewState {
  items: InboxItem[];
  has_more: boolean;
  /** The furthest that this page lets its reader acknowledge without passing over anything. */
  safe_ack_through_seq: number;
}

const DEFAULT_CONSUMER = "default";
const DEFAULT_LIMIT = 50, MAX_LIMIT = 100;

/** A consumer's cursor, in the live views or in those of another time. */
export function reviewState(db: Db, consumer = DEFAULT_CONSUMER): ReviewState {
  if (!/^[^\p{C}\s](?:[^\p{C}]{0,98}[^\p{C}\s])?$/u.test(consumer)) {
    throw usageError("A consumer's name has 1 to 100 characters, and no spaces at its ends.");
  }
  const cursor = cursorOf(db, consumer);
  return {
    reviewed_through_seq: cursor?.through ?? 0,
    last_reviewed_at: cursor ? isoTime(cursor.at) : null,
    high_water_seq: highWater(db),
    consumer,
  };
}

/** `new` items oldest first, or `all` items newest first. */
export function listInbox(app: App, query: InboxQuery): InboxPage {
  const since = query.since === undefined ? undefined : parseTime(query.since, app.now());
  const { db } = app.store;
  const all = query.status === "all";
  const limit = Math.min(Math.max(query.limit ?? DEFAULT_LIMIT, 1), MAX_LIMIT);
  return db.read(() => {
    const review = reviewState(db, query.consumer);
    const found = readItems(db, {
      afterSeq: Math.max(query.afterSeq ?? 0, all ? 0 : review.reviewed_through_seq),
      beforeSeq: query.beforeSeq,
      since,
      watches: query.watch === undefined ? undefined : watchesKnownAs(db, query.watch).map(({ id }) => id),
      // A page after a number holds the items next to it, whichever way it is then shown.
      newestFirst: all && query.afterSeq === undefined,
      limit: limit + 1,
    });
    const items = found.slice(0, limit).sort((a, b) => all ? b.seq - a.seq : a.seq - b.seq);
    return pageOf(review, items, found.length > limit);
  });
}

/** A page that shows exactly `items`. */
export function pageOf(review: ReviewState, items: InboxItem[], hasMore: boolean): InboxPage {
  const shown = new Set(items.map(({ seq }) => seq));
  let safe = review.reviewed_through_seq;
  while (shown.has(safe + 1)) safe++;
  return { ...review, has_more: hasMore, safe_ack_through_seq: safe, items };
}

/** One notification. */
export function showNotification(app: App, seq: number): InboxItem {
  const { db } = app.store;
  const found = findItem(db, seq);
  if (!found) {
    throw new MonitorError(
      "unknown_notification",
      `There is no notification ${seq}; the latest is ${highWater(db)}.`,
    );
  }
  return found;
}

/** Moves a consumer's cursor forward. Repeating the same number changes nothing. */
export function acknowledge(app: App, throughSeq: number, consumer?: string): ReviewState {
  const { store } = app;
  return store.write(() => {
    const state = reviewState(store.db, consumer);
    const refuse = (why: string) =>
      new MonitorError("bad_sequence", `Cannot acknowledge through ${throughSeq}: ${why}`);
    if (throughSeq > state.high_water_seq) {
      throw refuse(
        `the latest notification is ${state.high_water_seq}. Read the inbox, and acknowledge what it showed.`,
      );
    }
    if (throughSeq < state.reviewed_through_seq) {
      throw refuse(
        `everything through ${state.reviewed_through_seq} is reviewed already, and the cursor never moves back.`,
      );
    }
    if (throughSeq === state.reviewed_through_seq) return state;
    store.append([{
      type: "acknowledged",
      watch: null,
      data: { consumer: state.consumer, through_seq: throughSeq },
    }]);
    return reviewState(store.db, consumer);
  });
}
