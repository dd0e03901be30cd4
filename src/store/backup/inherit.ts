/** What a restored store takes over from the one that it replaces. */
import type { Db } from "../db.ts";
import { Log } from "../log.ts";
import { missingIn } from "../missing.ts";
import { OWNERS } from "../secrets.ts";
import { partsOf } from "../transaction.ts";

/** The ways in that do not expire. */
const LASTING = ["password", "token"];

/** A backup's sessions and invitations may have been ended or used since it was made. */
export function dropOpenPasses(draft: Db): void {
  for (const kind of ["session", "invitation"]) {
    draft.run("DELETE FROM secrets WHERE owner LIKE ?", OWNERS.access(kind, "%"));
  }
}

/** Call it in a transaction of the draft's. */
export function inherit(draft: Db, replaced: Db): void {
  const take = (which: string, value: string) => {
    for (const row of replaced.all<Record<string, string>>(`SELECT * FROM secrets WHERE ${which}`, value)) {
      draft.run("INSERT OR REPLACE INTO secrets VALUES (?, ?, ?)", row.id!, row.owner!, row.value!);
    }
  };
  // The link that this server printed goes on working, and a token that was renewed does not come back.
  for (const owner of ownersLike(replaced, OWNERS.server("%"), OWNERS.server("%", true))) {
    draft.run("DELETE FROM secrets WHERE owner = ?", owner);
    take("owner = ?", owner);
  }
  take("owner = ?", OWNERS.access("session"));
  if (new Log(draft).storeId() !== new Log(replaced).storeId()) return;
  // Nor does an old password or a revoked token. The mark outlasts the events that this restore takes away.
  for (const name of whoseAccessStands(draft, replaced)) {
    for (const kind of LASTING) draft.run("DELETE FROM secrets WHERE owner = ?", OWNERS.access(kind, name));
    draft.run("INSERT OR REPLACE INTO secrets VALUES (?1, ?1, 'true')", OWNERS.access("stands", name));
  }
  take("owner LIKE ?", OWNERS.access("%", "%"));
  // The backup may have been made without its secrets, or before the key was.
  const parts = partsOf(draft);
  for (const { id } of missingIn(parts).secrets) take("id = ?", id);
  if (parts.secrets.ownedBy(OWNERS.signingKey) === undefined) take("owner = ?", OWNERS.signingKey);
}

/**
 * The people whose ways in are today's, even if those are none: the replaced store holds one, or has ended one since the
 * backup, or an earlier restore found that. Anybody else's were lost with the secrets, and the backup's come back.
 */
function whoseAccessStands(draft: Db, replaced: Db): Set<string> {
  const holders = (db: Db) =>
    [...LASTING, "stands"].flatMap((kind) =>
      ownersLike(db, OWNERS.access(kind, "_%")).map((owner) => owner.slice(OWNERS.access(kind).length))
    );
  const endings = replaced.all<{ seq: number; hash: string; name: string }>(
    `SELECT seq, hex(hash) AS hash, data ->> 'name' AS name FROM events WHERE type = 'person_removed'
       OR (type = 'access_changed' AND data ->> 'change' IN ('password_set', 'token_revoked'))`,
  ).filter(({ seq, hash }) => draft.value("SELECT hex(hash) FROM events WHERE seq = ?", seq) !== hash);
  // What has been archived since the backup may have ended anybody's.
  const { seq: backedUp } = new Log(draft).head();
  const isUnsure = new Log(replaced).segments().some(({ last }) => last > backedUp);
  return new Set([
    ...holders(replaced),
    ...endings.map(({ name }) => name),
    ...isUnsure ? holders(draft) : [],
  ]);
}

function ownersLike(db: Db, ...patterns: string[]): string[] {
  const sql = "SELECT DISTINCT owner FROM secrets WHERE owner LIKE ?";
  return patterns.flatMap((pattern) => db.all<{ owner: string }>(sql, pattern)).map(({ owner }) => owner);
}
