/** Each watch with its baseline and health. */
import { canonicalJson } from "../../core/hash.ts";
import type { WatchState } from "../../core/watch_state.ts";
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
    state.spec.name,
    Number(state.removed),
    canonicalJson(state),
  );
}

/** A watch, removed or not. */
export function watchById(db: Db, id: number): WatchState | undefined {
  return select(db, "WHERE id = ?", id)[0];
}

/** The watch of that name. */
export function watchByName(db: Db, name: string): WatchState | undefined {
  return select(db, "WHERE name = ? AND removed = 0", name)[0];
}

/** Every watch that has that name or had it when it was removed, newest first. */
export function watchesEverNamed(db: Db, name: string): WatchState[] {
  return select(db, "WHERE name = ? ORDER BY removed, id DESC", name);
}

/** The watches, in the order in which they were added. `urlchange` keeps a list of its own, which is left out. */
export function allWatches(db: Db, withUrlchange = false): WatchState[] {
  const apart = withUrlchange ? "" : "AND id NOT IN (SELECT watch FROM urlchange_urls)";
  return select(db, `WHERE removed = 0 ${apart} ORDER BY id`);
}

/** The id for a new watch. Ids are never used again. */
export function nextWatchId(db: Db): number {
  return (db.value<number>("SELECT max(id) FROM watches") ?? 0) + 1;
}

function select(db: Db, clause: string, ...values: (string | number)[]): WatchState[] {
  return db.all<{ state: string }>(`SELECT state FROM watches ${clause}`, ...values).map(({ state }) =>
    db.parse(state)
  );
}
