/** What a channel's events add up to, and what it is sent next. Pure. */
import type { Failure } from "./errors.ts";
import type { Event, EventData } from "./events.ts";

/** A channel as the log holds it. `address` and `secret` are the ids of secrets. */
export interface ChannelSpec {
  name: string;
  /** Absent if the whole address is a reference that was not set when it was given. */
  kind?: string;
  /** It is owed the notifications of watches that have any of these; with none, all. */
  tags: string[];
  address: string;
  secret?: string;
}

/** The notifications that one message carries. A summary holds the `failing` and `recovered` ones of an outage. */
export interface Batch {
  form: "single" | "summary" | "digest";
  notifications: number[];
}

/** A notification that a channel is owed. */
export interface Debt {
  seq: number;
  /** For a `failing` or a `recovered` one: when the run that made it began. */
  run: number | null;
}

/** Everything that a channel's events add up to, but for its backlog. */
export interface ChannelState {
  id: number;
  spec: ChannelSpec;
  /** The message that was attempted and is not settled. Order allows only one. */
  pending?: EventData["delivery_attempted"] & { first_at: number };
  /** Failures in a row that left something owed. */
  failures: number;
  retry_at?: number;
  /** When the latest attempt ended. */
  tried_at?: number;
  delivered_at?: number;
  /** Notifications that the receiver refused for good. */
  rejected: number;
  error?: Failure & { at: number; final: boolean };
}

/** Up to this many `failing` and `recovered` notifications of one run are told one by one. */
export const MAX_SEPARATE_NOTICES = 10;
/** Keeps a mail far below the size that servers refuse, since such a refusal is final. */
const MAX_DIGEST_ITEMS = 2_000;
const FIRST_BACK_OFF_MS = 15_000, MAX_BACK_OFF_MS = 60 * 60_000;

/** The state after one more of the channel's events. */
export function evolveChannel(state: ChannelState, event: Event): ChannelState {
  const settled = { ...state, pending: undefined, failures: 0, retry_at: undefined, tried_at: event.at };
  switch (event.type) {
    case "channel_edited":
      return { ...state, spec: event.data.spec, failures: 0, retry_at: undefined, error: undefined };
    case "channel_tested":
      return { ...state, tried_at: event.at, retry_at: event.data.error && state.retry_at };
    case "delivery_attempted":
      if (state.pending?.message === event.data.message) return state;
      return { ...state, pending: { ...event.data, first_at: event.at } };
    case "delivered":
      // A later success does not make up for a rejection, so that one stays in view.
      return { ...settled, delivered_at: event.at, error: state.error?.final ? state.error : undefined };
    case "delivery_failed": {
      const { final, retry_at } = event.data;
      const error = { ...event.data.error, at: event.at, final };
      return final
        ? { ...settled, error, rejected: state.rejected + (state.pending?.notifications.length ?? 0) }
        : { ...state, error, retry_at, failures: state.failures + 1, tried_at: event.at };
    }
    default:
      return state;
  }
}

/** How long to leave a channel alone after `failures` failures in a row. */
export function backOffMs(failures: number): number {
  return Math.min(FIRST_BACK_OFF_MS * 2 ** (failures - 1), MAX_BACK_OFF_MS);
}

/** Whether a channel is to be left alone at `now`. A clock that was set back must not stop it. */
export function isResting({ retry_at = 0, tried_at = 0 }: ChannelState, now: number): boolean {
  return tried_at <= now && now < retry_at;
}

/** Reads a channel's debts, oldest first: at most `limit`, or those of one run's outage. */
export interface Debts {
  oldest(limit: number): Debt[];
  ofRun(run: number): Debt[];
}

/** What the next new message carries, if anything is owed. */
export function nextBatch(debts: Debts, digest: boolean): Batch | undefined {
  const batch = (form: Batch["form"], some: Debt[]) => ({ form, notifications: some.map(({ seq }) => seq) });
  const oldest = debts.oldest(digest ? MAX_DIGEST_ITEMS : 1);
  if (!oldest[0]) return undefined;
  if (digest) return batch("digest", oldest);
  const outage = oldest[0].run === null ? [] : debts.ofRun(oldest[0].run);
  return outage.length > MAX_SEPARATE_NOTICES ? batch("summary", outage) : batch("single", oldest);
}
