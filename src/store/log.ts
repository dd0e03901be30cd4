/** Finding events, in the store or in its segments. */
import type { Event, EventOf, EventType } from "../core/events.ts";
import { Archive, type Segment } from "./archive/archive.ts";
import type { BareRow } from "./archive/block.ts";
import { boundaryAt } from "./boundary.ts";
import { GENESIS, type Head, type Row, toEvent, toLine } from "./chain.ts";
import type { Db } from "./db.ts";
import { damaged } from "./errors.ts";
import { COLUMNS, rowAt } from "./rows.ts";

/** Narrows a search for a watch's events. */
interface EventRange {
  limit?: number;
  beforeSeq?: number;
  since?: number;
  until?: number;
}

/** Some events of a watch that lie between two others. More may be `archived`. */
interface Stretch<T extends EventType> {
  count: number;
  archived: boolean;
  first?: EventOf<T>;
  last?: EventOf<T>;
}

const IN_STRETCH = `events INDEXED BY events_by_watch
  WHERE watch = ? AND type IN (SELECT value FROM json_each(?)) AND seq > ? AND seq < ?`;

/** Reads events. */
export class Log {
  readonly #archive: Archive;

  constructor(private readonly db: Db) {
    this.#archive = new Archive(db);
  }

  /** The last event's number and hash. */
  head(): Head {
    return this.db.get<Head>("SELECT seq, lower(hex(hash)) AS hash FROM events ORDER BY seq DESC LIMIT 1") ??
      GENESIS;
  }

  /** The id that the store was given at birth. */
  storeId(): string {
    const first = this.event(1);
    if (first.type !== "store_created") throw damaged(this.db.path, "event 1 was altered", "restore");
    return first.data.store_id;
  }

  event(seq: number): Event {
    return this.#parse(rowAt(this.db, seq, this.#archive));
  }

  /** An event as `exportLog` writes it. */
  line(seq: number): string {
    const last = seq === 1 ? GENESIS : rowAt(this.db, seq - 1, this.#archive);
    return toLine(rowAt(this.db, seq, this.#archive), last.hash);
  }

  /** The checkpoints that cover an event, oldest first. */
  checkpoints(covering = 1): EventOf<"checkpoint_signed">[] {
    return this.db.all<{ event: number }>(
      "SELECT event FROM checkpoints WHERE size >= ? ORDER BY event",
      covering,
    )
      .map(({ event }) => this.event(event)).filter((event) => event.type === "checkpoint_signed");
  }

  hasCheckpoint(): boolean {
    return this.db.get("SELECT 1 FROM checkpoints") !== undefined;
  }

  /** The files that old events have moved to. */
  segments(): Segment[] {
    return this.#archive.segments();
  }

  /** The id of the latest restore before an event, if there was one. */
  restoreBefore(seq: number): string | undefined {
    return this.db.value("SELECT id FROM restores WHERE event < ? ORDER BY event DESC LIMIT 1", seq);
  }

  /** As `ofWatch`, among the events that are in the store. It is for checks, which must work with the archive away. */
  recentOfWatch<T extends EventType>(
    watch: number,
    types: readonly T[],
    limit: number,
  ): EventOf<T>[] {
    return this.#storedRows(watch, types, { limit }).map((row) => this.#parse(row) as EventOf<T>);
  }

  /** A watch's latest events of some types, newest first. */
  ofWatch<T extends EventType>(
    watch: number,
    types: readonly T[],
    range: EventRange = {},
  ): EventOf<T>[] {
    const { limit, beforeSeq, since, until } = bounded(range);
    let rows = this.#storedRows(watch, types, range);
    const moved = this.#archive.moved(watch, types);
    const first = Math.max(moved?.first ?? 0, rows[limit - 1]?.seq ?? 0),
      last = Math.min(moved?.last ?? -1, beforeSeq - 1);
    if (first <= last) {
      const found: BareRow[] = [];
      for (
        const some of this.#archive.ofWatch(watch, types, { first, last, since, until }, {
          newestFirst: true,
        })
      ) {
        if (found.push(...some) >= limit) break;
      }
      rows = newest([...rows, ...found], limit);
    }
    return rows.map((row) => this.#parse(row) as EventOf<T>);
  }

  /** A watch's last event of some types up to a time. It reads a segment only if that event may be in one. */
  lastOfWatch<T extends EventType>(
    watch: number,
    types: readonly T[],
    until: number,
  ): EventOf<T> | undefined {
    return this.ofWatch(watch, types, { beforeSeq: this.#storedFrom(until + 1, 1), until, limit: 1 })[0];
  }

  /** How many events of some types a watch has in the store between two others, and whether any may be `archived`. */
  stretchOf<T extends EventType>(
    watch: number,
    types: readonly T[],
    after: number,
    before: number,
  ): Stretch<T> {
    const { count, ...ends } = this.db.get<{ count: number; first: number; last: number }>(
      `SELECT count(*) AS count, min(seq) AS first, max(seq) AS last FROM ${IN_STRETCH}`,
      ...[watch, JSON.stringify(types), after, before],
    )!;
    const moved = this.#archive.moved(watch, types);
    const archived = moved !== undefined && moved.first < before && moved.last > after && before - after > 1;
    const read = (seq: number) => count > 0 ? this.event(seq) as EventOf<T> : undefined;
    return { count, archived, first: read(ends.first), last: read(ends.last) };
  }

  /** As `stretchOf`, with those that are in the segments. */
  wholeStretchOf<T extends EventType>(
    watch: number,
    types: readonly T[],
    after: number,
    before: number,
  ): Stretch<T> {
    const stored = this.stretchOf(watch, types, after, before);
    if (!stored.archived) return stored;
    const moved = this.#archive.moved(watch, types)!;
    const span = { first: Math.max(moved.first, after + 1), last: Math.min(moved.last, before - 1) };
    // An event that stays in the store is in its segment too.
    const seqs = new Set(
      this.db.all<{ seq: number }>(
        `SELECT seq FROM ${IN_STRETCH}`,
        watch,
        JSON.stringify(types),
        after,
        before,
      )
        .map(({ seq }) => seq),
    );
    for (const rows of this.#archive.ofWatch(watch, types, span)) for (const { seq } of rows) seqs.add(seq);
    const all = [...seqs].sort((a, b) => a - b);
    const [first, last] = [all[0], all.at(-1)].map((seq) => seq ? this.event(seq) as EventOf<T> : undefined);
    return { count: all.length, archived: false, first, last };
  }

  /** A watch's first event of a type after `afterSeq`. */
  nextOfWatch<T extends EventType>(
    watch: number,
    type: T,
    afterSeq: number,
  ): EventOf<T> | undefined {
    const sql = "SELECT min(seq) FROM events WHERE watch = ? AND type = ? AND seq > ?";
    const stored = this.db.value<number>(sql, watch, type, afterSeq),
      moved = this.#archive.moved(watch, [type]);
    const first = Math.max(moved?.first ?? 0, afterSeq + 1),
      last = Math.min(moved?.last ?? -1, (stored ?? Infinity) - 1);
    for (const [row] of first <= last ? this.#archive.ofWatch(watch, [type], { first, last }) : []) {
      if (row) return this.#parse(row) as EventOf<T>;
    }
    return stored ? this.event(stored) as EventOf<T> : undefined;
  }

  /**
   * For each of some rising times, the number of the first event from then on. Times have no index, but they rise
   * with the numbers. Where a clock was set back, an event is counted with its neighbours in the log.
   */
  seqsFrom(times: readonly number[]): number[] {
    const stored = this.#archive.through() + 1;
    let low = 1;
    return times.map((time) => {
      const place = low < stored ? this.#archive.placeAt(time, low) : undefined;
      if (place) {
        const first = time <= place.since
          ? place.first
          : boundaryAt(this.#archive.read(place).bareRows(), time)!;
        return low = Math.max(low, first);
      }
      return low = this.#storedFrom(time, Math.max(low, stored));
    });
  }

  /** Gives how many events of a type a watch has from each of `edges` up to the next. Empty for none. */
  counter(edges: readonly number[]): (watch: number, type: EventType) => number[] {
    // The segments are counted once for all watches, and the store's own events from its index alone.
    const stored = this.#archive.through() + 1, archived = this.#countArchived(edges);
    const inStore = edges.map((edge) => Math.max(edge, stored));
    const from = "FROM events INDEXED BY events_by_watch WHERE watch = ?1 AND type = ?2";
    const counts = edges.slice(1).map((_, i) =>
      `(SELECT count(*) ${from} AND seq >= ?${i + 3} AND seq < ?${i + 4})`
    );
    return (watch, type) => {
      const earlier = archived.get(`${watch} ${type}`) ?? [];
      if (!this.db.get(`SELECT 1 ${from} AND seq >= ?3 LIMIT 1`, watch, type, inStore[0]!)) return earlier;
      const later = this.db.value<string>(`SELECT json_array(${counts.join()})`, watch, type, ...inStore)!;
      return JSON.parse(later).map((count: number, i: number) => count + (earlier[i] ?? 0));
    };
  }

  /** The number of the first event in the store from a time on, and from `low` on. */
  #storedFrom(time: number, low: number): number {
    const next = (seq: number) =>
      this.db.get<{ seq: number; at: number }>(
        "SELECT seq, at FROM events WHERE seq >= ? ORDER BY seq LIMIT 1",
        seq,
      );
    for (let high = this.head().seq + 1; low < high;) {
      const middle = Math.floor((low + high) / 2);
      if (next(middle)!.at < time) low = middle + 1;
      else high = middle;
    }
    return next(low)?.seq ?? low;
  }

  #storedRows(watch: number, types: readonly EventType[], range: EventRange): BareRow[] {
    const { limit, beforeSeq, since, until } = bounded(range);
    // One query for each type reads the index backwards and stops at the limit.
    const sql = `SELECT ${COLUMNS} FROM events WHERE watch = ? AND type = ? AND seq < ? AND at BETWEEN ? AND ?
      ORDER BY seq DESC LIMIT ?`;
    const rows = types.flatMap((type) =>
      this.db.all<Row>(sql, watch, type, beforeSeq, since, until, range.limit ?? -1)
    );
    return newest(rows, limit);
  }

  #countArchived(edges: readonly number[]): Map<string, number[]> {
    const counts = new Map<string, number[]>();
    let slot = 0;
    for (const place of this.#archive.places({ first: edges[0]!, last: edges.at(-1)! - 1 })) {
      for (const { seq, watch, type } of this.#archive.read(place).bareRows()) {
        if (seq < edges[0]! || seq >= edges.at(-1)!) continue;
        while (seq >= edges[slot + 1]!) slot++;
        const key = `${watch} ${type}`;
        if (!counts.has(key)) counts.set(key, edges.slice(1).fill(0));
        counts.get(key)![slot]!++;
      }
    }
    return counts;
  }

  #parse(row: BareRow): Event {
    try {
      return toEvent(row);
    } catch (error) {
      throw error instanceof SyntaxError
        ? damaged(this.db.path, `event ${row.seq} is not JSON`, "restore")
        : error;
    }
  }
}

function bounded(
  { limit = Infinity, beforeSeq = Number.MAX_SAFE_INTEGER, since = -Infinity, until = Infinity }: EventRange,
): Required<EventRange> {
  return { limit, beforeSeq, since, until };
}

function newest(rows: BareRow[], limit: number): BareRow[] {
  return [...new Map(rows.map((row) => [row.seq, row])).values()].sort((a, b) => b.seq - a.seq).slice(
    0,
    limit,
  );
}
