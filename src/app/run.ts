import { MonitorError, toFailure } from "../core/errors.ts";
import { isoTime } from "../core/time.ts";
import { hostOf } from "../core/url.ts";
import { isDue, type WatchState } from "../core/watch_state.ts";
import { Claims } from "../store/claims.ts";
import { holdsAt } from "../store/views/schedule.ts";
import type { App } from "./app.ts";
import type { CheckResult } from "./check_result.ts";
import { Checker } from "./checker.ts";
import { deliverAfterChecks, type Delivered } from "./deliver.ts";
import { requireWatch } from "./find_watch.ts";
import { watchesTagged } from "./list_watches.ts";
import { DEFAULT_LIMITS, Pacer, type RunLimits } from "./pacer.ts";

/** Which watches to check, and how. With no names, no tags and not `all`, those that are due. */
export interface RunRequest {
  names?: string[];
  tags?: string[];
  all?: boolean;
  /** With tags: only those of them that are due. */
  due?: boolean;
  limits?: Partial<RunLimits>;
  /** Stops the run; what was recorded until then stays. */
  signal?: AbortSignal;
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
}

/** Short enough that little waits to be saved; long enough that the disk's sync is not the limit. */
const BATCH_MS = 40;

/** Checks the watches that `request` asks for, and then delivers what is owed. */
export async function runWatches(app: App, request: RunRequest): Promise<RunReport> {
  const { results, skipped, ...counts } = await checkWatches(app, () => choose(app, request), request);
  app.store.append([{ type: "run_finished", watch: null, data: counts }]);
  return { ...counts, ...await deliverAfterChecks(app, request.signal), results, skipped };
}

/** Checks many watches at once, and commits their results as they arrive. `select` runs inside a transaction. */
export async function checkWatches(
  app: App,
  select: () => WatchState[],
  request: Pick<RunRequest, "limits" | "signal" | "onProgress">,
): Promise<Omit<RunReport, keyof Delivered>> {
  await app.observer();
  const { store } = app;
  const skipped: RunReport["skipped"] = [];
  const holdOn = (host: string) => {
    const until = holdsAt(store.db, app.now()).get(host);
    return until === undefined ? undefined : `${host} asked to be left alone until ${isoTime(until)}`;
  };
  const resourceOf = (id: number) => `watch ${id}`;

  using claims = new Claims(store);
  const jobs = store.write(() => {
    const chosen = select();
    const mine = claims.take(chosen.map(({ id }) => resourceOf(id)));
    for (const { id, spec } of chosen) {
      if (!mine.has(resourceOf(id))) skipped.push({ name: spec.name, reason: "another run is checking it" });
    }
    return new Map(
      chosen.filter(({ id }) => mine.has(resourceOf(id)))
        .map((
          { id, spec },
        ) => [id, { name: spec.name, host: hostOf(spec.url), browser: spec.adapter === "browser" }]),
    );
  });

  const broken = new AbortController();
  const signal = AbortSignal.any([broken.signal, ...request.signal ? [request.signal] : []]);
  const pacer = new Pacer({ ...DEFAULT_LIMITS, ...request.limits }, signal);
  const checker = new Checker(app, {
    batchMs: BATCH_MS,
    recorded: (id) => claims.release(resourceOf(id)),
    turn(id, fetch) {
      const { host, browser } = jobs.get(id)!;
      return pacer.turn(host, browser, () => {
        const hold = holdOn(host);
        if (hold) throw new MonitorError("retry_later", hold);
        return fetch();
      });
    },
  });

  const finished: [id: number, result: CheckResult][] = [];
  let done = 0;
  request.onProgress?.(0, jobs.size);
  await Promise.all([...jobs].map(async ([id, { name }]) => {
    try {
      finished.push([id, await checker.check(id)]);
    } catch (error) {
      const { code, message } = toFailure(error);
      if (error === signal.reason || code === "interrupted") return;
      if (code !== "retry_later") return broken.abort(error);
      skipped.push({ name, reason: message });
    }
    done++;
    request.onProgress?.(done, jobs.size);
  }));
  broken.signal.throwIfAborted();

  const results = finished.sort(([a], [b]) => a - b).map(([, result]) => result);
  const tally = (status: CheckResult["status"]) =>
    results.filter((result) => result.status === status).length;
  return {
    checked: results.length,
    changed: tally("changed"),
    failed: tally("failed"),
    interrupted: done < jobs.size,
    results,
    skipped,
  };
}

/** Longest unchecked first, so that a host's rate limit or an interruption does not always fall on the same ones. */
function choose(app: App, { names = [], tags = [], all = false, due = false }: RunRequest): WatchState[] {
  const { db } = app.store;
  const now = app.now();
  const named = names.map((name) => requireWatch(db, name));
  const listed = names.length > 0 && tags.length === 0 && !all ? [] : watchesTagged(db, tags);
  const unknown = tags.find((tag) => !listed.some(({ spec }) => spec.tags?.includes(tag)));
  if (unknown) {
    throw new MonitorError(
      "unknown_tag",
      `No watch has the tag "${unknown}". List the watches to see their tags.`,
    );
  }
  const onlyDue = due || (!all && tags.length === 0);
  const chosen = [...named, ...listed.filter((state) => onlyDue ? isDue(state, now) : !state.spec.paused)];
  return [...new Map(chosen.map((state) => [state.id, state])).values()]
    .sort((a, b) => (a.checked_at ?? 0) - (b.checked_at ?? 0));
}
