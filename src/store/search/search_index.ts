/** The search index, as the rest of the program sees it. */
import type { Query } from "../../language/search.ts";
import type { Db, Locking } from "../db.ts";
import { addressAt, hasMoved } from "./addresses.ts";
import { catchUp, countWaiting, type IndexScope, isBehind } from "./catch_up.ts";
import { keyOf, type PlacedLine, readingFound } from "./lines.ts";
import { Rewraps } from "./rewraps.ts";
import { asJson, type LineSpan, ofWatches, watchToken } from "./tables.ts";

/** The version with which a line came or went. It is not `exact` if the text before it is unknown, or was read otherwise. */
export interface Turn {
  version: number;
  at: number;
  exact: boolean;
  /** The text before it was of another address. */
  moved: boolean;
  /** The monitor that saw it, if we did not. */
  source?: string;
}

/** A line that a search has found. */
export interface FoundLine extends PlacedLine {
  watch: number;
  /** The address that had it. */
  url: string;
  came: Turn;
  went?: Turn;
  /** With no `went`: whether the watch's latest text is stored, and so known to have it. */
  standing: boolean;
}

/** Beyond this, a test of each line costs less than a token for each watch. */
const MAX_WATCH_TOKENS = 200;
const MAX_ENDINGS = 400;
const OF_WATCHES = ofWatches("?2");

/** Ask it inside a transaction, once it has caught up. */
export class SearchIndex {
  constructor(private readonly db: Db, private readonly locked: Locking) {}

  /** Takes one step towards the log's end, in a transaction of its own. Gives how many versions it dealt with. */
  catchUp(scope: IndexScope, ms: number): Promise<number> {
    return this.locked(() => catchUp(this.db, scope, ms));
  }

  /** Lets other writers in between two steps. */
  giveWay(): Promise<void> {
    return this.db.giveWay();
  }

  /** Whether it lacks anything of a scope, beyond the log's last `slack` events. */
  isBehind(scope: IndexScope = {}, slack?: number): boolean {
    return isBehind(this.db, scope, slack);
  }

  countWaiting(watches?: number[]): number {
    return countWaiting(this.db, watches);
  }

  /** How many versions of these watches have no stored text. */
  countUnstored(watches?: number[]): number {
    const sql = `SELECT count(*) FROM search_versions WHERE stored = 0 AND ${ofWatches("?1")}`;
    return this.db.value<number>(sql, asJson(watches))!;
  }

  /** The lines that match, those that came last first. It reads only as far as it is asked. */
  *find(query: Query, watches?: number[]): Generator<FoundLine> {
    const rewraps = new Rewraps(this.db, query);
    for (const span of this.#candidates(query, watches)) {
      const text = readingFound(query, span.text), { watch, section, gone } = span;
      if (text === undefined || rewraps.goesOn(span)) continue;
      const came = this.#turn(watch, rewraps.firstOf(span));
      yield {
        ...{ watch, url: addressAt(this.db, watch, came.version)!, text, section, came },
        went: gone === null ? undefined : this.#turn(watch, gone),
        standing: gone === null && this.#isStored(watch, Infinity),
      };
    }
  }

  /** Gives for any line of a version since when it has stood. */
  ages(watch: number, version: number): (line: PlacedLine) => Turn | undefined {
    const imported = "SELECT place FROM search_versions WHERE watch = ? AND place < 0 AND seq = ?";
    const spans = this.db.all<LineSpan>(
      `SELECT * FROM search_spans INDEXED BY search_spans_by_gone WHERE watch = ?1 AND gone IS NULL AND first <= ?2 UNION ALL
       SELECT * FROM search_spans INDEXED BY search_spans_by_gone WHERE watch = ?1 AND gone > ?2 AND first <= ?2`,
      watch,
      this.db.value<number>(imported, watch, version) ?? version,
    );
    const known = new Map(spans.flatMap((span) => [[span.text, span], [keyOf(span), span]]));
    const rewraps = new Rewraps(this.db);
    return (line) => {
      const span = known.get(keyOf(line)) ?? known.get(line.text);
      return span && this.#turn(watch, rewraps.firstOf(span));
    };
  }

  /** FTS5 only narrows the search. The `Query` decides which of these lines match. */
  #candidates({ tokens, terms }: Query, watches: number[] | undefined): Iterable<LineSpan> {
    const chosen = asJson(watches);
    if (watches?.length === 0) return [];
    if (tokens.length === 0) {
      const sql = `SELECT * FROM search_spans WHERE instr(text, ?1) AND ${OF_WATCHES} ORDER BY id DESC`;
      return this.db.iterate(sql, terms[0]!, chosen);
    }
    // A token has only letters and digits, so nothing that was typed can be FTS5's syntax.
    const needed = tokens.map(({ text, stem }) => stem ? this.#startingWith(text) : `"${text}"`);
    if (watches && watches.length <= MAX_WATCH_TOKENS) {
      needed.push(`(${watches.map(watchToken).join(" OR ")})`);
    }
    return this.db.iterate(
      `SELECT span.* FROM search_words CROSS JOIN search_spans AS span ON span.id = search_words.rowid
       WHERE search_words MATCH ?1 AND ${OF_WATCHES} ORDER BY search_words.rowid DESC`,
      needed.join(" AND "),
      chosen,
    );
  }

  /** For its own `stem*`, FTS5 first gathers every line that matches. A list of words it reads only as far as asked. */
  #startingWith(stem: string): string {
    const sql = "SELECT term FROM search_tokens WHERE term >= ? AND term < ? LIMIT 1", words = [stem];
    while (words.length <= MAX_ENDINGS) {
      const next = this.db.value<string>(sql, `${words.at(-1)}!`, `${stem}\u{10ffff}`);
      if (next === undefined) return `("${words.join('" OR "')}")`;
      words.push(next);
    }
    return `"${stem}"*`;
  }

  #turn(watch: number, place: number): Turn {
    const sql = "SELECT * FROM search_versions WHERE watch = ? AND place = ?";
    const { seq, at, source, anew } = this.db.get<
      { seq: number; at: number; source: string | null; anew: number }
    >(sql, watch, place)!;
    const moved = hasMoved(this.db, watch, place), exact = !anew && !moved && this.#isStored(watch, place);
    return { version: seq, at, exact, moved, source: source ?? undefined };
  }

  /** Whether a watch's last version before a place has its text. */
  #isStored(watch: number, place: number): boolean {
    const sql =
      "SELECT stored FROM search_versions WHERE watch = ? AND place < ? ORDER BY place DESC LIMIT 1";
    return this.db.value(sql, watch, place) === 1;
  }
}
