/**
 * How a restore keeps other processes from harm. While it replaces the store's content, a lock on a file keeps their
 * writes out; the system releases that on any death. Afterwards the store has a new mark, by which they know that
 * what they had read of it no longer holds.
 */
import { join } from "node:path";
import { MonitorError } from "../../core/errors.ts";
import type { Db } from "../db.ts";
import { isDamage } from "../errors.ts";
import { exists } from "../header.ts";

/** Where a restore keeps its locks. `store` is a real path. */
export function workshopOf(store: string): string {
  return `${store}-restoring`;
}

/** Holds back the writes that take the store's lock from now on, until it is disposed of. */
export function raiseFence(store: string): Disposable {
  const file = Deno.openSync(fenceOf(store), { write: true, create: true });
  file.lockSync(true);
  return file;
}

/** Ask under the write lock. */
export function isFenced(store: string): boolean {
  if (!exists(fenceOf(store))) return false;
  try {
    const fence = Deno.openSync(fenceOf(store));
    using _closed = fence;
    return !fence.tryLockSync(false);
  } catch {
    // The restore has ended just now.
    return false;
  }
}

/** The error for whoever meets a restore that is under way. */
export function beingRestored(store: string): MonitorError {
  return new MonitorError("store_unavailable", `The store ${store} is being restored.`, "wait_for_lock");
}

/** What tells the store's latest restore from any other, if it has had one. */
export function markOf(db: Db): string | undefined {
  try {
    return db.value("SELECT value FROM meta WHERE key = 'restored'");
  } catch (error) {
    // What is left of a damaged store can still be read.
    if (isDamage(error)) return undefined;
    throw error;
  }
}

/** Gives a draft its mark. */
export function setMark(draft: Db, mark: string): void {
  draft.run("INSERT OR REPLACE INTO meta VALUES ('restored', ?)", mark);
}

function fenceOf(store: string): string {
  return join(workshopOf(store), "fence");
}
