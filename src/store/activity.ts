/** Counting a watch's events by time, from the index alone: no event is read, however many there are. */
import type { EventType } from "../core/events.ts";
import type { Db } from "./db.ts";
import { headOf } from "./log.ts";

/**
 * For each of some rising times, the number of the first event from then on. Times have no index, but they rise
 * with the numbers. Where a clock was set back, an event is counted with its neighbours in the log.
 */
export function seqsFrom(db: Db, times: readonly number[]): number[] {
  const end = headOf(db).seq + 1;
  let low = 1;
  return times.map((time) => {
    for (let high = end; low < high;) {
      const middle = Math.floor((low + high) / 2);
      if (db.value<number>("SELECT at FROM events WHERE seq = ?", middle)! < time) low = middle + 1;
      else high = middle;
    }
    return low;
  });
}

/** How many events of a type a watch has from each of `edges` up to the next. Empty if it has none at all. */
export function countBetween(db: Db, watch: number, type: EventType, edges: readonly number[]): number[] {
  const from = "FROM events INDEXED BY events_by_watch WHERE watch = ?1 AND type = ?2";
  if (!db.get(`SELECT 1 ${from} AND seq >= ?3 LIMIT 1`, watch, type, edges[0]!)) return [];
  const counts = edges.slice(1).map((_, i) =>
    `(SELECT count(*) ${from} AND seq >= ?${i + 3} AND seq < ?${i + 4})`
  );
  return JSON.parse(db.value<string>(`SELECT json_array(${counts.join()})`, watch, type, ...edges)!);
}
