import type { Cure, Repair } from "./cure.ts";
import type { ErrorCode } from "./error_codes.ts";
import type { StandInKind } from "./recorded/signs.ts";

export type { ErrorCode };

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
