/** Deliveries and backlogs as text for people. */
import type { RunReport } from "../app/checking/run.ts";
import type { Context } from "../app/context.ts";
import type { Delivered } from "../app/delivery/deliver.ts";
import { type ChannelSummary, membersChannels } from "../app/delivery/list_channels.ts";
import { describeTimes } from "../core/times/timetable.ts";
import { count } from "../util/text.ts";
import { style, when } from "./output.ts";

/** Whether a delivery or a ping has failed, other than to a member's own channel. */
export function sendingFailed(
  context: Context,
  { deliveries = [], heartbeats = [] }: Pick<RunReport, "deliveries" | "heartbeats">,
): boolean {
  const failed = [...deliveries, ...heartbeats].filter(({ error }) => error);
  return failed.some(({ channel }) => !membersChannels(context).has(channel));
}

/** One line for each channel whose delivery failed. */
export function deliveryWarnings({ deliveries = [] }: Delivered): string[] {
  return deliveries.filter(({ error }) => error).map(({ channel, error, rejected, backlog, retry_at }) =>
    [
      `${style.bold(`channel ${channel}`)}: ${style.red(`delivery failed: ${error!.message}`)}`,
      rejected > 0 &&
      `${count(rejected, "notification")} will not be sent again, unless you run monitor deliver --rejected.`,
      backlog > 0 && `${count(backlog, "notification is", "notifications are")} still owed.`,
      retry_at && `Runs try again from ${when(retry_at)}, and monitor deliver at once.`,
    ].filter(Boolean).join(" ")
  );
}

/** One line for each ping that failed. */
export function heartbeatWarnings({ heartbeats = [] }: RunReport): string[] {
  return heartbeats.filter(({ error }) => error).map(({ channel, error }) =>
    `${style.bold(`heartbeat ${channel}`)}: ${style.red(`the ping failed: ${error!.message}`)}`
  );
}

/** A channel's backlog, its next digest and its last error. */
export function presentBacklog(channel: ChannelSummary): string {
  const { kind, backlog, failing, rejected, last_error, digest, time_zone, next_digest_at, unknown_tags } =
    channel;
  return [
    failing && style.red("failing"),
    kind === "heartbeat" ? `last pinged ${when(channel.last_delivered_at)}` : `${backlog} owed`,
    next_digest_at &&
    `digest ${describeTimes({ every: digest, time_zone })}, next due ${when(next_digest_at)}`,
    unknown_tags && style.yellow(`no watch is tagged ${unknown_tags.join(" or ")}`),
    rejected > 0 && `${rejected} rejected`,
    last_error && `last error at ${when(last_error.at)}: ${last_error.message}`,
    channel.failed_test &&
    style.red(`a test failed at ${when(channel.failed_test.at)}: ${channel.failed_test.message}`),
  ].filter(Boolean).join(", ");
}
