/** Which address each version was read from. No span lasts across a change of address, since that is another page. */
import type { Db } from "../db.ts";
import { readBefore } from "./tables.ts";

/** Notes a watch's address from an event on, if it is a new one. */
export function noteAddress(db: Db, watch: number, seq: number, url: string): void {
  if (addressAt(db, watch, seq) === url) return;
  db.run("INSERT INTO search_addresses VALUES (?, ?, ?)", watch, seq, url);
}

/** A watch's address when an event was written. */
export function addressAt(db: Db, watch: number, seq: number): string | undefined {
  const sql = "SELECT url FROM search_addresses WHERE watch = ? AND since <= ? ORDER BY since DESC LIMIT 1";
  return db.value(sql, watch, seq);
}

/** Whether the version at `place` is of another address than the last one that was read before `since`. */
export function hasMoved(db: Db, watch: number, place: number, since = place): boolean {
  if (!db.get("SELECT 1 FROM search_addresses WHERE watch = ? LIMIT 1 OFFSET 1", watch)) return false;
  const earlier = readBefore(db, watch, since);
  const seq = db.value<number>(
    "SELECT seq FROM search_versions WHERE watch = ? AND place = ?",
    watch,
    place,
  )!;
  return earlier !== undefined && addressAt(db, watch, earlier.seq) !== addressAt(db, watch, seq);
}
