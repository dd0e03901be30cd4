import type { Failure } from "../../core/errors.ts";
import type { ChannelSpec } from "../../core/events.ts";
import type { ChannelState } from "../../core/recorded/channel.ts";
import type { Importance } from "../../core/recorded/importance.ts";
import { nextDigestAt } from "../../core/times/digest_times.ts";
import { isoTime } from "../../core/times/time.ts";
import { DEFAULT_ZONE } from "../../core/times/timetable.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";

/** A channel as results show it, which is never with its address. */
export interface ChannelSummary {
  name: string;
  kind: string | null;
  /** The person whose own it is. With none, it is shared. */
  owner?: string;
  tags: string[];
  /** It gets the changes of this importance or more. */
  min_importance: Importance;
  /** The notifications that it is owed. */
  backlog: number;
  /** The latest attempt failed, and left something owed; or the store lacks its address. */
  failing: boolean;
  /** The notifications that its receiver has refused for good. */
  rejected: number;
  last_delivered_at: string | null;
  last_error: (Failure & { at: string }) | null;
  /** Why its latest test failed, unless it has another address or has taken a message since. */
  failed_test?: Failure & { at: string };
  /** Until then, checks and runs leave it alone. */
  retry_at: string | null;
  /** These four are for a channel with digests. `waiting` is the part of its backlog that waits for the next. */
  digest?: string;
  time_zone?: string;
  waiting?: number;
  next_digest_at?: string;
  /** Those of its tags that no watch has. */
  unknown_tags?: string[];
}

/** Whether a channel is the caller's to change. */
export function mayManage(context: Context, { owner }: ChannelSpec): boolean {
  return context.may("manage_channels") || (owner !== undefined && owner === context.caller.person);
}

/** The channels that a caller is shown. A person who is no admin sees their own and the shared ones. */
export function channelsSeenBy(context: Context, tx: Reader): ChannelState[] {
  return tx.outbox.channels().filter(({ spec }) =>
    !context.caller.person || !spec.owner || mayManage(context, spec)
  );
}

/**
 * The names of the channels that belong to somebody who is no admin. The app tells their owners and the admins when one
 * fails, and that does not count against the store's health: one person's typo must not read as a monitor that is down.
 */
export function membersChannels(context: Context): Set<string> {
  return context.read(({ outbox, people }) =>
    new Set(
      outbox.channels().filter(({ spec: { owner } }) => owner && people.byName(owner)?.role !== "admin")
        .map(({ spec }) => spec.name),
    )
  );
}

/** The channel list. */
export function listChannels(context: Context): { channels: ChannelSummary[] } {
  return context.read((tx) => ({
    channels: channelsSeenBy(context, tx).map((state) => summarizeChannel(context, tx, state)),
  }));
}

/** Those of a channel's tags that none of these watches has. */
export function unknownTags(tags: string[], watches: { tags?: string[] }[]): string[] {
  return tags.filter((tag) => !watches.some((watch) => watch.tags?.includes(tag)));
}

/** The warning about such a tag. */
export function unknownTagNote(tag: string): string {
  return `No watch has the tag "${tag}", so it brings this channel nothing.`;
}

/** The failure of a channel whose address or secret is not in the store. */
export function lackOf(
  { secrets }: Reader,
  { name, address, secret = address }: ChannelSpec,
): Failure | undefined {
  if (secrets.get(address) !== undefined && secrets.get(secret) !== undefined) return undefined;
  const message = `The store does not hold the address or the secret of "${name}".`;
  return { code: "secret_missing", message, cure: "set_channel_secret" };
}

/** A channel as it stands. */
export function summarizeChannel(
  context: Context,
  tx: Reader,
  state: ChannelState,
): ChannelSummary {
  const { spec, failed_test, delivered_at, retry_at } = state, lack = lackOf(tx, spec);
  const error = lack ? { ...lack, at: state.tried_at ?? context.now() } : state.error;
  const digestAt = nextDigestAt(state, context.now());
  const unknown = spec.tags.filter((tag) => !tx.watches.hasTag(tag));
  return {
    name: spec.name,
    kind: spec.kind ?? null,
    owner: spec.owner,
    tags: spec.tags,
    min_importance: spec.min_importance ?? "low",
    backlog: tx.outbox.countOwed(state.id),
    failing: state.failures > 0 || lack !== undefined,
    rejected: state.rejected,
    last_delivered_at: delivered_at ? isoTime(delivered_at) : null,
    last_error: error ? { ...context.explain(error), at: isoTime(error.at) } : null,
    failed_test: failed_test && { ...context.explain(failed_test), at: isoTime(failed_test.at) },
    retry_at: retry_at ? isoTime(retry_at) : null,
    ...digestAt === undefined ? {} : {
      digest: spec.digest,
      time_zone: spec.time_zone ?? DEFAULT_ZONE,
      waiting: tx.outbox.countWaiting(state.id),
      next_digest_at: isoTime(digestAt),
    },
    unknown_tags: unknown.length > 0 ? unknown : undefined,
  };
}
