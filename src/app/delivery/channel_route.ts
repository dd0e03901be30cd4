/** The route to one of the operator's channels. */
import { underPresentName } from "../../change/title.ts";
import { ASSIGNED } from "../../core/titles.ts";
import { MonitorError } from "../../core/errors.ts";
import type { ChannelSpec, InboxItem } from "../../core/events.ts";
import type { ChannelState } from "../../core/recorded/channel.ts";
import { openSender } from "../../deliver/address.ts";
import { groupByWatch } from "../../deliver/by_watch.ts";
import { openHeartbeat } from "../../deliver/heartbeat.ts";
import { messageId, type Sender } from "../../deliver/sender.ts";
import { formatHead, type Reader } from "../../store/store.ts";
import { commandLineAdvice, explainItem } from "../advice.ts";
import type { Context } from "../context.ts";
import { markedPictures } from "../review/pictures.ts";
import { appUrlOf } from "../serving/address.ts";
import { lackOf } from "./list_channels.ts";
import type { Route } from "./route.ts";

/** Reads a channel's secrets and the variables that they refer to. Throws if one is missing or wrong. */
export function senderOf(context: Context, spec: ChannelSpec): Sender {
  const { address, secret, heartbeat } = spec, lack = context.read((tx) => lackOf(tx, spec));
  if (lack) throw MonitorError.from(lack);
  const read = (id: string) => context.read((tx) => tx.secrets.get(id))!;
  const { env } = context.runtime.settings;
  return heartbeat
    ? openHeartbeat(read(address), env)
    : openSender(read(address), secret && read(secret), env);
}

/** Throws as `senderOf` does. */
export function channelRoute(context: Context, { id: channel, spec: opened }: ChannelState): Route {
  const sender = senderOf(context, opened);
  const burst = context.read((tx) => tx.outbox.countOwed(channel)) > (sender.maxBurst ?? Infinity);
  const digest = sender.digest || opened.digest !== undefined || burst;
  const appUrl = appUrlOf(context);
  return {
    digest,
    gapMs: sender.gapMs,
    prepare({ log, inbox, outbox, people, watches }, { spec, pending }, next) {
      if (spec.address !== opened.address || spec.secret !== opened.secret) return undefined;
      // A digest is taken apart again if the channel has since been changed to one that gets none.
      const repeat = pending?.form === "digest" && !digest ? undefined : pending;
      const { form, notifications: owed } = repeat ?? next;
      const { notifications, reached } = leastReached(outbox, channel, owed);
      // The store that a backup replaced may have sent other notifications under these numbers.
      const restore = log.restoreBefore(inbox.origin(Math.max(...notifications))!.event);
      const head = repeat?.head ?? formatHead(log.head());
      // A receiver that has had the notification must not take its assignment for a repeat.
      const assignments = notifications.map((seq) => outbox.assignmentOwed(channel, seq, head));
      const occasions = [
        restore,
        ...assignments.map((one) => one && [one.event, log.restoreBefore(one.event)]),
      ];
      const id = messageId(log.storeId(), channel, form, notifications, ...occasions.filter(Boolean));
      // An assignment can come long after the alert, when its watch has another name.
      const itemOf = (seq: number, i: number) => {
        const watch = assignments[i] && inbox.origin(seq)!.watch;
        return underPresentName(inbox.item(seq)!, watch ? watches.byId(watch)?.spec : undefined);
      };
      // Whoever sets it off, an alert is read by the operator.
      const told = notifications.map((seq, i) => ({
        ...asAssigned(explainItem(itemOf(seq, i), commandLineAdvice), assignments[i], spec.owner, people),
        app_url: appUrl && `${appUrl}changes/${seq}`,
      }));
      const items = spec.digest ? groupByWatch(told).flat() : told;
      const pictures = (maxBytes: number) => context.read((tx) => markedPictures(tx, items, maxBytes));
      return {
        batch: { form, notifications },
        attempt: { channel, message: id, form, notifications, head },
        send: (transport, at) =>
          sender.send(
            { id, form, head, items, appUrl, pictures, reached, at: repeat?.first_at ?? at },
            transport,
          ),
      };
    },
  };
}

/** An item as it is told to the `owner` of a channel, if it is sent because it was assigned to them. */
function asAssigned(
  item: InboxItem,
  assignment: { origin: string } | undefined,
  owner: string | undefined,
  people: Reader["people"],
): InboxItem {
  if (!assignment) return item;
  const assignee = people.assigneeOf(item.seq), by = assignment.origin.replace(/^\w+:/, "");
  const note = `${by} assigned this to you.`;
  if (assignee === owner) {
    return { ...item, assignee, title: ASSIGNED + item.title, notes: [note, ...item.notes] };
  }
  return {
    ...item,
    assignee,
    notes: [`${note} It is now assigned to ${assignee ?? "nobody"}.`, ...item.notes],
  };
}

/** One mail goes to one set of recipients. What fewest of them have goes first, so that a bad one holds up no other. */
function leastReached(
  outbox: Reader["outbox"],
  channel: number,
  owed: number[],
): { notifications: number[]; reached: string[] } {
  const groups = Map.groupBy(owed, (seq) => outbox.reached(channel, seq).join());
  const [, notifications] = [...groups].sort(([a], [b]) => a.length - b.length)[0]!;
  return { notifications, reached: outbox.reached(channel, notifications[0]!) };
}
