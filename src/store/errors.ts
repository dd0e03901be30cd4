import { messageOf, MonitorError } from "../core/errors.ts";

/** The repair for views that are missing or wrong. */
export const REPLAY_REPAIR = "Run `monitor replay` to rebuild the views from the log.";
/** The repair for a log that cannot be trusted. */
export const RESTORE_REPAIR = "Restore the store from a backup.";

/** The store at `path` is damaged. */
export function damaged(path: string, what: string, repair: string): MonitorError {
  return new MonitorError("store_damaged", `The store ${path} is damaged: ${what}. ${repair}`);
}

/** Says what an error of SQLite's or of the file system's means for the store at `path`. */
export function storeError(error: unknown, path: string): unknown {
  if (error instanceof MonitorError) return error;
  const detail = messageOf(error).replace(/ \(os error \d+\).*/, "");
  const unusable = (advice: string) =>
    new MonitorError("store_unavailable", `The store ${path} cannot be used (${detail}). ${advice}`);
  const { code = "" } = error as { code?: string };
  if (/^E[A-Z]+$/.test(code)) {
    return unusable("Check its folder and its disk, or choose another with --state-path.");
  }
  if (code !== "ERR_SQLITE_ERROR") return error;
  // Deno leaves SQLite's result code off some errors, but SQLite's wording for each code is fixed.
  if (/is locked/.test(detail)) return unusable("Another process has kept it locked; try again.");
  if (/disk is full|disk I\/O error/.test(detail)) {
    return unusable("Nothing was lost. Check that its disk has room, and try again.");
  }
  if (/readonly database|unable to open/.test(detail)) {
    return unusable("Make the file and its folder writable, or choose another with --state-path.");
  }
  if (/malformed|not a database|no such table: (events|meta)$/.test(detail)) {
    return damaged(path, detail, RESTORE_REPAIR);
  }
  return /no such (table|column)/.test(detail) ? damaged(path, detail, REPLAY_REPAIR) : error;
}

/** Whether an error is the store's, rather than one watch's. */
export function isStoreError(error: unknown): boolean {
  return error instanceof MonitorError && error.code.startsWith("store_");
}
