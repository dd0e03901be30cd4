/** Telling whether a channel was edited after somebody read it, so that their edit does not undo the other. */
import { MonitorError } from "../../core/errors.ts";
import type { ChannelSpec } from "../../core/events.ts";
import type { ChannelState } from "../../core/recorded/channel.ts";
import { whoIs } from "../../core/recorded/person.ts";
import type { Reader } from "../../store/store.ts";
import { canonicalJson } from "../../util/hash.ts";
import { andList } from "../../util/text.ts";

/** What an edit can change, in words. A secret differs by its id. */
const PARTS = {
  address: "its address",
  secret: "its signing key",
  tags: "its tags",
  digest: "its times",
  time_zone: "its time zone",
  min_importance: "which changes it gets",
  owner: "whose it is",
};

/** Refuses an edit from `current` to `saved` if it changes a part that is not as it was at the revision `basedOn`. */
export function refuseStaleChannel(
  tx: Reader,
  current: ChannelState,
  saved: ChannelState,
  basedOn: number,
): void {
  const read = basedOn === current.revision ? current.spec : specAt(tx, current, basedOn);
  const differs = (other: ChannelSpec | undefined, key: keyof ChannelSpec) =>
    !other || canonicalJson(other[key] ?? null) !== canonicalJson(current.spec[key] ?? null);
  const overwritten = (Object.keys(PARTS) as (keyof typeof PARTS)[])
    .filter((key) => differs(read, key) && differs(saved.spec, key));
  if (overwritten.length === 0) return;
  const parts = andList(overwritten.map((key) => PARTS[key]));
  const who = whoIs(tx.log.event(current.revision).origin);
  throw new MonitorError(
    "stale_edit",
    `Nothing was saved, since an edit has changed ${parts} meanwhile. ${who} edited it last.`,
  );
}

/** Nothing if the revision is not this channel's, as when another had its name then. */
function specAt({ log }: Reader, { id, revision }: ChannelState, seq: number): ChannelSpec | undefined {
  if (seq < 1 || seq > revision) return undefined;
  const { type, data } = log.event(seq);
  return (type === "channel_added" || type === "channel_edited") && data.channel === id
    ? data.spec
    : undefined;
}
