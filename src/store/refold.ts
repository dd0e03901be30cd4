/**
 * The views of a store that has just been migrated. They are folded afresh from the whole log, unless some of it is
 * archived and away. No check may wait for that, so the old views then serve until the segments are back.
 */
import { VERSION_TYPES } from "../core/events.ts";
import { Archive, pathOf } from "./archive/archive.ts";
import type { Db } from "./db.ts";
import { damaged } from "./errors.ts";
import { exists } from "./header.ts";
import { Projector, resetViews, VIEW_TABLES } from "./projector.ts";
import { readRowsWithProgress } from "./rows.ts";
import { partsOfId } from "./views/kept_texts.ts";
import { shortHash } from "./views/versions.ts";

const AWAITED = "refold_awaited";

/** Brings the views to this release's form, inside the caller's transaction. */
export function refoldViews(db: Db): void {
  if (!hasWholeLog(db)) return keepOldViews(db);
  resetViews(db);
  // Checking the whole chain is left to `verify`, as it is before any other write.
  const projector = new Projector(db);
  for (const row of readRowsWithProgress(db)) {
    projector.applyRow(row, (fault) => damaged(db.path, fault, "restore"));
  }
  projector.finish();
  db.run("DELETE FROM meta WHERE key = ?", AWAITED);
}

/** Whether a fold that had to wait for the archive can now be made. */
export function mayRefoldNow(db: Db): boolean {
  return db.get("SELECT 1 FROM meta WHERE key = ?", AWAITED) !== undefined && hasWholeLog(db);
}

function hasWholeLog(db: Db): boolean {
  return new Archive(db).segments().every((segment) => exists(pathOf(segment)));
}

/** Of format 2's views, the kept texts have other columns, and the inbox, whose events never leave the store. New ones have only what is at hand. */
function keepOldViews(db: Db): void {
  db.exec("DROP TABLE inbox");
  db.exec("DROP INDEX snapshot_uses_by_snapshot; ALTER TABLE snapshot_uses RENAME TO old_uses");
  for (const [table, create] of Object.entries(VIEW_TABLES)) {
    if (!db.hasTable(table)) db.exec(create);
  }
  db.exec(`
    INSERT INTO snapshot_uses SELECT watch, seq, ${partsOfId("snapshot")}, at, notified FROM old_uses;
    DROP TABLE old_uses`);
  db.run(
    `INSERT OR IGNORE INTO version_hashes SELECT watch, ${
      shortHash("data ->> '$.version.hash'")
    }, seq FROM events
     WHERE type IN (SELECT value FROM json_each(?))`,
    JSON.stringify(VERSION_TYPES),
  );
  // What `rankOf` makes of the notifications of that format.
  db.exec(`
    INSERT INTO inbox
    SELECT data ->> 'seq', seq, watch, at, data ->> 'kind', iif(pressing, 'high', 'normal'), iif(pressing, 0, 2), 0
    FROM (
      SELECT *, data ->> 'kind' = 'failing' OR json_array_length(data, '$.rules') > 0 AS pressing
      FROM events WHERE type = 'notified'
    )`);
  db.run("INSERT OR IGNORE INTO meta VALUES (?, '')", AWAITED);
}
