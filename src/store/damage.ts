/** The quick looks for damage that come before a write. Each gives the fault that it finds. */
import { Archive } from "./archive/archive.ts";
import { breakInChain, formatHead, GENESIS, type Head, toEvent } from "./chain.ts";
import type { Db } from "./db.ts";
import { damaged } from "./errors.ts";
import { Log } from "./log.ts";
import { storedRows } from "./rows.ts";

/** Up to here, checking the whole file takes milliseconds. Beyond, that is `verify`'s job. */
const MAX_PAGES_CHECKED = 512;
const TAIL_EVENTS = 100;

/** Throws if the log's end was cut off; with `thorough`, also if its last events or a small file are damaged. */
export function refuseDamaged(db: Db, thorough: boolean): void {
  const head = new Log(db).head();
  const fault = cutShort(db, head) ?? (thorough ? tailFault(db, head) ?? smallFileFault(db) : undefined);
  if (fault) throw damaged(db.path, `${fault}. Nothing was written`, "restore");
}

/** Says so if the log does not end where the store last saw it end. */
export function cutShort(db: Db, head: Head): string | undefined {
  const recorded = db.value<string>("SELECT value FROM meta WHERE key = 'head'") ?? "";
  if (recorded === formatHead(head)) return undefined;
  const seq = parseInt(recorded), next = head.seq + 1;
  return seq > head.seq
    ? `the log is truncated: it ends at event ${head.seq}, and event ${next} is missing (there were ${seq})`
    : `the log's last event, ${head.seq}, is not the one that the store recorded`;
}

/** The first fault that SQLite finds in the file's structure. */
export function structuralFault(db: Db): string | undefined {
  const found = db.value<string>("PRAGMA quick_check(1)");
  return found === "ok" ? undefined : `SQLite reports: ${found?.replace(/\s+/g, " ")}`;
}

function smallFileFault(db: Db): string | undefined {
  return db.value<number>("PRAGMA page_count")! <= MAX_PAGES_CHECKED ? structuralFault(db) : undefined;
}

function tailFault(db: Db, { seq }: Head): string | undefined {
  // A store that is about to be migrated has no archive.
  const through = db.hasTable("blocks") ? new Archive(db).through() : 0;
  const from = Math.max(seq - TAIL_EVENTS, through - 1);
  let head = from > 0 ? undefined : GENESIS;
  for (const row of storedRows(db, from)) {
    const fault = head && breakInChain(head, row);
    if (fault) return fault;
    // Throws if a newer release wrote it.
    if (head) toEvent(row);
    head = row;
  }
  return undefined;
}
