/** The two texts behind a notification, or why it cannot be muted. */
import { MonitorError } from "../../core/errors.ts";
import type { RecordedDiff } from "../../core/recorded/diff.ts";
import type { Snapshot } from "../../core/recorded/snapshot.ts";
import { expand, subjectOf } from "../../core/watch.ts";
import type { WatchState } from "../../core/watch_state.ts";
import { kindOfText, KINDS } from "../../kinds/registry.ts";
import type { Reader } from "../../store/store.ts";
import { changeBehind, versionBefore } from "../history/versions.ts";
import { requireEntry } from "../review/choose.ts";

/** A change that was told, and its watch as it is now. */
export interface Alert {
  state: WatchState;
  before: Snapshot;
  after: Snapshot;
  /** The watch's other changes, told or silenced, from a few before it to a few after. */
  nearby: RecordedDiff[];
}

const NEARBY = 3;

const refuse = (message: string, cure?: MonitorError["cure"]) =>
  new MonitorError("cannot_mute", message, cure);

/** The watch that made a notification, unless it has been removed. */
export function watchOfNotification(tx: Reader, seq: number): WatchState {
  const { watch } = requireEntry(tx, seq);
  const state = watch === null ? undefined : tx.watches.byId(watch);
  if (state && !state.removed) return state;
  throw new MonitorError(
    "unknown_watch",
    `The watch of notification ${seq} has been removed.`,
    "list_watches",
  );
}

/** Reads what a mute is derived from. */
export function readAlert(tx: Reader, seq: number): Alert {
  const state = watchOfNotification(tx, seq);
  const { kind, event } = requireEntry(tx, seq);
  if (kind !== "changed") throw refuse(`Notification ${seq} is no change of the page: it says "${kind}".`);

  if (state.section && tx.inbox.item(seq)!.new_items) {
    throw refuse("A link that comes or goes always alerts.", "follow_less");
  }

  const change = changeBehind(tx, { seq, watch: state.id, event }),
    earlier = change && versionBefore(tx, change);
  if (!change || !earlier) {
    throw refuse(`Notification ${seq} was imported without its texts. Mute the next one like it.`);
  }
  if (change.data.version.subject !== subjectOf(expand(state.spec))) {
    throw refuse(`The watch was edited to read something else after notification ${seq}. Mute a later one.`);
  }
  const [before, after] = [earlier, change].map(({ data }) =>
    tx.snapshots.keptBy(state.id, data.version.snapshot)
  );
  const { unmutable } = KINDS[kindOfText(after?.type ?? change.data.version.type)];
  if (unmutable) throw refuse(unmutable.message, unmutable.cure);
  if (before && after) return { state, before, after, nearby: changesNear(tx, state.id, seq, event) };
  throw new MonitorError(
    "snapshot_pruned",
    state.spec.keep === 0
      ? "A mute needs the earlier text, and this watch keeps no snapshots."
      : `The texts of notification ${seq} were pruned or never kept. Mute the next one like it.`,
  );
}

function changesNear({ inbox, log }: Reader, watch: number, seq: number, event: number): RecordedDiff[] {
  const range = { watches: [watch], limit: NEARBY };
  const told = [
    ...inbox.entries({ ...range, afterSeq: 0, beforeSeq: seq, newestFirst: true }),
    ...inbox.entries({ ...range, afterSeq: seq, newestFirst: false }),
  ];
  const silenced = log.ofWatch(watch, ["changed_filtered"], { limit: NEARBY, beforeSeq: event });
  return [...told.map((entry) => inbox.eventOf(entry).data), ...silenced.map(({ data }) => data.diff)];
}
