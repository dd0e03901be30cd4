import { hostOf } from "../../core/address/url.ts";
import { type Failure, isStoreLost, MonitorError, toFailure } from "../../core/errors.ts";
import type { EventData } from "../../core/events.ts";
import { isDue } from "../../core/times/due.ts";
import { isoTime } from "../../core/times/time.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Reader } from "../../store/store.ts";
import { reportProgress } from "../../util/progress.ts";
import type { Context } from "../context.ts";
import { type Delivered, Deliveries } from "../delivery/deliver.ts";
import { type Ping, pingHeartbeats } from "../delivery/heartbeat.ts";
import { withNearlyDue } from "../groups/nearly_due.ts";
import { indexAfterRun } from "../history/indexing.ts";
import type { SectionReport } from "../sections/settle.ts";
import { requireWatch } from "../watches/find_watch.ts";
import { type CheckResult, withJudgement } from "./check_result.ts";
import { noteOutages } from "./outages.ts";
import { type RunLimits, usualLimits } from "./pacer.ts";

/** Which watches to check, and how. With no names, no tags and not `all`, those that are due. */
export interface RunRequest {
  names?: string[];
  tags?: string[];
  all?: boolean;
  /** With tags: only those of them that are due. */
  due?: boolean;
  limits?: Partial<RunLimits>;
  /** Starts no more fetches. Unlike the request's own signal, it lets those under way finish. */
  stop?: AbortSignal;
  /** Called after each result is committed. */
  onProgress?(done: number, total: number): void;
}

/** What a run did. Part of the public contract. */
export interface RunReport extends Delivered {
  checked: number;
  /** The changes that notified. */
  changed: number;
  failed: number;
  interrupted: boolean;
  results: CheckResult[];
  /** Watches that were chosen but left alone. */
  skipped: { name: string; reason: string }[];
  /** Why there was no worker for some of those. They stay due. */
  outages?: Failure[];
  heartbeats?: Ping[];
  /** The sections whose links were looked at again. Their own alerts count as `changed`. */
  sections?: SectionReport[];
}

const TAKEN = "another run is checking it", UNSERVED = "there is no worker for it";

/** Checks the watches that `request` asks for, and delivers what is owed. An interruption keeps the results so far. */
export async function runWatches(context: Context, request: RunRequest): Promise<RunReport> {
  context.require("edit_watches");
  const began = context.now(), startedAt = performance.now();
  await using deliveries = new Deliveries(context);
  deliveries.sendMeanwhile();
  const select = (tx: Reader) => choose(tx, request, context.now());
  const { results, skipped, sections, outages, ...counts } = await checkAndFollow(context, select, request)
    .catch((error) => deliveries.finishAndThrow(error));
  await recordRun(context, counts, outages);
  const delivered = await deliveries.finish(), judged = results.map((one) => withJudgement(context, one));
  const report = { ...counts, ...delivered, results: judged, skipped, sections, outages };
  const busy = skipped.filter(({ reason }) => reason === TAKEN).length;
  const heartbeats = await pingHeartbeats(context, { ...report, began, busy });
  const changes =
    results.filter(({ status }) => status === "changed" || status === "changed_filtered").length;
  await indexAfterRun(context, { ms: performance.now() - startedAt, changes });
  return heartbeats ? { ...report, heartbeats } : report;
}

/** Logs the end of a run. */
export async function recordRun(
  context: Context,
  counts: Omit<EventData["run_finished"], "unserved">,
  outages: Failure[] | undefined,
): Promise<void> {
  const data = outages ? { ...counts, unserved: true as const } : counts;
  await context.write((tx) => tx.append({ type: "run_finished", watch: null, data }));
}

/** As `checkWatches`, and then the links that sections have gained, to their end. */
export async function checkAndFollow(
  ...[context, select, request]: Parameters<typeof checkWatches>
): ReturnType<typeof checkWatches> {
  const report = await checkWatches(context, select, request);
  if (report.interrupted || context.read((tx) => tx.sections.unmapped().size === 0)) return report;
  const { settleSections } = await import("../sections/settle.ts");
  const sections = await settleSections(context, async (ids) => {
    const onProgress = (done: number, total: number) =>
      request?.onProgress?.(report.checked + done, report.checked + total);
    const more = await checkWatches(context, ({ watches }) => ids.map((id) => watches.byId(id)!), {
      ...request,
      onProgress,
    });
    for (const key of ["checked", "changed", "failed"] as const) report[key] += more[key];
    report.results = report.results.concat(more.results);
    report.skipped = report.skipped.concat(more.skipped);
    report.outages ??= more.outages;
    return !(report.interrupted = more.interrupted);
  }).catch((error) => {
    if (!context.signal.aborted) throw error;
    report.interrupted = true;
    return [];
  });
  // A mapping asks for robots.txt, for which there may have been no worker.
  const outages = [...report.outages ?? [], ...report.interrupted ? [] : await noteOutages(context)];
  const alerts = sections.reduce((sum, { notifications }) => sum + notifications.length, 0);
  return {
    ...report,
    changed: report.changed + alerts,
    outages: outages.length > 0 ? outages : undefined,
    sections: sections.length > 0 ? sections : undefined,
  };
}

/** Checks many watches at once, and commits their results as they arrive. */
export async function checkWatches(
  context: Context,
  select: (tx: Reader) => WatchState[],
  { limits, stop, onProgress }: Pick<RunRequest, "limits" | "stop" | "onProgress"> = {},
): Promise<Omit<RunReport, keyof Delivered>> {
  const observer = await context.runtime.observer();
  using claimant = context.store.claimant();
  const { mine = [], taken = [] } = await context.write((tx) => {
    const chosen = select(tx);
    const claimed = tx.claims.take(claimant, chosen.map(claimOf));
    return Object.groupBy(chosen, (watch) => claimed.has(claimOf(watch)) ? "mine" : "taken");
  });
  const skipped = taken.map(({ spec }) => ({ name: spec.name, reason: TAKEN }));
  observer.prepareFor(mine.map(({ spec }) => spec));
  const { Checker, isPutOff } = await import("./checker.ts");

  const broken = new AbortController();
  const signal = AbortSignal.any([broken.signal, context.signal]);
  const checker = new Checker(context.until(signal), {
    watches: mine,
    stop: stop ? AbortSignal.any([signal, stop]) : signal,
    limits: { ...usualLimits(context.runtime.settings), ...limits },
    beforeFetch: (watch) => context.read((tx) => refuseToFetch(tx, watch, context.now())),
    recorded: (tx, watch) => tx.claims.release(claimant, claimOf(watch)),
  });
  const finished: [id: number, result: CheckResult][] = [];
  const unrecorded: unknown[] = [];
  let done = 0;
  const tell = () => {
    reportProgress("Checking", done, mine.length);
    onProgress?.(done, mine.length);
  };
  tell();
  await Promise.all(mine.map(async (watch) => {
    try {
      finished.push([watch.id, await checker.check(watch)]);
    } catch (error) {
      const failure = toFailure(error), { code, message } = failure;
      if (code === "interrupted") return;
      if (isStoreLost(failure)) return broken.abort(error);
      if (!isPutOff(failure)) return void unrecorded.push(error);
      skipped.push({ name: watch.spec.name, reason: code === "no_worker" ? UNSERVED : message });
    }
    done++;
    tell();
  }));
  broken.signal.throwIfAborted();
  if (unrecorded.length > 0) throw unrecorded[0];
  const outages = context.signal.aborted ? [] : await noteOutages(context);

  const results = finished.sort(([a], [b]) => a - b).map(([, result]) => result);
  return {
    checked: results.length,
    // A shop's failure can bring out its group's alert.
    changed: results.filter(({ status, title }) => status === "changed" || title !== undefined).length,
    failed: results.filter(({ status }) => status === "failed").length,
    interrupted: done < mine.length,
    results,
    skipped,
    outages: outages.length > 0 ? outages : undefined,
  };
}

function claimOf({ id }: WatchState): string {
  return `watch ${id}`;
}

/** A watch may wait long for its turn, and things change meanwhile. */
function refuseToFetch(tx: Reader, chosen: WatchState, now: number): void {
  const { removed, spec } = tx.watches.byId(chosen.id)!;
  if (removed) throw new MonitorError("skipped", "it was removed meanwhile");
  if (spec.paused && !chosen.spec.paused) throw new MonitorError("skipped", "it was paused meanwhile");
  const host = hostOf(spec.url), until = tx.schedule.holdsAt(now).get(host);
  if (until === undefined) return;
  throw new MonitorError("retry_later", `${host} asked to be left alone until ${isoTime(until)}`);
}

/** Longest unchecked first, so that a host's rate limit or an interruption does not always fall on the same ones. */
function choose(tx: Reader, request: RunRequest, now: number): WatchState[] {
  const { names = [], tags = [], all = false, due = false } = request;
  const named = names.map((name) => requireWatch(tx, name))
    .flatMap((state) => [state, ...tx.sections.membersOf(state.id)]);
  const listed = names.length > 0 && tags.length === 0 && !all ? [] : tx.watches.tagged(tags);
  const unknown = tags.find((tag) => !listed.some(({ spec }) => spec.tags?.includes(tag)));
  if (unknown) throw new MonitorError("unknown_tag", `No watch has the tag "${unknown}".`, "list_watches");
  const onlyDue = due || (!all && tags.length === 0);
  const wanted = listed.filter((state) => onlyDue ? isDue(state, now) : !state.spec.paused);
  const chosen = [...named, ...onlyDue && tags.length === 0 ? withNearlyDue(tx, wanted, now) : wanted];
  return [...new Map(chosen.map((state) => [state.id, state])).values()]
    .sort((a, b) => (a.checked_at ?? 0) - (b.checked_at ?? 0));
}
