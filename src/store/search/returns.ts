/**
 * A text that was dropped is stored again when the page returns to it, and so are its earlier versions. Only a search
 * has those read: a page that goes round more texts than it keeps would have its history read again after each check.
 */
import type { Db } from "../db.ts";
import { Snapshots } from "../snapshots.ts";
import { asJson, isOfText, ofWatches, WAITING } from "./tables.ts";

const UNSTORED = `stored = 0 AND ${isOfText("?2")} AND watch = ?1`;

/** Notes a text that a watch keeps, if any of its versions is listed without it. */
export function noteReturn(db: Db, watch: number, snapshot: string): void {
  if (
    !db.get(
      `SELECT 1 FROM search_versions INDEXED BY search_versions_by_snapshot WHERE ${UNSTORED}`,
      watch,
      snapshot,
    )
  ) return;
  db.run("INSERT OR IGNORE INTO search_returns VALUES (?, ?)", watch, snapshot);
}

export function hasReturns(db: Db, watches: number[] | undefined): boolean {
  return db.get(`SELECT 1 FROM search_returns WHERE ${ofWatches("?1")}`, asJson(watches)) !== undefined;
}

/** Has the versions of the texts that have returned wait to be read. */
export function queueReturns(db: Db, watches: number[] | undefined): void {
  const snapshots = new Snapshots(db);
  const returns = db.all<{ watch: number; snapshot: string }>(
    `DELETE FROM search_returns WHERE ${ofWatches("?1")} RETURNING *`,
    asJson(watches),
  );
  for (const { watch, snapshot } of returns.filter((one) => snapshots.isWanted(one.watch, one.snapshot))) {
    db.run(
      `UPDATE search_versions INDEXED BY search_versions_by_snapshot SET stored = 1, state = ${WAITING} WHERE ${UNSTORED}`,
      watch,
      snapshot,
    );
  }
}
