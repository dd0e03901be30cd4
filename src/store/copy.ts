/** Making new store files, which appear whole or not at all. */
import { dirname, join } from "node:path";
import { backup } from "node:sqlite";
import { MonitorError } from "../core/errors.ts";
import type { Db, Locking } from "./db.ts";
import { storeError } from "./errors.ts";
import { createPrivateFile, exists } from "./header.ts";
import { makeScratch } from "./scratch.ts";

const PAGES_A_STEP = 4_000;

/** Has `fill` write a draft, and then moves that to `path`, where there must be nothing yet. */
export async function writeNewStore<T>(path: string, fill: (draft: string) => Promise<T>): Promise<T> {
  if (exists(path)) {
    throw new MonitorError(
      "file_exists",
      `${path} already exists, and is never overwritten. Name a new file.`,
    );
  }
  try {
    using scratch = makeScratch(dirname(path));
    const draft = join(scratch.folder, "store");
    createPrivateFile(draft);
    const result = await fill(draft);
    Deno.renameSync(draft, path);
    return result;
  } catch (error) {
    throw storeError(error, path);
  }
}

/** Makes the database at `path` a copy of one moment of `db`, in one transaction. */
export async function copyPages(db: Db, path: string): Promise<void> {
  try {
    // In one step: a backup in several starts again whenever another process writes.
    await backup(db.handle, path, { rate: 2 ** 31 - 1 });
  } catch (error) {
    throw storeError(error, path);
  }
}

/** Gives free pages back to the file system, a few at a time, and returns how many bytes that was. */
export async function reclaimSpace(db: Db, locked: Locking): Promise<number> {
  const size = () =>
    db.value<number>("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")!;
  let freed = 0;
  while (true) {
    const step = await locked(() => {
      const before = size();
      // VACUUM would need all of Deno's permissions. This frees one page for each row that is read.
      db.all(`PRAGMA incremental_vacuum(${PAGES_A_STEP})`);
      return before - size();
    });
    if (step <= 0) break;
    freed += step;
    await db.giveWay();
  }
  db.truncateWal();
  return freed;
}
