/** The one shape of an error: a stable code for programs, and a cause with the next step for people. */
export interface Failure {
  code: string;
  message: string;
}

/** An error that is safe to show as it is. */
export class MonitorError extends Error implements Failure {
  constructor(readonly code: string, message: string) {
    super(message);
    this.name = "MonitorError";
  }
}

/** The caller asked for something that makes no sense. */
export function usageError(message: string): MonitorError {
  return new MonitorError("usage", message);
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Turns anything that was thrown into a value; `code` is for errors that are not ours. */
export function toFailure(error: unknown, code = "internal"): Failure {
  return { code: error instanceof MonitorError ? error.code : code, message: messageOf(error) };
}
