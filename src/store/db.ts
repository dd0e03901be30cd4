import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { damaged, isLocked, storeError } from "./errors.ts";

const BUSY_TIMEOUT_MS = 60_000;
const MAX_LOCK_POLL_MS = 50;
/** How long a write that has deleted a secret waits for the readers of the write-ahead log. */
const ERASE_MS = 3_000;

/** Runs `work` in a transaction once the write lock is free. */
export type Locking = <T>(work: () => T) => Promise<T>;

/** A SQLite connection with cached statements and errors that say what to do. */
export class Db implements Disposable {
  readonly handle: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  /** Settles when the last of the waiting writes has. */
  #writes: Promise<unknown> = Promise.resolve();
  #lockedOutSince: number | undefined;
  #erasing = false;

  /** `file` is opened in the place of `path`, which errors still name. */
  constructor(
    readonly path: string,
    { file = path, readOnly = false }: { file?: string; readOnly?: boolean } = {},
  ) {
    this.handle = this.#guard(() => new DatabaseSync(file, { readOnly }));
    this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  }

  /** For how long the write whose turn it is has found the lock taken. */
  get lockedOutMs(): number {
    return this.#lockedOutSince === undefined ? 0 : performance.now() - this.#lockedOutSince;
  }

  exec(sql: string): void {
    this.#guard(() => this.handle.exec(sql));
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#guard(() => this.#prepare(sql).all(...values) as Row[]);
  }

  /** The rows one at a time, for a result of any size. */
  *iterate<Row>(sql: string, ...values: SQLInputValue[]): Generator<Row> {
    yield* this.#guard(() => this.#prepare(sql).iterate(...values)) as Iterable<Row>;
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#guard(() => this.#prepare(sql).get(...values) as Row | undefined);
  }

  /** The first column of the first row. */
  value<T>(sql: string, ...values: SQLInputValue[]): T | undefined {
    return Object.values(this.get<Record<string, T | null>>(sql, ...values) ?? {})[0] ?? undefined;
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#guard(() => this.#prepare(sql).run(...values)).changes);
  }

  hasTable(name: string): boolean {
    return this.get("SELECT 1 FROM sqlite_schema WHERE name = ?", name) !== undefined;
  }

  /** Parses JSON that was read from this database. */
  parse<T>(json: string): T {
    try {
      return JSON.parse(json);
    } catch {
      throw damaged(this.path, "a record is not JSON", "replay");
    }
  }

  /** Runs `work` with the write lock held; all of it is durable on return, or none of it. */
  write<T>(work: () => T): T {
    this.exec("BEGIN IMMEDIATE");
    return this.#commitAfter(work);
  }

  /** As `write`, but the thread goes on while another process holds the lock. Writes run in the order of their calls. */
  writeWhenFree<T>(work: () => T): Promise<T> {
    const deadline = performance.now() + BUSY_TIMEOUT_MS;
    const written = this.#writes.then(async () => {
      try {
        for (let pause = 1; !this.#tryLock(deadline); pause = Math.min(pause * 2, MAX_LOCK_POLL_MS)) {
          this.#lockedOutSince ??= performance.now();
          await new Promise((resolve) => setTimeout(resolve, pause));
        }
      } finally {
        this.#lockedOutSince = undefined;
      }
      this.#erasing = false;
      return { result: this.#commitAfter(work), erasing: this.#erasing };
    });
    this.#writes = written.catch(() => {});
    return written.then(async ({ result, erasing }) => {
      if (erasing) await this.#erase();
      return result;
    });
  }

  /** Has the write in hand empty the write-ahead log, whose earlier pages still hold what it has deleted. */
  eraseOnCommit(): void {
    this.#erasing = true;
  }

  /** Between the writes of a long job: leaves the lock free until whoever waits for it has asked again. */
  giveWay(): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve, MAX_LOCK_POLL_MS * 1.2));
  }

  /** Empties the write-ahead log if nobody is using it, and tells whether it did. To wait would hold up every writer. */
  truncateWal(): boolean {
    try {
      this.exec("PRAGMA busy_timeout = 0");
      return this.value<number>("PRAGMA wal_checkpoint(TRUNCATE)") === 0;
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  /** Runs `work` against one moment of the database. Calls may nest. */
  read<T>(work: () => T): T {
    if (this.handle.isTransaction) return work();
    this.exec("BEGIN");
    return this.#commitAfter(work);
  }

  close(): void {
    this.#guard(() => this.handle.close());
  }

  [Symbol.dispose](): void {
    this.close();
  }

  async #erase(): Promise<void> {
    const deadline = performance.now() + ERASE_MS;
    try {
      while (!this.truncateWal() && performance.now() < deadline) await this.giveWay();
    } catch {
      // The write is durable, and must not be reported as failed. The store's sweep tries again.
    }
  }

  #tryLock(deadline: number): boolean {
    try {
      this.handle.exec("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE");
      return true;
    } catch (error) {
      if (isLocked(error) && performance.now() < deadline) return false;
      throw storeError(error, this.path);
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  #commitAfter<T>(work: () => T): T {
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } finally {
      // After some errors, such as a full disk, SQLite has rolled back already.
      if (this.handle.isTransaction) this.exec("ROLLBACK");
    }
  }

  #prepare(sql: string): StatementSync {
    // SQLite compiles a statement again at every use if its limit is a bare parameter.
    return this.#statements.getOrInsertComputed(
      sql,
      () => this.handle.prepare(sql.replaceAll("LIMIT ?", "LIMIT +?")),
    );
  }

  #guard<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw storeError(error, this.path);
    }
  }
}
