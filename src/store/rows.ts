/** The log's rows in order, from the table of events and from the segments that some have moved to. */
import { withProgress } from "../util/progress.ts";
import { Archive } from "./archive/archive.ts";
import type { BareRow, Block } from "./archive/block.ts";
import { GENESIS, type Row, toLine } from "./chain.ts";
import type { Db } from "./db.ts";
import { damaged } from "./errors.ts";

/** Narrows a reading of the log. Times are inclusive. */
export interface LogFilter {
  watches?: number[];
  types?: string[];
  since?: number;
  until?: number;
  afterSeq?: number;
}

/** What gives a `Row`. */
export const COLUMNS = "seq, at, type, v, watch, origin, data, lower(hex(hash)) AS hash";
/** Reading in pages bounds memory, and lets a reader wait for its pipe without holding a transaction open. */
const PAGE_ROWS = 2_000;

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

/** One row, wherever it is. */
export function rowAt(db: Db, seq: number, archive: Archive = new Archive(db)): Row {
  const stored = db.get<Row>(`SELECT ${COLUMNS} FROM events WHERE seq = ?`, seq);
  if (stored) return stored;
  const place = archive.placeOf(seq);
  if (!place) throw damaged(db.path, `event ${seq} is missing`, "restore");
  return archive.read(place).rows()[seq - place.first]!;
}

/** The rows after `afterSeq` that the store itself has. */
export function* storedRows(db: Db, afterSeq: number): Generator<Row, undefined> {
  for (let page; (page = storedPage(db, afterSeq)).length > 0; afterSeq = page.at(-1)!.seq) yield* page;
}

/** All the rows after `afterSeq`. */
export function readRows(db: Db, afterSeq = -Infinity): Generator<Row> {
  return readPages(db, afterSeq, (block) => block.rows());
}

/** As `readRows`, without the time that it takes to work out the hashes of archived ones. */
export function readBareRows(db: Db, afterSeq: number): Generator<BareRow> {
  return readPages(db, afterSeq, (block) => block.bareRows());
}

/** As `readRows`, for work on the whole log, whose progress a terminal shows. */
export function readRowsWithProgress(db: Db, afterSeq = -Infinity): Generator<Row> {
  const last = db.value<number>("SELECT max(seq) FROM events") ?? 0;
  return withProgress("Reading the log", readRows(db, afterSeq), last - Math.max(afterSeq, 0));
}

/** The events that match, up to the present head, as pages of JSON Lines. */
export function* exportLog(db: Db, filter: LogFilter): Generator<string[]> {
  const archive = new Archive(db), last = db.value<number>("SELECT max(seq) FROM events") ?? 0;
  for (let from = filter.afterSeq ?? 0; from < last;) {
    yield db.read(() => {
      const after = from, place = archive.placeOf(after + 1);
      from = Math.min(place?.last ?? from + PAGE_ROWS, last);
      if (!place) return storedLines(db, filter, after, from);
      const { watches, types, since = -Infinity, until = Infinity } = filter;
      if (place.until < since || place.since > until) return [];
      const block = archive.read(place);
      const wanted = block.bareRows().filter(({ seq, at, watch, type }) =>
        seq > after && seq <= last && at >= since && at <= until && (watches?.includes(watch!) ?? true) &&
        (types?.includes(type) ?? true)
      );
      return wanted.map(({ seq }) => {
        const rows = block.rows(), index = seq - place.first;
        return toLine(rows[index]!, (rows[index - 1] ?? block.after).hash);
      });
    });
  }
}

function* readPages<T extends BareRow>(
  db: Db,
  afterSeq: number,
  rowsOf: (block: Block) => T[],
): Generator<T | Row> {
  const archive = new Archive(db);
  const nextPage = () => {
    const place = archive.placeOf(Math.max(afterSeq, 0) + 1);
    return place
      ? rowsOf(archive.read(place)).slice(Math.max(0, afterSeq + 1 - place.first))
      : storedPage(db, afterSeq);
  };
  for (let page; (page = db.read(nextPage)).length > 0; afterSeq = page.at(-1)!.seq) yield* page;
}

function storedPage(db: Db, afterSeq: number): Row[] {
  return db.all<Row>(`SELECT ${COLUMNS} FROM events WHERE seq > ? ORDER BY seq LIMIT ${PAGE_ROWS}`, afterSeq);
}

function storedLines(db: Db, filter: LogFilter, after: number, last: number): string[] {
  const rows = db.all<Row & { prev: string | null }>(
    `SELECT ${COLUMNS}, (SELECT lower(hex(hash)) FROM events p WHERE p.seq = e.seq - 1) AS prev
     FROM events e NOT INDEXED WHERE seq > ?1 AND seq <= ?2
       AND (?3 IS NULL OR watch IN (SELECT value FROM json_each(?3)))
       AND (?4 IS NULL OR type IN (SELECT value FROM json_each(?4))) AND at BETWEEN ?5 AND ?6 ORDER BY seq`,
    after,
    last,
    filter.watches ? JSON.stringify(filter.watches) : null,
    filter.types ? JSON.stringify(filter.types) : null,
    filter.since ?? -Infinity,
    filter.until ?? Infinity,
  );
  return rows.map((row) => toLine(row, row.prev ?? GENESIS.hash));
}
