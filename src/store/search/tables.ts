/**
 * The search index. It holds each line of each watch once for as long as it stood, and is made from the stored texts
 * when it is first needed. It is no view: appending to the log does not wait for it, and it can be thrown away.
 */
import type { Db } from "../db.ts";
import { tokensOf } from "../../language/search.ts";
import { readingsOf } from "./lines.ts";

/** Raise it when the tables, the lines or the tokens change. An index of another form is made again. */
const FORM = "4";

/** How far a version is indexed. A long text takes several steps. */
export const WAITING = 0, BEGUN = 1, DONE = 2;

/**
 * A version's `place` orders a watch's versions: it is its number, but less than any if it was imported. It is `anew`
 * if it was not read as the one before it was. One whose text is not `stored` is done. An imported one that is
 * known only by its time has an empty `snapshot`.
 */
const VERSIONS = `
  CREATE TABLE search_state (form TEXT NOT NULL, through INTEGER NOT NULL, bytes INTEGER NOT NULL) STRICT;
  INSERT INTO search_state VALUES ('${FORM}', 0, 0);
  CREATE TABLE search_versions (
    watch INTEGER NOT NULL, place INTEGER NOT NULL, seq INTEGER NOT NULL, at INTEGER NOT NULL, source TEXT,
    snapshot BLOB NOT NULL, stored INTEGER NOT NULL, anew INTEGER NOT NULL, state INTEGER NOT NULL,
    PRIMARY KEY (watch, place)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX search_versions_by_snapshot ON search_versions (stored, substr(snapshot, 1, 4));
  CREATE INDEX search_versions_waiting ON search_versions (watch, place) WHERE state < ${DONE};
  CREATE TABLE search_addresses (
    watch INTEGER NOT NULL, since INTEGER NOT NULL, url TEXT NOT NULL, PRIMARY KEY (watch, since)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE search_returns (
    watch INTEGER NOT NULL, snapshot TEXT NOT NULL, PRIMARY KEY (watch, snapshot)
  ) STRICT, WITHOUT ROWID`;

/**
 * A span lasts from the place `first` to the next one that lacks its line, `gone`. Its id rises with the number of its
 * first version.
 */
const LINES = `
  CREATE TABLE search_spans (
    id INTEGER PRIMARY KEY, watch INTEGER NOT NULL, first INTEGER NOT NULL, gone INTEGER, text TEXT NOT NULL, section TEXT
  ) STRICT;
  CREATE INDEX search_spans_by_first ON search_spans (watch, first);
  CREATE INDEX search_spans_by_gone ON search_spans (watch, gone);
  CREATE VIRTUAL TABLE search_words USING fts5(words, content = '', columnsize = 0, detail = none, tokenize = ascii);
  CREATE VIRTUAL TABLE search_tokens USING fts5vocab(search_words, instance);
  INSERT INTO search_words (search_words, rank) VALUES ('secure-delete', 1)`;

const VERSION_TABLES = ["state", "versions", "addresses", "returns"],
  LINE_TABLES = ["spans", "tokens", "words"];

/** Whether a version's lines are in the index, in SQL. */
export const IS_READ = `stored AND state != ${WAITING}`;

/** Whether a version has this text, in SQL. */
export function isOfText(id: string): string {
  return `substr(snapshot, 1, 4) = substr(unhex(${id}), 1, 4) AND snapshot = unhex(${id})`;
}

/** Whether a row is of the watches that a parameter lists `asJson`, in SQL. */
export function ofWatches(list: string): string {
  return `(${list} IS NULL OR watch IN (SELECT value FROM json_each(${list})))`;
}

export function asJson(watches: number[] | undefined): string | null {
  return watches ? JSON.stringify(watches) : null;
}

/** A line, for as long as one watch's page had it. */
export interface LineSpan {
  id: number;
  watch: number;
  first: number;
  gone: number | null;
  text: string;
  section: string | null;
}

/** The last event that the index knows of, if there is an index of this form. */
export function indexedThrough(db: Db): number | undefined {
  if (!db.hasTable("search_state")) return undefined;
  return db.value<number>("SELECT through FROM search_state WHERE form = ?", FORM);
}

/** The room that the index takes in the file. */
export function indexBytes(db: Db): number {
  return indexedThrough(db) === undefined ? 0 : db.value("SELECT bytes FROM search_state")!;
}

/** Runs `work`, which changes the index alone, and notes the room that this takes. To measure it later would read it all. */
export function countingRoom<T>(db: Db, work: () => T): T {
  const used = () => {
    // FTS5 holds new words in memory until a savepoint or the commit.
    db.exec("SAVEPOINT room; RELEASE room");
    return db.value<number>(
      "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
    )!;
  };
  const before = used(), result = work();
  db.run("UPDATE search_state SET bytes = bytes + ?", used() - before);
  return result;
}

/** Makes the index, empty. */
export function createIndex(db: Db): void {
  discardIndex(db);
  countingRoom(db, () => db.exec(`${VERSIONS}; ${LINES}`));
}

/** Throws the index away, whatever state it is in. */
export function discardIndex(db: Db): void {
  dropTables(db, [...VERSION_TABLES, ...LINE_TABLES]);
}

/** Throws all lines away. The versions stay listed, so reading them again needs no segment. */
export function discardLines(db: Db): void {
  dropTables(db, LINE_TABLES);
  db.exec(`${LINES}; UPDATE search_versions SET state = ${WAITING} WHERE ${IS_READ}`);
}

/** Sets a version's columns, which `what` assigns in SQL. */
export function setVersion(db: Db, watch: number, place: number, what: string): void {
  db.run(`UPDATE search_versions SET ${what} WHERE watch = ? AND place = ?`, watch, place);
}

/** A watch's last version between two places whose lines are in the index. */
export function readBefore(
  db: Db,
  watch: number,
  place: number,
  after = -Infinity,
): { place: number; seq: number } | undefined {
  return db.get(
    `SELECT place, seq FROM search_versions WHERE watch = ? AND place > ? AND place < ? AND ${IS_READ}
     ORDER BY place DESC LIMIT 1`,
    ...[watch, after, place],
  );
}

/** A token that no text gives, so that one watch's lines are found as quickly as a word's. */
export function watchToken(watch: number): string {
  return `w${watch}`;
}

export function addSpan(db: Db, span: LineSpan): void {
  const { id, watch, first, gone, text, section } = span;
  db.run("INSERT INTO search_spans VALUES (?, ?, ?, ?, ?, ?)", id, watch, first, gone, text, section);
  db.run("INSERT INTO search_words (rowid, words) VALUES (?, ?)", id, wordsOf(span));
}

/** Leaves none of its words in the file. */
export function deleteSpan(db: Db, span: LineSpan): void {
  db.run("DELETE FROM search_spans WHERE id = ?", span.id);
  db.run(
    "INSERT INTO search_words (search_words, rowid, words) VALUES ('delete', ?, ?)",
    span.id,
    wordsOf(span),
  );
}

/** The spans that began, or ended, with a version. With `null`, those that have not ended. */
export function spansAt(db: Db, watch: number, edge: "first" | "gone", place: number | null): LineSpan[] {
  return db.all(`SELECT * FROM search_spans WHERE watch = ? AND ${edge} IS ? ORDER BY id`, watch, place);
}

function dropTables(db: Db, tables: string[]): void {
  for (const table of tables) db.exec(`DROP TABLE IF EXISTS search_${table}`);
}

function wordsOf({ watch, text }: LineSpan): string {
  return [watchToken(watch), ...new Set(readingsOf(text).flatMap(tokensOf))].join(" ");
}
