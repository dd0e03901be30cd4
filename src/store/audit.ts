/** Verifying a log, and folding it afresh. Everything here streams. */
import { messageOf, MonitorError } from "../core/errors.ts";
import { breakInChain, GENESIS, type Head, type Row, toEvent } from "./chain.ts";
import { Db } from "./db.ts";
import { damaged, REPLAY_REPAIR, RESTORE_REPAIR } from "./errors.ts";
import { readRows } from "./log.ts";
import { Projector, resetViews, VIEW_TABLES } from "./projector.ts";
import { TRIGGERS } from "./schema.ts";
import { discardSnapshot, readSnapshot, snapshotIds } from "./snapshots.ts";
import { cutShort, structuralFault } from "./store.ts";

/** Follows a chain from its first event, and throws what `fail` makes of the first fault. */
export class ChainWalk {
  head: Head = GENESIS;

  constructor(private readonly fail: (fault: string) => Error, private readonly expected?: Head) {}

  step(row: Row & { prev?: string }): void {
    const fault = breakInChain(this.head, row);
    if (fault) throw this.fail(fault);
    if (row.seq === this.expected?.seq && row.hash !== this.expected.hash) {
      throw this.fail(
        `event ${row.seq} does not have the expected hash: the log was rewritten, or is another one`,
      );
    }
    this.head = { seq: row.seq, hash: row.hash };
  }

  /** Returns the head. */
  end(): Head {
    if (this.head.seq === 0) throw this.fail("the log is empty: event 1 is missing");
    if (this.expected && this.head.seq < this.expected.seq) {
      throw this.fail(
        `the log is truncated: it ends at event ${this.head.seq}, before the expected event ${this.expected.seq}`,
      );
    }
    return this.head;
  }
}

/** Checks the chain, the views, the snapshots and the triggers. Throws `store_damaged` at the first fault. */
export function verifyStore(db: Db, expected?: Head): { head: Head; snapshots: number } {
  return db.read(() => {
    const structure = structuralFault(db);
    if (structure) throw damaged(db.path, structure, RESTORE_REPAIR);
    using fresh = scratchViews();
    const head = fresh.write(() => fold(db, fresh, { expected }));
    for (const table of Object.keys(VIEW_TABLES)) {
      const difference = firstDifference(db, fresh, table);
      if (difference) {
        throw damaged(db.path, `the view ${table} differs from the log at ${difference}`, REPLAY_REPAIR);
      }
    }
    let snapshots = 0;
    for (const id of snapshotIds(db)) {
      snapshots++;
      if (readSnapshot(db, id)) continue;
      const event = db.value("SELECT max(seq) FROM snapshot_uses WHERE snapshot = ?", id);
      const what = `the snapshot ${id}${event ? `, of event ${event},` : ""} does not match its hash`;
      throw damaged(
        db.path,
        what,
        "Restore the store from a backup, or run `monitor replay` to discard the snapshot.",
      );
    }
    for (const [name, sql] of Object.entries(TRIGGERS)) {
      if (db.value("SELECT sql FROM sqlite_schema WHERE name = ?", name) === sql) continue;
      throw damaged(
        db.path,
        `the trigger ${name} is missing or altered`,
        "Run `monitor replay` to put it back.",
      );
    }
    return { head, snapshots };
  });
}

/** Makes every view again from the log, which must be whole. Also restores the triggers and drops altered snapshots. */
export function rebuildViews(db: Db): { head: Head; discarded: number } {
  return db.write(() => {
    resetViews(db);
    const head = fold(db, db, {});
    for (const [name, sql] of Object.entries(TRIGGERS)) db.exec(`DROP TRIGGER IF EXISTS ${name}; ${sql}`);
    db.run("DELETE FROM responses");
    const altered = [...snapshotIds(db).filter((id) => !readSnapshot(db, id))];
    for (const id of altered) discardSnapshot(db, id);
    return { head, discarded: altered.length };
  });
}

/** The views as they stood before the first event that is `past` the moment, in a database of their own. */
export function viewsUntil(db: Db, past: (row: Row) => boolean): { views: Db; head: Head } {
  const views = scratchViews();
  return { views, head: db.read(() => views.write(() => fold(db, views, { past }))) };
}

function scratchViews(): Db {
  const db = new Db(":memory:");
  resetViews(db);
  return db;
}

function fold(
  log: Db,
  views: Db,
  { expected, past }: { expected?: Head; past?: (row: Row) => boolean },
): Head {
  const fail = (fault: string) => damaged(log.path, fault, RESTORE_REPAIR);
  const walk = new ChainWalk(fail, expected);
  const projector = new Projector(views);
  let stopped = false;
  for (const row of readRows(log)) {
    if ((stopped = past?.(row) ?? false)) break;
    walk.step(row);
    foldRow(projector, row, fail);
  }
  projector.finish();
  const fault = stopped ? undefined : cutShort(log, walk.end());
  if (fault) throw fail(fault);
  return walk.head;
}

/** Applies one row, whose hash may be right while its content is nonsense. */
export function foldRow(projector: Projector, row: Row, fail: (fault: string) => Error): void {
  try {
    projector.apply(toEvent(row));
  } catch (error) {
    throw error instanceof MonitorError
      ? error
      : fail(`event ${row.seq} cannot be replayed (${messageOf(error)})`);
  }
}

function firstDifference(stored: Db, fresh: Db, table: string): string | undefined {
  const [ours, theirs] = [stored, fresh].map((db) =>
    db.iterate<Record<string, unknown>>(`SELECT * FROM ${table} ORDER BY 1, 2`)
  );
  try {
    while (true) {
      const a = ours!.next().value, b = theirs!.next().value;
      if (JSON.stringify(a) !== JSON.stringify(b)) return Object.entries(b ?? a)[0]!.join(" ");
      if (!a) return undefined;
    }
  } finally {
    ours!.return(undefined);
    theirs!.return(undefined);
  }
}
