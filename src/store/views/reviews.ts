/** What each consumer has reviewed: everything up to its cursor, and single items above it. */
import type { Event } from "../../core/events.ts";
import { DEFAULT_CONSUMER, personKey } from "../../core/recorded/person.ts";
import type { Db } from "../db.ts";
import type { View } from "./view.ts";

/** `reviewed` holds only items above their consumer's cursor, so that counting it is enough. `inherited` holds the spans of items that were done before somebody joined, and that they did not review. */
export const reviewsView: View = {
  tables: {
    cursors:
      `CREATE TABLE cursors (consumer TEXT PRIMARY KEY, through INTEGER NOT NULL, at INTEGER NOT NULL) STRICT`,
    reviewed: `
      CREATE TABLE reviewed (consumer TEXT NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (consumer, seq))
      STRICT, WITHOUT ROWID`,
    readers: `
      CREATE TABLE readers (
        consumer TEXT PRIMARY KEY, event INTEGER NOT NULL, at INTEGER NOT NULL, origin TEXT NOT NULL
      ) STRICT`,
    inherited: `
      CREATE TABLE inherited (consumer TEXT NOT NULL, last INTEGER NOT NULL, first INTEGER NOT NULL, PRIMARY KEY (consumer, last))
      STRICT, WITHOUT ROWID`,
  },
  project(db, event) {
    if (event.type === "acknowledged") {
      const { consumer, through_seq } = event.data;
      db.run("INSERT OR REPLACE INTO cursors VALUES (?, ?, ?)", consumer, through_seq, event.at);
      db.run("DELETE FROM reviewed WHERE consumer = ? AND seq <= ?", consumer, through_seq);
      putReader(db, consumer, event);
    } else if (event.type === "items_reviewed") {
      const { consumer, seqs } = event.data;
      for (const seq of seqs) db.run("INSERT INTO reviewed VALUES (?, ?)", consumer, seq);
      putReader(db, consumer, event);
    } else if (event.type === "items_reopened") {
      const { consumer, seqs } = event.data;
      for (const seq of seqs) {
        db.run("DELETE FROM reviewed WHERE consumer = ? AND seq = ?", consumer, seq);
        db.run("DELETE FROM inherited WHERE consumer = ? AND last = ?", consumer, seq);
      }
      putReader(db, consumer, event);
    } else if (event.type === "person_added") inherit(db, event.data.name);
  },
};

/**
 * Somebody who has never reviewed starts where the shared inbox stands, and not with all that was ever told. A reader
 * who spelled their name otherwise starts where they were.
 */
function inherit(db: Db, name: string): void {
  const sql =
    "SELECT 1 FROM readers WHERE consumer = ?1 UNION ALL SELECT 1 FROM inherited WHERE consumer = ?1";
  if (db.get(sql, name)) return;
  const namesake = new Reviews(db).readers().find(({ consumer }) => personKey(consumer) === personKey(name));
  const from = namesake?.consumer ?? DEFAULT_CONSUMER;
  db.run("INSERT INTO cursors SELECT ?, through, at FROM cursors WHERE consumer = ?", name, from);
  db.run("INSERT INTO reviewed SELECT ?, seq FROM reviewed WHERE consumer = ?", name, from);
  db.run(
    `INSERT INTO inherited SELECT consumer, through, 1 FROM cursors WHERE consumer = ?1
     UNION ALL SELECT consumer, seq, seq FROM reviewed WHERE consumer = ?1`,
    name,
  );
}

function putReader(db: Db, consumer: string, { seq, at, origin }: Event): void {
  db.run("INSERT OR REPLACE INTO readers VALUES (?, ?, ?, ?)", consumer, seq, at, origin);
}

/** The latest event in which a consumer reviewed or reopened anything. */
export interface LastReview {
  consumer: string;
  event: number;
  at: number;
  origin: string;
}

/** Reads the consumers' positions. */
export class Reviews {
  constructor(private readonly db: Db) {}

  /** How far a consumer has reviewed, and when. */
  cursor(consumer: string): { through: number; at: number } | undefined {
    return this.db.get("SELECT through, at FROM cursors WHERE consumer = ?", consumer);
  }

  /** How many items above its cursor a consumer has reviewed. */
  countSingle(consumer: string): number {
    return this.db.value<number>("SELECT count(*) FROM reviewed WHERE consumer = ?", consumer)!;
  }

  /** Their numbers. */
  singles(consumer: string): number[] {
    return JSON.parse(
      this.db.value("SELECT json_group_array(seq) FROM reviewed WHERE consumer = ?", consumer)!,
    );
  }

  /** Whether this is one of them. */
  hasSingle(consumer: string, seq: number): boolean {
    return this.db.get("SELECT 1 FROM reviewed WHERE consumer = ? AND seq = ?", consumer, seq) !== undefined;
  }

  /** The named readers who have reviewed an item themselves. */
  reviewersOf(seq: number): string[] {
    return this.db.all<{ consumer: string }>(
      `SELECT consumer FROM readers AS r WHERE consumer != ?2 AND (
         EXISTS (SELECT 1 FROM cursors WHERE consumer = r.consumer AND through >= ?1) OR
         EXISTS (SELECT 1 FROM reviewed WHERE consumer = r.consumer AND seq = ?1)
       ) AND NOT coalesce(
         (SELECT first <= ?1 FROM inherited WHERE consumer = r.consumer AND last >= ?1 ORDER BY last LIMIT 1), 0
       ) ORDER BY consumer`,
      seq,
      DEFAULT_CONSUMER,
    ).map(({ consumer }) => consumer);
  }

  /** Every consumer that has ever reviewed, by name. */
  readers(): LastReview[] {
    return this.db.all("SELECT * FROM readers ORDER BY consumer");
  }
}
