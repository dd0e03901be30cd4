/** Who has an account, and which notifications are assigned to whom. */
import { type Person, personKey } from "../../core/recorded/person.ts";
import type { Db } from "../db.ts";
import type { View } from "./view.ts";

/** A removed person keeps their row, so that nobody unproven can take their name. */
export const peopleView: View = {
  tables: {
    people: `
      CREATE TABLE people (key TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL, removed INTEGER NOT NULL)
      STRICT, WITHOUT ROWID`,
    assignments: `
      CREATE TABLE assignments (seq INTEGER PRIMARY KEY, assignee TEXT NOT NULL, done INTEGER NOT NULL) STRICT;
      CREATE INDEX assignments_by_person ON assignments (assignee, done)`,
  },
  project(db, { type, data }) {
    if (type === "person_added" || type === "person_edited") {
      db.run("INSERT OR REPLACE INTO people VALUES (?, ?, ?, 0)", personKey(data.name), data.name, data.role);
    } else if (type === "person_removed") {
      db.run("UPDATE people SET removed = 1 WHERE key = ?", personKey(data.name));
    } else if (type === "assigned") {
      db.run("DELETE FROM assignments WHERE seq = ?", data.seq);
      if (data.assignee !== null) db.run("INSERT INTO assignments VALUES (?, ?, 0)", data.seq, data.assignee);
    } else if (type === "acknowledged") {
      db.run(
        "UPDATE assignments SET done = 1 WHERE assignee = ? AND seq <= ?",
        data.consumer,
        data.through_seq,
      );
    } else if (type === "items_reviewed" || type === "items_reopened") {
      const sql =
        "UPDATE assignments SET done = ? WHERE assignee = ? AND seq IN (SELECT value FROM json_each(?))";
      db.run(sql, Number(type === "items_reviewed"), data.consumer, JSON.stringify(data.seqs));
    }
  },
};

/** Reads the accounts and the assignments. */
export class People {
  constructor(private readonly db: Db) {}

  /** By name. */
  all(): Person[] {
    return this.db.all("SELECT name, role FROM people WHERE NOT removed ORDER BY key");
  }

  /** In any spelling. */
  byName(name: string): Person | undefined {
    return this.db.get("SELECT name, role FROM people WHERE key = ? AND NOT removed", personKey(name));
  }

  /** How an account spells or spelled this name, if there ever was one. */
  spellingOf(name: string): string | undefined {
    return this.db.value("SELECT name FROM people WHERE key = ?", personKey(name));
  }

  /** Whether the store has ever had an account. */
  exist(): boolean {
    return this.db.get("SELECT 1 FROM people LIMIT 1") !== undefined;
  }

  assigneeOf(seq: number): string | null {
    return this.db.value<string>("SELECT assignee FROM assignments WHERE seq = ?", seq) ?? null;
  }

  /** What is assigned to somebody, and not reviewed by them since. Newest first. */
  openTo(name: string): number[] {
    const sql = "SELECT seq FROM assignments WHERE assignee = ? AND done = 0 ORDER BY seq DESC";
    return this.db.all<{ seq: number }>(sql, name).map(({ seq }) => seq);
  }
}
