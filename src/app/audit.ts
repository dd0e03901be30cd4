/** The auditor's use cases: export, verify, replay, back up and prune. */
import { usageError } from "../core/errors.ts";
import { EVENT_TYPES, type InboxItem, type Version } from "../core/events.ts";
import { isoTime, parseTime } from "../core/time.ts";
import { rebuildViews, verifyStore, viewsUntil } from "../store/audit.ts";
import { formatHead, type Head } from "../store/chain.ts";
import { backUp, reclaimSpace } from "../store/copy.ts";
import { exportLog, readEvent } from "../store/log.ts";
import { type LogFile, storeFromLog, verifyLogFile } from "../store/log_file.ts";
import { pruneSnapshots } from "../store/snapshots.ts";
import { readItems } from "../store/views/inbox.ts";
import { allWatches } from "../store/views/watches.ts";
import type { App } from "./app.ts";
import { watchesKnownAs } from "./find_watch.ts";
import { type ReviewState, reviewState } from "./inbox.ts";
import { summarize, type WatchSummary } from "./list_watches.ts";
import { statePathOf } from "./settings.ts";

export type { LogFile };

/** A log that was found whole. Part of the public contract. */
export interface Whole {
  ok: true;
  events: number;
  /** `SEQ:HASH` */
  head: string;
}

/** The views at some moment of the past. */
export interface PastState extends ReviewState {
  head: string;
  at: string | null;
  watches: (WatchSummary & { baseline: Version | null })[];
  /** The items that were unreviewed then, oldest first. */
  items: InboxItem[];
}

const MAX_PAST_ITEMS = 1_000;

/** The events that match, as pages of JSON Lines. */
export function readLog(
  app: App,
  query: { watch?: string; types?: string[]; since?: string; until?: string; afterSeq?: number },
): Iterable<string[]> {
  const unknown = query.types?.find((type) => !(EVENT_TYPES as string[]).includes(type));
  if (unknown) throw usageError(`"${unknown}" is not a type of event. They are: ${EVENT_TYPES.join(", ")}.`);
  const since = query.since === undefined ? undefined : parseTime(query.since, app.now());
  const until = query.until === undefined ? undefined : parseTime(query.until, app.now(), "end");
  const { db } = app.existingStore;
  const watches = query.watch === undefined ? undefined : watchesKnownAs(db, query.watch).map(({ id }) => id);
  return exportLog(db, { ...query, since, until, watches });
}

/** Verifies the store, or an exported log. `expectHead` is a head that was saved elsewhere. */
export async function verify(
  app: App,
  file?: LogFile,
  expectHead?: string,
): Promise<Whole & { snapshots?: number }> {
  const expected = expectHead === undefined ? undefined : parseHead(expectHead);
  if (file) return whole(await verifyLogFile(file, expected));
  const { head, snapshots } = verifyStore(app.existingStore.db, expected);
  return { ...whole(head), snapshots };
}

/** Makes every view again from the log. */
export function replay(app: App): Whole & { discarded_snapshots: number } {
  const { head, discarded } = rebuildViews(app.existingStore.db);
  return { ...whole(head), discarded_snapshots: discarded };
}

/** Builds the store, which must not exist yet, from an exported log. */
export async function replayFrom(app: App, file: LogFile): Promise<Whole & { database: string }> {
  const database = statePathOf(app.settings);
  return { ...whole(await storeFromLog(database, file)), database };
}

/** The watches, baselines and inbox as they stood after an event or at a time. Writes nothing. */
export function replayUntil(app: App, until: string, consumer?: string): PastState {
  const seq = /^\d+$/.test(until) ? Number(until) : undefined;
  const time = seq === undefined ? parseTime(until, app.now(), "end") : undefined;
  const { db } = app.existingStore;
  const { views, head } = viewsUntil(db, (row) => row.seq > (seq ?? Infinity) || row.at > (time ?? Infinity));
  using past = views;
  const at = head.seq > 0 ? readEvent(db, head.seq).at : undefined;
  const review = reviewState(past, consumer);
  return {
    head: formatHead(head),
    at: at === undefined ? null : isoTime(at),
    ...review,
    watches: allWatches(past, true).map((state) => ({
      ...summarize(app, state, time ?? at),
      baseline: state.baseline ?? null,
    })),
    items: readItems(past, {
      afterSeq: review.reviewed_through_seq,
      newestFirst: false,
      limit: MAX_PAST_ITEMS,
    }, db),
  };
}

/** Copies the live store to a new file. */
export async function backup(app: App, path: string): Promise<Whole & { file: string }> {
  return { ...whole(await backUp(app.existingStore.db, path)), file: path };
}

/** Drops snapshots, never a current baseline's, and gives their space back. With both bounds, a snapshot must be past both. */
export function prune(
  app: App,
  rule: { olderThan?: string; keep?: number; watch?: string },
): { pruned: number; freed_bytes: number } {
  if (rule.olderThan === undefined && rule.keep === undefined) {
    throw usageError("Say what to prune: --older-than 90d, --keep 5, or both.");
  }
  const before = rule.olderThan === undefined ? undefined : parseTime(rule.olderThan, app.now());
  const store = app.existingStore;
  const pruned = store.write(() => {
    const watches = rule.watch === undefined
      ? undefined
      : watchesKnownAs(store.db, rule.watch).map(({ id }) => id);
    const count = pruneSnapshots(store.db, { before, keep: rule.keep, watches });
    if (count > 0) store.append([{ type: "snapshots_pruned", watch: null, data: { count } }]);
    return count;
  });
  return { pruned, freed_bytes: reclaimSpace(store.db) };
}

function whole(head: Head): Whole {
  return { ok: true, events: head.seq, head: formatHead(head) };
}

function parseHead(text: string): Head {
  const [, seq, hash] = /^([1-9]\d{0,14}):([\da-f]{64})$/.exec(text.trim().toLowerCase()) ?? [];
  if (!hash) {
    throw usageError(`"${text}" is not a head. Write it as SEQ:HASH, as verify and status print it.`);
  }
  return { seq: Number(seq), hash };
}
