/** Marking notifications as reviewed: by moving a cursor, which is for good, or singly, which can be undone. */
import { MonitorError } from "../../core/errors.ts";
import type { Writer } from "../../store/store.ts";
import { inPieces } from "../../util/lists.ts";
import type { Context } from "../context.ts";
import { chooseEntries, type InboxFilter, isFiltered, requireEntry } from "./choose.ts";
import { readReviewState, type ReviewState, reviewState } from "./position.ts";
import { type Overview, overviewOf } from "./summary.ts";

/** Where a consumer stands, and the items whose state the request changed. */
export interface Marked extends ReviewState {
  seqs: number[];
}

/** Keeps an event small, however many items a filter chose. */
const SEQS_PER_EVENT = 1_000;

/** Moves a consumer's cursor forward. Repeating the same number changes nothing. */
export function acknowledge(
  context: Context,
  throughSeq: number,
  consumer = context.caller.person,
): Promise<ReviewState> {
  context.require("review");
  return context.write((tx) => {
    const state = reviewState(tx, consumer);
    refuseBeyondLatest(state, throughSeq);
    if (throughSeq < state.reviewed_through_seq) {
      throw new MonitorError(
        "bad_sequence",
        `Cannot acknowledge through ${throughSeq}: everything through ${state.reviewed_through_seq} is reviewed ` +
          "already, and the cursor never moves back.",
      );
    }
    moveCursor(tx, state, throughSeq);
    return reviewState(tx, consumer);
  });
}

/** Reviews these items, or none if one does not exist. The cursor stays, or they could not be reopened. */
export function reviewItems(
  context: Context,
  given: number[],
  consumer = context.caller.person,
): Promise<Marked> {
  context.require("review");
  return context.write((tx) => {
    const state = reviewState(tx, consumer);
    const seqs = existing(tx, given)
      .filter((seq) => seq > state.reviewed_through_seq && !tx.reviews.hasSingle(state.consumer, seq));
    appendSingles(tx, "items_reviewed", state, seqs);
    return { ...reviewState(tx, consumer), seqs };
  });
}

/** Makes these items new again, or none if the cursor has passed one. */
export function reopenItems(
  context: Context,
  given: number[],
  consumer = context.caller.person,
): Promise<Marked> {
  context.require("review");
  return context.write((tx) => {
    const state = reviewState(tx, consumer);
    const wanted = existing(tx, given);
    const passed = wanted.find((seq) => seq <= state.reviewed_through_seq);
    if (passed !== undefined) {
      throw new MonitorError(
        "bad_sequence",
        `Cannot make ${passed} new again: the cursor is at ${state.reviewed_through_seq}, and never moves back. ` +
          "Nothing was changed.",
        "list_reviewed",
      );
    }
    const seqs = wanted.filter((seq) => tx.reviews.hasSingle(state.consumer, seq));
    appendSingles(tx, "items_reopened", state, seqs);
    return { ...reviewState(tx, consumer), seqs };
  });
}

/**
 * Reviews every new item that matches, up to `throughSeq`. With a filter they are reviewed singly, since the cursor
 * would pass the others too, and so they are with `singly`. One may have come since the caller last read, so the result says what they were.
 */
export function reviewAll(
  context: Context,
  { consumer = context.caller.person, throughSeq, singly, ...filter }: InboxFilter & {
    consumer?: string;
    throughSeq?: number;
    singly?: boolean;
  },
): Promise<Marked & Overview> {
  context.require("review");
  // Read before the wait for the lock: whoever holds it may be adding an item, which nobody can have seen.
  const through = throughSeq ?? readReviewState(context, consumer).high_water_seq;
  const now = context.now();
  return context.write((tx) => {
    const state = reviewState(tx, consumer);
    refuseBeyondLatest(state, through);
    const entries = chooseEntries(tx, state, { ...filter, beforeSeq: through + 1 }, { now });
    const seqs = entries.map(({ seq }) => seq);
    if (singly || isFiltered(filter)) appendSingles(tx, "items_reviewed", state, seqs);
    else moveCursor(tx, state, through);
    return { ...reviewState(tx, consumer), seqs, ...overviewOf(tx, entries, {}) };
  });
}

function refuseBeyondLatest({ high_water_seq }: ReviewState, throughSeq: number): void {
  if (throughSeq <= high_water_seq) return;
  throw new MonitorError(
    "bad_sequence",
    `Cannot acknowledge through ${throughSeq}: the latest notification is ${high_water_seq}. ` +
      "Read the inbox, and acknowledge what it showed.",
  );
}

function moveCursor(tx: Writer, { consumer, reviewed_through_seq }: ReviewState, through_seq: number): void {
  if (through_seq <= reviewed_through_seq) return;
  tx.append({ type: "acknowledged", watch: null, data: { consumer, through_seq } });
}

function existing(tx: Writer, seqs: number[]): number[] {
  for (const seq of seqs) requireEntry(tx, seq);
  return [...new Set(seqs)].sort((a, b) => a - b);
}

function appendSingles(
  tx: Writer,
  type: "items_reviewed" | "items_reopened",
  { consumer }: ReviewState,
  seqs: number[],
): void {
  for (const some of inPieces(seqs, SEQS_PER_EVENT)) {
    tx.append({ type, watch: null, data: { consumer, seqs: some } });
  }
}
