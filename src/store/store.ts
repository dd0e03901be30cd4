import { type Draft, type Event, EVENT_VERSION } from "../core/events.ts";
import { canonicalJson } from "../core/hash.ts";
import { breakInChain, formatHead, GENESIS, hashOf, type Head, toEvent } from "./chain.ts";
import type { Db } from "./db.ts";
import { damaged, RESTORE_REPAIR } from "./errors.ts";
import { locksOf } from "./header.ts";
import { headOf, insertRow, readEvent, readRows } from "./log.ts";
import { openDatabase } from "./open.ts";
import { Projector } from "./projector.ts";

/** Who appends, and when. */
export interface Author {
  origin: string;
  now(): number;
}

/** Up to here, checking the whole file before the first write takes milliseconds. Beyond, that is `verify`'s job. */
const MAX_PAGES_CHECKED = 512;
/** Events at the end of the log that are checked before the first write. */
const TAIL_EVENTS = 100;

/** An open store. Everything that changes it happens inside `write`. */
export class Store {
  #examined = false;

  private constructor(readonly db: Db, private readonly author: Author) {}

  /** Opens the store at `path`, and with `create` makes one if there is none. */
  static open(path: string, author: Author, create: boolean): Store {
    let born = false;
    const initialize = (db: Db) => {
      born = true;
      append(db, author, [{ type: "store_created", watch: null, data: { store_id: crypto.randomUUID() } }]);
    };
    const db = openDatabase(path, create ? initialize : undefined);
    if (born) Deno.mkdirSync(locksOf(path), { recursive: true, mode: 0o700 });
    return new Store(db, author);
  }

  /** The id that the store was given at birth. */
  get id(): string {
    const first = readEvent(this.db, 1);
    if (first.type !== "store_created") throw damaged(this.db.path, "event 1 was altered", RESTORE_REPAIR);
    return first.data.store_id;
  }

  /** Runs `work` in one durable transaction, unless the store shows damage. Calls may nest. */
  write<T>(work: () => T): T {
    if (this.db.handle.isTransaction) return work();
    return this.db.write(() => {
      const fault = cutShort(this.db, headOf(this.db)) ?? (this.#examined ? undefined : examine(this.db));
      if (fault) throw damaged(this.db.path, fault, `Nothing was written. ${RESTORE_REPAIR}`);
      this.#examined = true;
      return work();
    });
  }

  /** Appends events and folds them into the views. */
  append(drafts: readonly Draft[]): Event[] {
    return this.write(() => append(this.db, this.author, drafts));
  }
}

/** Notes the head beside the log, so that a log whose end was cut off shows it. */
export function recordHead(db: Db, head: Head): void {
  db.run("INSERT OR REPLACE INTO meta VALUES ('head', ?)", formatHead(head));
}

/** Says so if the log does not end where the store last saw it end. */
export function cutShort(db: Db, head: Head): string | undefined {
  const recorded = db.value<string>("SELECT value FROM meta WHERE key = 'head'") ?? "";
  if (recorded === formatHead(head)) return undefined;
  const seq = parseInt(recorded);
  return seq > head.seq
    ? `the log is truncated: it ends at event ${head.seq}, and event ${
      head.seq + 1
    } is missing (there were ${seq})`
    : `the log's last event, ${head.seq}, is not the one that the store recorded`;
}

/** The first fault that SQLite finds in the file's structure. */
export function structuralFault(db: Db): string | undefined {
  const found = db.value<string>("PRAGMA quick_check(1)");
  return found === "ok" ? undefined : `SQLite reports: ${found?.replace(/\s+/g, " ")}`;
}

function examine(db: Db): string | undefined {
  const from = headOf(db).seq - TAIL_EVENTS;
  let head = from > 0 ? undefined : GENESIS;
  for (const row of readRows(db, from)) {
    const fault = head && breakInChain(head, row);
    if (fault) return fault;
    // Throws if a newer release wrote it.
    if (head) toEvent(row);
    head = row;
  }
  return db.value<number>("PRAGMA page_count")! <= MAX_PAGES_CHECKED ? structuralFault(db) : undefined;
}

function append(db: Db, author: Author, drafts: readonly Draft[]): Event[] {
  const projector = new Projector(db);
  const { origin } = author;
  const at = author.now();
  let head = headOf(db);
  const events = drafts.map(({ type, watch, data }) => {
    const row = { seq: head.seq + 1, at, type, v: EVENT_VERSION, watch, origin, data: canonicalJson(data) };
    head = { seq: row.seq, hash: hashOf(row, head.hash) };
    insertRow(db, { ...row, ...head });
    const event = { ...row, data } as Event;
    projector.apply(event);
    return event;
  });
  projector.finish();
  recordHead(db, head);
  return events;
}
