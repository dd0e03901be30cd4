/**
 * Private folders for copies of a store, which hold its secrets. One goes when it is disposed of, or when the process
 * exits. After a kill its lock is free, and the next one that is made beside it clears it.
 */
import { dirname, join } from "node:path";

const PREFIX = "monitor-scratch-", LOCK = "lock";

/** An empty folder that only its maker uses. */
export interface Scratch extends Disposable {
  folder: string;
}

/** Makes one in `dir`, or else under TMPDIR. */
export function makeScratch(dir?: string): Scratch {
  if (dir !== undefined) Deno.mkdirSync(dir, { recursive: true, mode: 0o700 });
  const outer = Deno.makeTempDirSync({ dir, prefix: PREFIX }), folder = join(outer, "files");
  const lock = Deno.openSync(join(outer, LOCK), { write: true, createNew: true });
  const dispose = () => {
    removeEventListener("unload", dispose);
    quietly(() => lock.close());
    quietly(() => remove(outer));
  };
  addEventListener("unload", dispose);
  // Where files cannot be locked, it stays unmarked, and nobody else clears it.
  quietly(() => {
    lock.lockSync(true);
    lock.truncateSync(1);
  });
  quietly(() => sweep(dirname(outer), outer));
  Deno.mkdirSync(folder, { mode: 0o700 });
  return { folder, [Symbol.dispose]: dispose };
}

function sweep(dir: string, own: string): void {
  for (const { name, isDirectory } of Deno.readDirSync(dir)) {
    const other = join(dir, name);
    if (isDirectory && name.startsWith(PREFIX) && other !== own) {
      quietly(() => isAbandoned(other) && remove(other));
    }
  }
}

/** A lock that is still empty may be about to be taken. */
function isAbandoned(outer: string): boolean {
  const { isFile, size } = Deno.lstatSync(join(outer, LOCK));
  if (!isFile || size === 0) return false;
  const lock = Deno.openSync(join(outer, LOCK), { write: true });
  using _closed = lock;
  return lock.tryLockSync(true);
}

/** The lock goes last, so that a folder which resists is tried again. */
function remove(outer: string): void {
  for (const { name } of [...Deno.readDirSync(outer)]) {
    if (name !== LOCK) Deno.removeSync(join(outer, name), { recursive: true });
  }
  Deno.removeSync(outer, { recursive: true });
}

/** A folder may be gone already, or be another user's. */
function quietly(work: () => unknown): void {
  try {
    work();
  } catch {
    // It is left for the next sweep.
  }
}
