/** A stretch of time cut into slots, and what each watch did in them. */
import { type EventType, VERSION_TYPES } from "../../core/events.ts";
import { parseDuration } from "../../core/times/time.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Reader } from "../../store/store.ts";
import { inPieces } from "../../util/lists.ts";

/** The time that a report covers, in epoch milliseconds. */
export interface Period {
  since: number;
  /** When each slot starts, and then when the last one ends. The first may start before `since`. */
  edges: number[];
}

/** A watch's checks, and how many of them ended in each way worth showing. */
export interface Activity {
  checks: number;
  changed: number;
  silenced: number;
  failed: number;
}

/** A value of the number that a watch tracks, and when it was first seen. */
export interface Point {
  at: number;
  number: number;
}

const MAX_SLOTS = 31;
const SLOT_LENGTHS = "1m 2m 5m 15m 30m 1h 2h 3h 6h 12h 1d 2d 4d 1w 2w 30d 90d 365d 3650d".split(" ").map(
  parseDuration,
);
/** A chart is drawn from at most this many groups of values. */
const MAX_GROUPS = 200;

/** The events that are checks, and what else each counts as. */
const CHECKS: [EventType, Exclude<keyof Activity, "checks">?][] = [
  ["baseline_created"],
  ["baseline_refreshed"],
  ["unchanged"],
  ["change_held"],
  ["superseded"],
  ["changed", "changed"],
  ["changed_filtered", "silenced"],
  ["failed", "failed"],
];

/** Cuts the time from `since` to `now` into slots of a round length. */
export function periodOf(since: number, now: number): Period {
  const slots = (length: number) => Math.floor(now / length) - Math.floor(since / length) + 1;
  const length = SLOT_LENGTHS.find((length) => slots(length) <= MAX_SLOTS) ?? SLOT_LENGTHS.at(-1)!;
  const first = Math.floor(since / length);
  return { since, edges: Array.from({ length: slots(length) + 1 }, (_, i) => (first + i) * length) };
}

/** Gives any watch's activity in each slot of the period. */
export function activityReader({ log }: Reader, { since, edges }: Period): (watch: number) => Activity[] {
  const countOf = log.counter(log.seqsFrom([since, ...edges.slice(1, -1), Infinity]));
  return (watch) => {
    const slots = edges.slice(1).map(() => ({ checks: 0, changed: 0, silenced: 0, failed: 0 }));
    for (const [type, outcome] of CHECKS) {
      countOf(watch, type).forEach((n, i) => {
        slots[i]!.checks += n;
        if (outcome) slots[i]![outcome] += n;
      });
    }
    return slots;
  };
}

/** The sum of some activity. */
export function totalOf(parts: readonly Activity[]): Activity {
  const sum = (key: keyof Activity) => parts.reduce((total, part) => total + part[key], 0);
  return { checks: sum("checks"), changed: sum("changed"), silenced: sum("silenced"), failed: sum("failed") };
}

/** The values of a watch's number, oldest first, from the one that held at `since`. */
export function pointsOf({ log }: Reader, { id, spec, baseline }: WatchState, since: number): Point[] {
  if (!spec.when_number?.length) return [];
  const points: Point[] = [];
  const events = [
    ...log.ofWatch(id, VERSION_TYPES, { since: since + 1 }),
    ...log.ofWatch(id, VERSION_TYPES, { until: since, limit: 1 }),
  ];
  for (const { at, data: { version } } of events) {
    // Before an edit of its URL or selector, it was another number.
    if (version.subject !== baseline?.subject) break;
    if (typeof version.number === "number") {
      points.push({ at: Math.max(at, since), number: version.number });
    }
  }
  return thinned(points.reverse(), ({ number }) => number);
}

/** Of each group of neighbours, the first, the last, the lowest and the highest: what a chart of them all would show. */
export function thinned<T>(all: T[], valueOf: (one: T) => number | null): T[] {
  const size = Math.ceil(all.length / MAX_GROUPS);
  return inPieces(all, size).flatMap((group) => {
    const rising = group.filter((one) => valueOf(one) !== null).sort((a, b) => valueOf(a)! - valueOf(b)!);
    const telling = [group[0], group.at(-1), rising[0], rising.at(-1)];
    return size <= telling.length ? group : group.filter((one) => telling.includes(one));
  });
}
