import type { Db } from "./db.ts";

/** Whose a secret is, as the store spells it. */
export const OWNERS = {
  signingKey: "checkpoint key",
  urlchangeMail: "urlchange mail",
  watch: (id: number) => `watch ${id}`,
  jar: (watch: number) => `jar ${watch}`,
  channel: (id: number) => `channel ${id}`,
  /** Something of a server's own, such as its token. */
  server: (what: string, readOnly = false) => `${readOnly ? "read-only " : ""}server ${what}`,
  /** Somebody's ways in of one kind. With no person, they are those of whoever has the server's token. */
  access: (kind: string, person = "") => `access ${kind} ${person}`,
};

/** Values that stay out of the log. Events name them by random ids, which say nothing about them. */
export class Secrets {
  constructor(private readonly db: Db) {}

  /** The value of an id. */
  get(id: string): string | undefined {
    const json = this.db.value<string>("SELECT value FROM secrets WHERE id = ?", id);
    return json === undefined ? undefined : this.db.parse(json);
  }

  /** The value of an owner that has only one. */
  ownedBy(owner: string): string | undefined {
    const id = this.db.value<string>("SELECT id FROM secrets WHERE owner = ?", owner);
    return id && this.get(id);
  }

  /** All of an owner's. */
  allOf(owner: string): { id: string; value: string }[] {
    return this.db.all<{ id: string; value: string }>("SELECT id, value FROM secrets WHERE owner = ?", owner)
      .map(({ id, value }) => ({ id, value: this.db.parse(value) }));
  }

  /** A new id, which names no secret yet. */
  newId(): string {
    return `secret:${crypto.randomUUID().slice(-12)}`;
  }

  /** Stores a value for `owner` (such as `watch 7`) and returns its id, the same one for the same value. */
  put(owner: string, value: string): string {
    // As JSON, because SQLite's TEXT is cut at the first NUL when it is read.
    const json = JSON.stringify(value);
    const known = this.db.value<string>("SELECT id FROM secrets WHERE owner = ? AND value = ?", owner, json);
    const id = known ?? this.newId();
    if (!known) this.db.run("INSERT INTO secrets VALUES (?, ?, ?)", id, owner, json);
    return id;
  }

  /** Stores a value again under the id that it had. */
  putBack(id: string, owner: string, value: string): void {
    this.db.run("INSERT OR REPLACE INTO secrets VALUES (?, ?, ?)", id, owner, JSON.stringify(value));
  }

  /** Deletes an owner's secrets, except those named. */
  drop(owner: string, except: string[] = []): void {
    const deleted = this.db.run(
      "DELETE FROM secrets WHERE owner = ? AND id NOT IN (SELECT value FROM json_each(?))",
      owner,
      JSON.stringify(except),
    );
    if (deleted > 0) this.db.eraseOnCommit();
  }

  dropOne(id: string): void {
    if (this.db.run("DELETE FROM secrets WHERE id = ?", id) > 0) this.db.eraseOnCommit();
  }

  /** A watch's cookie jar. */
  jar(watch: number): string | undefined {
    return this.get(OWNERS.jar(watch));
  }

  putJar(watch: number, jar: string): void {
    this.db.run("INSERT OR REPLACE INTO secrets VALUES (?1, ?1, ?2)", OWNERS.jar(watch), JSON.stringify(jar));
  }

  dropJar(watch: number): void {
    this.drop(OWNERS.jar(watch));
  }
}
