/** Which files each watch keeps. As with texts, this follows from the log, so a lost one cannot pass for a pruned one. */
import { isLasting } from "../../core/recorded/files.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Db } from "../db.ts";
import { isUseOf, USES_BY_TEXT, versionsEnded } from "./kept_texts.ts";
import type { View } from "./view.ts";

/** True of a row of `file_uses AS use` whose version's text has gone. */
export const TEXT_IS_GONE = `NOT EXISTS (SELECT 1 FROM ${USES_BY_TEXT} WHERE watch = use.watch AND ${
  isUseOf("use.snapshot")
})`;

/** Pictures cannot be stored as differences, so a watch that keeps every text keeps only so many passing ones. */
const PASSING_PICTURES = 20;

/** A file is kept by the latest version that names it, under the rules for texts, whose view is folded first. */
export const keptFilesView: View = {
  tables: {
    file_uses: `
      CREATE TABLE file_uses (
        watch INTEGER NOT NULL, file TEXT NOT NULL, snapshot TEXT NOT NULL, seq INTEGER NOT NULL, at INTEGER NOT NULL,
        notified INTEGER NOT NULL, lasting INTEGER NOT NULL, PRIMARY KEY (watch, file)
      ) STRICT, WITHOUT ROWID;
      CREATE INDEX file_uses_by_file ON file_uses (file);
      CREATE INDEX file_uses_lasting ON file_uses (watch, seq) WHERE lasting = 1;
      CREATE INDEX file_uses_passing ON file_uses (watch, seq) WHERE notified = 0 AND lasting = 0`,
  },
  project(db, event, { before, after, release }) {
    const drop = (watch: number, file: string) => {
      db.run("DELETE FROM file_uses WHERE watch = ? AND file = ?", watch, file);
      release(file);
    };
    for (const { hash } of versionsEnded(before, after).flatMap(({ files = [] }) => files)) {
      db.run("UPDATE file_uses SET at = ? WHERE watch = ? AND file = ?", event.at, after!.id, hash);
    }
    const trim = (state: WatchState) => surplusOf(db, state).forEach((file) => drop(state.id, file));
    if (event.type === "files_pruned") {
      for (const { watch, file } of event.data.files) drop(watch, file);
    } else if (event.type === "watch_edited") {
      trim(after!);
    } else if ("kept" in event.data) {
      const { snapshot, files = [] } = event.data.version, watch = after!.id;
      // The picture of a version that is evidence is evidence too.
      for (const file of files) {
        db.run(
          `INSERT INTO file_uses VALUES (?1, ?2, ?3, ?4, ?5, 0, ?6)
           ON CONFLICT DO UPDATE SET snapshot = ?3, seq = ?4, at = ?5, lasting = max(lasting, ?6)`,
          watch,
          file.hash,
          snapshot,
          event.seq,
          event.at,
          Number(files.some(isLasting)),
        );
      }
      for (const { hash } of event.type === "changed" ? [...files, ...before?.baseline?.files ?? []] : []) {
        db.run("UPDATE file_uses SET notified = 1 WHERE watch = ? AND file = ?", watch, hash);
      }
      trim(after!);
    }
  },
};

/** Whether a file belongs to a watch's baseline, or to the change that it holds. */
export function isCurrentFile({ baseline, held }: WatchState, file: string): boolean {
  return [baseline, held?.version].some((version) => version?.files?.some(({ hash }) => hash === file));
}

/** Versions are counted too, since a page that goes back and forth between two texts has new files each time. */
function surplusOf(db: Db, state: WatchState): string[] {
  const { keep = PASSING_PICTURES } = state.spec;
  return db.all<{ file: string }>(
    `SELECT file FROM (
       SELECT *, dense_rank() OVER (ORDER BY seq DESC) AS rank FROM file_uses INDEXED BY file_uses_passing
       WHERE watch = ? AND notified = 0 AND lasting = 0
     ) AS use WHERE rank > ? OR ${TEXT_IS_GONE}`,
    state.id,
    keep,
  ).map(({ file }) => file).filter((file) => keep === 0 || !isCurrentFile(state, file));
}
