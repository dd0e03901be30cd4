/** Which texts each watch keeps. Since this follows from the log, a text that is lost cannot pass for a pruned one. */
import type { KeptText, Version } from "../../core/events.ts";
import { isLasting } from "../../core/recorded/files.ts";
import { expand } from "../../core/watch.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Db } from "../db.ts";
import { awaitsMapping, Sections } from "./sections.ts";
import type { View } from "./view.ts";

/** The texts on both sides of a notification, and those that are evidence, stay until they are pruned. Of the others, the newest `keep` do. */
export const keptTextsView: View = {
  tables: {
    snapshot_uses: `
      CREATE TABLE snapshot_uses (
        watch INTEGER NOT NULL, snapshot TEXT NOT NULL, seq INTEGER NOT NULL, at INTEGER NOT NULL,
        notified INTEGER NOT NULL, PRIMARY KEY (watch, snapshot)
      ) STRICT, WITHOUT ROWID;
      CREATE INDEX snapshot_uses_by_snapshot ON snapshot_uses (snapshot);
      CREATE INDEX snapshot_uses_unnotified ON snapshot_uses (watch, seq) WHERE notified = 0`,
  },
  project(db, event, { before, after, release, stateOf }) {
    const drop = (watch: number, snapshot: string) => {
      db.run("DELETE FROM snapshot_uses WHERE watch = ? AND snapshot = ?", watch, snapshot);
      release(snapshot);
    };
    for (const { snapshot } of versionsEnded(before, after)) {
      db.run(
        "UPDATE snapshot_uses SET at = ? WHERE watch = ? AND snapshot = ?",
        event.at,
        after!.id,
        snapshot,
      );
    }
    const trim = (state: WatchState) => surplusOf(db, state).forEach((snapshot) => drop(state.id, snapshot));
    if (event.type === "snapshots_adopted") {
      for (const text of event.data.texts) keep(db, text);
    } else if (event.type === "version_imported") {
      keep(db, {
        watch: after!.id,
        snapshot: event.data.version.snapshot,
        seq: event.seq,
        at: event.at,
        notified: true,
      });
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
        db.run("UPDATE snapshot_uses SET notified = 1 WHERE watch = ? AND snapshot = ?", watch, earlier);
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
  const versionsOf = (state: WatchState | undefined) =>
    state && !state.removed ? [state.baseline ?? [], state.held?.version ?? []].flat() : [];
  const current = versionsOf(after);
  return versionsOf(before).filter((version) => !current.includes(version));
}

function keep(db: Db, { watch, snapshot, seq, at, notified }: KeptText): void {
  db.run(
    `INSERT INTO snapshot_uses VALUES (?1, ?2, ?3, ?4, ?5)
     ON CONFLICT DO UPDATE SET seq = ?3, at = ?4, notified = max(notified, ?5)`,
    watch,
    snapshot,
    seq,
    at,
    Number(notified),
  );
}

function surplusOf(db: Db, state: WatchState): string[] {
  const { keep } = expand(state.spec);
  return db.all<{ snapshot: string }>(
    "SELECT snapshot FROM snapshot_uses WHERE watch = ? AND notified = 0 ORDER BY seq DESC LIMIT -1 OFFSET ?",
    state.id,
    keep,
  ).map(({ snapshot }) => snapshot).filter((snapshot) => keep === 0 || !isCurrent(state, snapshot));
}
