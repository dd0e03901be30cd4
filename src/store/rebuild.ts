/**
 * Mending the views while others go on writing. The log is folded afresh and compared without the lock, which is taken
 * only to fold the latest events and to put right what differs.
 */
import { append, type Author } from "./append.ts";
import { firstDifference, Refold } from "./audit.ts";
import type { Head } from "./chain.ts";
import type { Db, Locking } from "./db.ts";
import { damaged, isDamage } from "./errors.ts";
import { missingFiles, prunedFileEvents } from "./files.ts";
import { Log } from "./log.ts";
import { VIEW_TABLES } from "./projector.ts";
import { expectedTriggers } from "./schema.ts";
import { discardIndex } from "./search/tables.ts";
import { Shelf } from "./shelf/shelf.ts";
import { missingSnapshots, prunedEvents } from "./snapshots.ts";
import { Tree } from "./tree.ts";

/** The outcome of a rebuild. */
export interface Rebuilt {
  head: Head;
  discarded: number;
  discardedFiles: number;
}

/** What differs in a view: its very table, or the rows whose first column lies within some `keys`. */
interface Patch {
  table: string;
  keys?: (string | number)[];
}

/** An event that is folded into a wrong view can make another wrong, so they are compared again after each mending. */
const MAX_ROUNDS = 10;

/**
 * Makes every view what the log, which must be whole, folds to, and restores the triggers. Texts and files that are
 * altered or missing are written off in an event.
 */
export async function rebuildViews(db: Db, locked: Locking, author: Author): Promise<Rebuilt> {
  using fresh = new Refold(db);
  for (let round = 1;; round++) {
    const patches = db.read(() => {
      fresh.advance();
      return Object.keys(VIEW_TABLES).flatMap((table) => patchFor(db, fresh.views, table) ?? []);
    });
    if (patches.length === 0) break;
    if (round > MAX_ROUNDS) {
      throw damaged(db.path, `the view ${patches[0]!.table} cannot be mended`, "restore");
    }
    db.read(() => fresh.advance());
    await locked(() => {
      fresh.advance();
      for (const patch of patches) mend(db, fresh.views, patch);
    });
  }
  const isTreeSound = db.read(() => holds(() => new Tree(db).verify()));
  const losses = db.read(() => lossesOf(db));
  return await locked(() => {
    for (const [name, sql] of expectedTriggers()) db.exec(`DROP TRIGGER IF EXISTS ${name}; ${sql}`);
    discardIndex(db);
    db.exec(`DELETE FROM responses; ${isTreeSound ? "" : "DELETE FROM tree"}`);
    const written = losses ? writeOff(db, author, losses) : { discarded: 0, discardedFiles: 0 };
    return { ...written, head: new Log(db).head() };
  });
}

function patchFor(db: Db, fresh: Db, table: string): Patch | undefined {
  const shapeIn = (one: Db) =>
    JSON.stringify(one.all("SELECT sql FROM sqlite_schema WHERE tbl_name = ? ORDER BY name", table));
  if (shapeIn(db) !== shapeIn(fresh) || db.value(`PRAGMA integrity_check(${table})`) !== "ok") {
    return { table };
  }
  const ends = (["ASC", "DESC"] as const).flatMap((order) => firstDifference(db, fresh, table, order));
  return ends.length > 0 ? { table, keys: ends.map((row) => Object.values(row)[0]!) } : undefined;
}

function mend(db: Db, fresh: Db, { table, keys }: Patch): void {
  if (!keys) db.exec(`DROP TABLE IF EXISTS ${table}; ${VIEW_TABLES[table]}`);
  const columns = fresh.all<{ name: string }>("SELECT name FROM pragma_table_info(?)", table);
  const end = (which: string) => `(SELECT ${which}(value) FROM json_each(?1))`;
  const within = keys ? `"${columns[0]!.name}" BETWEEN ${end("min")} AND ${end("max")}` : "?1 IS NOT NULL";
  const bounds = JSON.stringify(keys ?? []);
  db.run(`DELETE FROM ${table} WHERE ${within}`, bounds);
  // With a row outside the range that holds the same unique value, the next round puts that one right.
  const insert = `INSERT OR REPLACE INTO ${table} VALUES (${columns.map(() => "?").join()})`;
  for (
    const row of fresh.iterate<Record<string, string | number>>(
      `SELECT * FROM ${table} WHERE ${within}`,
      bounds,
    )
  ) {
    db.run(insert, ...Object.values(row));
  }
}

function holds(check: () => void): boolean {
  try {
    check();
    return true;
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  }
}

/** Hashing every text and file takes too long to do under the lock. */
function lossesOf(db: Db): { texts: string[]; files: string[] } | undefined {
  const texts = [...Shelf.of(db, "snapshots").altered()], files = [...Shelf.of(db, "files").altered()];
  const any = [texts, files, missingSnapshots(db), missingFiles(db)].some(({ length }) => length > 0);
  return any ? { texts, files } : undefined;
}

function writeOff(
  db: Db,
  author: Author,
  losses: { texts: string[]; files: string[] },
): Omit<Rebuilt, "head"> {
  // A check may have stored one afresh meanwhile.
  const texts = Shelf.of(db, "snapshots"), files = Shelf.of(db, "files");
  const altered = losses.texts.filter((id) => !texts.get(id));
  texts.delete(altered);
  const lost = missingSnapshots(db).map(({ watch, snapshot }) => ({ watch, snapshot }));
  files.delete(losses.files.filter((id) => !files.get(id)));
  const lostFiles = missingFiles(db).map(({ watch, file }) => ({ watch, file }));
  append(db, author, [...prunedEvents(lost, true), ...prunedFileEvents(lostFiles, true)]);
  return {
    discarded: new Set([...altered, ...lost.map(({ snapshot }) => snapshot)]).size,
    discardedFiles: new Set(lostFiles.map(({ file }) => file)).size,
  };
}
