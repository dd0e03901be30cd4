import { hostOf } from "../../core/address/url.ts";
import { addressAt } from "../../core/dated_request.ts";
import { type Failure, interruption, isStoreLost, toFailure } from "../../core/errors.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Writer } from "../../store/store.ts";
import { canonicalJson } from "../../util/hash.ts";
import type { Context } from "../context.ts";
import { shopGroupOf } from "../groups/offers.ts";
import { recordShops } from "../groups/record_shops.ts";
import { repeatsIn } from "../groups/repeats.ts";
import { Rounds } from "../groups/rounds.ts";
import type { CheckResult } from "./check_result.ts";
import { GroupCommit } from "./group_commit.ts";
import { lastSizeOf } from "./last_response.ts";
import { type Ahead, type Look, look, weighedIn, withoutRepeats } from "./look.ts";
import { type Pace, type RunLimits, usualLimits } from "./pacer.ts";
import { record, type Recorded } from "./record.ts";

/** How a run shapes its checks. A single check needs none of it. */
export interface RunRules {
  /** All that it checks. */
  watches: WatchState[];
  limits: RunLimits;
  /** After this, no fetch starts. */
  stop: AbortSignal;
  /** Called when a watch's turn has come. It may throw, to leave the watch alone after all. */
  beforeFetch(watch: WatchState): void;
  /** Called inside the transaction that records a watch's result. */
  recorded(tx: Writer, watch: WatchState): void;
}

/** An overtaken fetch is made again, so that what it saw is not lost; but not for ever. */
const MAX_FETCHES = 3;
/** Short enough that little waits to be saved; long enough that the disk's sync is not the limit. */
const RUN_COMMIT_MS = 40;

/** Whether a check was not made, through no fault of its watch. The watch stays due. */
export function isPutOff({ code }: Failure): boolean {
  return code === "retry_later" || code === "skipped" || code === "no_worker";
}

/** Waits until a watch may be fetched. Disposing of the result ends the turn. */
export function takeTurn(
  { runtime, signal }: Context,
  { url, adapter }: WatchState["spec"],
  run?: Pick<RunRules, "limits" | "stop">,
  { crawlDelayMs = 0, expectedBytes }: { crawlDelayMs?: number } & Pick<Pace, "expectedBytes"> = {},
): Promise<Disposable> {
  const usual = run?.limits ?? usualLimits(runtime.settings);
  const limits = crawlDelayMs > usual.hostDelay ? { ...usual, perHost: 1, hostDelay: crawlDelayMs } : usual;
  const pace: Pace = {
    limits,
    urgent: !run,
    remote: !!runtime.settings.nats,
    expectedBytes: runtime.settings.nats ? undefined : expectedBytes,
    signal: run?.stop ?? signal,
  };
  return runtime.pacer.turn(hostOf(url), adapter === "browser", pace).catch(() =>
    Promise.reject(interruption())
  );
}

/** Checks watches: fetch and weigh, then decide and commit, and only then answer. */
export class Checker {
  readonly #began: number;
  readonly #commits: GroupCommit;
  readonly #rounds: Rounds;

  constructor(private readonly context: Context, private readonly run?: RunRules) {
    this.#began = context.now();
    this.#commits = new GroupCommit(context, run ? RUN_COMMIT_MS : 0);
    this.#rounds = new Rounds(run?.watches ?? [], (looks) => this.#recordTogether(looks));
  }

  /**
   * Whatever goes wrong with the one watch is recorded as its failure. Throws `interrupted` if the fetch was
   * abandoned, what `isPutOff`, and the store's error if nothing could be recorded.
   */
  async check(watch: WatchState, ahead?: Ahead): Promise<CheckResult> {
    try {
      return await this.#checkUntilItStands(watch, ahead);
    } catch (thrown) {
      const error = toFailure(thrown);
      if (error.code === "interrupted" || isPutOff(error) || isStoreLost(error)) throw thrown;
      return (await this.#record({ state: watch, finding: { error, counted: true }, snapshots: [] })).result;
    } finally {
      this.#rounds.leave(watch.id);
    }
  }

  async #checkUntilItStands(watch: WatchState, ahead?: Ahead): Promise<CheckResult> {
    for (let fetches = 1;; fetches++) {
      const { result, overtaken } = await this.#checkOnce(watch, fetches === 1 ? ahead : undefined);
      if (!overtaken) return result;
      if (fetches < MAX_FETCHES) continue;
      // If neither a check nor an edit came between, the next check would end in the same way, and nobody would know.
      const current = this.context.read((tx) => tx.watches.byId(watch.id));
      if (canonicalJson(current) !== canonicalJson(watch)) return result;
      throw new Error(`${MAX_FETCHES} fetches in a row came to no result.`);
    }
  }

  async #checkOnce(watch: WatchState, ahead?: Ahead): Promise<Recorded> {
    const { context, run } = this;
    const { delayMs, refusal } = watch.spec.robots ? await askRobots(context, watch.spec) : {};
    const expectedBytes = () => context.read((tx) => lastSizeOf(tx, watch.id));
    const nextTurn = () => takeTurn(context, watch.spec, run, { crawlDelayMs: delayMs, expectedBytes });
    using turn = new DisposableStack();
    let latest = turn.use(await nextTurn());
    run?.beforeFetch(watch);
    const queueAgain = async (rest: Promise<void>) => {
      latest[Symbol.dispose]();
      await rest;
      latest = turn.use(await nextTurn());
    };
    const found = await look(context, watch.id, {
      pauseMs: run?.limits.hostDelay,
      hints: !run && !ahead,
      ahead,
      refusal,
      queueAgain,
    });
    // The fetches that wait for this host must find its Retry-After in the store. Others need not wait for the disk.
    const asksForPause = found.refusal || ("hold" in found.finding && found.finding.hold);
    if (asksForPause) return await this.#record(found);
    turn.dispose();
    return await this.#rounds.join(found);
  }

  /** If shops cannot be recorded together, each is tried alone, so that one's trouble is not the others'. */
  #recordTogether(looks: Look[]): Promise<Recorded>[] {
    if (looks.length === 1) return [this.#record(looks[0]!)];
    const together = this.#commits.write((tx) => this.#write(tx, looks));
    return looks.map((found, i) =>
      together.then(
        (recorded) => recorded[i]!,
        (error) => isStoreLost(toFailure(error)) ? Promise.reject(error) : this.#record(found),
      )
    );
  }

  /** What a list's group has told is looked up under the lock, since another of its lists may just have told it. */
  async #record(found: Look): Promise<Recorded> {
    const outcome = await this.#commits.write((tx) => {
      const repeats = found.without
        ? repeatsIn(tx, tx.watches.byId(found.state.id)!, weighedIn(found)!, this.#began)
        : [];
      return repeats.length > 0 ? { repeats } : this.#write(tx, [found])[0]!;
    });
    return "repeats" in outcome ? await this.#record(await withoutRepeats(found, outcome.repeats)) : outcome;
  }

  /** A watch whose group has been edited since its fetch set out is overtaken. */
  #write(tx: Writer, looks: Look[]): Recorded[] {
    const { advise } = this.context.caller, results = new Map<Look, Recorded>();
    for (const [group, some] of Map.groupBy(looks, ({ state }) => shopGroupOf(state))) {
      const recorded = group === undefined
        ? some.map((found) => record(tx, found, this.#began, advise))
        : recordShops(tx, group, some, this.#began, advise);
      some.forEach((found, i) => results.set(found, recorded[i]!));
    }
    for (const [{ state }, { overtaken }] of results) if (!overtaken) this.run?.recorded(tx, state);
    return looks.map((found) => results.get(found)!);
  }
}

/** What a site's robots.txt asks of a watch. */
export async function askRobots(
  context: Context,
  spec: WatchState["spec"],
): Promise<{ delayMs: number; refusal?: Failure }> {
  const { robotsFor, robotsRefusal } = await import("./robots.ts");
  const robots = await robotsFor(context, spec).catch((error) =>
    Promise.reject(context.signal.aborted ? interruption() : error)
  );
  return { delayMs: robots.delayMs, refusal: robotsRefusal(robots, addressAt(spec, context.now())) };
}
