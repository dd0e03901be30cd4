/** Whatever is at the store's path before a restore: nothing, a store that others may have open, or a ruin. */
import { dirname, join } from "node:path";
import { isoTime } from "../../core/times/time.ts";
import { syncFolder } from "../archive/seal.ts";
import { copyPages } from "../copy.ts";
import { Db } from "../db.ts";
import { isDamage } from "../errors.ts";
import { createPrivateFile, locksOf, sizeOf } from "../header.ts";
import { APPLICATION_ID } from "../schema.ts";

/** How much a store has in it. One that cannot be read may have everything. */
export type Holding = "nothing" | "accounts" | "everything";

/** What is there now. It is read through SQLite alone: closing any other handle would drop the process's locks. */
export class Target implements Disposable {
  /** It is open if it is a store that SQLite can read. */
  readonly #db: Db | undefined;

  constructor(readonly path: string) {
    // SQLite would take an emptied file for a new database, and delete its write-ahead log.
    if (sizeOf(path) <= 0) return;
    const db = this.#db = new Db(path);
    if (this.read(() => db.value("PRAGMA application_id") === APPLICATION_ID && db.hasTable("events"))) {
      return;
    }
    db.close();
    this.#db = undefined;
  }

  /** What `work` makes of the store, or nothing if there is none or it is too damaged. */
  read<T>(work: (db: Db) => T): T | undefined {
    try {
      return this.#db && work(this.#db);
    } catch (error) {
      if (isDamage(error)) return undefined;
      throw error;
    }
  }

  /** What replacing it would lose. */
  get holds(): Holding {
    if (sizeOf(this.path) <= 0) return "nothing";
    if (!this.read(isUnused)) return "everything";
    return this.read((db) => db.get("SELECT 1 FROM events WHERE type = 'person_added'"))
      ? "accounts"
      : "nothing";
  }

  /** Waits for the write that is under way, if there is one. */
  settle(): void {
    this.read((db) => db.write(() => {}));
  }

  /** Copies it to a file beside it, by way of the folder `scratch`, and gives that file's path. */
  async setAside(now: number, scratch: string): Promise<string> {
    const stamp = isoTime(now).replace(/[-:]|\.\d+/g, "");
    let aside = `${this.path}.replaced-${stamp}`;
    for (let n = 2; sizeOf(aside) >= 0; n++) aside = `${this.path}.replaced-${stamp}-${n}`;
    const copy = join(scratch, "replaced");
    createPrivateFile(copy);
    if (this.#db) await copyPages(this.#db, copy);
    else Deno.copyFileSync(this.path, copy);
    if (!this.#db && sizeOf(`${this.path}-wal`) > 0) Deno.copyFileSync(`${this.path}-wal`, `${aside}-wal`);
    Deno.renameSync(copy, aside);
    await syncFolder(dirname(aside));
    return aside;
  }

  /** Gives it the draft's content in one step. The draft may be closed afterwards. */
  async replaceWith(draft: Db): Promise<void> {
    // A transaction like any other. A new file under those who have the old one open would share its write-ahead log.
    if (this.#db) return await copyPages(draft, this.path);
    draft.close();
    for (const suffix of ["-wal", "-shm", "-journal"]) await Deno.remove(this.path + suffix).catch(() => {});
    Deno.renameSync(draft.path, this.path);
    await syncFolder(dirname(this.path));
    Deno.mkdirSync(locksOf(this.path), { recursive: true, mode: 0o700 });
  }

  [Symbol.dispose](): void {
    this.#db?.close();
  }
}

/** Whether a store of any format has never had a watch, a channel or a notification. */
export function isUnused(db: Db): boolean {
  const used = "type IN ('watch_added', 'channel_added', 'notified', 'log_archived')";
  return !db.get(`SELECT 1 FROM events WHERE ${used} LIMIT 1`);
}
