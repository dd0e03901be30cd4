/** Each watch with its baseline and health. */
import { hostOf } from "../../core/address/url.ts";
import type { WatchState } from "../../core/watch_state.ts";
import { canonicalJson } from "../../util/hash.ts";
import { nameKey } from "../../util/invisible.ts";
import type { Db } from "../db.ts";

/** The projector fills this table, through `evolve`. */
export const WATCHES_TABLE = {
  watches: `
    CREATE TABLE watches (id INTEGER PRIMARY KEY, name TEXT NOT NULL, removed INTEGER NOT NULL, state TEXT NOT NULL) STRICT;
    CREATE INDEX watches_by_name ON watches (name, removed)`,
};

/** Writes a state that `evolve` gave. */
export function putWatch(db: Db, state: WatchState): void {
  db.run(
    `INSERT INTO watches VALUES (?1, ?2, ?3, ?4) ON CONFLICT (id) DO UPDATE SET name = ?2, removed = ?3, state = ?4`,
    state.id,
    nameKey(state.spec.name),
    Number(state.removed),
    canonicalJson(state),
  );
}

/** Reads the watches. */
export class Watches {
  constructor(private readonly db: Db) {}

  /** A watch, removed or not. */
  byId(id: number): WatchState | undefined {
    return this.#select("WHERE id = ?", id)[0];
  }

  byName(name: string): WatchState | undefined {
    return this.#select("WHERE name = ? AND removed = 0", nameKey(name))[0];
  }

  /** Every watch that has that name or had it when it was removed, newest first. */
  everNamed(name: string): WatchState[] {
    return this.#select("WHERE name = ? ORDER BY removed, id DESC", nameKey(name));
  }

  /** In the order in which they were added. `urlchange` keeps a list of its own, which is left out. */
  all({ withUrlchange = false } = {}): WatchState[] {
    const apart = withUrlchange ? "" : "AND id NOT IN (SELECT watch FROM urlchange_urls)";
    return this.#select(`WHERE removed = 0 ${apart} ORDER BY id`);
  }

  /** Those of `all` that somebody has added, and no section. */
  own(): WatchState[] {
    return this.all().filter(({ member }) => !member);
  }

  /** The watches that have an event after `seq`, or with none every watch. Removed ones too, and one at a time. */
  *touchedAfter(seq: number | undefined): Generator<WatchState> {
    const which = seq === undefined ? "1" : "id IN (SELECT watch FROM events NOT INDEXED WHERE seq > ?)";
    const sql =
      `SELECT id FROM watches WHERE ${which} AND id NOT IN (SELECT watch FROM urlchange_urls) ORDER BY id`;
    for (const { id } of this.db.all<{ id: number }>(sql, ...seq === undefined ? [] : [seq])) {
      yield this.byId(id)!;
    }
  }

  /** Those of `all` that have any of `tags`; with no tags, all of them. */
  tagged(tags: readonly string[]): WatchState[] {
    return this.all().filter(({ spec }) => tags.length === 0 || spec.tags?.some((tag) => tags.includes(tag)));
  }

  /** Removed watches too, since their notifications stay. */
  idsWithTag(tag: string): number[] {
    const sql = "SELECT watches.id FROM watches, json_each(state, '$.spec.tags') WHERE value = ?";
    return this.db.all<{ id: number }>(sql, tag).map(({ id }) => id);
  }

  /** Whether one of `all` has a tag. */
  hasTag(tag: string): boolean {
    // Searching the text first spares most watches from being parsed.
    const sql = `SELECT 1 FROM watches WHERE removed = 0 AND instr(state, ?2)
      AND EXISTS (SELECT 1 FROM json_each(state, '$.spec.tags') WHERE value = ?1)`;
    return this.db.get(sql, tag, JSON.stringify(tag)) !== undefined;
  }

  /** Whether one that is neither removed nor paused has a wish. */
  hasWish(): boolean {
    const sql = `SELECT 1 FROM watches WHERE removed = 0 AND instr(state, '"about":')
      AND state ->> '$.spec.about' IS NOT NULL AND state ->> '$.spec.paused' IS NULL`;
    return this.db.get(sql) !== undefined;
  }

  /** Those that are not removed and may name a secret. */
  withSecrets(): WatchState[] {
    return this.#select("WHERE removed = 0 AND instr(state, 'secret:') ORDER BY id");
  }

  /** The watches whose URL is on a host. */
  onHost(host: string): WatchState[] {
    return this.#select("WHERE removed = 0 AND instr(state, ?)", `://${host}/`)
      .filter(({ spec }) => hostOf(spec.url) === host);
  }

  /** The id for a new watch. Ids are never used again. */
  nextId(): number {
    return (this.db.value<number>("SELECT max(id) FROM watches") ?? 0) + 1;
  }

  #select(clause: string, ...values: (string | number)[]): WatchState[] {
    return this.db.all<{ state: string }>(`SELECT state FROM watches ${clause}`, ...values)
      .map(({ state }) => this.db.parse(state));
  }
}
