/**
 * Entry N takes a store from format N to N + 1. A released entry is never edited. Each uses SQL and literals alone,
 * so that it does the same in every later release, and none rewrites an event. Views are not their concern: those
 * are folded afresh from the log once the last migration has run.
 */

/** The part of a database that a migration uses. */
export interface Sql {
  exec(sql: string): void;
  all<Row>(sql: string): Row[];
}

/** An event for what a format held outside its log. It is appended in the same transaction. */
export interface CarriedEvent {
  type: string;
  v: number;
  data: object;
}

function toFormat1(db: Sql): CarriedEvent[] {
  const refuse = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END";
  db.exec(`
    CREATE TABLE events (
      seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, type TEXT NOT NULL, v INTEGER NOT NULL, watch INTEGER,
      origin TEXT NOT NULL, data TEXT NOT NULL, hash BLOB NOT NULL
    ) STRICT;
    CREATE INDEX events_by_watch ON events (watch, type) WHERE watch IS NOT NULL;
    CREATE TRIGGER events_no_update BEFORE UPDATE ON events  ${refuse};
    CREATE TRIGGER events_no_delete BEFORE DELETE ON events  ${refuse};
    CREATE TRIGGER events_no_replace BEFORE INSERT ON events WHEN EXISTS (SELECT 1 FROM events WHERE seq = NEW.seq) ${refuse};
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
  return [];
}

function toFormat2(db: Sql): CarriedEvent[] {
  // A program of format 1 looks at the format only when it opens a store. It ends every append by inserting the
  // head, which later ones update, so the trigger stops one that is still running.
  db.exec(`
    INSERT OR IGNORE INTO meta VALUES ('head', '0:${"0".repeat(64)}');
    CREATE TRIGGER no_format_1 BEFORE INSERT ON meta WHEN NEW.key = 'head' BEGIN SELECT RAISE(ABORT, 'A newer release of monitor has migrated this store, so nothing was written. Restart with that release.'); END;
    DROP TABLE IF EXISTS urlchange_mail;
    DELETE FROM responses;
    CREATE TABLE files (id TEXT PRIMARY KEY, body BLOB NOT NULL) STRICT;
    CREATE TABLE tree (
      level INTEGER NOT NULL, position INTEGER NOT NULL, hash BLOB NOT NULL, PRIMARY KEY (level, position)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE segments (
      first INTEGER PRIMARY KEY, last INTEGER NOT NULL, since INTEGER NOT NULL, until INTEGER NOT NULL,
      folder TEXT NOT NULL, file TEXT NOT NULL, bytes INTEGER NOT NULL, hash TEXT NOT NULL
    ) STRICT;
    CREATE TABLE blocks (
      first INTEGER PRIMARY KEY, last INTEGER NOT NULL, since INTEGER NOT NULL, until INTEGER NOT NULL,
      start INTEGER NOT NULL, bytes INTEGER NOT NULL, hash TEXT NOT NULL, cleared INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE archived (
      watch INTEGER NOT NULL, type TEXT NOT NULL, first INTEGER NOT NULL, last INTEGER NOT NULL, PRIMARY KEY (watch, type)
    ) STRICT, WITHOUT ROWID;
  `);
  // Texts that were lost under format 1 are left out, and so are no damage.
  const texts = db.all<{ notified: number }>(
    "SELECT * FROM snapshot_uses WHERE snapshot IN (SELECT id FROM snapshots) ORDER BY watch, seq",
  ).map((text) => ({ ...text, notified: text.notified === 1 }));
  return Array.from({ length: Math.ceil(texts.length / 500) }, (_, i) => (
    { type: "snapshots_adopted", v: 1, data: { texts: texts.slice(i * 500, (i + 1) * 500) } }
  ));
}

function toFormat3(db: Sql): CarriedEvent[] {
  // The texts that these responses gave are those of an earlier extraction.
  db.exec("DELETE FROM responses");
  // A view that is now a column of the inbox.
  db.exec("DROP TABLE IF EXISTS notices");
  db.exec(`
    CREATE TABLE packs (
      id INTEGER PRIMARY KEY, shelf TEXT NOT NULL, watch INTEGER NOT NULL, base BLOB NOT NULL, ids BLOB NOT NULL,
      body BLOB NOT NULL
    ) STRICT;
    CREATE INDEX packs_by_base ON packs (base);
    CREATE INDEX packs_by_watch ON packs (watch);
    CREATE TABLE packed (short BLOB NOT NULL, pack INTEGER NOT NULL, PRIMARY KEY (short, pack)) STRICT, WITHOUT ROWID;
  `);
  return [];
}

/** In order. */
export const MIGRATIONS: ((db: Sql) => CarriedEvent[])[] = [toFormat1, toFormat2, toFormat3];
