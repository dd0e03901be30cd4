import type { Cure } from "../core/cure.ts";
import { causeOf, messageOf, MonitorError } from "../core/errors.ts";

/** The store at `path` is damaged. */
export function damaged(path: string, what: string, cure: Cure): MonitorError {
  return new MonitorError("store_damaged", `The store ${path} is damaged: ${what}.`, cure);
}

/** Whether something that was thrown says so. */
export function isDamage(error: unknown): error is MonitorError {
  return error instanceof MonitorError && error.code === "store_damaged";
}

/** Says what an error of SQLite's or of the file system's means for the store at `path`. */
export function storeError(error: unknown, path: string): unknown {
  if (error instanceof MonitorError) return error;
  const detail = causeOf(error);
  const unusable = (cure: Cure) =>
    new MonitorError("store_unavailable", `The store ${path} cannot be used (${detail}).`, cure);
  const { code = "" } = error as { code?: string };
  if (/^E[A-Z]+$/.test(code)) return unusable("check_folder");
  if (code !== "ERR_SQLITE_ERROR") return error;
  // Deno leaves SQLite's result code off some errors, but SQLite's wording for each code is fixed.
  if (isLocked(error)) return unusable("wait_for_lock");
  if (/disk is full|disk I\/O error/.test(detail)) return unusable("make_room");
  if (/readonly database|unable to open/.test(detail)) return unusable("make_writable");
  if (/malformed|not a database|no such table: (events|meta|segments|blocks|archived)$/.test(detail)) {
    return damaged(path, detail, "restore");
  }
  return /no such (table|column)/.test(detail) ? damaged(path, detail, "replay") : error;
}

/** Whether SQLite gave up because another connection holds the lock. */
export function isLocked(error: unknown): boolean {
  return /is locked/.test(messageOf(error));
}

/** What `read` gives, or nothing if it needs a segment that is missing or damaged. The caller says what is then unknown. */
export function unlessArchiveAway<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof MonitorError && error.code.startsWith("segment_")) return undefined;
    throw error;
  }
}
