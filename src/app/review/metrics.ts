/** The store's figures for a monitoring system. None is for a single watch, so their number stays small. */
import { readMissing } from "../audit/missing.ts";
import type { Context } from "../context.ts";
import { listChannels, summarizeChannel } from "../delivery/list_channels.ts";
import { healthAt, isDueAt, Roster } from "../serving/roster.ts";
import { HEALTHS } from "../watches/list_watches.ts";
import { failingModel } from "../wishes/health.ts";
import { readerPositions, reviewState } from "./position.ts";
import { isHealthy } from "./status.ts";

/** One metric, with a sample for each value of its label. */
export interface Metric {
  name: string;
  type: "gauge" | "counter";
  help: string;
  label?: string;
  samples: [labelled: string, value: number][];
}

/** Reads them all. A store that is not there is an error, and not a row of zeros. */
export function readMetrics(context: Context, roster?: Roster): Metric[] {
  const { events, run, review, readers, model } = context.existingStore.read((tx) => ({
    events: tx.log.head().seq,
    run: tx.schedule.lastRun(),
    review: reviewState(tx),
    readers: readerPositions(tx),
    model: failingModel(context, tx),
  }));
  roster ??= new Roster(run?.counts.every);
  const watches = [...roster.refresh(context).values()].filter(({ removed }) => !removed);
  // The store's health depends on an admin's channels too, though not everybody is shown those.
  const all = context.read((tx) => tx.outbox.channels().map((state) => summarizeChannel(context, tx, state)));
  const { channels } = listChannels(context);
  const now = context.now();
  const byHealth = Map.groupBy(watches, (watch) => healthAt(watch, now));
  const unwatched = watches.filter((watch) =>
    watch.blind || ["failing", "overdue"].includes(healthAt(watch, now))
  );
  const lastCheck = watches.reduce((latest, { checked_at = 0 }) => Math.max(latest, checked_at), 0);
  const unreviewed = new Map(
    [review, ...readers].map((reader) => [reader.consumer, reader.unreviewed_count]),
  );
  const byChannel = (name: string, help: string, valueOf: (channel: typeof channels[number]) => number) =>
    labelled(name, help, "channel", channels.map((channel) => [channel.name, valueOf(channel)]));
  return [
    gauge(
      "healthy",
      "1 while status --check passes.",
      Number(isHealthy(context, unwatched.length, run?.counts, all, readMissing(context), model)),
    ),
    labelled(
      "watches",
      "Watches by health.",
      "health",
      HEALTHS.map((one) => [one, byHealth.get(one)?.length ?? 0]),
    ),
    gauge(
      "watches_due",
      "Watches whose time has come.",
      watches.filter((watch) => isDueAt(watch, now)).length,
    ),
    gauge("last_check_timestamp_seconds", "When the latest check began, or 0.", lastCheck / 1000),
    gauge("last_run_timestamp_seconds", "When the latest run ended, or 0.", (run?.at ?? 0) / 1000),
    gauge("last_run_unserved", "1 if it found no worker for some watch.", run?.counts.unserved ? 1 : 0),
    { ...gauge("events_total", "Events in the log.", events), type: "counter" },
    { ...gauge("notifications_total", "Notifications ever made.", review.high_water_seq), type: "counter" },
    labelled("notifications_unreviewed", "Notifications that a reader has yet to review.", "consumer", [
      ...unreviewed,
    ]),
    byChannel("channel_backlog", "Notifications that a channel is owed.", ({ backlog }) => backlog),
    byChannel(
      "channel_rejected",
      "Notifications that its receiver refused for good.",
      ({ rejected }) => rejected,
    ),
    byChannel("channel_failing", "1 if its latest attempt failed.", ({ failing }) => Number(failing)),
  ];
}

/** A metric with one sample. */
export function gauge(name: string, help: string, value: number): Metric {
  return labelled(name, help, undefined, [["", value]]);
}

function labelled(name: string, help: string, label: string | undefined, samples: Metric["samples"]): Metric {
  return { name: `monitor_${name}`, type: "gauge", help, label, samples };
}
