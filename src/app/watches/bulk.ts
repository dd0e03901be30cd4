/** Doing one thing to many watches in one transaction, and saying which of them it changed. */
import { DEFAULT_ZONE } from "../../core/times/timetable.ts";
import { secretsOf, type WatchEdit } from "../../core/watch.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Reader, Writer } from "../../store/store.ts";
import type { Context } from "../context.ts";
import type { Roster } from "../serving/roster.ts";
import { requireWatch, watchesKnownAs } from "./find_watch.ts";
import { type Bin, removeWatch, restoreWatch } from "./remove_watch.ts";
import { changedSince } from "./revision.ts";
import { saveWatch } from "./save_watch.ts";

export const BULK_ACTIONS = [
  "pause",
  "resume",
  "remove",
  "restore",
  "check",
  "tag",
  "untag",
  "schedule",
] as const;

/** Why a watch is left as it is. */
export type Skip = "already" | "paused" | "removed" | "followed" | "name_taken" | "changed";

/** What to do, and to which watches. */
export interface BulkRequest {
  action: typeof BULK_ACTIONS[number];
  ids: number[];
  tag?: string;
  /** For `schedule`. */
  times?: Pick<WatchEdit, "every" | "time_zone">;
  /** `schedule` skips a watch whose times have changed since this revision. */
  basedOn?: number;
  /** Skips the watches that the action cannot apply to. Otherwise one of them refuses it for all. */
  partial?: boolean;
  dryRun?: boolean;
}

/** What it came to. */
export interface BulkResult {
  /** The watches that it changed, as they were before. */
  done: WatchState[];
  skipped: Record<Skip, number[]>;
  /** Those of `done` that hold passwords or cookies. */
  withSecrets: number[];
  notes: string[];
  revision: number;
}

export async function actOnWatches(
  context: Context,
  { roster, bin }: { roster: Roster; bin: Bin },
  request: BulkRequest,
): Promise<BulkResult> {
  context.require("edit_watches");
  const { action, dryRun } = request;
  if (!dryRun && action !== "check") {
    return await context.write((tx) =>
      sortOut(tx, request, (state) => apply(context, tx, state, request, bin))
    );
  }
  const result = context.read((tx) => sortOut(tx, request, () => []));
  if (!dryRun) roster.hasten(context, result.done.map(({ id }) => id));
  return result;
}

/** Calls `act`, which gives its remarks, for each watch that is not skipped. */
function sortOut(tx: Reader, request: BulkRequest, act: (state: WatchState) => string[]): BulkResult {
  const done: WatchState[] = [], withSecrets: number[] = [], notes: string[] = [];
  const skipped: BulkResult["skipped"] = {
    already: [],
    paused: [],
    removed: [],
    followed: [],
    name_taken: [],
    changed: [],
  };
  for (const id of request.ids) {
    const [state] = watchesKnownAs(tx, id);
    const obstacle = obstacleFor(tx, state, request), reason = obstacle ?? whyNeedless(tx, state, request);
    if (reason && (request.partial || !obstacle)) {
      skipped[reason].push(id);
      continue;
    }
    if (secretsOf(state.spec).length > 0 || tx.secrets.jar(id) !== undefined) withSecrets.push(id);
    notes.push(...act(state));
    done.push(state);
  }
  return { done, skipped, withSecrets, notes, revision: tx.log.head().seq };
}

/** What would make the action fail. */
function obstacleFor(
  tx: Reader,
  { member, removed, spec }: WatchState,
  { action }: BulkRequest,
): Skip | undefined {
  if (member && action !== "check") return "followed";
  if (action === "restore") return !removed ? "already" : tx.watches.byName(spec.name) && "name_taken";
  if (removed) return action === "remove" ? "already" : "removed";
  return undefined;
}

function whyNeedless(
  tx: Reader,
  state: WatchState,
  { action, tag, times, basedOn }: BulkRequest,
): Skip | undefined {
  const { paused = false, tags = [] } = state.spec;
  switch (action) {
    case "check":
      return paused ? "paused" : undefined;
    case "pause":
    case "resume":
      return paused === (action === "pause") ? "already" : undefined;
    case "tag":
    case "untag":
      return tags.includes(tag!) === (action === "tag") ? "already" : undefined;
    case "schedule":
      return hasTimes(state, times!) ? "already" : areTimesNewer(tx, state, basedOn) ? "changed" : undefined;
    default:
      return undefined;
  }
}

/** A zone that is not given stays as it is. */
function hasTimes({ spec }: WatchState, { every, time_zone }: NonNullable<BulkRequest["times"]>): boolean {
  if ((spec.every ?? null) !== every) return false;
  return time_zone === undefined || (time_zone ?? DEFAULT_ZONE) === (spec.time_zone ?? DEFAULT_ZONE);
}

function areTimesNewer(tx: Reader, state: WatchState, revision: number | undefined): boolean {
  return revision !== undefined &&
    changedSince(tx, state, revision).some((option) => option === "every" || option === "time_zone");
}

function apply(context: Context, tx: Writer, state: WatchState, request: BulkRequest, bin: Bin): string[] {
  const { action, tag, times } = request, { tags = [] } = state.spec;
  if (action === "restore") return restoreWatch(context, tx, state, bin);
  const current = requireWatch(tx, state.id);
  if (action === "remove") removeWatch(tx, current, bin);
  else if (action === "schedule") saveWatch(context, tx, current, times!);
  else if (action === "tag") saveWatch(context, tx, current, { tags: [...tags, tag!] });
  else if (action === "untag") saveWatch(context, tx, current, { tags: tags.filter((one) => one !== tag) });
  else saveWatch(context, tx, current, { paused: action === "pause" }, current.by_check);
  return [];
}
