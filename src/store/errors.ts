import { messageOf, MonitorError } from "../core/errors.ts";

// SQLite's primary result codes.
const ERROR = 1, BUSY = 5, READONLY = 8, IOERR = 10, CORRUPT = 11, FULL = 13, CANTOPEN = 14, NOTADB = 26;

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
  const { errcode, code } = error as { errcode?: number; code?: string };
  switch (errcode === undefined ? undefined : errcode & 0xff) {
    case BUSY:
      return unusable("Another process has kept it locked; try again.");
    case FULL:
    case IOERR:
      return unusable("Nothing was lost. Check that its disk has room, and try again.");
    case READONLY:
    case CANTOPEN:
      return unusable("Make the file and its folder writable, or choose another with --state-path.");
    case CORRUPT:
    case NOTADB:
      return damaged(path, detail, RESTORE_REPAIR);
    case ERROR:
      if (!/no such (table|column)/.test(detail)) return error;
      return damaged(path, detail, /: (events|meta)$/.test(detail) ? RESTORE_REPAIR : REPLAY_REPAIR);
    default:
      return /^E[A-Z]+$/.test(code ?? "")
        ? unusable("Check its folder, or choose another with --state-path.")
        : error;
  }
}
