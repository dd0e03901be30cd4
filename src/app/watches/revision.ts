/** Telling whether a watch was edited after somebody read it, so that their edit does not undo the other, and whether an edit can be undone. */
import { differingOptions } from "../../core/edits_since_import.ts";
import { MonitorError } from "../../core/errors.ts";
import { DEFINING_TYPES } from "../../core/events.ts";
import { OPTIONS } from "../../core/options/table.ts";
import { isoTime } from "../../core/times/time.ts";
import { expand, pick, secretsOf, type Watch } from "../../core/watch.ts";
import { restartOf, type WatchState } from "../../core/watch_state.ts";
import type { Reader } from "../../store/store.ts";

const MAX_EDITS = 50;

/** An edit's origin and time, and those of its options that no later edit has changed. */
export interface StandingEdit {
  options: (keyof Watch)[];
  by: string;
  at: string;
}

/** An edit that would have overwritten these options, which have changed since its author read them. */
export class StaleEdit extends MonitorError {
  /** `by` has the origins of the edits that changed them. */
  constructor(readonly options: (keyof Watch)[], readonly by: string[]) {
    super(
      "stale_edit",
      `These options have been changed meanwhile: ${options.join(", ")}. Nothing was saved.`,
    );
  }
}

/** The number of an event at which a watch had its present options. */
export function revisionOf({ log }: Reader, id: number): number {
  return log.recentOfWatch(id, DEFINING_TYPES, 1)[0]?.seq ?? log.head().seq;
}

/** Whether an edit's earlier options can be set again, at any later time, with nothing lost. */
export function canUndo(before: WatchState, after: WatchState): boolean {
  const changed = differingOptions(before.spec, after.spec);
  // A secret that was replaced is erased. So are the versions beyond a lower `keep`, be that the edit's or its undo's.
  if (secretsOf(pick(expand(before.spec), changed)).length > 0 || changed.includes("keep")) return false;
  // The next check replaces the baseline. What changes after that where the watch used to look could not be told.
  return !(restartOf(after) && changed.some((key) => OPTIONS[key].subject || key === "follow"));
}

/** The options of a watch that are not as they were at a revision. */
export function changedSince({ log }: Reader, { id, spec }: WatchState, revision: number): (keyof Watch)[] {
  const [latest] = log.recentOfWatch(id, DEFINING_TYPES, 1);
  if (!latest || latest.seq <= revision) return [];
  const [then] = log.ofWatch(id, DEFINING_TYPES, { beforeSeq: revision + 1, limit: 1 });
  return differingOptions(then?.data.spec ?? {}, spec);
}

/** Who gave a watch the options that it has, newest first, as far as its latest edits tell. */
export function standingEdits({ log }: Reader, id: number): StandingEdit[] {
  const events = log.recentOfWatch(id, DEFINING_TYPES, MAX_EDITS), later = new Set<keyof Watch>();
  return events.slice(0, -1).flatMap(({ origin, at, data }, i) => {
    const options = differingOptions(events[i + 1]!.data.spec, data.spec).filter((key) => !later.has(key));
    options.forEach((key) => later.add(key));
    return options.length > 0 ? [{ options, by: origin, at: isoTime(at) }] : [];
  });
}
