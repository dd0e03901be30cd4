/** Looking back at a watch: its changes, any stored version, and the difference between two. */
import { diffLines, linesOf } from "../core/diff.ts";
import { MonitorError } from "../core/errors.ts";
import { compileLineFilter } from "../core/line_filter.ts";
import type { RecordedDiff } from "../core/recorded_diff.ts";
import { type Line, type Snapshot, textOf } from "../core/snapshot.ts";
import { isoTime, parseTime } from "../core/time.ts";
import { expand } from "../core/watch.ts";
import type { Db } from "../store/db.ts";
import { watchEvents } from "../store/log.ts";
import { hasSnapshot, readSnapshot } from "../store/snapshots.ts";
import type { App } from "./app.ts";
import { watchesKnownAs } from "./find_watch.ts";
import { findVersion, recordedDiffOf, VERSION_TYPES, type VersionEvent } from "./versions.ts";

/** Names one version of a page. */
export interface VersionRef {
  version: number;
  /** When it was first seen. */
  at: string;
  hash: string;
}

/** One move of a baseline. */
export interface HistoryEntry extends VersionRef, RecordedDiff {
  status: VersionEvent["type"];
  notification_seq: number | null;
  reason?: string;
  /** Whether its whole text is still stored. */
  stored: boolean;
}

/** The difference between two versions, in full. */
export interface VersionDiff {
  name: string;
  from: VersionRef;
  to: VersionRef;
  added: string[];
  removed: string[];
  /** The same lines by place; `line` counts from 1 in the later text. */
  hunks: { line: number; removed: string[]; added: string[] }[];
}

const DEFAULT_LIMIT = 50;

/** A watch's changes, silenced ones included, newest first. */
export function readHistory(
  app: App,
  name: string,
  query: { limit?: number; since?: string; before?: number },
): { name: string; url: string; has_more: boolean; history: HistoryEntry[] } {
  const { db } = app.store;
  const [{ id, spec }] = watchesKnownAs(db, name);
  const limit = query.limit ?? DEFAULT_LIMIT;
  const since = query.since === undefined ? undefined : parseTime(query.since, app.now());
  const events = watchEvents(db, id, VERSION_TYPES, { limit: limit + 1, since, beforeSeq: query.before });
  const history = events.slice(0, limit).map((event) => ({
    ...refOf(event),
    status: event.type,
    notification_seq: event.type === "changed" ? event.data.notification : null,
    reason: event.type === "changed" ? undefined : event.data.reason,
    stored: hasSnapshot(db, event.data.version.snapshot),
    ...recordedDiffOf(db, event),
  }));
  return { name: spec.name, url: spec.url, has_more: events.length > limit, history };
}

/** A version's whole text, before rules. */
export function readVersion(
  app: App,
  name: string,
  at?: string,
): { name: string; text: string } & VersionRef {
  const { db } = app.store;
  const [state] = watchesKnownAs(db, name);
  const event = findVersion(db, state, at, app.now());
  return { name: state.spec.name, ...refOf(event), text: textOf(snapshotOf(db, event).lines) };
}

/** Compares two versions, by default the latest and the one before it. Unless `raw`, the watch's line rules apply. */
export async function diffVersions(
  app: App,
  name: string,
  query: { from?: string; to?: string; raw?: boolean },
): Promise<VersionDiff> {
  const { db } = app.store;
  const [state] = watchesKnownAs(db, name);
  const watch = expand(state.spec);
  const to = findVersion(db, state, query.to, app.now());
  const from = query.from === undefined
    ? watchEvents(db, state.id, VERSION_TYPES, { limit: 1, beforeSeq: to.seq })[0] ?? to
    : findVersion(db, state, query.from, app.now());
  const filter = query.raw ? (lines: Line[]) => lines : await compileLineFilter(watch, app.now);
  const before = snapshotOf(db, from), after = snapshotOf(db, to);
  const hunks = diffLines(
    filter(before.lines),
    filter(after.lines),
    !query.raw && (watch.ignore_order || after.type === "feed"),
  );
  const texts = (lines: Line[]) => lines.map((line) => line.text);
  return {
    name: watch.name,
    from: refOf(from),
    to: refOf(to),
    added: texts(linesOf(hunks, "added")),
    removed: texts(linesOf(hunks, "removed")),
    hunks: hunks.map((hunk) => ({
      line: hunk.after + 1,
      removed: texts(hunk.removed),
      added: texts(hunk.added),
    })),
  };
}

function refOf({ seq, at, data }: VersionEvent): VersionRef {
  return { version: seq, at: isoTime(at), hash: data.version.hash };
}

function snapshotOf(db: Db, event: VersionEvent): Snapshot {
  const snapshot = readSnapshot(db, event.data.version.snapshot);
  if (snapshot) return snapshot;
  throw new MonitorError(
    "snapshot_pruned",
    `The text of version ${event.seq} (${
      isoTime(event.at)
    }, hash ${event.data.version.hash}) was pruned or never kept. ` +
      "The watch's history still has its recorded diff.",
  );
}
