/** From what was thrown to an HTTP status and our usual error. */
import { explain } from "../app/advice.ts";
import { type ErrorCode, type Failure, MonitorError, toFailure } from "../core/errors.ts";
import { webAdvice } from "./advice.ts";

/** An error that concerns one member of the request, or has a status that its code does not imply. */
export class Refusal extends MonitorError {
  constructor({ code, message, cure }: Failure, readonly about: { field?: string; status?: number }) {
    super(code, message, cure);
  }
}

const STATUSES: [status: number, codes: ErrorCode[]][] = [
  [400, ["usage"]],
  [401, ["unauthorized"]],
  [403, ["not_allowed"]],
  [404, ["not_found", "unknown_watch", "unknown_tag", "unknown_version", "unknown_notification"]],
  [404, ["unknown_channel", "unknown_mute", "unknown_person"]],
  [409, ["store_exists", "watch_exists", "channel_exists", "bad_sequence", "stale_edit"]],
  [409, ["person_exists", "last_admin"]],
  [410, ["snapshot_pruned"]],
  [413, ["file_too_large"]],
  [429, ["too_many_requests"]],
  [500, ["internal", "worker_crashed", "store_damaged", "store_foreign", "store_too_new"]],
  [500, ["segment_missing", "segment_damaged"]],
  [503, ["store_missing", "store_unavailable", "store_replaced", "interrupted", "stalled", "no_worker"]],
];
/** The request was sound, but its page or its file was not. */
const UNPROCESSABLE = 422;

/** The answer to a request that failed. */
export function refusalOf(
  thrown: unknown,
): { status: number; body: { error: Failure & { field?: string } } } {
  const failure = toFailure(thrown);
  const { field, status } = thrown instanceof Refusal ? thrown.about : {};
  return {
    status: status ?? STATUSES.find(([, codes]) => codes.includes(failure.code))?.[0] ?? UNPROCESSABLE,
    body: { error: { ...explain(failure, webAdvice), field } },
  };
}

/** Does `work`, and puts down to `field` whatever of ours it throws, or only the errors with these codes. */
export async function about<T>(field: string, work: () => T | Promise<T>, ...codes: ErrorCode[]): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const isOurs = error instanceof MonitorError && !(error instanceof Refusal);
    throw isOurs && (codes.length === 0 || codes.includes(error.code))
      ? new Refusal(error, { field })
      : error;
  }
}
