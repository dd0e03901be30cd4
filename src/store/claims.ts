import { join } from "node:path";
import { storeError } from "./errors.ts";
import { locksOf } from "./header.ts";
import type { Store } from "./store.ts";

/**
 * Keeps overlapping processes from doing the same work. A claimant holds a lock on one of the numbered files beside
 * the store, and its claims last as long as that lock: the system releases it on any death, so no lease has to run out.
 */
export class Claims implements Disposable {
  readonly #folder: string;
  readonly #lock: Deno.FsFile;
  readonly #slot: number = 0;

  constructor(private readonly store: Store) {
    try {
      this.#folder = locksOf(store.db.path);
      Deno.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      // Under the write lock, so that nobody sees the slot taken while its last holder's claims still stand.
      [this.#slot, this.#lock] = store.write(() => {
        for (let slot = 0;; slot++) {
          const lock = this.#tryLock(slot);
          if (!lock) continue;
          store.db.run("DELETE FROM claims WHERE slot = ?", slot);
          return [slot, lock] as const;
        }
      });
    } catch (error) {
      throw storeError(error, store.db.path);
    }
  }

  /** Claims those of `resources` that no living claimant has, and returns them. */
  take(resources: readonly string[]): Set<string> {
    const { db } = this.store;
    return this.store.write(() => {
      for (
        const { slot } of db.all<{ slot: number }>(
          "SELECT DISTINCT slot FROM claims WHERE slot <> ?",
          this.#slot,
        )
      ) {
        using abandoned = this.#tryLock(slot);
        if (abandoned) db.run("DELETE FROM claims WHERE slot = ?", slot);
      }
      return new Set(
        resources.filter((one) => db.run("INSERT OR IGNORE INTO claims VALUES (?, ?)", one, this.#slot) > 0),
      );
    });
  }

  /** Gives one claim up early. */
  release(resource: string): void {
    this.store.db.run("DELETE FROM claims WHERE resource = ? AND slot = ?", resource, this.#slot);
  }

  /** Gives up all claims. */
  [Symbol.dispose](): void {
    this.#lock.close();
  }

  #tryLock(slot: number): Deno.FsFile | undefined {
    const file = Deno.openSync(join(this.#folder, String(slot)), { write: true, create: true, mode: 0o600 });
    if (file.tryLockSync(true)) return file;
    file.close();
    return undefined;
  }
}
