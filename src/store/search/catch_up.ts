/** Bringing the index up to date, a step at a time: first the log's versions are listed, then their texts are read. */
import { type Event, VERSION_TYPES } from "../../core/events.ts";
import { Archive } from "../archive/archive.ts";
import { toEvent } from "../chain.ts";
import type { Db } from "../db.ts";
import { readRows } from "../rows.ts";
import { Snapshots } from "../snapshots.ts";
import { keyOf, linesToIndex, type PlacedLine } from "./lines.ts";
import {
  addSpan,
  BEGUN,
  createIndex,
  DONE,
  indexedThrough,
  type LineSpan,
  spansAt,
  WAITING,
} from "./tables.ts";

/** What a step is for, and for how long it may hold the write lock. With no `watches`, it reads the texts of all. */
export interface IndexStep {
  ms: number;
  watches?: number[];
}

type Listed = Extract<Event, { type: typeof VERSION_TYPES[number] | "version_imported" }>;

const LISTED: readonly string[] = [...VERSION_TYPES, "version_imported"];
const IDS_A_VERSION = 2 ** 22;
/** These put imported versions, and their spans, before all of our own. */
const IMPORTED_PLACES = 2 ** 50, IMPORTED_NUMBERS = 2 ** 31;
const EVENTS_AT_A_GO = 500, MAX_SPANS_A_STEP = 10_000;
const IS_WAITING = `state < ${DONE} AND (?1 IS NULL OR watch IN (SELECT value FROM json_each(?1)))`;

/** Whether the index lacks anything of these watches. Up to `slack` events at the log's end may go unlisted. */
export function isBehind(db: Db, watches?: number[], slack = 0): boolean {
  const through = indexedThrough(db), head = db.value<number>("SELECT max(seq) FROM events")!;
  if (through === undefined) return head > slack;
  if (nextWatch(db, watches) !== undefined) return true;
  if (head - through <= slack) return false;
  if (head - through > EVENTS_AT_A_GO) return true;
  const sql = "SELECT 1 FROM events NOT INDEXED WHERE seq > ? AND type IN (SELECT value FROM json_each(?))";
  return through < new Archive(db).through() || db.get(sql, through, JSON.stringify(LISTED)) !== undefined;
}

/** Does a step, inside the caller's transaction. */
export function catchUp(db: Db, { ms, watches }: IndexStep): void {
  const deadline = performance.now() + ms, hasTime = () => performance.now() < deadline;
  if (!listVersions(db, hasTime)) return;
  for (let watch; (watch = nextWatch(db, watches)) !== undefined;) {
    if (!indexWatch(db, watch, hasTime)) return;
  }
}

/** How many versions are listed and not yet read. */
export function countWaiting(db: Db, watches?: number[]): number {
  if (indexedThrough(db) === undefined) return 0;
  return db.value<number>(`SELECT count(*) FROM search_versions WHERE ${IS_WAITING}`, asJson(watches))!;
}

/** Tells whether it has reached the log's end. */
function listVersions(db: Db, hasTime: () => boolean): boolean {
  if (indexedThrough(db) === undefined) createIndex(db);
  let through = indexedThrough(db)!, isWhole = true;
  for (const row of readRows(db, through)) {
    if (LISTED.includes(row.type) && !listVersion(db, toEvent(row) as Listed)) {
      createIndex(db);
      return false;
    }
    through = row.seq;
    if (through % EVENTS_AT_A_GO === 0 && !(isWhole = hasTime())) break;
  }
  db.run("UPDATE search_state SET through = ?", through);
  return isWhole;
}

/** Refuses a version that belongs before one which has been read, as an import to a watch with a past does. */
function listVersion(db: Db, event: Listed): boolean {
  const { seq, type, data } = event, watch = event.watch!, { snapshot } = data.version;
  let [place, at, source] = [seq, event.at, null as string | null];
  if (type === "version_imported") {
    [place, at, source] = [data.seen_at - IMPORTED_PLACES, data.seen_at, data.source];
    while (db.get("SELECT 1 FROM search_versions WHERE watch = ? AND place = ?", watch, place)) place++;
    const later =
      `SELECT 1 FROM search_versions WHERE watch = ? AND place > ? AND snapshot NOTNULL AND state != ${WAITING}`;
    if (db.get(later, watch, place)) return false;
  }
  const isKept = new Snapshots(db).isWanted(watch, snapshot), anew = Number(type === "baseline_created");
  db.run(
    "INSERT INTO search_versions VALUES (?, ?, ?, ?, ?, unhex(?), ?, ?)",
    ...[watch, place, seq, at, source, isKept ? snapshot : null, anew, isKept ? WAITING : DONE],
  );
  return true;
}

function nextWatch(db: Db, watches: number[] | undefined): number | undefined {
  return db.value<number>(`SELECT watch FROM search_versions WHERE ${IS_WAITING} LIMIT 1`, asJson(watches));
}

/** Reads a watch's waiting versions in order, at least one. Tells whether there is time for more. */
function indexWatch(db: Db, watch: number, hasTime: () => boolean): boolean {
  const snapshots = new Snapshots(db);
  let standing = spansAt(db, watch, "gone", null);
  do {
    const version = db.get<{ place: number; seq: number; id: string }>(
      `SELECT place, seq, lower(hex(snapshot)) AS id FROM search_versions INDEXED BY search_versions_waiting
       WHERE state < ${DONE} AND watch = ? ORDER BY place LIMIT 1`,
      watch,
    );
    if (!version) return true;
    const { place, seq, id } = version, snapshot = snapshots.get(id);
    const set = (what: string) =>
      db.run(`UPDATE search_versions SET ${what} WHERE watch = ? AND place = ?`, watch, place);
    if (!snapshot) {
      set(`state = ${DONE}, snapshot = NULL`);
      continue;
    }
    const lines = linesToIndex(snapshot).slice(0, IDS_A_VERSION);
    const { stayed, came } = carryOver(db, standing, lines, place);
    const firstId = (place < 0 ? seq - IMPORTED_NUMBERS : seq) * IDS_A_VERSION;
    const added = came.slice(0, MAX_SPANS_A_STEP)
      .map((i) => ({ ...lines[i]!, id: firstId + i, watch, first: place, gone: null }));
    for (const span of added) addSpan(db, span);
    set(`state = ${added.length < came.length ? BEGUN : DONE}`);
    standing = stayed.concat(added);
  } while (hasTime());
  return false;
}

/**
 * Ends the spans that a version lacks, and gives the others and the places of its new lines. A line is the same one
 * under another heading too, unless it also stands under its own.
 */
function carryOver(
  db: Db,
  standing: LineSpan[],
  lines: PlacedLine[],
  place: number,
): { stayed: LineSpan[]; came: number[] } {
  const unclaimed = new Map(standing.map((span) => [keyOf(span), span])), stayed: LineSpan[] = [];
  const displaced = [...lines.keys()].filter((i) => {
    const key = keyOf(lines[i]!), span = unclaimed.get(key);
    if (span) stayed.push(span);
    return !unclaimed.delete(key);
  });
  const byText = Map.groupBy(unclaimed.values(), ({ text }) => text);
  const came = displaced.filter((i) => {
    const { text, section } = lines[i]!, span = byText.get(text)?.shift();
    if (!span) return true;
    db.run("UPDATE search_spans SET section = ? WHERE id = ?", section, span.id);
    stayed.push({ ...span, section });
    return false;
  });
  for (const { id } of [...byText.values()].flat()) {
    db.run("UPDATE search_spans SET gone = ? WHERE id = ?", place, id);
  }
  return { stayed, came };
}

function asJson(watches: number[] | undefined): string | null {
  return watches ? JSON.stringify(watches) : null;
}
