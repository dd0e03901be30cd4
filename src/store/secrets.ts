/** Values that stay out of the log. Events name them by random ids, which say nothing about them. */
import type { Db } from "./db.ts";

/** A new id, which names no secret yet. */
export function newSecretId(): string {
  return `secret:${crypto.randomUUID().slice(-12)}`;
}

/** Stores a value for `owner` (such as `watch 7`) and returns its id, the same one for the same value. */
export function putSecret(db: Db, owner: string, value: string): string {
  // As JSON, because SQLite's TEXT is cut at the first NUL when it is read.
  const json = JSON.stringify(value);
  const known = db.value<string>("SELECT id FROM secrets WHERE owner = ? AND value = ?", owner, json);
  const id = known ?? newSecretId();
  if (!known) db.run("INSERT INTO secrets VALUES (?, ?, ?)", id, owner, json);
  return id;
}

/** The value of an id. */
export function readSecret(db: Db, id: string): string | undefined {
  const json = db.value<string>("SELECT value FROM secrets WHERE id = ?", id);
  return json === undefined ? undefined : db.parse(json);
}

/** Deletes an owner's secrets, except those named. */
export function dropSecrets(db: Db, owner: string, except: string[] = []): void {
  db.run(
    "DELETE FROM secrets WHERE owner = ? AND id NOT IN (SELECT value FROM json_each(?))",
    owner,
    JSON.stringify(except),
  );
}

/** A watch's cookie jar. */
export function readJar(db: Db, watch: number): string | undefined {
  return readSecret(db, `jar ${watch}`);
}

/** Replaces a watch's cookie jar, or empties it. */
export function writeJar(db: Db, watch: number, jar: string | undefined): void {
  if (jar === undefined) dropSecrets(db, `jar ${watch}`);
  else db.run("INSERT OR REPLACE INTO secrets VALUES (?1, ?1, ?2)", `jar ${watch}`, JSON.stringify(jar));
}
