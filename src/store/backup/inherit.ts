/** What a restored store takes over from the one that it replaces. */
import type { Db } from "../db.ts";
import { Log } from "../log.ts";
import { missingIn } from "../missing.ts";
import { SIGNING_KEY } from "../secrets.ts";
import { partsOf } from "../transaction.ts";

/** A backup's sessions and invitations may have been ended or used since it was made. */
export function dropOpenPasses(draft: Db): void {
  draft.run("DELETE FROM secrets WHERE owner LIKE 'access session %' OR owner LIKE 'access invitation %'");
}

/** Call it in a transaction of the draft's. */
export function inherit(draft: Db, replaced: Db): void {
  const take = (which: string, value: string) => {
    for (const row of replaced.all<Record<string, string>>(`SELECT * FROM secrets WHERE ${which}`, value)) {
      draft.run("INSERT OR REPLACE INTO secrets VALUES (?, ?, ?)", row.id!, row.owner!, row.value!);
    }
  };
  // The link that this server printed goes on working, and a token that was renewed does not come back.
  const ofDoor =
    "SELECT DISTINCT owner FROM secrets WHERE owner LIKE 'server %' OR owner LIKE 'read-only server %'";
  for (const { owner } of replaced.all<{ owner: string }>(ofDoor)) {
    draft.run("DELETE FROM secrets WHERE owner = ?", owner);
    take("owner = ?", owner);
  }
  take("owner = ?", "access session ");
  if (new Log(draft).storeId() !== new Log(replaced).storeId()) return;
  // Nor does an old password or a revoked token, unless this store has lost them all.
  if (
    replaced.get("SELECT 1 FROM secrets WHERE owner LIKE 'access password %' OR owner LIKE 'access token %'")
  ) {
    draft.run("DELETE FROM secrets WHERE owner LIKE 'access %'");
  }
  take("owner LIKE ?", "access %");
  // The backup may have been made without its secrets, or before the key was.
  const parts = partsOf(draft);
  for (const { id } of missingIn(parts).secrets) take("id = ?", id);
  if (parts.secrets.ownedBy(SIGNING_KEY) === undefined) take("owner = ?", SIGNING_KEY);
}
