/** Verifying a log, and folding it afresh. Everything here streams. */
import { usageError } from "../core/errors.ts";
import type { TreeHead } from "../proof/signed_note.ts";
import { Archive } from "./archive/archive.ts";
import { archiveCheck } from "./archive/check.ts";
import { breakInChain, GENESIS, type Head, type Row } from "./chain.ts";
import { cutShort, structuralFault } from "./damage.ts";
import { Db } from "./db.ts";
import { damaged } from "./errors.ts";
import { Files, missingFiles } from "./files.ts";
import { Log } from "./log.ts";
import { Projector, resetViews, VIEW_TABLES } from "./projector.ts";
import { readRowsWithProgress, rowAt } from "./rows.ts";
import { expectedTriggers } from "./schema.ts";
import { Shelf } from "./shelf/shelf.ts";
import { lastUseOf, missingSnapshots, Snapshots } from "./snapshots.ts";
import { Tree } from "./tree.ts";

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

/** What a verification covered. With `from`, that was the events after a checkpoint of so many, and no view. */
export interface Verified {
  head: Head;
  snapshots: number;
  files: number;
  from?: number;
}

/** The log folded into views of its own, as far as it has been read. */
export class Refold implements Disposable {
  readonly views = new Db(":memory:");
  readonly #projector = new Projector(this.views);
  readonly #walk: ChainWalk;

  constructor(private readonly log: Db, expected?: Head) {
    this.#walk = new ChainWalk(failureOf(log), expected);
    resetViews(this.views);
  }

  /** Folds on, to the end or up to the first event at which it `stops`. Call it in a transaction of the log's. */
  advance(stops?: (row: Row) => boolean | void): Head {
    const fail = failureOf(this.log), walk = this.#walk;
    this.views.write(() => {
      let stopped = false;
      for (const row of readRowsWithProgress(this.log, walk.head.seq || -Infinity)) {
        if ((stopped = stops?.(row) ?? false)) break;
        walk.step(row);
        this.#projector.applyRow(row, fail);
      }
      this.#projector.finish();
      const fault = stopped ? undefined : cutShort(this.log, walk.end());
      if (fault) throw fail(fault);
    });
    return walk.head;
  }

  [Symbol.dispose](): void {
    this.views.close();
  }
}

/**
 * Checks the chain, the segments, the views, the snapshots, the files and the triggers, and throws at the first fault.
 * With a checkpoint to start `from`, it takes the events up to there as read. `skipArchive` does so with the archived ones.
 */
export function verifyStore(
  db: Db,
  { expected, from, skipArchive }: { expected?: Head; from?: TreeHead; skipArchive?: boolean } = {},
): Verified {
  return db.read(() => {
    const structure = from ? undefined : structuralFault(db);
    if (structure) throw damaged(db.path, structure, "restore");
    const head = from
      ? verifyAfter(db, from, expected)
      : skipArchive
      ? verifyStored(db)
      : verifyAll(db, expected);
    const text = textFault(db) ?? fileFault(db);
    if (text) throw damaged(db.path, text, "restore_or_replay");
    for (const [name, sql] of expectedTriggers()) {
      if (db.value("SELECT sql FROM sqlite_schema WHERE name = ?", name) === sql) continue;
      throw damaged(db.path, `the trigger ${name} is missing or altered`, "replay");
    }
    return { head, snapshots: new Snapshots(db).count(), files: new Files(db).count(), from: from?.size };
  });
}

/** The rows that a view has in two databases where they first part, the fresh one's first. Empty if they never do. */
export function firstDifference(
  stored: Db,
  fresh: Db,
  table: string,
  order: "ASC" | "DESC" = "ASC",
): Record<string, string | number>[] {
  const [ours, theirs] = [stored, fresh].map((db) =>
    db.iterate<Record<string, string | number>>(`SELECT * FROM ${table} ORDER BY 1 ${order}, 2 ${order}`)
  );
  try {
    while (true) {
      const a = ours!.next().value, b = theirs!.next().value;
      if (!a || JSON.stringify(a) !== JSON.stringify(b)) return [b, a].filter(Boolean);
    }
  } finally {
    ours!.return(undefined);
    theirs!.return(undefined);
  }
}

function verifyAll(db: Db, expected: Head | undefined): Head {
  using fresh = new Refold(db, expected);
  const head = fresh.advance(archiveCheck(db));
  for (const table of Object.keys(VIEW_TABLES)) {
    const [row] = firstDifference(db, fresh.views, table);
    if (!row) continue;
    throw damaged(
      db.path,
      `the view ${table} differs from the log at ${Object.entries(row)[0]!.join(" ")}`,
      "replay",
    );
  }
  new Tree(db).verify();
  return head;
}

function verifyAfter(db: Db, { size, root }: TreeHead, expected: Head | undefined): Head {
  const fail = failureOf(db), walk = new ChainWalk(fail, expected), last = new Log(db).head().seq;
  if (last < size) {
    throw fail(`the log is truncated: it ends at event ${last}, and the checkpoint covers ${size}`);
  }
  if (expected && expected.seq <= size) {
    throw usageError(
      `Event ${expected.seq} is before the checkpoint. Verify the whole log to require that head.`,
    );
  }
  walk.head = { seq: size, hash: rowAt(db, size).hash };
  if (!new Tree(db).leadsTo(root, walk.head)) {
    throw fail(
      `the checkpoint is not of this log's first ${size} events: the log was rewritten, or is another one`,
    );
  }
  return walkOn(db, walk);
}

function verifyStored(db: Db): Head {
  const walk = new ChainWalk(failureOf(db)), through = new Archive(db).through();
  if (through > 0) walk.head = { seq: through, hash: rowAt(db, through).hash };
  return walkOn(db, walk);
}

function walkOn(db: Db, walk: ChainWalk): Head {
  for (const row of readRowsWithProgress(db, walk.head.seq)) walk.step(row);
  const fault = cutShort(db, walk.end());
  if (fault) throw failureOf(db)(fault);
  return walk.head;
}

function failureOf(db: Db): (fault: string) => Error {
  return (fault) => damaged(db.path, fault, "restore");
}

function textFault(db: Db): string | undefined {
  const lost = missingSnapshots(db).map(({ snapshot }) => snapshot);
  return faultOn(Shelf.of(db, "snapshots"), "snapshot", lost, (id) => lastUseOf(db, id));
}

function fileFault(db: Db): string | undefined {
  const lost = missingFiles(db).map(({ file }) => file);
  return faultOn(Shelf.of(db, "files"), "file", lost, (id) => new Files(db).namedBy(id));
}

/** Names the first, and counts the others: damage to one body also costs those that were built on it. */
function faultOn(
  shelf: Shelf,
  noun: string,
  lost: string[],
  eventOf: (id: string) => number | undefined,
): string | undefined {
  const [first, ...others] = new Set([...lost, ...shelf.altered()]);
  if (first === undefined) return undefined;
  const event = eventOf(first),
    fault = lost.length > 0 ? "is missing, and no event pruned it" : "does not match its hash";
  return `the ${noun} ${first}${event ? `, of event ${event},` : ""} ${fault}` +
    (others.length > 0 ? `; ${others.length} more cannot be read` : "");
}
