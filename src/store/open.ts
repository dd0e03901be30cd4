/** Opening a store: creating it, migrating it, and reading one that cannot be written. */
import { join } from "node:path";
import type { MonitorError } from "../core/errors.ts";
import { append, type Author } from "./append.ts";
import { refuseDamaged } from "./damage.ts";
import { Db } from "./db.ts";
import { isDamage, isLocked, storeError } from "./errors.ts";
import { exists, identify, locksOf, missing, tooNew } from "./header.ts";
import { type CarriedEvent, MIGRATIONS } from "./migrations.ts";
import { packMigrated } from "./pack_earlier.ts";
import { mayRefoldNow, refoldViews } from "./refold.ts";
import { APPLICATION_ID, FORMAT } from "./schema.ts";
import { makeScratch, type Scratch } from "./scratch.ts";

const SETTINGS = "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON";
/** It has to be chosen before the first table is made. */
const AT_BIRTH = "PRAGMA auto_vacuum = INCREMENTAL";

/** An open database. With `damage`, it is a copy that is only for reading. */
export interface Opened {
  db: Db;
  damage?: MonitorError;
}

/** Opens the database at `path` in this release's format. With `create` it makes one if there is none. */
export function openDatabase(path: string, author: Author, create: boolean): Opened {
  try {
    identify(path, create);
    if (!isWritable(path)) return { db: open(path, author, { create, copy: copyOf(path) }) };
  } catch (error) {
    throw storeError(error, path);
  }
  try {
    return { db: open(path, author, { create }) };
  } catch (error) {
    if (!isDamage(error)) throw error;
    // An older store that is too damaged to migrate may still have a log and watches to rescue.
    return { db: open(path, author, { create, copy: copyOf(path) }), damage: error };
  }
}

function open(path: string, author: Author, { create, copy }: { create: boolean; copy?: Scratch }): Db {
  const db = new Db(path, { file: copy && join(copy.folder, "store") });
  try {
    db.exec(SETTINGS);
    if (formatOf(db) === 0) db.exec(AT_BIRTH);
    // One transaction, so that a kill leaves the old format or the new one, whole.
    if (formatOf(db) < FORMAT) db.write(() => bringUpToDate(db, author, { create, record: !copy }));
    if (mayRefoldNow(db)) db.write(() => mayRefoldNow(db) && refoldViews(db));
    useWal(db);
    if (copy) db.exec("PRAGMA query_only = ON");
    else if (create) Deno.mkdirSync(locksOf(path), { recursive: true, mode: 0o700 });
    return db;
  } catch (error) {
    db.close();
    throw storeError(error, path);
  } finally {
    // The open files stay readable, and nothing is left behind however the process ends.
    if (Deno.build.os !== "windows") copy?.[Symbol.dispose]();
  }
}

/** Gives an empty file this release's tables, and no event. */
export function emptyDatabase(path: string): Db {
  const db = new Db(path);
  db.exec(`${SETTINGS}; ${AT_BIRTH}`);
  db.write(() => migrate(db, 0));
  return db;
}

function formatOf(db: Db): number {
  const format = db.value<number>("PRAGMA user_version")!;
  if (format > FORMAT) throw tooNew(db.path, format);
  return format;
}

/** A private copy does not `record` its migration, which would give it a head that the store itself lacks. */
function bringUpToDate(
  db: Db,
  author: Author,
  { create, record }: { create: boolean; record: boolean },
): void {
  const from = formatOf(db);
  // Another process may have got here first.
  if (from === FORMAT) return;
  if (from === 0) {
    if (!create) throw missing(db.path);
    migrate(db, from);
    append(db, author, [{ type: "store_created", watch: null, data: { store_id: crypto.randomUUID() } }]);
    return;
  }
  if (record) refuseDamaged(db, true);
  const carried = migrate(db, from);
  if (record) {
    append(db, author, [{ type: "store_migrated", watch: null, data: { from, to: FORMAT } }, ...carried]);
    packMigrated(db);
  }
}

function migrate(db: Db, from: number): CarriedEvent[] {
  const carried = MIGRATIONS.slice(from).flatMap((migration) => migration(db));
  db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT}`);
  refoldViews(db);
  return carried;
}

/** Even reading in WAL mode makes files beside the database. */
function isWritable(path: string): boolean {
  try {
    Deno.openSync(path, { write: true }).close();
    Deno.openSync(`${Deno.realPathSync(path)}-wal`, { write: true, create: true, mode: 0o600 }).close();
    return true;
  } catch (error) {
    // A full disk is SQLite's to report.
    return !(error instanceof Deno.errors.PermissionDenied || (error as { code?: string }).code === "EROFS");
  }
}

/** A store that cannot be written is read through a private copy, since Deno cannot open a database as immutable. */
function copyOf(path: string): Scratch {
  const scratch = makeScratch(), copy = join(scratch.folder, "store");
  for (const suffix of ["", "-wal"].filter((suffix) => exists(path + suffix))) {
    Deno.copyFileSync(path + suffix, copy + suffix);
    Deno.chmodSync(copy + suffix, 0o600);
  }
  return scratch;
}

/** The first switch needs the database to itself, and SQLite does not wait for that. */
function useWal(db: Db): void {
  for (let attempt = 0; db.value("PRAGMA journal_mode") !== "wal"; attempt++) {
    try {
      return db.exec("PRAGMA journal_mode = WAL");
    } catch (error) {
      if (attempt >= 200 || !isLocked(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 + Math.random() * 20);
    }
  }
}
