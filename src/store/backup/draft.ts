/** From a backup's file to a verified store of this release's format, in a folder of its own. */
import { dirname, join } from "node:path";
import { hasReference } from "../../core/address/secret.ts";
import { MonitorError } from "../../core/errors.ts";
import type { Author } from "../append.ts";
import { Archive } from "../archive/archive.ts";
import { verifyStore } from "../audit.ts";
import type { Head } from "../chain.ts";
import { Db } from "../db.ts";
import { exists, identify } from "../header.ts";
import { Log } from "../log.ts";
import { absentSegments } from "../missing.ts";
import { emptyDatabase, openDatabase } from "../open.ts";
import { Watches } from "../views/watches.ts";
import { isSealed, unseal } from "./passphrase.ts";
import { unpackSegments } from "./segments.ts";

/** A backup's file, and what messages call it. */
export interface BackupFile {
  path: string;
  name: string;
  passphrase?: string;
}

/** A backup that was found sound. `head` and `at` are those of its last event, before any migration. */
export interface Draft extends Disposable {
  db: Db;
  head: Head;
  at: number;
  /** The folder of the segments that were unpacked. */
  unpacked: string;
}

/** Throws `backup_invalid` at the first fault. The file itself is only read. */
export async function openDraft(file: BackupFile, folder: string, author: Author): Promise<Draft> {
  const path = join(folder, "store"), unpacked = join(folder, "segments");
  await copyIn(file, path);
  let db: Db | undefined;
  try {
    identify(path, false);
    const last = await unpack(path, unpacked, dirname(file.path));
    const opened = openDatabase(path, author, false);
    db = opened.db;
    if (opened.damage) throw opened.damage;
    verifyStore(db, { skipArchive: absentSegments(new Archive(db)).length > 0 });
    return { db, ...last, unpacked, [Symbol.dispose]: () => db!.handle.isOpen && db!.close() };
  } catch (error) {
    db?.close();
    throw asBackupFault(error, path, file.name);
  }
}

/**
 * Whether the draft could have this machine's variables sent somewhere. SQL of its own could add a reference later.
 */
export function mayReadVariables(db: Db): boolean {
  const active =
    `SELECT sql FROM sqlite_schema WHERE type IN ('trigger', 'view') OR name IN ('secrets', 'watches')`;
  using ours = emptyDatabase(":memory:");
  const known = new Set(ours.all<{ sql: string }>(active).map(({ sql }) => sql));
  const watches = new Watches(db);
  return db.all<{ sql: string }>(active).some(({ sql }) => !known.has(sql)) ||
    db.all<{ value: string }>("SELECT value FROM secrets").some(({ value }) =>
      hasReference(db.parse(value))
    ) ||
    db.all<{ id: number }>("SELECT id FROM watches").some(({ id }) =>
      hasReference(watches.byId(id)!.spec.url)
    );
}

async function copyIn({ path: from, name, passphrase }: BackupFile, to: string): Promise<void> {
  if (isSealed(from)) {
    if (!passphrase) throw new MonitorError("wrong_passphrase", `${name} opens only with its passphrase.`);
    return await unseal({ from, to, passphrase }, name);
  }
  // A store that was copied by hand may have its latest events in its write-ahead log.
  for (const suffix of ["", "-wal"].filter((suffix) => exists(from + suffix))) {
    using source = Deno.openSync(from + suffix);
    await Deno.writeFile(to + suffix, source.readable, { mode: 0o600 });
  }
}

/** This comes before a migration, which folds the whole log if it can. */
async function unpack(path: string, folder: string, beside: string): Promise<{ head: Head; at: number }> {
  using db = new Db(path);
  await unpackSegments(db, folder, [beside]);
  const head = new Log(db).head();
  return { head, at: db.value<number>("SELECT at FROM events WHERE seq = ?", head.seq) ?? 0 };
}

/** The store's own errors name the draft, and advise restoring it. */
function asBackupFault(error: unknown, draft: string, name: string): unknown {
  if (!(error instanceof MonitorError)) return error;
  const { code, message } = error;
  const fault = message.replace(`The store ${draft}`, `The backup ${name}`).replace(
    /\. Nothing was written/,
    "",
  );
  if (code === "store_too_new") return new MonitorError(code, fault, error.cure);
  if (code === "store_foreign" || code === "store_missing") {
    return new MonitorError("backup_invalid", `${name} is not a backup of monitor's.`, "import_instead");
  }
  return ["store_damaged", "segment_damaged", "segment_missing"].includes(code)
    ? new MonitorError("backup_invalid", `${fault} Nothing was restored.`, "other_backup")
    : error;
}
