import type { EventData } from "../../core/events.ts";
import { isoTime } from "../../core/times/time.ts";
import type { WatchState } from "../../core/watch_state.ts";
import { formatHead, missingIn } from "../../store/store.ts";
import { describeMissing, type Lack } from "../audit/missing.ts";
import type { Context } from "../context.ts";
import { type ChannelSummary, membersChannels, summarizeChannel } from "../delivery/list_channels.ts";
import { describeWatch, type WatchSummary } from "../watches/list_watches.ts";
import { type ModelHealth, modelHealth } from "../wishes/health.ts";
import { type ReaderPosition, readerPositions, type ReviewState, reviewState } from "./position.ts";
import { unwatched } from "./unwatched.ts";

/** The store at a glance. Part of the public contract. */
export interface Status extends ReviewState {
  /** Everything that was asked for is being watched, and its alerts can be sent. */
  healthy: boolean;
  database: string;
  store_id: string;
  head: string;
  watch_count: number;
  paused_count: number;
  readers: ReaderPosition[];
  event_count: number;
  last_run_at: string | null;
  last_run: EventData["run_finished"] | null;
  /** Watches that have failed `fail_after` times in a row or more. */
  failing: WatchSummary[];
  /** Watches that have gone unchecked past two of their times, or with none for twice as long as usual. */
  overdue: WatchSummary[];
  /** Watches that cannot see what they are after. */
  blind: WatchSummary[];
  /** Hosts that asked for a pause. */
  holds: { host: string; until: string }[];
  channels: ChannelSummary[];
  /** The secrets and segments that the store should have, and has not. */
  missing: Lack[];
  /** Present if a watch has a wish. */
  model?: ModelHealth;
}

/** The network policy as results show it. */
export interface PolicySummary {
  allow_http: boolean;
  allow_private: string[];
  /** `null` for any host. */
  allow_hosts: string[] | null;
  ca_file: boolean;
  proxy: boolean;
}

/** Costs the same whatever the length of the log. */
export function readStatus(context: Context, consumer?: string, mustExist = false): Status {
  const store = mustExist ? context.existingStore : context.store;
  const now = context.now();
  return store.read((tx) => {
    const review = reviewState(tx, context.inboxOf(consumer));
    const watches = tx.watches.all();
    const active = watches.filter(({ spec }) => !spec.paused);
    const head = tx.log.head();
    const run = tx.schedule.lastRun();
    const summaries = (states: WatchState[]) => states.map((state) => describeWatch(context, state, now));
    const silent = unwatched(watches, run?.counts.every, now);
    const failing = summaries(active.filter((state) => state.failing));
    const overdue = summaries(silent.overdue), blind = summaries(silent.blind);
    const channels = tx.outbox.channels().map((state) => summarizeChannel(context, tx, state));
    const missing = describeMissing(context, missingIn(tx));
    const model = modelHealth(context, tx);
    return {
      ...review,
      healthy: isHealthy(
        context,
        failing.length + overdue.length + blind.length,
        run?.counts,
        channels,
        missing,
        model,
      ),
      database: store.path,
      store_id: tx.log.storeId(),
      head: formatHead(head),
      watch_count: watches.length,
      paused_count: watches.length - active.length,
      readers: readerPositions(tx),
      event_count: head.seq,
      last_run_at: run ? isoTime(run.at) : null,
      last_run: run?.counts ?? null,
      failing,
      overdue,
      blind,
      holds: [...tx.schedule.holdsAt(now)].map(([host, until]) => ({ host, until: isoTime(until) })),
      channels,
      missing,
      model,
    };
  });
}

/** The one rule for `status --check` and the metrics. `unwatched` counts the watches that are failing, overdue or blind. */
export function isHealthy(
  context: Context,
  unwatched: number,
  lastRun: EventData["run_finished"] | undefined,
  channels: ChannelSummary[],
  missing: Lack[],
  model: ModelHealth | undefined,
): boolean {
  const members = membersChannels(context);
  return unwatched === 0 && !lastRun?.unserved && !model?.failing &&
    !channels.some(({ name, failing }) => failing && !members.has(name)) &&
    !missing.some(({ stops_work }) => stops_work);
}

/** What this process may fetch. A proxy's address is left out, since it can hold a password. */
export async function readPolicy({ runtime }: Context): Promise<PolicySummary> {
  const { allowHttp, allowPrivate, allowHosts = null, ca, proxy } = await runtime.policy();
  return {
    allow_http: allowHttp,
    allow_private: allowPrivate,
    allow_hosts: allowHosts,
    ca_file: ca !== undefined,
    proxy: (proxy.https ?? proxy.http) !== undefined,
  };
}
