/** What takes the room in a store. It reads the lengths of bodies, and not the bodies. */
import type { Db } from "./db.ts";
import { indexBytes } from "./search/tables.ts";
import { ID_BYTES, type ShelfName } from "./shelf/packs.ts";
import { isUseOf } from "./views/kept_texts.ts";

/** In bytes. A watch has the texts and files that it keeps, and has `grown` by these and its events. */
export interface RoomTaken {
  total: number;
  texts: number;
  files: number;
  search: number;
  watches: Map<number, { bytes: number; grown: number }>;
  /** When the first event that counts as growth was written. */
  since: number;
}

/** So that the cost does not rise with the log's length. */
const MAX_EVENTS = 20_000;
/** About what an event takes beside its data. */
const EVENT_BYTES = 110;

const SHELVES: Record<ShelfName, { uses: string; isUse: string }> = {
  snapshots: { uses: "snapshot_uses", isUse: isUseOf("id") },
  files: { uses: "file_uses", isUse: "file = id" },
};

/** Growth counts from a time, or from a later one. */
export function measureRoom(db: Db, time: number): RoomTaken {
  const { seq: from, at: since } = db.get<{ seq: number; at: number }>(
    "SELECT seq, at FROM events WHERE seq > (SELECT max(seq) FROM events) - ? AND at >= ? ORDER BY seq LIMIT 1",
    MAX_EVENTS,
    time,
  ) ?? { seq: Number.MAX_SAFE_INTEGER, at: time };
  const watches: RoomTaken["watches"] = new Map();
  const rows = [
    ...db.all<Share>(
      `SELECT watch, 0 AS bytes, sum(octet_length(data) + ${EVENT_BYTES}) AS grown FROM events NOT INDEXED
       WHERE seq >= ? AND watch IS NOT NULL GROUP BY watch`,
      from,
    ),
    ...sharesOf(db, "snapshots", from),
    ...sharesOf(db, "files", from),
  ];
  for (const { watch, bytes, grown } of rows) {
    const sum = watches.get(watch) ?? { bytes: 0, grown: 0 };
    watches.set(watch, { bytes: sum.bytes + bytes, grown: sum.grown + grown });
  }
  return {
    total: db.value("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")!,
    texts: bytesOn(db, "snapshots"),
    files: bytesOn(db, "files"),
    search: indexBytes(db),
    watches,
    since,
  };
}

interface Share {
  watch: number;
  bytes: number;
  grown: number;
}

function bytesOn(db: Db, shelf: ShelfName): number {
  return db.value(
    `SELECT (SELECT total(length(body)) FROM ${shelf}) + total(length(ids) + length(body)) FROM packs WHERE shelf = ?`,
    shelf,
  )!;
}

/** A delta has no size of its own, so each recent body counts as one of the watch's average size. */
function sharesOf(db: Db, shelf: ShelfName, from: number): Share[] {
  const { uses, isUse } = SHELVES[shelf];
  return db.all(
    `SELECT watch, sum(bytes) AS bytes,
       sum(bytes) * min(sum(bodies), (SELECT count(*) FROM ${uses} WHERE watch = part.watch AND seq >= ?1)) / sum(bodies) AS grown
     FROM (
       SELECT watch, length(body) AS bytes, 1 AS bodies FROM ${shelf} CROSS JOIN ${uses} ON ${isUse}
       UNION ALL SELECT watch, length(ids) + length(body), max(1, length(ids) / ${ID_BYTES}) FROM packs WHERE shelf = ?2
     ) AS part GROUP BY watch`,
    from,
    shelf,
  );
}
