/** Which texts each watch keeps. Since this follows from the log, a text that is lost cannot pass for a pruned one. */
import type { KeptText, Version } from "../../core/events.ts";
import { isLasting } from "../../core/recorded/files.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Db } from "../db.ts";
import { awaitsMapping, Sections } from "./sections.ts";
import type { View } from "./view.ts";

/** The values of `tenure`. A passing text goes once it is beyond `keep`, and the others stay until they are pruned. */
const PASSING = 0, LASTING = 1;
export const IMPORTED = 2;

/** A row's snapshot, in SQL. It is stored in two parts, so that the index holds only the `short` one. */
export const SNAPSHOT = "lower(hex(short) || hex(rest))";

/** The values of `short` and `rest` for an id, in SQL. */
export function partsOfId(id: string): string {
  return `unhex(substr(${id}, 1, 12)), unhex(substr(${id}, 13))`;
}

/** Whether a row is about this id, in SQL. */
export function isUseOf(id: string): string {
  return `(short, rest) = (${partsOfId(id)})`;
}

/** The table, for finding one watch's use of a text. Left to itself, SQLite goes through all of that watch's rows. */
export const USES_BY_TEXT = "snapshot_uses INDEXED BY snapshot_uses_by_snapshot";

const INSERT_USE = `INSERT INTO snapshot_uses VALUES (?1, ?3, ${partsOfId("?2")}, ?4, ?5)`;
const THE_USE = `watch = ?1 AND ${isUseOf("?2")}`;

/** The texts on both sides of a notification, and those that are evidence, stay until they are pruned. Of the others, the newest `keep` do. */
export const keptTextsView: View = {
  tables: {
    snapshot_uses: `
      CREATE TABLE snapshot_uses (
        watch INTEGER NOT NULL, seq INTEGER NOT NULL, short BLOB NOT NULL, rest BLOB NOT NULL, at INTEGER NOT NULL,
        tenure INTEGER NOT NULL, PRIMARY KEY (watch, seq, short)
      ) STRICT, WITHOUT ROWID;
      CREATE INDEX snapshot_uses_by_snapshot ON snapshot_uses (short, watch);
      CREATE INDEX snapshot_uses_passing ON snapshot_uses (watch, seq) WHERE tenure = ${PASSING}`,
  },
  project(db, event, { before, after, release, stateOf, defaultKeep }) {
    const drop = (watch: number, snapshot: string) => {
      db.run(`DELETE FROM ${USES_BY_TEXT} WHERE ${THE_USE}`, watch, snapshot);
      release(snapshot);
    };
    for (const { snapshot } of versionsEnded(before, after)) {
      db.run(`UPDATE ${USES_BY_TEXT} SET at = ?3 WHERE ${THE_USE}`, after!.id, snapshot, event.at);
    }
    const trim = (state: WatchState) =>
      surplusOf(db, state, state.spec.keep ?? defaultKeep).forEach((snapshot) => drop(state.id, snapshot));
    if (event.type === "snapshots_adopted") {
      for (const text of event.data.texts) keep(db, text);
    } else if (event.type === "version_imported") {
      const { version: { snapshot }, replaced_at = event.at } = event.data;
      keepImported(db, { watch: after!.id, snapshot, seq: event.seq, at: replaced_at });
    } else if (event.type === "snapshots_pruned") {
      for (const { watch, snapshot } of event.data.texts) drop(watch, snapshot);
    } else if (event.type === "section_mapped") {
      for (const { watch } of new Sections(db).mappedTexts(after!.id)) trim(stateOf(watch)!);
    } else if (event.type === "watch_edited") {
      if (!awaitsMapping(db, event, before!, after!)) trim(after!);
    } else if ("kept" in event.data && event.data.kept) {
      const { seq, at } = event, watch = after!.id, notified = event.type === "changed";
      const { snapshot, files = [] } = event.data.version;
      keep(db, { watch, snapshot, seq, at, notified: notified || files.some(isLasting) });
      if (notified) {
        const earlier = before?.baseline?.snapshot ?? null;
        db.run(`UPDATE ${USES_BY_TEXT} SET tenure = ${LASTING} WHERE ${THE_USE}`, watch, earlier);
      }
      if (!awaitsMapping(db, event, before!, after!)) trim(after!);
    }
  },
};

/** Whether a watch's next check needs a text. */
export function isCurrent({ baseline, held }: WatchState, snapshot: string): boolean {
  return snapshot === baseline?.snapshot || snapshot === held?.version.snapshot;
}

/** The versions that were a watch's own until this event. The age of their texts and files counts from here. */
export function versionsEnded(before: WatchState | undefined, after: WatchState | undefined): Version[] {
  // Nearly every event leaves them as they were.
  if (before?.baseline === after?.baseline && before?.held === after?.held && !after?.removed) return [];
  const versionsOf = (state: WatchState | undefined) =>
    state && !state.removed ? [state.baseline ?? [], state.held?.version ?? []].flat() : [];
  const current = versionsOf(after);
  return versionsOf(before).filter((version) => !current.includes(version));
}

function keep(db: Db, { watch, snapshot, seq, at, notified }: KeptText): void {
  const values = [watch, snapshot, seq, at, notified ? LASTING : PASSING];
  const seenAgain =
    `UPDATE ${USES_BY_TEXT} SET seq = ?3, at = ?4, tenure = max(tenure != ${PASSING}, ?5) WHERE ${THE_USE}`;
  if (db.run(seenAgain, ...values) === 0) db.run(INSERT_USE, ...values);
}

/** A text that we have seen ourselves keeps its place among our own. */
function keepImported(db: Db, { watch, snapshot, seq, at }: Omit<KeptText, "notified">): void {
  const seenAgain = `UPDATE ${USES_BY_TEXT} SET seq = iif(tenure = ${IMPORTED}, ?3, seq), at = max(at, ?4),
    tenure = max(tenure, ${LASTING}) WHERE ${THE_USE}`;
  if (db.run(seenAgain, watch, snapshot, seq, at) === 0) {
    db.run(INSERT_USE, watch, snapshot, seq, at, IMPORTED);
  }
}

function surplusOf(db: Db, state: WatchState, keep: number | undefined): string[] {
  if (keep === undefined) return [];
  return db.all<{ snapshot: string }>(
    `SELECT ${SNAPSHOT} AS snapshot FROM snapshot_uses WHERE watch = ?1 AND (seq, short) IN (
       SELECT seq, short FROM snapshot_uses WHERE watch = ?1 AND tenure = ${PASSING} ORDER BY seq DESC LIMIT -1 OFFSET ?2
     )`,
    state.id,
    keep,
  ).map(({ snapshot }) => snapshot).filter((snapshot) => keep === 0 || !isCurrent(state, snapshot));
}
