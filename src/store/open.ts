/** Opening a store: creating it, telling it from other files, and migrating it. */
import { dirname } from "node:path";
import { MonitorError } from "../core/errors.ts";
import { shellWord } from "../core/text.ts";
import { Db } from "./db.ts";
import { damaged, RESTORE_REPAIR, storeError } from "./errors.ts";
import { APPLICATION_ID, FORMAT, MIGRATIONS } from "./schema.ts";

const SQLITE_MAGIC = "SQLite format 3\0";
const HEADER_BYTES = 100, FORMAT_OFFSET = 60, APPLICATION_ID_OFFSET = 68;

/** Opens the database at `path`. `initialize` fills a new one, in the transaction that creates it. */
export function openDatabase(path: string, initialize?: (db: Db) => void): Db {
  try {
    identify(path, initialize !== undefined);
  } catch (error) {
    throw storeError(error, path);
  }
  const db = new Db(path);
  try {
    db.exec("PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST");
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
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Creates an empty file that only its owner can read. Throws `AlreadyExists` if there is one. */
export function createPrivateFile(path: string): void {
  Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  Deno.openSync(path, { write: true, createNew: true, mode: 0o600 }).close();
}

/** Reads the header by hand, because even opening a database can write to it. */
function identify(path: string, create: boolean): void {
  const header = new Uint8Array(HEADER_BYTES);
  let length = 0;
  try {
    using file = Deno.openSync(path);
    length = file.readSync(header) ?? 0;
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    if (!create) throw missing(path);
    try {
      createPrivateFile(path);
    } catch (raced) {
      if (!(raced instanceof Deno.errors.AlreadyExists)) throw raced;
    }
    return;
  }
  const sqlite = new TextDecoder().decode(header).startsWith(SQLITE_MAGIC);
  const fields = new DataView(header.buffer);
  if (length === 0 || (sqlite && isUnborn(fields))) {
    // A log beside an empty file means that the file was cut; SQLite would start afresh and delete the log.
    if (sizeOf(`${path}-wal`) > 0 && sizeOf(path) === 0) {
      throw damaged(path, "the file is empty", RESTORE_REPAIR);
    }
    if (!create) throw missing(path);
    if (Deno.build.os !== "windows") Deno.chmodSync(path, 0o600);
    return;
  }
  if (!sqlite || fields.getUint32(APPLICATION_ID_OFFSET) !== APPLICATION_ID) throw foreign(path, sqlite);
  const format = fields.getUint32(FORMAT_OFFSET);
  if (format > FORMAT) throw tooNew(path, format);
  if (format === 0) throw damaged(path, "it has no format number", RESTORE_REPAIR);
}

/** Choosing auto_vacuum commits an empty first page, which another process may see or a crash may leave. */
function isUnborn(header: DataView): boolean {
  const [journalMode, schemaChanges, incrementalVacuum] = [
    header.getUint8(18),
    header.getUint32(40),
    header.getUint32(64),
  ];
  return journalMode === 1 && schemaChanges === 0 && incrementalVacuum === 1;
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

function foreign(path: string, sqlite: boolean): MonitorError {
  const message = sqlite && isDwm(path)
    ? `${path} is a durable-web-monitor-mcp database, and was left untouched. To bring its watches and inbox over: ` +
      `monitor --state-path NEW_FILE import --format dwm ${shellWord(path)}`
    : `${path} is not a monitor store, or its header is damaged. It was left untouched. ` +
      "Choose another file, or restore this one from a backup.";
  return new MonitorError("store_foreign", message);
}

function isDwm(path: string): boolean {
  try {
    using db = new Db(path, { readOnly: true });
    return db.get("SELECT 1 FROM sqlite_schema WHERE name = 'monitor_state'") !== undefined;
  } catch {
    return false;
  }
}

function sizeOf(path: string): number {
  try {
    return Deno.statSync(path).size;
  } catch {
    return 0;
  }
}

function missing(path: string): MonitorError {
  return new MonitorError(
    "store_missing",
    `There is no store at ${path}. Name the right one with --state-path.`,
  );
}

function tooNew(path: string, format: number): MonitorError {
  return new MonitorError(
    "store_too_new",
    `The store ${path} has format ${format}, from a newer release; this one reads up to ${FORMAT}. Upgrade monitor.`,
  );
}
