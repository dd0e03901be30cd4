/** The texts that diffs need: content-addressed, and stored for as long as the log says. */
import { Buffer } from "node:buffer";
import type { Draft, EventData } from "../core/events.ts";
import { type PackedSnapshot, type Snapshot, unpack } from "../core/recorded/snapshot.ts";
import type { WatchState } from "../core/watch_state.ts";
import { inPieces } from "../util/lists.ts";
import type { Db } from "./db.ts";
import { Shelf } from "./shelf/shelf.ts";
import { IMPORTED, isCurrent, isUseOf, SNAPSHOT, USES_BY_TEXT } from "./views/kept_texts.ts";
import { Watches } from "./views/watches.ts";

type Pruned = Extract<Draft, { type: "snapshots_pruned" }>;
type Texts = EventData["snapshots_pruned"]["texts"];

/** What to drop: all that was last current before `before` and is beyond each watch's newest `keep`. */
export interface PruneRule {
  before?: number;
  keep?: number;
  watches?: number[];
}

/** The last event of the log that the store was built from, or 0, in SQL. */
export const BUILT_FROM_LOG =
  "coalesce((SELECT CAST(value AS INTEGER) FROM meta WHERE key = 'built_from_log'), 0)";

const NAMES_IN_EVENT = 500;

/** The stored texts. */
export class Snapshots {
  readonly #shelf: Shelf;

  constructor(private readonly db: Db) {
    this.#shelf = Shelf.of(db, "snapshots");
  }

  has(id: string): boolean {
    return this.#shelf.has(id);
  }

  /** Whether a text is stored for this watch, and not only for another that may let it go. */
  isKept(watch: number, id: string): boolean {
    return this.isWanted(watch, id) && this.has(id);
  }

  /** Whether the log has a watch keep a text, which may yet have to be stored. */
  isWanted(watch: number, id: string): boolean {
    return this.db.get(`SELECT 1 FROM ${USES_BY_TEXT} WHERE watch = ?1 AND ${isUseOf("?2")}`, watch, id) !==
      undefined;
  }

  /** A snapshot's JSON. One that does not match its id counts as missing: altered text is never shown or compared. */
  json(id: string): string | undefined {
    return this.#shelf.get(id)?.toString();
  }

  get(id: string): Snapshot | undefined {
    const json = this.json(id);
    return json === undefined ? undefined : unpack(json);
  }

  /** A text of a watch's past. One that it has let go is gone, even while another watch keeps the same. */
  keptBy(watch: number, id: string): Snapshot | undefined {
    return this.isWanted(watch, id) ? this.get(id) : undefined;
  }

  count(): number {
    return this.#shelf.count();
  }

  /** Stores the text of an event that says `kept`. */
  put({ id, json }: PackedSnapshot): void {
    this.#shelf.put(id, Buffer.from(json));
  }

  /** The events that drop the texts that are past the rule. One whose response is kept as evidence stays. */
  pruning(rule: PruneRule): Pruned[] {
    const old = this.db.all<Texts[number]>(
      `SELECT watch, snapshot FROM (
         SELECT watch, at, ${SNAPSHOT} AS snapshot,
           row_number() OVER (PARTITION BY watch ORDER BY tenure = ${IMPORTED}, seq DESC) AS rank
         FROM snapshot_uses
       ) AS use WHERE at < ? AND rank > ?
         AND (watch, snapshot) NOT IN (SELECT watch, snapshot FROM file_uses WHERE lasting)`,
      rule.before ?? Infinity,
      rule.keep ?? 0,
    );
    const watches = new Watches(this.db), states = new Map<number, WatchState>();
    return prunedEvents(old.filter(({ watch, snapshot }) => {
      const state = states.getOrInsertComputed(watch, (id) => watches.byId(id)!);
      return (rule.watches?.includes(watch) ?? true) && (state.removed || !isCurrent(state, snapshot));
    }));
  }
}

/** The events that let some texts go. */
export function prunedEvents(all: Texts, lost?: true): Pruned[] {
  return inEvents(all).map((texts) => (
    { type: "snapshots_pruned", watch: null, data: { count: texts.length, texts, lost } }
  ));
}

/** Parts a list, so that no event is large. */
export function inEvents<T>(all: T[]): T[][] {
  return inPieces(all, NAMES_IN_EVENT);
}

/** Deletes the texts that one watch has let go, unless another keeps them. */
export function deleteUnusedTexts(db: Db, ids: string[]): void {
  Shelf.of(db, "snapshots").delete(ids.filter((id) => lastUseOf(db, id) === undefined));
}

/** The number of the latest event that names a text which is still kept. */
export function lastUseOf(db: Db, id: string): number | undefined {
  return db.value(`SELECT max(seq) FROM snapshot_uses WHERE ${isUseOf("?1")}`, id);
}

/** The texts that the log keeps and the store lacks. One that was built from a log never had that log's. */
export function missingSnapshots(db: Db): (Texts[number] & { seq: number })[] {
  const shelf = Shelf.of(db, "snapshots");
  return db.iterate<Texts[number] & { seq: number }>(
    `SELECT watch, ${SNAPSHOT} AS snapshot, seq FROM snapshot_uses WHERE seq > ${BUILT_FROM_LOG} ORDER BY seq`,
  ).filter(({ snapshot }) => !shelf.has(snapshot)).toArray();
}
