/** Does one long job with a store's files, on a thread of its own. */
import { toFailure } from "../core/errors.ts";
import { type Verified, verifyStore } from "./audit.ts";
import { seal } from "./backup/passphrase.ts";
import { restoreStore } from "./backup/restore.ts";
import { Db } from "./db.ts";

const JOBS = { verify, seal, restore: restoreStore };

/** The jobs, by name. */
export type Jobs = typeof JOBS;

const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;

scope.onmessage = async ({ data: { name, input } }: MessageEvent<{ name: keyof Jobs; input: never }>) => {
  try {
    scope.postMessage({ value: await JOBS[name](input) });
  } catch (error) {
    scope.postMessage({ error: toFailure(error) });
  }
};

function verify(path: string): Verified {
  // Through SQLite alone: closing any other handle on the file would drop the whole process's locks.
  using db = new Db(path, { readOnly: true });
  return verifyStore(db);
}
