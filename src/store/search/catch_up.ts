/** Bringing the index up to date, a step at a time: first the log's versions are listed, then their texts are read. */
import { DEFINING_TYPES, type Event, type EventOf, VERSION_TYPES } from "../../core/events.ts";
import { Archive } from "../archive/archive.ts";
import { toEvent } from "../chain.ts";
import type { Db } from "../db.ts";
import { readBareRows } from "../rows.ts";
import { Snapshots } from "../snapshots.ts";
import { isVersion } from "../views/versions.ts";
import { hasMoved, noteAddress } from "./addresses.ts";
import { forgetVersion } from "./forget.ts";
import { keyOf, linesToIndex, type PlacedLine } from "./lines.ts";
import { hasReturns, noteReturn, queueReturns } from "./returns.ts";
import {
  addSpan,
  asJson,
  BEGUN,
  countingRoom,
  createIndex,
  DONE,
  indexedThrough,
  type LineSpan,
  ofWatches,
  readBefore,
  setVersion,
  spansAt,
  WAITING,
} from "./tables.ts";

/** What the index is needed for. With no `watches`, it is for all. It is `asked` if somebody awaits an answer from it. */
export interface IndexScope {
  watches?: number[];
  asked?: boolean;
}

/** A step's time under the write lock, and how many versions it has dealt with. */
interface Step {
  hasTime(): boolean;
  done: number;
}

const WITH_TEXT: readonly string[] = [...VERSION_TYPES, "version_imported", "change_held"];
const IDS_A_VERSION = 2 ** 22;
/** These put imported versions, and their spans, before all of our own. An import takes none that is later. */
const IMPORTED_PLACES = 2 ** 50, IMPORTED_NUMBERS = 2 ** 31;
const EVENTS_AT_A_GO = 500, MAX_SPANS_A_STEP = 10_000;
const IS_WAITING = `state < ${DONE} AND ${ofWatches("?1")}`;

/** Whether the index lacks anything of its scope. Up to `slack` events at the log's end may go unlisted. */
export function isBehind(db: Db, { watches, asked }: IndexScope, slack = 0): boolean {
  const through = indexedThrough(db), head = db.value<number>("SELECT max(seq) FROM events")!;
  if (through === undefined) return head > slack;
  if (nextWatch(db, watches) !== undefined || (asked && hasReturns(db, watches))) return true;
  if (head - through <= slack) return false;
  if (head - through > EVENTS_AT_A_GO) return true;
  const sql = "SELECT 1 FROM events NOT INDEXED WHERE seq > ? AND type IN (SELECT value FROM json_each(?))";
  return through < new Archive(db).through() || db.get(sql, through, JSON.stringify(WITH_TEXT)) !== undefined;
}

/** Does a step of about `ms`, inside the caller's transaction. Gives how many versions it dealt with. */
export function catchUp(db: Db, { watches, asked }: IndexScope, ms: number): number {
  const deadline = performance.now() + ms, step = { hasTime: () => performance.now() < deadline, done: 0 };
  if (indexedThrough(db) === undefined) createIndex(db);
  countingRoom(db, () => {
    if (!listEvents(db, step)) return;
    if (asked) queueReturns(db, watches);
    for (let watch; (watch = nextWatch(db, watches)) !== undefined;) {
      if (!rewind(db, watch, step) || !indexWatch(db, watch, step)) break;
    }
  });
  return step.done;
}

/** How many versions are listed and not yet read. */
export function countWaiting(db: Db, watches?: number[]): number {
  if (indexedThrough(db) === undefined) return 0;
  return db.value<number>(`SELECT count(*) FROM search_versions WHERE ${IS_WAITING}`, asJson(watches))!;
}

/** Tells whether it has reached the log's end. */
function listEvents(db: Db, { hasTime }: Step): boolean {
  let through = indexedThrough(db)!, isWhole = true;
  for (const row of readBareRows(db, through)) {
    if (WITH_TEXT.includes(row.type) || isDefining(row)) listEvent(db, toEvent(row));
    through = row.seq;
    if (through % EVENTS_AT_A_GO === 0 && !(isWhole = hasTime())) break;
  }
  db.run("UPDATE search_state SET through = ?", through);
  return isWhole;
}

function listEvent(db: Db, event: Event): void {
  const watch = event.watch!;
  if (isDefining(event)) return noteAddress(db, watch, event.seq, event.data.spec.url);
  if (!isVersion(event) && event.type !== "change_held") return;
  const { seq, type, data } = event, { snapshot } = data.version;
  const isKept = new Snapshots(db).isWanted(watch, snapshot);
  if (isKept) noteReturn(db, watch, snapshot);
  if (type === "change_held") return;
  let [place, at, source] = [seq, event.at, null as string | null];
  if (type === "version_imported") {
    [place, at, source] = [data.seen_at - IMPORTED_PLACES, data.seen_at, data.source];
    db.run("DELETE FROM search_versions WHERE watch = ? AND place = ? AND snapshot = x''", watch, place);
    if (data.replaced_at !== undefined) listGap(db, event, data.replaced_at);
    while (db.get("SELECT 1 FROM search_versions WHERE watch = ? AND place = ?", watch, place)) place++;
  }
  db.run(
    "INSERT INTO search_versions VALUES (?, ?, ?, ?, ?, unhex(?), ?, ?, ?)",
    ...[watch, place, seq, at, source, snapshot],
    ...[Number(isKept), Number(type === "baseline_created"), isKept ? WAITING : DONE],
  );
}

/** The version that followed an imported one counts as not stored, until it is imported too. */
function listGap(db: Db, { watch, seq }: Event, at: number): void {
  const sql = `INSERT OR IGNORE INTO search_versions VALUES (?, ?, ?, ?, NULL, x'', 0, 0, ${DONE})`;
  db.run(sql, watch, at - IMPORTED_PLACES, seq, at);
}

function isDefining(
  event: { type: string },
): event is EventOf<typeof DEFINING_TYPES[number]> {
  return DEFINING_TYPES.some((type) => type === event.type);
}

function nextWatch(db: Db, watches: number[] | undefined): number | undefined {
  return db.value<number>(`SELECT watch FROM search_versions WHERE ${IS_WAITING} LIMIT 1`, asJson(watches));
}

function firstWaiting(db: Db, watch: number): { place: number; seq: number; id: string } | undefined {
  return db.get(
    `SELECT place, seq, lower(hex(snapshot)) AS id FROM search_versions INDEXED BY search_versions_waiting
     WHERE state < ${DONE} AND watch = ? ORDER BY place LIMIT 1`,
    watch,
  );
}

/**
 * Versions are read in order. So where an import or a text's return has one wait before others that are read, those
 * are taken out again. Tells whether there is time for more.
 */
function rewind(db: Db, watch: number, step: Step): boolean {
  const waiting = firstWaiting(db, watch)!.place;
  for (let last; (last = readBefore(db, watch, last?.place ?? Infinity, waiting));) {
    forgetVersion(db, watch, last.place, null);
    setVersion(db, watch, last.place, `state = ${WAITING}`);
    step.done++;
    if (!step.hasTime()) return false;
  }
  return true;
}

/** Reads a watch's waiting versions in order, at least one. Tells whether there is time for more. */
function indexWatch(db: Db, watch: number, step: Step): boolean {
  const snapshots = new Snapshots(db);
  let standing = spansAt(db, watch, "gone", null);
  do {
    const version = firstWaiting(db, watch);
    if (!version) return true;
    const { place, seq, id } = version, snapshot = snapshots.get(id);
    step.done++;
    if (!snapshot) {
      setVersion(db, watch, place, `stored = 0, state = ${DONE}`);
      continue;
    }
    if (hasMoved(db, watch, place)) {
      endSpans(db, standing.filter(({ first }) => first < place), place);
      standing = standing.filter(({ first }) => first === place);
    }
    const lines = linesToIndex(snapshot).slice(0, IDS_A_VERSION);
    const { stayed, came } = carryOver(db, standing, lines, place);
    const firstId = (place < 0 ? seq - IMPORTED_NUMBERS : seq) * IDS_A_VERSION;
    const added = came.slice(0, MAX_SPANS_A_STEP)
      .map((i) => ({ ...lines[i]!, id: firstId + i, watch, first: place, gone: null }));
    for (const span of added) addSpan(db, span);
    setVersion(db, watch, place, `state = ${added.length < came.length ? BEGUN : DONE}`);
    standing = stayed.concat(added);
  } while (step.hasTime());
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
  // Two spans may have one key, once their headings were forgotten.
  const byText = Map.groupBy(new Set(standing).difference(new Set(stayed)), ({ text }) => text);
  const came = displaced.filter((i) => {
    const { text, section } = lines[i]!, span = byText.get(text)?.shift();
    if (!span) return true;
    db.run("UPDATE search_spans SET section = ? WHERE id = ?", section, span.id);
    stayed.push({ ...span, section });
    return false;
  });
  endSpans(db, [...byText.values()].flat(), place);
  return { stayed, came };
}

function endSpans(db: Db, spans: LineSpan[], place: number): void {
  for (const { id } of spans) db.run("UPDATE search_spans SET gone = ? WHERE id = ?", place, id);
}
