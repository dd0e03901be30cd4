/** The texts that diffs need: compressed, content-addressed, and kept for as long as a watch uses them. */
import { Buffer } from "node:buffer";
import zlib from "node:zlib";
import { sha256 } from "../core/hash.ts";
import { type PackedSnapshot, type Snapshot, unpack } from "../core/snapshot.ts";
import { expand } from "../core/watch.ts";
import type { WatchState } from "../core/watch_state.ts";
import type { Db } from "./db.ts";
import { watchById } from "./views/watches.ts";

/** Whether a snapshot is stored. */
export function hasSnapshot(db: Db, id: string): boolean {
  return db.get("SELECT 1 FROM snapshots WHERE id = ?", id) !== undefined;
}

/** A snapshot. One that does not match its id counts as missing: altered text is never shown or compared. */
export function readSnapshot(db: Db, id: string): Snapshot | undefined {
  const body = db.value<Uint8Array>("SELECT body FROM snapshots WHERE id = ?", id);
  try {
    const json = body && zlib.zstdDecompressSync(body);
    return json && sha256(json) === id ? unpack(json.toString()) : undefined;
  } catch {
    return undefined;
  }
}

/** Stores a snapshot, which `useSnapshot` must then claim. */
export function putSnapshot(db: Db, { id, json }: PackedSnapshot): void {
  db.run("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", id, zlib.zstdCompressSync(Buffer.from(json)));
}

/** Notes that a watch's event saw a snapshot. One that a notification refers to stays until it is pruned. */
export function useSnapshot(
  db: Db,
  watch: number,
  id: string,
  event: { seq: number; at: number },
  notified: boolean,
): void {
  db.run(
    `INSERT INTO snapshot_uses VALUES (?1, ?2, ?3, ?4, ?5)
     ON CONFLICT DO UPDATE SET seq = ?3, at = ?4, notified = max(notified, ?5)`,
    watch,
    id,
    event.seq,
    event.at,
    Number(notified),
  );
}

/** Keeps the earlier text of a notification. */
export function pinSnapshot(db: Db, watch: number, id: string): void {
  db.run("UPDATE snapshot_uses SET notified = 1 WHERE watch = ? AND snapshot = ?", watch, id);
}

/** Applies a watch's `keep`. */
export function trimSnapshots(db: Db, state: WatchState): void {
  const { keep } = expand(state.spec);
  const surplus = db.all<{ snapshot: string }>(
    "SELECT snapshot FROM snapshot_uses WHERE watch = ? AND notified = 0 ORDER BY seq DESC LIMIT -1 OFFSET ?",
    state.id,
    keep,
  );
  for (const { snapshot } of surplus) {
    if (keep === 0 || !isCurrent(state, snapshot)) release(db, state.id, snapshot);
  }
}

/** Drops the snapshots last seen before `before` and beyond each watch's newest `keep`; returns how many went. */
export function pruneSnapshots(db: Db, rule: { before?: number; keep?: number; watches?: number[] }): number {
  const uses = db.all<{ watch: number; snapshot: string }>(
    `SELECT watch, snapshot FROM (
       SELECT *, row_number() OVER (PARTITION BY watch ORDER BY seq DESC) AS rank FROM snapshot_uses
     ) WHERE at < ? AND rank > ?`,
    rule.before ?? Infinity,
    rule.keep ?? 0,
  );
  return uses.filter(({ watch, snapshot }) => {
    const state = watchById(db, watch);
    if (rule.watches?.includes(watch) === false || (state && !state.removed && isCurrent(state, snapshot))) {
      return false;
    }
    return release(db, watch, snapshot);
  }).length;
}

/** The ids of all snapshots, in pages. */
export function* snapshotIds(db: Db): Generator<string> {
  for (let after: string | undefined = ""; after !== undefined;) {
    const page: { id: string }[] = db.all(
      "SELECT id FROM snapshots WHERE id > ? ORDER BY id LIMIT 1000",
      after,
    );
    for (const { id } of page) yield id;
    after = page.at(-1)?.id;
  }
}

/** Deletes a snapshot whoever uses it. */
export function discardSnapshot(db: Db, id: string): void {
  db.run("DELETE FROM snapshot_uses WHERE snapshot = ?", id);
  db.run("DELETE FROM snapshots WHERE id = ?", id);
}

function isCurrent(state: WatchState, id: string): boolean {
  return id === state.baseline?.snapshot || id === state.held?.version.snapshot;
}

function release(db: Db, watch: number, id: string): boolean {
  db.run("DELETE FROM snapshot_uses WHERE watch = ? AND snapshot = ?", watch, id);
  return db.run(
    "DELETE FROM snapshots WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM snapshot_uses WHERE snapshot = ?1)",
    id,
  ) > 0;
}
