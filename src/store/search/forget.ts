/** Taking texts out of the index in the transaction that drops them. What is left is as if they had never been stored. */
import type { Db } from "../db.ts";
import { isDamage } from "../errors.ts";
import { Snapshots } from "../snapshots.ts";
import { hasMoved } from "./addresses.ts";
import {
  countingRoom,
  deleteSpan,
  discardIndex,
  discardLines,
  DONE,
  indexedThrough,
  IS_READ,
  isOfText,
  setVersion,
  spansAt,
  WAITING,
} from "./tables.ts";

/**
 * Taking versions out one by one holds the write lock. Where both this many and this share of the stored ones go, it
 * is kinder to other writers to read the rest again. Pruning at regular times never drops such a share.
 */
const MANY_VERSIONS = 2_000, LARGE_SHARE = 0.2;

interface Dropped {
  watch: number;
  place: number;
  state: number;
}

/** Forgets the versions of these texts, for each watch that no longer keeps them. */
export function forgetTexts(db: Db, ids: readonly string[]): void {
  if (ids.length === 0) return;
  try {
    if (indexedThrough(db) === undefined) return discardIndex(db);
    countingRoom(db, () => forgetUnwanted(db, ids));
  } catch (error) {
    // No check may fail for the index's sake.
    if (!isDamage(error)) throw error;
    discardIndex(db);
  }
}

function forgetUnwanted(db: Db, ids: readonly string[]): void {
  const snapshots = new Snapshots(db);
  const dropped = [...new Set(ids)].flatMap((id) =>
    db.all<Dropped>(
      `SELECT watch, place, state FROM search_versions WHERE stored = 1 AND ${isOfText("?1")}`,
      id,
    )
      .filter(({ watch }) => !snapshots.isWanted(watch, id))
  );
  const read = dropped.filter(({ state }) => state !== WAITING);
  const countStored = () => db.value<number>("SELECT count(*) FROM search_versions WHERE stored = 1")!;
  if (read.length > MANY_VERSIONS && read.length > countStored() * LARGE_SHARE) discardLines(db);
  else for (const [watch, own] of Map.groupBy(read, ({ watch }) => watch)) forgetVersions(db, watch, own);
  for (const { watch, place } of dropped) setVersion(db, watch, place, `stored = 0, state = ${DONE}`);
}

/** From the newest on, so that a line which outlasts them all is moved once. */
function forgetVersions(db: Db, watch: number, versions: Dropped[]): void {
  const sql = `SELECT place FROM search_versions WHERE watch = ? AND place > ? AND place < ? AND ${IS_READ}
    ORDER BY place LIMIT 1`;
  let next: number | null = null, last = Infinity;
  for (const { place } of versions.sort((a, b) => b.place - a.place)) {
    next = db.value<number>(sql, watch, place, last) ?? next;
    forgetVersion(db, watch, last = place, next);
  }
}

/** What began or ended with a version now does so with the `next` one that is read. */
export function forgetVersion(db: Db, watch: number, place: number, next: number | null): void {
  const own = spansAt(db, watch, "first", place).filter(({ gone }) => gone === next);
  for (const span of own) deleteSpan(db, span);
  forgetHeadings(db, watch, next, own.map(({ text }) => text));

  const ended = spansAt(db, watch, "gone", place);
  const mayGoOn = next !== null && ended.length > 0 && !hasMoved(db, watch, next, place);
  const returned = Map.groupBy(mayGoOn ? spansAt(db, watch, "first", next) : [], ({ text }) => text);
  for (const { id, text, section } of ended) {
    const sequel = returned.get(text)?.shift();
    if (sequel) deleteSpan(db, sequel);
    const end = sequel ?? { gone: next, section };
    db.run("UPDATE search_spans SET gone = ?, section = ? WHERE id = ?", end.gone, end.section, id);
  }
  if (next !== null) {
    db.run("UPDATE search_spans SET first = ? WHERE watch = ? AND first = ?", next, watch, place);
  }
}

/** A line has the heading that it last stood under, which may have been the dropped text's alone. */
function forgetHeadings(db: Db, watch: number, gone: number | null, lines: string[]): void {
  if (lines.length === 0) return;
  db.run(
    `UPDATE search_spans SET section = NULL
     WHERE watch = ? AND gone IS ? AND section IN (SELECT ltrim(value, '# ') FROM json_each(?3) UNION SELECT value FROM json_each(?3))`,
    watch,
    gone,
    JSON.stringify(lines),
  );
}
