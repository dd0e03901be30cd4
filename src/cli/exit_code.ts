import type { Failure } from "../core/errors.ts";

/** A check, a delivery or the request failed. */
export const FAILED = 1;

const CODES: Partial<Record<Failure["code"], number>> = {
  usage: 2,
  store_damaged: 3,
  store_foreign: 3,
  store_too_new: 3,
  segment_missing: 3,
  segment_damaged: 3,
  log_invalid: 3,
  backup_invalid: 3,
};

/** The exit code for an error. Part of the public contract. */
export function exitCodeOf({ code }: Failure): number {
  return CODES[code] ?? FAILED;
}
