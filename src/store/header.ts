/** Telling a store from any other file by its header, because even opening a database can write to it. */
import { dirname } from "node:path";
import { MonitorError } from "../core/errors.ts";
import { Db } from "./db.ts";
import { damaged } from "./errors.ts";
import { APPLICATION_ID, FORMAT } from "./schema.ts";

const SQLITE_MAGIC = "SQLite format 3\0";
const HEADER_BYTES = 100, FORMAT_OFFSET = 60, APPLICATION_ID_OFFSET = 68;

/** Creates an empty file that only its owner can read. Throws `AlreadyExists` if there is one. */
export function createPrivateFile(path: string): void {
  Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  Deno.openSync(path, { write: true, createNew: true, mode: 0o600 }).close();
}

/** The folder of a store's lock files. It is made with the store, and so shows that there has been one. */
export function locksOf(path: string): string {
  return `${exists(path) ? Deno.realPathSync(path) : path}-locks`;
}

/** Notes which files make up an open store, and returns a test of whether they still do. */
export function pinFiles(path: string): () => boolean {
  const inodeOf = (file: string) => statOf(file)?.ino;
  const real = Deno.realPathSync(path);
  const pinned = [path, `${real}-wal`].filter(exists).map((file) => ({ file, inode: inodeOf(file) }));
  return () => pinned.every(({ file, inode }) => inodeOf(file) === inode);
}

/** Whether a file is any SQLite database. */
export function isDatabase(path: string): boolean {
  return isSqlite(readHeader(path));
}

/** Throws unless `path` is a store that this release can read, or with `create` the place for a new one. */
export function identify(path: string, create: boolean): void {
  let header: Uint8Array;
  try {
    header = readHeader(path);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    // Another process may be making the store just now, and makes the folder after the file.
    if (exists(locksOf(path))) return exists(path) ? identify(path, create) : refuseVanished(path);
    if (!create) throw missing(path);
    return createUnlessRaced(path);
  }
  const fields = new DataView(header.buffer);
  if (header.length === 0 || (isSqlite(header) && isUnborn(fields))) {
    // SQLite would take a file that was emptied for a new database, and delete its log.
    const wasStore = exists(locksOf(path)) || sizeOf(`${path}-wal`) > 0;
    if (wasStore && sizeOf(path) === 0) {
      throw damaged(path, "the file is empty", ["start_afresh", path]);
    }
    if (!create) throw missing(path);
    if (Deno.build.os !== "windows") Deno.chmodSync(path, 0o600);
    return;
  }
  if (!isSqlite(header) || fields.getUint32(APPLICATION_ID_OFFSET) !== APPLICATION_ID) {
    throw foreign(path, isSqlite(header));
  }
  const format = fields.getUint32(FORMAT_OFFSET);
  if (format > FORMAT) throw tooNew(path, format);
  if (format === 0) throw damaged(path, "it has no format number", "restore");
}

/** A new, empty store in its place would check nothing, and look healthy. */
function refuseVanished(path: string): never {
  throw new MonitorError("store_missing", `There was a store at ${path}, and it is gone.`, [
    "start_afresh",
    path,
  ]);
}

function createUnlessRaced(path: string): void {
  try {
    createPrivateFile(path);
  } catch (raced) {
    if (!(raced instanceof Deno.errors.AlreadyExists)) throw raced;
  }
}

/** The first bytes of a file. */
export function readHeader(path: string): Uint8Array {
  const header = new Uint8Array(HEADER_BYTES);
  using file = Deno.openSync(path);
  return header.subarray(0, file.readSync(header) ?? 0);
}

function isSqlite(header: Uint8Array): boolean {
  return new TextDecoder().decode(header).startsWith(SQLITE_MAGIC);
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

function foreign(path: string, sqlite: boolean): MonitorError {
  if (sqlite && isDwm(path)) {
    const message = `${path} is a durable-web-monitor-mcp database, and was left untouched.`;
    return new MonitorError("store_foreign", message, ["import_dwm", path]);
  }
  const message = `${path} is not a monitor store, or its header is damaged. It was left untouched.`;
  return new MonitorError("store_foreign", message, "restore_or_other_store");
}

function isDwm(path: string): boolean {
  try {
    const db = new Db(path, { readOnly: true });
    using _closed = db;
    return db.hasTable("monitor_state");
  } catch {
    return false;
  }
}

/** Whether there is anything at `path`. `node:fs` would slow every command's start. */
export function exists(path: string): boolean {
  return sizeOf(path) >= 0;
}

/** In bytes, or -1 if there is nothing. */
export function sizeOf(path: string): number {
  return statOf(path)?.size ?? -1;
}

function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

/** The error for a store that is not there. */
export function missing(path: string): MonitorError {
  return new MonitorError(
    "store_missing",
    `There is no store at ${path}.`,
    "other_store",
  );
}

/** The error for a store of a later format. */
export function tooNew(path: string, format: number): MonitorError {
  return new MonitorError(
    "store_too_new",
    `The store ${path} has format ${format}, from a newer release; this one reads up to ${FORMAT}.`,
    "upgrade",
  );
}
