/** What a report shows, read from one moment of the store. Reporting appends nothing. */
import { usageError } from "../../core/errors.ts";
import type { InboxItem } from "../../core/events.ts";
import { importantFirst } from "../../core/recorded/importance.ts";
import type { PictureFiles } from "../../core/recorded/picture.ts";
import { isoTime, parseTime } from "../../core/times/time.ts";
import type { PriceHistory } from "../../kinds/product/price_plot.ts";
import { formatHead } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { describeWatch, TROUBLE, type WatchSummary } from "../watches/list_watches.ts";
import { chooseByImportance, chooseEntries } from "./choose.ts";
import { asShown } from "./inbox.ts";
import { type Unreviewed, unreviewedByWatch } from "./overview.ts";
import { markedPictures } from "./pictures.ts";
import { type ReviewState, reviewState, safeThrough } from "./position.ts";
import { priceHistoryOf } from "./price_history.ts";
import { registerEntries, type RegisterQuery, sortEntries } from "./register.ts";
import {
  type Activity,
  activityReader,
  type Period,
  periodOf,
  type Point,
  pointsOf,
  totalOf,
} from "./timeline.ts";

/** What to report on. */
export interface ReportQuery {
  /** The most notifications. */
  limit?: number;
  since?: string;
  /** By default the most important come first. */
  sort?: RegisterQuery["sort"];
  consumer?: string;
}

/** Some notifications, and how many more there are. */
export interface Listing {
  items: InboxItem[];
  left_out: number;
}

/** One watch over the report's period. */
export interface WatchReport extends WatchSummary {
  slots: Activity[];
  total: Activity;
  points: Point[];
  /** A product's, whatever the period. */
  prices?: PriceHistory;
  /** Why its latest silenced change was silenced. */
  silenced_because?: string;
  /** The first of the checks in a row that have failed. */
  failing_since?: string;
}

/** The unreviewed notifications, and the watches, those in trouble first. */
export interface Report extends Listing, ReviewState {
  /** The cursor can move this far, and pass nothing that the page leaves out. */
  safe_ack_through_seq: number;
  made_at: string;
  head: string;
  last_run_at: string | null;
  period: Period;
  watches: WatchReport[];
  unreviewed: Unreviewed[];
  pictures: PictureFiles;
  watch_count: number;
  trouble_count: number;
  total: Activity;
}

/** The latest notifications, reviewed or not, newest first. */
export interface Feed extends Listing {
  store_id: string;
  /** For each item that was made after a restore, the restore's id: its number may have been another's. */
  restores: Record<number, string | undefined>;
  updated_at: string;
}

/** How many notifications a report or a feed holds. */
export const DEFAULT_ITEMS = 100, MAX_ITEMS = 1_000;
export const MAX_PICTURE_BYTES = 15 * 2 ** 20;
const DEFAULT_SINCE = "30d";

/** Gathers the page. */
export function readReport(context: Context, query: ReportQuery): Report {
  const now = context.now();
  const since = parseTime(query.since ?? DEFAULT_SINCE, now);
  if (since > now) {
    throw usageError(`--since ${query.since} is in the future. Write it like 7d for a week ago.`);
  }
  return context.read((tx) => {
    const review = reviewState(tx, context.inboxOf(query.consumer));
    const order = { now, limit: query.limit ?? DEFAULT_ITEMS };
    const entries = query.sort === "time"
      ? chooseEntries(tx, review, {}, order)
      : importantFirst(chooseByImportance(tx, review, {}, order).sort((a, b) => a.seq - b.seq));
    const items = entries.map((entry) => asShown(context, tx, tx.inbox.itemOf(entry)));
    // A young store gets short slots, and not a month of empty ones.
    const period = periodOf(Math.min(Math.max(since, tx.log.event(1).at), now), now);
    const activityOf = activityReader(tx, period);
    const watches = tx.watches.all().map((state): WatchReport => {
      const slots = activityOf(state.id), total = totalOf(slots);
      const silenced = total.silenced > 0 ? tx.log.ofWatch(state.id, ["changed_filtered"], { limit: 1 }) : [];
      const points = pointsOf(tx, state, period.since);
      return {
        ...describeWatch(context, state, now),
        slots,
        total,
        points,
        prices: priceHistoryOf(tx, state),
        failing_since: state.failures > 0 ? isoTime(state.turned_at!) : undefined,
        silenced_because: silenced[0]?.data.reason,
      };
    });
    const run = tx.schedule.lastRun();
    return {
      ...review,
      items,
      left_out: review.unreviewed_count - items.length,
      safe_ack_through_seq: safeThrough(tx, review, entries.map(({ seq }) => seq)),
      made_at: isoTime(now),
      head: formatHead(tx.log.head()),
      last_run_at: run ? isoTime(run.at) : null,
      period,
      watches: watches.toSorted((a, b) => rankOf(a) - rankOf(b)),
      pictures: markedPictures(tx, items, MAX_PICTURE_BYTES),
      unreviewed: unreviewedByWatch(tx, review),
      watch_count: watches.length,
      trouble_count: watches.filter(({ health }) => TROUBLE.includes(health)).length,
      total: totalOf(watches.map(({ total }) => total)),
    };
  });
}

/** Gathers the feed. A feed reader remembers what was read, so reviewed items stay by default. */
export function readFeed(context: Context, query: RegisterQuery): Feed {
  return context.read((tx) => {
    const entries = registerEntries(tx, query, context.now()).reverse();
    sortEntries(entries, query);
    const items = entries.slice(0, query.limit ?? DEFAULT_ITEMS)
      .map((entry) => asShown(context, tx, tx.inbox.itemOf(entry)));
    // Not the present time: the same inbox gives the same file.
    const times = [isoTime(tx.log.event(1).at), ...items.map(({ created_at }) => created_at)];
    return {
      items,
      left_out: (query.tags ?? query.until ?? query.status ?? query.importance
        ? entries.length
        : tx.inbox.highWater()) -
        items.length,
      store_id: tx.log.storeId(),
      restores: Object.fromEntries(
        items.map(({ seq }) => [seq, tx.log.restoreBefore(tx.inbox.origin(seq)!.event)]),
      ),
      updated_at: times.sort().at(-1)!,
    };
  });
}

function rankOf({ health }: WatchSummary): number {
  return [...TROUBLE, "ok", "new", "paused"].indexOf(health);
}
