/** Where each consumer stands in the inbox. */
import { usageError } from "../../core/errors.ts";
import { DEFAULT_CONSUMER } from "../../core/recorded/person.ts";
import { isoTime } from "../../core/times/time.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";

/** Where a consumer stands. Part of the public contract. */
export interface ReviewState {
  reviewed_through_seq: number;
  /** When the cursor last moved. */
  last_reviewed_at: string | null;
  high_water_seq: number;
  /** The items above the cursor that were not reviewed singly. */
  unreviewed_count: number;
  consumer: string;
}

/** One of the readers that `status` lists. */
export interface ReaderPosition extends Omit<ReviewState, "high_water_seq"> {
  /** When it last reviewed or reopened anything, and that event's origin. */
  last_active_at: string;
  last_active_by: string;
}

/** A consumer's position, in the live views or in those of another time. */
export function reviewState({ inbox, reviews }: Reader, consumer = DEFAULT_CONSUMER): ReviewState {
  if (!/^[^\p{C}\s](?:[^\p{C}]{0,98}[^\p{C}\s])?$/u.test(consumer)) {
    throw usageError("A consumer's name has 1 to 100 characters, and no spaces at its ends.");
  }
  const cursor = reviews.cursor(consumer);
  const through = cursor?.through ?? 0, highWater = inbox.highWater();
  return {
    reviewed_through_seq: through,
    last_reviewed_at: cursor ? isoTime(cursor.at) : null,
    high_water_seq: highWater,
    unreviewed_count: highWater - through - reviews.countSingle(consumer),
    consumer,
  };
}

/** Where a consumer stands now. */
export function readReviewState(context: Context, consumer?: string): ReviewState {
  return context.read((tx) => reviewState(tx, context.inboxOf(consumer)));
}

/** Every consumer that has ever reviewed anything. */
export function readerPositions(tx: Reader): ReaderPosition[] {
  return tx.reviews.readers().map(({ consumer, at, origin }) => {
    const { high_water_seq: _, ...position } = reviewState(tx, consumer);
    return { ...position, last_active_at: isoTime(at), last_active_by: origin };
  });
}

/** Differs whenever the default consumer's inbox may read differently. */
export function inboxRevision(context: Context): string {
  return context.read(({ inbox, reviews }) => {
    const reader = reviews.readers().find(({ consumer }) => consumer === DEFAULT_CONSUMER);
    return [inbox.highWater(), inbox.lastComment(), reader?.event].join();
  });
}

/** The part of a range that chooses what a consumer has not reviewed. */
export function unreviewed(review: ReviewState): { afterSeq: number; newTo: string } {
  return { afterSeq: review.reviewed_through_seq, newTo: review.consumer };
}

/** The furthest that a cursor can move without passing an item that is neither reviewed nor among `shown`. */
export function safeThrough(tx: Reader, review: ReviewState, shown: number[]): number {
  const first = tx.inbox.entries({ ...unreviewed(review), newestFirst: false, limit: shown.length + 1 });
  const unseen = first.find(({ seq }) => !shown.includes(seq));
  return unseen ? unseen.seq - 1 : review.high_water_seq;
}
