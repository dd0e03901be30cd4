/**
 * Versions that another monitor saw. They count as earlier than all of a watch's own, and only looking back reads them:
 * no check, rule or bundle of evidence does.
 */
import type { Event } from "../../core/events.ts";
import type { Reader } from "../../store/store.ts";

/** A version that came with an import. Its time is `data.seen_at`, since `at` is the import's. */
export type ImportedEvent = Extract<Event, { type: "version_imported" }>;

/** A watch's imported versions, the one that was seen last first. */
export function importedVersions(tx: Pick<Reader, "log">, watch: number): ImportedEvent[] {
  return tx.log.ofWatch(watch, ["version_imported"]).sort((a, b) => b.data.seen_at - a.data.seen_at);
}
