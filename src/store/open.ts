/** Opening a store: creating it, migrating it, and reading one that cannot be written. */
import { dirname, join } from "node:path";
import { Db } from "./db.ts";
import { storeError } from "./errors.ts";
import { exists, identify, missing, tooNew } from "./header.ts";
import { APPLICATION_ID, FORMAT, MIGRATIONS } from "./schema.ts";

/** Opens the database at `path`. `initialize` fills a new one, in the transaction that creates it. */
export function openDatabase(path: string, initialize?: (db: Db) => void): Db {
  let copy: string | undefined;
  try {
    identify(path, initialize !== undefined);
    copy = isWritable(path) ? undefined : copyOf(path);
  } catch (error) {
    throw storeError(error, path);
  }
  const db = new Db(path, { file: copy });
  try {
    db.exec("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON");
    const format = () => db.value<number>("PRAGMA user_version")!;
    if (format() > FORMAT) throw tooNew(path, format());
    if (format() === 0) db.exec("PRAGMA auto_vacuum = INCREMENTAL");
    if (format() < FORMAT) {
      db.write(() => {
        // Another process may have got here first.
        const from = format();
        if (from === 0 && !initialize) throw missing(path);
        for (const migrate of MIGRATIONS.slice(from)) migrate(db);
        db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT}`);
        if (from === 0) initialize!(db);
      });
    }
    useWal(db);
    if (copy) db.exec("PRAGMA query_only = ON");
    return db;
  } catch (error) {
    db.close();
    throw error;
  } finally {
    // The open files stay readable, and nothing is left behind however the process ends.
    if (copy && Deno.build.os !== "windows") Deno.removeSync(dirname(copy), { recursive: true });
  }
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

/** An archived store is read through a private copy, since Deno cannot open a database as immutable. */
function copyOf(path: string): string {
  const copy = join(Deno.makeTempDirSync({ prefix: "monitor-archive-" }), "store");
  for (const suffix of ["", "-wal"].filter((suffix) => exists(path + suffix))) {
    Deno.copyFileSync(path + suffix, copy + suffix);
    Deno.chmodSync(copy + suffix, 0o600);
  }
  return copy;
}

/** The first switch needs the database to itself, and SQLite does not wait for that. */
function useWal(db: Db): void {
  for (let attempt = 0; db.value("PRAGMA journal_mode") !== "wal"; attempt++) {
    try {
      return db.exec("PRAGMA journal_mode = WAL");
    } catch (error) {
      if (attempt >= 200 || !/locked/.test(String(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 + Math.random() * 20);
    }
  }
}
