/** When the last run was, and which hosts have asked for a pause. */
import type { EventData } from "../../core/events.ts";
import { canonicalJson } from "../../core/hash.ts";
import type { Db } from "../db.ts";
import type { View } from "./view.ts";

/** The last run and the holds on hosts. */
export const scheduleView: View = {
  tables: {
    last_run:
      "CREATE TABLE last_run (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, counts TEXT NOT NULL) STRICT",
    holds: "CREATE TABLE holds (host TEXT PRIMARY KEY, until INTEGER NOT NULL) STRICT",
  },
  project(db, event) {
    if (event.type === "run_finished") {
      db.run("INSERT OR REPLACE INTO last_run VALUES (1, ?, ?)", event.at, canonicalJson(event.data));
    } else if (event.type === "failed" && event.data.hold) {
      db.run("INSERT OR REPLACE INTO holds VALUES (?, ?)", event.data.hold.host, event.data.hold.until);
    }
  },
};

/** The latest run that ended. */
export function lastRun(db: Db): { at: number; counts: EventData["run_finished"] } | undefined {
  const row = db.get<{ at: number; counts: string }>("SELECT at, counts FROM last_run");
  return row && { at: row.at, counts: db.parse(row.counts) };
}

/** The hosts that are to be left alone at `now`, and until when. */
export function holdsAt(db: Db, now: number): Map<string, number> {
  const rows = db.all<{ host: string; until: number }>("SELECT host, until FROM holds WHERE until > ?", now);
  return new Map(rows.map(({ host, until }) => [host, until]));
}
