/**
 * Each watch's last good response: its validators and hashes. This is a cache, not a view. Keeping it out of the
 * log keeps an unchanged observation small, and losing it costs one download.
 */
import type { Db } from "./db.ts";

/** The record for a watch. */
export function readResponse<T>(db: Db, watch: number): T | undefined {
  const record = db.value<string>("SELECT record FROM responses WHERE watch = ?", watch);
  return record === undefined ? undefined : db.parse(record);
}

/** Replaces the record for a watch, or forgets it. */
export function writeResponse(db: Db, watch: number, record: object | undefined): void {
  if (record) db.run("INSERT OR REPLACE INTO responses VALUES (?, ?)", watch, JSON.stringify(record));
  else db.run("DELETE FROM responses WHERE watch = ?", watch);
}
