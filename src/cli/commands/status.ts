import { readRoom, type Room, type WatchRoom } from "../../app/audit/room.ts";
import type { Context } from "../../app/context.ts";
import { readStatus, type Status } from "../../app/review/status.ts";
import type { ModelHealth } from "../../app/wishes/health.ts";
import { describeTimes } from "../../core/times/timetable.ts";
import { count, formatBytes } from "../../util/text.ts";
import type { Command } from "../command.ts";
import { CONSUMER_FLAG } from "../consumer_flag.ts";
import { FAILED } from "../exit_code.ts";
import { lines, style, table, when } from "../output.ts";
import { presentBacklog } from "../present_delivery.ts";

export const command: Command = {
  usage: "[--check] [--prometheus]",
  details:
    "A watch is overdue once it has gone unchecked for twice its --every, or past two of its cron times.\n" +
    "With no --every, it is twice that of serve, or else twice the usual wait for a run and at least two days.",
  examples: ["monitor status", "monitor status --check"],
  flags: {
    check: {
      help:
        "Exit with 1 if a watch is failing, overdue, blind or without a worker, a channel or the model is failing, or a secret is missing",
    },
    prometheus: { help: "Print the figures of serve's /metrics, for a textfile collector" },
    ...CONSUMER_FLAG,
  },
  operands: [0, 0],
  needs: [],
  async run(context, args) {
    // A health check of a store that is not there must not make one, and pass.
    const status = readStatus(
      context,
      args.text("consumer"),
      args.on("check") || args.on("prometheus"),
    );
    // What cron runs each minute is spared the measuring.
    const room = args.on("check") || args.on("prometheus") ? undefined : readRoom(context);
    const text = args.on("prometheus")
      ? await metricsText(context)
      : lines(present(status), room && presentRoom(room));
    const failed = args.on("check") && !status.healthy;
    return {
      json: { ...status, room },
      text: () => text,
      exit: failed ? FAILED : 0,
      unheard: failed ? [text] : [],
    };
  },
};

async function metricsText(context: Context): Promise<string> {
  const { readMetrics } = await import("../../app/review/metrics.ts");
  return (await import("../../report/prometheus.ts")).prometheusText(readMetrics(context));
}

function presentRoom(room: Room): string {
  const parts = {
    texts: room.text_bytes,
    "evidence and pictures": room.file_bytes,
    search: room.search_bytes,
    log: room.log_bytes,
  };
  const sizes = (all: [string, number][]) =>
    all.filter(([, bytes]) => bytes > 0).map(([name, bytes]) => `${name} ${formatBytes(bytes)}`).join(", ");
  const watches = (listed: WatchRoom[], size: "bytes" | "added_bytes") =>
    sizes(listed.map((one) => [one.removed ? `${one.name} (removed)` : one.name, one[size]]));
  return lines(
    `Room      ${formatBytes(room.bytes)}: ${sizes(Object.entries(parts))}`,
    room.largest.length > 0 && `Largest   ${watches(room.largest, "bytes")}`,
    room.fastest.length > 0 && `Growing   since ${when(room.since)}: ${watches(room.fastest, "added_bytes")}`,
  );
}

function present(status: Status): string {
  const run = status.last_run;
  return lines(
    table([
      ["Store", `${status.database} (${count(status.event_count, "event")})`],
      [
        "Watches",
        `${status.watch_count}${status.paused_count > 0 ? ` (${status.paused_count} paused)` : ""}`,
      ],
      [
        "Inbox",
        `${status.unreviewed_count} new; reviewed through ${status.reviewed_through_seq} of ${status.high_water_seq}`,
      ],
      [
        "Last run",
        when(status.last_run_at) +
        (run ? ` (${run.checked} checked, ${run.changed} changed, ${run.failed} failed)` : ""),
      ],
    ]),
    status.readers.map((reader) =>
      `Reader    ${reader.consumer}: ${reader.unreviewed_count} new; reviewed through ${reader.reviewed_through_seq}; ` +
      `last active ${when(reader.last_active_at)} as ${reader.last_active_by}`
    ),
    run?.unserved &&
      `${style.red("Unserved")}  The last run left watches unchecked: there was no worker for them.`,
    status.failing.map(({ name, failures, error }) =>
      `${style.red("Failing")}   ${name}: ${failures} in a row: ${error?.message}`
    ),
    status.overdue.map((watch) =>
      `${style.red("Overdue")}   ${watch.name}: ${describeTimes(watch) ?? "at every run"}, last checked ${
        when(watch.last_checked_at)
      }`
    ),
    status.blind.map(({ name, notes = [] }) => `${style.yellow("Blind")}     ${name}: ${notes.join(" ")}`),
    status.missing.map(({ stops_work, message }) =>
      `${style[stops_work ? "red" : "yellow"]("Missing")}   ${message}`
    ),
    status.holds.map(({ host, until }) =>
      `${style.yellow("Waiting")}   ${host} asked for a pause until ${when(until)}`
    ),
    status.channels.map((channel) => `Channel   ${channel.name}: ${presentBacklog(channel)}`),
    status.model && `Model     ${presentModel(status.model)}`,
  );
}

function presentModel({ asked_today, last_judged_at, failures, failing, last_error }: ModelHealth): string {
  return [
    failing && style.red("failing"),
    `${count(asked_today, "question")} today`,
    `last judgement ${when(last_judged_at)}`,
    last_error && `${count(failures, "change")} in a row unjudged: ${last_error.message}`,
  ].filter(Boolean).join(", ");
}
