/** Ending the wait of notifications whose digest is due. From then on they are owed like any other. */
import type { Draft } from "../../core/events.ts";
import type { ChannelState } from "../../core/recorded/channel.ts";
import { nextDigestAt, wasClockAhead } from "../../core/times/digest_times.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";

type Choice = (channel: ChannelState) => boolean;

/** Gathers the digests whose time has come, and those that are wanted `early`. */
export async function gatherDigests(context: Context, early: Choice = () => false): Promise<void> {
  const due = (tx: Reader) => gatherings(tx, early, context.now());
  if (context.read(due).length === 0) return;
  // Asked again under the lock, so that only one of two overlapping runs gathers.
  await context.write((tx) => {
    for (const draft of due(tx)) tx.append(draft);
  });
}

/** An empty digest is recorded too. Otherwise the next notification would find its time past, and go at once. */
function gatherings(tx: Reader, early: Choice, now: number): Draft[] {
  return tx.outbox.channels().flatMap((channel) => {
    if (!channel.gathered) return [];
    const through = (through_seq: number): Draft[] => [
      { type: "digest_gathered", watch: null, data: { channel: channel.id, through_seq } },
    ];
    if (early(channel) || nextDigestAt(channel, now)! <= now) return through(tx.inbox.highWater());
    // This adds nothing to the last digest, and has the times count from now.
    return wasClockAhead(channel, now) ? through(channel.gathered.through_seq) : [];
  });
}
