/** The store's format: what a new store holds, and how an older one is brought up to date. */
import type { Db } from "./db.ts";
import { resetViews } from "./projector.ts";

/** "MNTR", in the file's header, so that no other database is ever taken for ours. */
export const APPLICATION_ID = 0x4d4e5452;

const refusing = (when: string, condition = "") => {
  const name = `events_no_${when.toLowerCase()}`, action = when === "REPLACE" ? "INSERT" : when;
  return [
    name,
    `CREATE TRIGGER ${name} BEFORE ${action} ON events ${condition} BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END`,
  ];
};

/** The triggers that keep the log append-only, by name. REPLACE deletes a row without firing a DELETE trigger. */
export const TRIGGERS: Record<string, string> = Object.fromEntries([
  refusing("UPDATE"),
  refusing("DELETE"),
  refusing("REPLACE", "WHEN EXISTS (SELECT 1 FROM events WHERE seq = NEW.seq)"),
]);

/**
 * Entry N takes a store from format N to N + 1, in one transaction. A released entry is never edited, and none
 * rewrites an event. One that changes a view calls `rebuildViews`.
 */
export const MIGRATIONS: ((db: Db) => void)[] = [
  (db) => {
    db.exec(`
      CREATE TABLE events (
        seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, type TEXT NOT NULL, v INTEGER NOT NULL, watch INTEGER,
        origin TEXT NOT NULL, data TEXT NOT NULL, hash BLOB NOT NULL
      ) STRICT;
      CREATE INDEX events_by_watch ON events (watch, type) WHERE watch IS NOT NULL;
      ${Object.values(TRIGGERS).join(";")};
      CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
      CREATE TABLE snapshots (id TEXT PRIMARY KEY, body BLOB NOT NULL) STRICT;
      CREATE TABLE snapshot_uses (
        watch INTEGER NOT NULL, snapshot TEXT NOT NULL, seq INTEGER NOT NULL, at INTEGER NOT NULL,
        notified INTEGER NOT NULL, PRIMARY KEY (watch, snapshot)
      ) STRICT, WITHOUT ROWID;
      CREATE INDEX snapshot_uses_by_snapshot ON snapshot_uses (snapshot);
      CREATE TABLE secrets (id TEXT PRIMARY KEY, owner TEXT NOT NULL, value TEXT NOT NULL) STRICT;
      CREATE INDEX secrets_by_owner ON secrets (owner);
      CREATE TABLE responses (watch INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;
      CREATE TABLE claims (resource TEXT PRIMARY KEY, slot INTEGER NOT NULL) STRICT, WITHOUT ROWID;
    `);
    resetViews(db);
  },
];

/** The format that this release writes. */
export const FORMAT = MIGRATIONS.length;
