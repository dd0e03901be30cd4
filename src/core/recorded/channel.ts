/** What a channel's events add up to. Pure. */
import type { Failure } from "../errors.ts";
import type { ChannelSpec, Event, EventData } from "../events.ts";

/** Everything that a channel's events add up to, but for its backlog. */
export interface ChannelState {
  id: number;
  spec: ChannelSpec;
  /** The event that gave it this `spec`. */
  revision: number;
  /** The message that was attempted and is not settled. Order allows only one. */
  pending?: EventData["delivery_attempted"] & { first_at: number };
  /** Failures in a row that left something owed. */
  failures: number;
  retry_at?: number;
  /** When the latest attempt ended. */
  tried_at?: number;
  delivered_at?: number;
  /** How the receiver answered the latest message that it did not take, unless it has taken one since. */
  refusal?: "doubtful" | "final";
  /** Notifications that the receiver refused for good. */
  rejected: number;
  error?: Failure & { at: number; final: boolean };
  failed_test?: Failure & { at: number };
  /** For a channel with digests: when the last was gathered or its times were set, and the last notification in it. */
  gathered?: { at: number; through_seq: number };
}

/** The mail of `urlchange` goes out as a channel that every store has. Its events have the `channel` null. */
export const URLCHANGE_CHANNEL: ChannelState = {
  id: 0,
  spec: { name: "urlchange", tags: [], address: "" },
  revision: 0,
  failures: 0,
  rejected: 0,
};

const FIRST_BACK_OFF_MS = 15_000, MAX_BACK_OFF_MS = 60 * 60_000;

/** A channel that was added by an event. */
export function newChannel(id: number, spec: ChannelSpec, { at, seq }: Event): ChannelState {
  const gathered = spec.digest ? { at, through_seq: 0 } : undefined;
  return { id, spec, revision: seq, failures: 0, rejected: 0, gathered };
}

/** The state after one more of the channel's events. */
export function evolveChannel(state: ChannelState, event: Event): ChannelState {
  const settled = { ...state, pending: undefined, failures: 0, retry_at: undefined, tried_at: event.at };
  switch (event.type) {
    case "channel_edited": {
      const { spec } = event.data, gathered = gatheredAfterEdit(state, spec, event.at);
      const isMended = spec.address !== state.spec.address || spec.secret !== state.spec.secret;
      const failed_test = isMended ? undefined : state.failed_test;
      return {
        ...state,
        spec,
        revision: event.seq,
        gathered,
        failures: 0,
        retry_at: undefined,
        error: undefined,
        failed_test,
      };
    }
    case "digest_gathered":
      return { ...state, gathered: { at: event.at, through_seq: event.data.through_seq } };
    case "heartbeat_pinged":
      if (!event.data.error) {
        return { ...settled, delivered_at: event.at, error: undefined, failed_test: undefined };
      }
      return {
        ...state,
        failures: state.failures + 1,
        error: { ...event.data.error, at: event.at, final: false },
      };
    case "channel_tested": {
      const { error } = event.data, failed_test = error && { ...error, at: event.at };
      return { ...state, tried_at: event.at, retry_at: error && state.retry_at, failed_test };
    }
    case "notified":
      // A new message may show that the channel works, and must not wait behind one that it will never take.
      return state.refusal === "doubtful" ? { ...state, retry_at: undefined } : state;
    case "delivery_attempted":
      if (state.pending?.message === event.data.message) return state;
      return { ...state, pending: { ...event.data, first_at: event.at } };
    case "delivered": {
      // A later success does not make up for a rejection, so that one stays in view.
      const error = state.error?.final ? state.error : undefined;
      return { ...settled, delivered_at: event.at, error, refusal: undefined, failed_test: undefined };
    }
    case "delivery_failed": {
      const { final, refused, reached, retry_at } = event.data;
      const error = { ...event.data.error, at: event.at, final };
      const rejected = state.rejected + (state.pending?.notifications.length ?? 0);
      if (final) return { ...settled, error, rejected, refusal: "final" };
      const failed = { ...state, error, retry_at, failures: state.failures + 1, tried_at: event.at };
      // A message that was refused has not arrived, so it need not be repeated as it was.
      // Nor must one that some recipients have keep their later ones back.
      return refused || reached ? { ...failed, pending: undefined, refusal: "doubtful" } : failed;
    }
    case "delivery_reopened":
      return { ...state, rejected: 0, error: state.error?.final ? undefined : state.error };
    default:
      return state;
  }
}

/** New times count from the edit. What has been gathered already is not made to wait again. */
function gatheredAfterEdit(state: ChannelState, spec: ChannelSpec, at: number): ChannelState["gathered"] {
  if (!spec.digest) return undefined;
  const sameTimes = spec.digest === state.spec.digest && spec.time_zone === state.spec.time_zone;
  return sameTimes ? state.gathered : { at, through_seq: state.gathered?.through_seq ?? 0 };
}

/** How long to leave a channel alone after `failures` failures in a row. */
export function backOffMs(failures: number): number {
  return Math.min(FIRST_BACK_OFF_MS * 2 ** (failures - 1), MAX_BACK_OFF_MS);
}

/** Whether a channel is to be left alone at `now`. A clock that was set back must not stop it. */
export function isResting({ retry_at = 0, tried_at = 0 }: ChannelState, now: number): boolean {
  return tried_at <= now && now < retry_at;
}
