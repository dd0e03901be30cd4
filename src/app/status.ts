import type { EventData } from "../core/events.ts";
import { isoTime } from "../core/time.ts";
import { isOverdue } from "../core/watch_state.ts";
import { formatHead } from "../store/chain.ts";
import { headOf } from "../store/log.ts";
import { holdsAt, lastRun } from "../store/views/schedule.ts";
import type { App } from "./app.ts";
import { type ReviewState, reviewState } from "./inbox.ts";
import { type ChannelSummary, listChannels } from "./list_channels.ts";
import { summarize, watchesTagged, type WatchSummary } from "./list_watches.ts";

/** The store at a glance. Part of the public contract. */
export interface Status extends ReviewState {
  database: string;
  store_id: string;
  head: string;
  watch_count: number;
  paused_count: number;
  unreviewed_count: number;
  event_count: number;
  last_run_at: string | null;
  last_run: EventData["run_finished"] | null;
  /** Watches that have failed `fail_after` times in a row or more. */
  failing: WatchSummary[];
  /** Watches that have gone unchecked for twice their interval. */
  overdue: WatchSummary[];
  /** Hosts that asked for a pause. */
  holds: { host: string; until: string }[];
  channels: ChannelSummary[];
}

/** Costs the same whatever the length of the log. */
export function readStatus(app: App, consumer?: string, mustExist = false): Status {
  const store = mustExist ? app.existingStore : app.store, { db } = store;
  const now = app.now();
  return db.read(() => {
    const review = reviewState(db, consumer);
    const watches = watchesTagged(db);
    const active = watches.filter(({ spec }) => !spec.paused);
    const head = headOf(db);
    const run = lastRun(db);
    return {
      ...review,
      database: db.path,
      store_id: store.id,
      head: formatHead(head),
      watch_count: watches.length,
      paused_count: watches.length - active.length,
      unreviewed_count: review.high_water_seq - review.reviewed_through_seq,
      event_count: head.seq,
      last_run_at: run ? isoTime(run.at) : null,
      last_run: run?.counts ?? null,
      failing: active.filter((state) => state.failing).map((state) => summarize(app, state, now)),
      overdue: active.filter((state) => isOverdue(state, now)).map((state) => summarize(app, state, now)),
      holds: [...holdsAt(db, now)].map(([host, until]) => ({ host, until: isoTime(until) })),
      channels: listChannels(app).channels,
    };
  });
}
