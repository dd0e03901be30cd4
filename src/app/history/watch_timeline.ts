/** What happened to a watch, newest first: its alerts, failures and recoveries, with the quiet versions folded. */
import { gistOfItem } from "../../change/title.ts";
import type { EventOf, Notification } from "../../core/events.ts";
import { isoTime } from "../../core/times/time.ts";
import { type Reader, unlessArchiveAway } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { watchesKnownAs, type WatchRef } from "../watches/find_watch.ts";
import { type HistoryEntry, ownEntry, withGist } from "./history.ts";
import { changeBehind, seenAt } from "./versions.ts";

/** Versions that made no alert. A history lists them, from `before` down to `after`. */
export interface Folded {
  before: number;
  after: number;
  count: number;
  /** More of them may be in the archive. */
  archived?: true;
  imported_from?: string;
  first_at?: string;
  last_at?: string;
}

/** Checks that failed, from `first_at` to `at`, and why the last one did. */
interface Failed {
  count: number;
  /** More may be in the archive, which cannot be read. */
  archived?: true;
  first_at?: string;
  at?: string;
  message?: string;
}

/** One row of a timeline. `failed` stands for all the checks that failed between its neighbours. */
export type Happening =
  | { version: HistoryEntry & { gist: string } }
  | { notice: { seq: number; kind: Notification["kind"]; at: string; gist: string } }
  | { failed: Failed }
  | { folded: Folded };

/** None of these ever leaves the store. */
const LANDMARKS = ["baseline_created", "changed", "notified"] as const;
const QUIET = ["changed_filtered", "baseline_refreshed"] as const;
const LANDMARKS_A_PAGE = 40;
/** A fold takes a row itself. */
const MAX_UNFOLDED = 3;

/** One page of it. `before` is the `next_before` of the page above. */
export function readTimeline(
  context: Context,
  name: WatchRef,
  before = Number.MAX_SAFE_INTEGER,
): { happenings: Happening[]; has_more: boolean; next_before?: number } {
  return context.read((tx) => {
    const [{ id }] = watchesKnownAs(tx, name);
    const landmarks = tx.log.ofWatch(id, LANDMARKS, { beforeSeq: before, limit: LANDMARKS_A_PAGE });
    const happenings = landmarks.flatMap((event, i) => [
      ...between(tx, id, event.seq, landmarks[i - 1]?.seq ?? before),
      ...landmarkOf(tx, event),
    ]);
    const last = landmarks.at(-1)?.seq ?? before;
    if (landmarks.length === LANDMARKS_A_PAGE) return { happenings, has_more: true, next_before: last };
    return { happenings: [...happenings, ...between(tx, id, 0, last), ...imported(tx, id)], has_more: false };
  });
}

function landmarkOf(tx: Reader, event: EventOf<typeof LANDMARKS[number]>): Happening[] {
  if (event.type !== "notified") return [{ version: withGist(tx, ownEntry(tx, event)) }];
  const { seq, kind } = event.data;
  if (changeBehind(tx, { seq, watch: event.watch, event: event.seq })) return [];
  const item = tx.inbox.item(seq)!;
  return [{ notice: { seq, kind, at: item.created_at, gist: gistOfItem(item) } }];
}

/** The quiet versions and the failed checks between two events. Only failures are read from the segments. */
function between(tx: Reader, watch: number, after: number, before: number): Happening[] {
  const rows: [seq: number, Happening][] = [];
  const quiet = tx.log.stretchOf(watch, QUIET, after, before);
  const failed = unlessArchiveAway(() => tx.log.wholeStretchOf(watch, ["failed"], after, before)) ??
    tx.log.stretchOf(watch, ["failed"], after, before);
  if (quiet.count > MAX_UNFOLDED || quiet.archived) {
    const [first_at, last_at] = [quiet.first, quiet.last].map((event) => event && isoTime(event.at));
    const folded = {
      before,
      after,
      count: quiet.count,
      archived: quiet.archived || undefined,
      first_at,
      last_at,
    };
    rows.push([quiet.last?.seq ?? after, { folded }]);
  } else if (quiet.count > 0) {
    for (const event of tx.log.ofWatch(watch, QUIET, { beforeSeq: before, limit: quiet.count })) {
      rows.push([event.seq, { version: withGist(tx, ownEntry(tx, event)) }]);
    }
  }
  if (failed.last || failed.archived) {
    const { count, archived, first, last } = failed;
    const [first_at, at] = [first, last].map((event) => event && isoTime(event.at));
    const row = { count, archived: archived || undefined, first_at, at, message: last?.data.error.message };
    rows.push([last?.seq ?? after, { failed: row }]);
  }
  return rows.sort(([a], [b]) => b - a).map(([, row]) => row);
}

function imported(tx: Reader, watch: number): Happening[] {
  const [last] = tx.versions.imported(watch, { limit: 1 }), count = tx.versions.countImported(watch);
  if (!last) return [];
  const [first_at, last_at] = [tx.versions.firstImported(watch)!, last].map((event) =>
    isoTime(seenAt(event))
  );
  return [{
    folded: { before: 1, after: 0, count, imported_from: last.data.source, first_at, last_at },
  }];
}
