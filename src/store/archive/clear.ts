/** Taking sealed events out of the store, and which of them stay. */
import type { EventType } from "../../core/events.ts";
import { LEARNING_DEPTH } from "../../core/limits.ts";
import type { Row } from "../chain.ts";
import type { Db } from "../db.ts";
import { expectedTriggers } from "../schema.ts";
import type { BlockPlace } from "./archive.ts";
import type { Sealed } from "./seal.ts";

/** Checks, the inbox or the outbox may read any of these, however old. They are few beside the observations. */
const STAYING: ReadonlySet<string> = new Set<EventType>([
  "store_created",
  "watch_added",
  "watch_edited",
  "watch_removed",
  "watch_restored",
  "watch_replaced",
  "baseline_created",
  "baseline_refreshed",
  "changed",
  "version_imported",
  "notified",
  "noted",
  "checkpoint_signed",
]);

/** Enters a segment in the store's index. Its events are still all in the store. Call it in a transaction. */
export function register(db: Db, { segment, places }: Sealed): void {
  const { first, last, since, until, folder, file, bytes, hash } = segment;
  db.run(
    "INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    first,
    last,
    since,
    until,
    folder,
    file,
    bytes,
    hash,
  );
  for (const { first, last, since, until, start, bytes, hash } of places) {
    db.run(
      "INSERT INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?, 0)",
      first,
      last,
      since,
      until,
      start,
      bytes,
      hash,
    );
  }
}

/** The blocks whose events are yet to leave the store, in order. */
export function uncleared(db: Db): BlockPlace[] {
  return db.all("SELECT * FROM blocks WHERE NOT cleared ORDER BY first");
}

/** Those of a block's events that can leave. One that can now always can, so this needs no lock. */
export function leaving(db: Db, rows: readonly Row[]): Row[] {
  const floors = new Map<string, number>();
  const isRecent = ({ seq, watch, type }: Row) => {
    const key = `${watch} ${type}`;
    if (!floors.has(key)) floors.set(key, oldestNeeded(db, watch!, type));
    return seq >= floors.get(key)!;
  };
  // The last stays, so that the store's own events can be checked and sealed with every segment away.
  return rows.slice(0, -1).filter((row) => !mustStay(row) && (row.watch === null || !isRecent(row)));
}

/** Whether an event stays in the store whatever comes after it. */
export function mustStay({ type, data }: Row): boolean {
  return STAYING.has(type) || (type === "urlchange_finished" && "mail" in JSON.parse(data));
}

/** Deletes a block's `rows`. Call it in a transaction, outside which the log is never without its guard. */
export function clear(db: Db, place: BlockPlace, rows: readonly Row[]): void {
  db.exec("DROP TRIGGER IF EXISTS events_no_delete");
  const [chosen, seqs] = [
    "seq IN (SELECT value FROM json_each(?))",
    JSON.stringify(rows.map(({ seq }) => seq)),
  ];
  db.run(
    `INSERT INTO archived SELECT watch, type, min(seq), max(seq) FROM events NOT INDEXED
     WHERE ${chosen} AND watch IS NOT NULL GROUP BY watch, type ON CONFLICT DO UPDATE SET last = excluded.last`,
    seqs,
  );
  db.run(`DELETE FROM events WHERE ${chosen}`, seqs);
  db.exec(expectedTriggers().get("events_no_delete")!);
  db.run("UPDATE blocks SET cleared = 1 WHERE first = ?", place.first);
}

/** A check looks at a watch's latest event of a type, and noise removal at its latest versions. */
function oldestNeeded(db: Db, watch: number, type: string): number {
  const sql = "SELECT seq FROM events WHERE watch = ? AND type = ? ORDER BY seq DESC LIMIT 1 OFFSET ?";
  return db.value<number>(sql, watch, type, type === "changed_filtered" ? LEARNING_DEPTH - 1 : 0) ?? 0;
}
