/** The store, as the rest of the program sees it. Nothing outside this folder imports another of its modules. */
import { dirname } from "node:path";
import { MonitorError } from "../core/errors.ts";
import type { TreeHead } from "../proof/signed_note.ts";
import { runApart } from "./apart.ts";
import { append, type Author } from "./append.ts";
import type { Segment } from "./archive/archive.ts";
import { type Moved, moveToSegments, relocate } from "./archive/move.ts";
import { Refold, type Verified, verifyStore } from "./audit.ts";
import { type BackedUp, backUp, type Contents } from "./backup/back_up.ts";
import { beingRestored, isFenced, markOf } from "./backup/fence.ts";
import type { Restored, Restoring } from "./backup/restore.ts";
import { isUnused } from "./backup/target.ts";
import type { Head } from "./chain.ts";
import { Claimant } from "./claims.ts";
import { reclaimSpace } from "./copy.ts";
import { refuseDamaged } from "./damage.ts";
import type { Db, Locking } from "./db.ts";
import { storeError } from "./errors.ts";
import { exists, pinFiles, tooNew } from "./header.ts";
import { openDatabase, type Opened } from "./open.ts";
import { packEarlier } from "./pack_earlier.ts";
import { rebuildViews, type Rebuilt } from "./rebuild.ts";
import { exportLog, type LogFilter } from "./rows.ts";
import { FORMAT } from "./schema.ts";
import { makeScratch } from "./scratch.ts";
import type { FoundLine, SearchIndex } from "./search/search_index.ts";
import { partsOf, type Reader, type Writer } from "./transaction.ts";

export { formatHead, type Head, readEvent } from "./chain.ts";
export type { Telling } from "./views/groups.ts";
export type { InboxEntry } from "./views/inbox.ts";
export type { ImportedEvent } from "./views/versions.ts";
export type { Claimant } from "./claims.ts";
export type { BackupFile } from "./backup/draft.ts";
export type { Holding } from "./backup/target.ts";
export { isSealed } from "./backup/passphrase.ts";
export { type Missing, missingIn } from "./missing.ts";
export { OWNERS } from "./secrets.ts";
export { unlessArchiveAway } from "./errors.ts";
export { isDatabase } from "./header.ts";
export { type LogFile, storeFromLog, verifyLogFile } from "./log_file.ts";
export { makeScratch };
export type { Author, FoundLine, Reader, SearchIndex, Segment, Writer };

const SWEEP_MS = 30_000;
/** How long a write waits for a restore to end. */
const FENCE_MS = 60_000;

/** Restores a backup, whether or not this process or another has the store open. */
export async function restoreApart(job: Restoring): Promise<Restored> {
  const store = exists(job.store) ? Deno.realPathSync(job.store) : job.store;
  try {
    // On this thread, which alone hears of the process's exit.
    using scratch = makeScratch(dirname(store));
    return await runApart("restore", { ...job, store, folder: scratch.folder });
  } catch (error) {
    throw storeError(error, store);
  }
}

/** An open store, which any number of callers share. */
export class Store {
  readonly #db: Db;
  readonly #damage: MonitorError | undefined;
  readonly #parts: Omit<Writer, "append">;
  readonly #isInPlace: () => boolean;
  readonly #sweeper: ReturnType<typeof setInterval>;
  readonly #realPath: string;
  readonly #mark: string | undefined;
  #examined = false;

  /**
   * Opens the store at `path`. With `create` it makes one if there is none. `author` signs that, and a migration.
   * It takes over the connection of a store that it `follows`, which has been restored.
   */
  constructor(
    readonly path: string,
    author: Author,
    { create, follows }: { create: boolean; follows?: Store },
  ) {
    const { db, damage } = follows ? follows.#handOver() : openDatabase(path, author, create);
    this.#db = db;
    this.#damage = damage;
    this.#parts = partsOf(this.#db);
    // SQLite makes the write-ahead log at the first read.
    this.#db.get("SELECT 1 FROM sqlite_schema");
    this.#isInPlace = follows ? follows.#isInPlace : pinFiles(path);
    this.#realPath = Deno.realPathSync(path);
    this.#mark = markOf(db);
    this.#sweeper = setInterval(() => this.#sweep(), SWEEP_MS);
    Deno.unrefTimer(this.#sweeper);
  }

  /** For how long another process has kept this one's writes waiting. */
  get lockedOutMs(): number {
    return this.#db.lockedOutMs;
  }

  /** Whether a backup has taken its place since it was opened. It then refuses all work. */
  get wasRestored(): boolean {
    return this.#isInPlace() && markOf(this.#db) !== this.#mark;
  }

  /** Whether it has never had a watch, a channel or a notification. */
  get isUnused(): boolean {
    return isUnused(this.#db);
  }

  /** Runs `work` against one moment of the store. */
  read<T>(work: (tx: Reader) => T): T {
    this.#refuseReplaced();
    return this.#db.read(() => (this.#refuseRestored(), work(this.#parts)));
  }

  /** Runs `work` in one durable transaction, once the lock is free, unless the store shows damage. */
  write<T>(author: Author, work: (tx: Writer) => T): Promise<T> {
    return this.#guarded(() => {
      const withNewTexts = new Set<number>();
      const result = work({
        ...this.#parts,
        append: (...drafts) => {
          for (const { watch, data } of drafts) if ("version" in data) withNewTexts.add(watch!);
          return append(this.#db, author, drafts);
        },
      });
      for (const watch of withNewTexts) packEarlier(this.#db, watch);
      return result;
    });
  }

  /** Somebody who can take claims, which last until it is disposed of. */
  claimant(): Claimant {
    return new Claimant(this.path);
  }

  /** The index of its texts' words. A store that cannot be written is a private copy, which takes the index. */
  async searchIndex(): Promise<SearchIndex> {
    const { SearchIndex } = await import("./search/search_index.ts"), db = this.#db;
    if (!db.value("PRAGMA query_only")) return new SearchIndex(db, this.#guarded);
    return new SearchIndex(db, (work) => {
      db.exec("PRAGMA query_only = OFF");
      return Promise.try(() => db.write(work)).finally(() => db.exec("PRAGMA query_only = ON"));
    });
  }

  /** The events that match, as pages of JSON Lines. */
  exportLog(filter: LogFilter): Iterable<string[]> {
    return exportLog(this.#db, filter);
  }

  /** Checks everything, or what came after a checkpoint. Throws at the first fault. */
  verify(options?: { expected?: Head; from?: TreeHead }): Verified {
    return verifyStore(this.#db, options);
  }

  /** As `verify`, while this thread goes on. */
  verifyApart(signal: AbortSignal): Promise<Verified> {
    return runApart("verify", this.path, signal);
  }

  /** Makes every view again from the log, and writes off the texts and files that are lost. */
  rebuild(author: Author): Promise<Rebuilt> {
    return this.#damage ? Promise.reject(this.#damage) : rebuildViews(this.#db, this.#locked, author);
  }

  /** The files that old events have moved to. */
  segments(): Segment[] {
    return this.#parts.log.segments();
  }

  /** Moves the events from before a time to segments in `folder`, and gives their space back. */
  async archive(
    author: Author,
    job: { before: number; folder: string; signal: AbortSignal },
  ): Promise<Moved> {
    using claimant = this.claimant();
    const claim = "archive";
    const claimed: Locking = (work) =>
      this.#guarded(() => {
        const { claims } = this.#parts;
        claims.take(claimant, [claim]);
        if (claims.has(claimant, claim)) return work();
        throw new MonitorError("store_unavailable", `The store ${this.path} is being archived already.`);
      });
    await claimed(() => {});
    return await moveToSegments(this.#db, claimed, { ...job, author });
  }

  /** Reads segments from `folder` from now on, as far as they are there, and returns those. */
  relocateSegments(folder: string): Promise<Segment[]> {
    return relocate(this.#db, this.#guarded, folder);
  }

  /** Runs `work` against the views as they stood before the first event that is `past` the moment. */
  readAsOf<T>(past: (event: { seq: number; at: number }) => boolean, work: (tx: Reader, head: Head) => T): T {
    return this.#db.read(() => {
      using fold = new Refold(this.#db);
      return work(partsOf(this.#db, fold.views), fold.advance(past));
    });
  }

  /** Copies one moment of the store to a new file, with its segments. */
  backUp(path: string, contents: Contents): Promise<BackedUp> {
    return backUp(this.#db, path, contents);
  }

  /** Gives free pages back to the file system, and returns how many bytes that was. */
  reclaimSpace(): Promise<number> {
    return reclaimSpace(this.#db, this.#locked);
  }

  close(): void {
    clearInterval(this.#sweeper);
    this.#db.close();
  }

  /**
   * The write-ahead log lasts as long as any process has the store open. It holds replaced cookies, and a secret that
   * was deleted during somebody's long read.
   */
  #sweep(): void {
    try {
      if (!this.#damage && this.#isInPlace()) this.#db.truncateWal();
    } catch {
      // Whatever is wrong with the store, its next write reports it.
    }
  }

  /** As `#locked`, unless the store shows damage. */
  readonly #guarded: Locking = (work) =>
    this.#locked(() => {
      refuseDamaged(this.#db, !this.#examined);
      this.#examined = true;
      return work();
    });

  readonly #locked: Locking = async (work) => {
    if (this.#damage) throw this.#damage;
    for (
      const deadline = performance.now() + FENCE_MS;
      performance.now() < deadline;
      await this.#db.giveWay()
    ) {
      const done = await this.#db.writeWhenFree(() => {
        this.#refuseReplaced();
        if (isFenced(this.#realPath)) return undefined;
        this.#refuseRestored();
        // A later release may have migrated it since it was opened.
        const format = this.#db.value<number>("PRAGMA user_version")!;
        if (format > FORMAT) throw tooNew(this.path, format);
        return { result: work() };
      });
      if (done) return done.result;
    }
    throw beingRestored(this.path);
  };

  #handOver(): Opened {
    clearInterval(this.#sweeper);
    return { db: this.#db };
  }

  /** The watches and numbers that a caller has in hand may be others now. */
  #refuseRestored(): void {
    if (markOf(this.#db) === this.#mark) return;
    const message = `The store ${this.path} was restored from a backup meanwhile. Nothing was written.`;
    throw new MonitorError("store_replaced", message);
  }

  /** Opening the new file instead could lay the old one's write-ahead log over it. */
  #refuseReplaced(): void {
    if (this.#isInPlace()) return;
    const message =
      `The store ${this.path} was deleted or replaced while it was in use. Nothing was written.`;
    throw new MonitorError("store_replaced", message, "restart");
  }
}
