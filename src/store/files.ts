/** The files that versions name: content-addressed, and stored for as long as the log says. */
import type { Draft, EventData } from "../core/events.ts";
import type { CarriedFile } from "../core/recorded/files.ts";
import type { Db } from "./db.ts";
import { Shelf } from "./shelf/shelf.ts";
import { BUILT_FROM_LOG, inEvents, type PruneRule } from "./snapshots.ts";
import { isCurrentFile, TEXT_IS_GONE } from "./views/kept_files.ts";
import { Watches } from "./views/watches.ts";

type Uses = EventData["files_pruned"]["files"];

/** The stored files. */
export class Files {
  readonly #shelf: Shelf;

  constructor(private readonly db: Db) {
    this.#shelf = Shelf.of(db, "files");
  }

  /** Whether a file is stored for this watch, and not only for another that may let it go. */
  isKept(watch: number, hash: string): boolean {
    const sql = "SELECT 1 FROM file_uses WHERE watch = ? AND file = ?";
    return this.db.get(sql, watch, hash) !== undefined && this.#shelf.has(hash);
  }

  /** The number of the latest event that names a file which is still kept. */
  namedBy(hash: string): number | undefined {
    return this.db.value("SELECT max(seq) FROM file_uses WHERE file = ?", hash);
  }

  /** A file's bytes. One that does not match its hash counts as missing. */
  get(hash: string): Uint8Array | undefined {
    return this.#shelf.get(hash);
  }

  count(): number {
    return this.#shelf.count();
  }

  /** Stores a file, if an event that has been appended keeps it. */
  put({ kind, hash, bytes }: CarriedFile): void {
    if (this.namedBy(hash) !== undefined) this.#shelf.put(hash, bytes, { compress: kind === "warc" });
  }

  /**
   * The events that drop the files of versions that are past the rule, or whose texts have been pruned. With
   * `lasting`, they drop the lasting files that are past the rule instead.
   */
  pruning(rule: PruneRule, { lasting = false } = {}): Draft[] {
    const old = this.db.all<Uses[number]>(
      `SELECT watch, file FROM (
         SELECT *, dense_rank() OVER (PARTITION BY watch ORDER BY seq DESC) AS rank FROM file_uses WHERE lasting = ?
       ) AS use WHERE (at < ? AND rank > ?) OR (NOT lasting AND ${TEXT_IS_GONE})`,
      Number(lasting),
      rule.before ?? Infinity,
      rule.keep ?? 0,
    );
    const watches = new Watches(this.db);
    return prunedFileEvents(old.filter(({ watch, file }) => {
      const state = watches.byId(watch)!;
      return (rule.watches?.includes(watch) ?? true) && (state.removed || !isCurrentFile(state, file));
    }));
  }
}

/** The events that let some files go. */
export function prunedFileEvents(all: Uses, lost?: true): Draft[] {
  return inEvents(all).map((files) => (
    { type: "files_pruned", watch: null, data: { count: files.length, files, lost } }
  ));
}

/** Deletes the files that one watch has let go, unless another keeps them. */
export function deleteUnusedFiles(db: Db, hashes: string[]): void {
  const files = new Files(db);
  Shelf.of(db, "files").delete(hashes.filter((hash) => files.namedBy(hash) === undefined));
}

/** The files that the log keeps and the store lacks. One that was built from a log never had that log's. */
export function missingFiles(db: Db): (Uses[number] & { seq: number })[] {
  const shelf = Shelf.of(db, "files");
  return db.iterate<Uses[number] & { seq: number }>(
    `SELECT watch, file, seq FROM file_uses WHERE seq > ${BUILT_FROM_LOG} ORDER BY seq`,
  ).filter(({ file }) => !shelf.has(file)).toArray();
}
