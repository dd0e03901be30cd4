import type { Cure, Repair } from "./cure.ts";
import type { StandInKind } from "./recorded/signs.ts";

/** Every code that an error can have. Programs rely on them, so none is ever renamed. */
export type ErrorCode =
  // What the caller asked for
  | "not_allowed"
  | "bad_sequence"
  | "stale_edit"
  | "watch_exists"
  | "channel_exists"
  | "unknown_watch"
  | "unknown_tag"
  | "unknown_version"
  | "unknown_notification"
  | "unknown_channel"
  | "unknown_mute"
  | "unknown_person"
  | "person_exists"
  | "last_admin"
  | "cannot_mute"
  | "snapshot_pruned"
  | "secret_missing"
  // The server
  | "unauthorized"
  | "not_found"
  | "too_many_requests"
  | "listen_failed"
  | "stalled"
  // Files
  | "file_exists"
  | "file_too_large"
  | "file_unreadable"
  | "file_unwritable"
  | "import_empty"
  | "import_unreadable"
  | "log_invalid"
  | "backup_invalid"
  | "wrong_passphrase"
  | "stamp_failed"
  // The store
  | "store_exists"
  | "store_missing"
  | "store_unavailable"
  | "store_replaced"
  | "store_damaged"
  | "store_foreign"
  | "store_too_new"
  | "segment_missing"
  | "segment_damaged"
  // Other servers
  | "robots_refused"
  | "smtp_status"
  | "rejected"
  | "no_worker"
  | "no_broker"
  // Work that was not done
  | "skipped"
  | "interrupted"
  | typeof OBSERVATION_CODES[number];

/** Those that fetching and reading a page can end in. */
export const OBSERVATION_CODES = [
  // The network
  "policy_refused",
  "proxy_error",
  "dns_error",
  "tls_error",
  "connection_failed",
  "timeout",
  "http_status",
  "retry_later",
  "bad_redirect",
  "too_many_redirects",
  "bad_encoding",
  // The browser
  "browser_missing",
  "browser_failed",
  "browser_crashed",
  "step_failed",
  "page_incomplete",
  // The page
  "blocked",
  "signed_out",
  "not_the_page",
  "cannot_see",
  "no_text",
  "bad_content",
  "selector_no_match",
  "no_part",
  "ambiguous_part",
  "part_gone",
  "no_product",
  "no_list",
  "no_field",
  "too_large",
  "too_deep",
  "too_complex",
  "rules_too_costly",
  // Our own work
  "worker_crashed",
  "bad_reply",
  "usage",
  "internal",
] as const;

/** The one shape of an error: a stable code for programs, and the cause for people. */
export interface Failure {
  code: ErrorCode;
  message: string;
  /** The next step, which a front end adds to the message in its own words. */
  cure?: Cure;
  /** What came in the page's place, if that is known to be the cause. */
  wall?: StandInKind;
  /** Once the cure is in words: the cure itself, if it is a repair, for a program or a button to accept. */
  repair?: Repair;
}

/** An error that is safe to show as it is. */
export class MonitorError extends Error implements Failure {
  constructor(readonly code: ErrorCode, message: string, readonly cure?: Cure, readonly wall?: StandInKind) {
    super(message);
    this.name = "MonitorError";
  }

  /** A failure, to be thrown. */
  static from({ code, message, cure, wall }: Failure): MonitorError {
    return new MonitorError(code, message, cure, wall);
  }
}

/** The caller asked for something that makes no sense. */
export function usageError(message: string, cure?: Cure): MonitorError {
  return new MonitorError("usage", message, cure);
}

/** The work was abandoned on request. */
export function interruption(): MonitorError {
  return new MonitorError("interrupted", "The check was interrupted.");
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** As `messageOf`, without the number and the path that the system adds to its errors. */
export function causeOf(error: unknown): string {
  return messageOf(error).replace(/ \(os error \d+\).*/, "");
}

/** Turns anything that was thrown into a value; `code` is for errors that are not ours. */
export function toFailure(error: unknown, code: ErrorCode = "internal"): Failure {
  if (!(error instanceof MonitorError)) return { code, message: messageOf(error) };
  const { cure, wall } = error;
  return { code: error.code, message: error.message, ...cure && { cure }, ...wall && { wall } };
}

/** Whether the store cannot be written at all, so that going on with another watch is of no use. */
export function isStoreLost({ code }: Failure): boolean {
  return code.startsWith("store_") && code !== "store_damaged";
}
