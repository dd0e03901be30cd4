/** Making a backup: one file with all that the store has, and its segments. */
import { join } from "node:path";
import { runApart } from "../apart.ts";
import type { Segment } from "../archive/archive.ts";
import type { Head } from "../chain.ts";
import { copyPages, writeNewStore } from "../copy.ts";
import { Db } from "../db.ts";
import { Log } from "../log.ts";
import { makeScratch } from "../scratch.ts";
import { carrySegments } from "./segments.ts";

/** What goes into a backup. Under a passphrase, the secrets always do. */
export type Contents = { secrets: boolean } | { passphrase: string };

/** A backup's last event, and the segments that could not be read for it. */
export interface BackedUp {
  head: Head;
  leftOut: Segment[];
}

/** Copies one moment of a live store to a new file. */
export function backUp(db: Db, path: string, contents: Contents): Promise<BackedUp> {
  return writeNewStore(path, async (draft) => {
    if ("secrets" in contents) return await copyWhole(db, draft, contents.secrets);
    // Not beside the backup, whose folder may be one that is sent elsewhere.
    using scratch = makeScratch();
    const plain = join(scratch.folder, "store"), made = await copyWhole(db, plain, true);
    await runApart("seal", { from: plain, to: draft, passphrase: contents.passphrase });
    return made;
  });
}

async function copyWhole(db: Db, path: string, withSecrets: boolean): Promise<BackedUp> {
  await copyPages(db, path);
  using copy = new Db(path);
  if (!withSecrets) copy.exec("PRAGMA secure_delete = ON; DELETE FROM secrets");
  return { head: new Log(copy).head(), leftOut: await carrySegments(copy) };
}
