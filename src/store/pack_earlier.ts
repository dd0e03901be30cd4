/** Turning a watch's earlier texts and responses into deltas. The log does not know how anything is stored. */
import { Buffer } from "node:buffer";
import type { WatchState } from "../core/watch_state.ts";
import type { Db } from "./db.ts";
import { BROTLI_MARK, ZSTD_MARK } from "./shelf/compression.ts";
import type { ShelfName } from "./shelf/packs.ts";
import { Shelf } from "./shelf/shelf.ts";
import { isCurrentFile } from "./views/kept_files.ts";
import { isCurrent, isUseOf, SNAPSHOT } from "./views/kept_texts.ts";
import { Watches } from "./views/watches.ts";

/** Whole bodies are looked for among this many versions, and further back only while the last of these can be folded. */
const WINDOW = 16;
/** A migration holds the write lock, so it leaves any more to each watch's next version. */
const MAX_IN_MIGRATION = 10_000;

const RESPONSE_MARKS = [ZSTD_MARK, BROTLI_MARK, Buffer.from("WARC")].map((mark) =>
  `x'${mark.toString("hex")}'`
);

const SHELVES: Record<ShelfName, { versions: string; users: string; isCurrent: typeof isCurrent }> = {
  snapshots: {
    versions: `SELECT ${SNAPSHOT} AS id FROM snapshot_uses WHERE watch = ? ORDER BY seq DESC LIMIT ?`,
    users: `SELECT watch FROM snapshot_uses WHERE ${isUseOf("?1")}`,
    isCurrent,
  },
  files: {
    // Responses, whether packed, compressed or as format 2 stored them. Two pictures have no bytes in common.
    versions: `SELECT file AS id FROM file_uses LEFT JOIN files ON id = file WHERE watch = ? AND lasting = 1
      AND (body IS NULL OR substr(body, 1, 4) IN (${RESPONSE_MARKS})) ORDER BY seq DESC LIMIT ?`,
    users: "SELECT watch FROM file_uses WHERE file = ?",
    isCurrent: isCurrentFile,
  },
};

/** Folds each whole body into the watch's next, unless some watch's check needs it. Gives how many it looked at. */
export function packEarlier(db: Db, watch: number): number {
  const stateOf = (id: number): WatchState => new Watches(db).byId(id)!;
  let count = 0;
  for (const [name, { versions, users, isCurrent }] of Object.entries(SHELVES)) {
    const shelf = Shelf.of(db, name as ShelfName);
    const latest = (limit: number): string[] => {
      const ids = db.all<{ id: string }>(versions, watch, limit).map(({ id }) => id);
      return ids.length === limit && shelf.isFoldable(ids.at(-1)!) ? latest(limit * 2) : ids;
    };
    const whole = latest(WINDOW).filter((id) => shelf.isWhole(id)).reverse();
    for (const [i, id] of whole.slice(0, -1).entries()) {
      const isNeeded = db.all<{ watch: number }>(users, id).some((use) => isCurrent(stateOf(use.watch), id));
      if (!isNeeded) shelf.fold(watch, id, whole[i + 1]!);
      count++;
    }
  }
  return count;
}

/** Packs what an earlier format stored whole. */
export function packMigrated(db: Db): void {
  let count = 0;
  for (
    const { watch } of db.all<{ watch: number }>(
      "SELECT watch FROM snapshot_uses UNION SELECT watch FROM file_uses",
    )
  ) {
    if ((count += packEarlier(db, watch)) >= MAX_IN_MIGRATION) break;
  }
  db.all("PRAGMA incremental_vacuum");
}
