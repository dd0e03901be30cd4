/** Following words through a rewrap, which ends some spans and begins others although the page says the same. */
import { type Query, UNSPACED } from "../../language/search.ts";
import type { Db } from "../db.ts";
import { hasMoved } from "./addresses.ts";
import { isSeam, readingFound } from "./lines.ts";
import { type LineSpan, spansAt } from "./tables.ts";

/** The spans on one side of a version's change, by each two words that follow each other in them. */
type Side = Map<string, LineSpan[]>;

const WORDS = new RegExp(`${UNSPACED}|[\\S--${UNSPACED}]+`, "gv");
const MAX_SIDES = 200;

/** It follows the words of a query or, with none, all the words of a line. */
export class Rewraps {
  readonly #sides = new Map<string, Side>();
  readonly #firsts = new Map<number, number>();

  constructor(private readonly db: Db, private readonly query?: Query) {}

  /** The version since which a span's words have stood, however they were wrapped. */
  firstOf(span: LineSpan): number {
    for (const open = [span]; open.length > 0;) {
      const last = open.at(-1)!, sources = this.#counterparts(last, "gone", last.first);
      const unknown = sources.flat().find(({ id }) => !this.#firsts.has(id));
      if (unknown) {
        open.push(unknown);
        continue;
      }
      const firsts = sources.map((some) => Math.min(...some.map(({ id }) => this.#firsts.get(id)!)));
      const choose = this.query ? Math.min : Math.max;
      this.#firsts.set(open.pop()!.id, firsts.length > 0 ? choose(...firsts) : last.first);
    }
    return this.#firsts.get(span.id)!;
  }

  /** Whether a span ended only in that a later one took up its words. */
  goesOn(span: LineSpan): boolean {
    return span.gone !== null && this.#counterparts(span, "first", span.gone).length > 0;
  }

  /** For each two words that are followed, the spans across a change that have them. None, unless both say the same. */
  #counterparts(span: LineSpan, edge: "first" | "gone", place: number): LineSpan[][] {
    if (!this.#hasSeams(span.watch, place) || hasMoved(this.db, span.watch, place)) return [];
    const { query } = this, theirs = this.#side(span.watch, edge, place), pairs = pairsOf(span);
    if (!pairs.every((pair) => theirs.has(pair))) return [];
    const ours = this.#side(span.watch, edge === "first" ? "gone" : "first", place);
    const hasSeam = (side: Side) => pairs.some((pair) => side.get(pair)?.some(({ text }) => isSeam(text)));
    if (!hasSeam(theirs) && !hasSeam(ours)) return [];
    const counts = (other: LineSpan) =>
      (query ? readingFound(query, other.text) !== undefined : !isSeam(other.text)) &&
      pairsOf(other).every((pair) => ours.has(pair));
    const sharing = pairs.filter((pair) => query?.touches(pair) ?? true).map((pair) => theirs.get(pair)!);
    const same = new Set([...new Set(sharing.flat())].filter(counts));
    return sharing.map((some) => some.filter((one) => same.has(one))).filter(({ length }) => length > 0);
  }

  /** Most changes have none, and so are no rewrap. */
  #hasSeams(watch: number, place: number): boolean {
    const having = (edge: string, test = "1") =>
      `EXISTS (SELECT 1 FROM search_spans WHERE watch = ?1 AND ${edge} = ?2 AND ${test})`;
    const seam = "instr(text, char(10))";
    const sql = `SELECT 1 WHERE ${having("gone")} AND (${having("gone", seam)} OR ${having("first", seam)})`;
    return this.db.get(sql, watch, place) !== undefined;
  }

  #side(watch: number, edge: "first" | "gone", place: number): Side {
    const key = `${watch} ${edge} ${place}`;
    let side = this.#sides.get(key);
    if (side) return side;
    if (this.#sides.size >= MAX_SIDES) this.#sides.clear();
    this.#sides.set(key, side = new Map());
    for (const span of spansAt(this.db, watch, edge, place)) {
      for (const pair of new Set(pairsOf(span))) {
        if (!side.get(pair)?.push(span)) side.set(pair, [span]);
      }
    }
    return side;
  }
}

function pairsOf({ text }: LineSpan): string[] {
  const words = text.match(WORDS) ?? [];
  return words.slice(1).map((word, i) => `${words[i]} ${word}`);
}
