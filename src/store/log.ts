/** Reading and writing the table of events. */
import type { Event, EventType } from "../core/events.ts";
import { GENESIS, type Head, type Row, toEvent, toLine } from "./chain.ts";
import type { Db } from "./db.ts";
import { damaged, RESTORE_REPAIR } from "./errors.ts";

/** Narrows a reading of the log. Times are inclusive. */
export interface LogFilter {
  watches?: number[];
  types?: string[];
  since?: number;
  until?: number;
  afterSeq?: number;
}

const COLUMNS = "seq, at, type, v, watch, origin, data, lower(hex(hash)) AS hash";
/** Reading in pages bounds memory, and lets a reader wait for its pipe without holding a transaction open. */
const PAGE_ROWS = 2_000;

/** The last event's number and hash. */
export function headOf(db: Db): Head {
  return db.get<Head>("SELECT seq, lower(hex(hash)) AS hash FROM events ORDER BY seq DESC LIMIT 1") ??
    GENESIS;
}

/** Adds a row to the log. */
export function insertRow(db: Db, { seq, at, type, v, watch, origin, data, hash }: Row): void {
  db.run(
    "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, unhex(?))",
    seq,
    at,
    type,
    v,
    watch,
    origin,
    data,
    hash,
  );
}

/** The rows after `afterSeq`, in order. */
export function* readRows(db: Db, afterSeq = -Infinity): Generator<Row> {
  while (true) {
    const page = db.all<Row>(
      `SELECT ${COLUMNS} FROM events WHERE seq > ? ORDER BY seq LIMIT ${PAGE_ROWS}`,
      afterSeq,
    );
    yield* page;
    if (page.length < PAGE_ROWS) return;
    afterSeq = page.at(-1)!.seq;
  }
}

/** The events that match, up to the present head, as pages of JSON Lines. */
export function* exportLog(db: Db, filter: LogFilter): Generator<string[]> {
  const last = headOf(db).seq;
  for (let from = filter.afterSeq ?? 0; from < last; from += PAGE_ROWS) {
    const rows = db.all<Row & { prev: string }>(
      `SELECT ${COLUMNS}, (SELECT lower(hex(hash)) FROM events p WHERE p.seq = e.seq - 1) AS prev
       FROM events e NOT INDEXED WHERE seq > ?1 AND seq <= ?2
         AND (?3 IS NULL OR watch IN (SELECT value FROM json_each(?3)))
         AND (?4 IS NULL OR type IN (SELECT value FROM json_each(?4))) AND at BETWEEN ?5 AND ?6 ORDER BY seq`,
      from,
      Math.min(from + PAGE_ROWS, last),
      filter.watches ? JSON.stringify(filter.watches) : null,
      filter.types ? JSON.stringify(filter.types) : null,
      filter.since ?? -Infinity,
      filter.until ?? Infinity,
    );
    yield rows.map((row) => toLine(row, row.prev ?? GENESIS.hash));
  }
}

/** One event. */
export function readEvent(db: Db, seq: number): Event {
  const row = db.get<Row>(`SELECT ${COLUMNS} FROM events WHERE seq = ?`, seq);
  if (!row) throw damaged(db.path, `event ${seq} is missing`, RESTORE_REPAIR);
  return parseRow(db, row);
}

/** A watch's latest events of some types, newest first. */
export function watchEvents<T extends EventType>(
  db: Db,
  watch: number,
  types: readonly T[],
  range: { limit?: number; beforeSeq?: number; since?: number; until?: number } = {},
): Extract<Event, { type: T }>[] {
  const limit = range.limit ?? -1;
  // One query for each type reads the index backwards and stops at the limit.
  const rows = types.flatMap((type) =>
    db.all<Row>(
      `SELECT ${COLUMNS} FROM events WHERE watch = ? AND type = ? AND seq < ? AND at BETWEEN ? AND ?
       ORDER BY seq DESC LIMIT ?`,
      watch,
      type,
      range.beforeSeq ?? Number.MAX_SAFE_INTEGER,
      range.since ?? -Infinity,
      range.until ?? Infinity,
      limit,
    )
  );
  return rows.sort((a, b) => b.seq - a.seq).slice(0, range.limit)
    .map((row) => parseRow(db, row) as Extract<Event, { type: T }>);
}

function parseRow(db: Db, row: Row): Event {
  try {
    return toEvent(row);
  } catch (error) {
    throw error instanceof SyntaxError
      ? damaged(db.path, `event ${row.seq} is not JSON`, RESTORE_REPAIR)
      : error;
  }
}
