/** Finding a version by its hash, and imported ones by their time, without reading a watch's whole history. */
import { type Event, type EventOf, VERSION_TYPES } from "../../core/events.ts";
import type { Db } from "../db.ts";
import type { Log } from "../log.ts";
import type { View } from "./view.ts";

/** A version that came with an import. Its time is `data.seen_at`, since `at` is the import's. */
export type ImportedEvent = EventOf<"version_imported">;
type AnyVersion = EventOf<typeof VERSION_TYPES[number]> | ImportedEvent;

/** The start of a hash as it is stored, in SQL. */
export function shortHash(hash: string): string {
  return `unhex(substr(${hash}, 1, 8))`;
}

export const versionsView: View = {
  tables: {
    version_hashes: `
      CREATE TABLE version_hashes (
        watch INTEGER NOT NULL, short BLOB NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (watch, short, seq)
      ) STRICT, WITHOUT ROWID`,
    imported_versions: `
      CREATE TABLE imported_versions (
        watch INTEGER NOT NULL, seen_at INTEGER NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (watch, seen_at, seq)
      ) STRICT, WITHOUT ROWID`,
  },
  project(db, event) {
    if (!isVersion(event)) return;
    const { watch, seq, type, data } = event;
    db.run(
      `INSERT OR IGNORE INTO version_hashes VALUES (?, ${shortHash("?")}, ?)`,
      watch,
      data.version.hash,
      seq,
    );
    if (type === "version_imported") {
      db.run("INSERT INTO imported_versions VALUES (?, ?, ?)", watch, data.seen_at, seq);
    }
  },
};

/** Whether an event is a version of a page, our own or imported. */
export function isVersion(event: Event): event is AnyVersion {
  return event.type === "version_imported" || (VERSION_TYPES as readonly string[]).includes(event.type);
}

/** A watch's imported versions count as earlier than all its own. Only looking back reads them: no check or rule does. */
export class Versions {
  constructor(private readonly db: Db, private readonly log: Log) {}

  /** The latest version whose hash starts with these digits, which are at least eight. */
  withHash(watch: number, start: string): AnyVersion | undefined {
    const sql = `SELECT max(seq) FROM version_hashes WHERE watch = ? AND short = ${
      shortHash("?")
    } AND seq < ?`;
    let imported: ImportedEvent | undefined;
    for (
      let seq: number | undefined = Number.MAX_SAFE_INTEGER;
      (seq = this.db.value(sql, watch, start, seq));
    ) {
      const event = this.log.event(seq) as AnyVersion;
      if (!event.data.version.hash.startsWith(start)) continue;
      if (event.type !== "version_imported") return event;
      if (!imported || event.data.seen_at > imported.data.seen_at) imported = event;
    }
    return imported;
  }

  /** The imported versions that were seen from `since` to `until`, the last first. */
  imported(watch: number, { since = -Infinity, until = Infinity, limit = -1 } = {}): ImportedEvent[] {
    return this.db.all<{ seq: number }>(
      "SELECT seq FROM imported_versions WHERE watch = ? AND seen_at BETWEEN ? AND ? ORDER BY seen_at DESC LIMIT ?",
      ...[watch, since, until, limit],
    ).map(({ seq }) => this.log.event(seq) as ImportedEvent);
  }

  /** The imported version with this number. Such an event never leaves the store. */
  importedAs(watch: number, seq: number): ImportedEvent | undefined {
    return this.log.ofWatch(watch, ["version_imported"], { beforeSeq: seq + 1, limit: 1 }).find((one) =>
      one.seq === seq
    );
  }

  firstImported(watch: number): ImportedEvent | undefined {
    const sql = "SELECT seq FROM imported_versions WHERE watch = ? ORDER BY seen_at LIMIT 1";
    const seq = this.db.value<number>(sql, watch);
    return seq === undefined ? undefined : this.log.event(seq) as ImportedEvent;
  }

  countImported(watch: number): number {
    return this.db.value("SELECT count(*) FROM imported_versions WHERE watch = ?", watch)!;
  }

  /** Whether a version that was seen at this time has been imported. */
  hasImported(watch: number, seenAt: number): boolean {
    const sql = "SELECT 1 FROM imported_versions WHERE watch = ? AND seen_at = ?";
    return this.db.get(sql, watch, seenAt) !== undefined;
  }
}
