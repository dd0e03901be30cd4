/** What cron does for `run`, done by a process that stays: checking, sending, and saying that it still does both. */
import { setTimeout as sleep } from "node:timers/promises";
import { type Failure, MonitorError, toFailure } from "../../core/errors.ts";
import type { RunLimits } from "../checking/pacer.ts";
import { recordRun } from "../checking/run.ts";
import type { Context } from "../context.ts";
import { GRACE_MS } from "../delivery/deliver.ts";
import { pingHeartbeats } from "../delivery/heartbeat.ts";
import { Judging } from "../wishes/judging.ts";
import { indexMeanwhile } from "../history/indexing.ts";
import { Dispatcher } from "./dispatcher.ts";
import type { Roster } from "./roster.ts";
import { Scheduler } from "./scheduler.ts";

/** How often a server checks a watch that does not say. */
export const DEFAULT_EVERY = "1h";

/** It asks the clock this often and sets no alarm, so a sleep or a jump of the clock needs no care. */
const LOOK_MS = 500, SEND_MS = 1_000, INDEX_MS = 1_000;
/** The checks of this long count as one run, in the log and for heartbeats. The first ends sooner. */
const RUN_MS = 5 * 60_000, FIRST_RUN_MS = 2_000;
const MAX_LOOK_MS = 30_000;
/** Nothing should hold the store's lock for this long. */
const MAX_LOCKED_OUT_MS = 10_000;
/** No waiting mends these. */
const FATAL: Failure["code"][] = ["store_replaced", "store_too_new"];

/** One process's checking and sending. */
export class Service {
  readonly #context: Context;
  readonly #every: string | undefined;
  readonly #fatal = new AbortController();
  readonly #stopSending = new AbortController();
  readonly #scheduler: Scheduler;
  readonly #judging: Judging;
  readonly #dispatcher: Dispatcher;
  /** The last fault of each loop. */
  readonly #faults = new Map<string, Failure | undefined>();
  #lookedAt = performance.now();

  /** It works until the context's signal is aborted. */
  constructor(context: Context, roster: Roster, limits: RunLimits) {
    this.#context = context.until(AbortSignal.any([context.signal, this.#fatal.signal]));
    this.#every = roster.every;
    this.#scheduler = new Scheduler(this.#context, roster, limits, () => void this.#look());
    this.#judging = new Judging(this.#context);
    this.#dispatcher = new Dispatcher(context.until(this.#stopSending.signal));
  }

  /** Why it is not doing its work, if so. A page or a channel that fails is not among that. */
  get fault(): Failure | undefined {
    return this.#ownFault ?? this.#scheduler.sectionFault;
  }

  get #ownFault(): Failure | undefined {
    if (this.#context.store.lockedOutMs > MAX_LOCKED_OUT_MS) {
      return {
        code: "stalled",
        message: "Nothing can be checked or sent, since the store is locked.",
        cure: "wait_for_lock",
      };
    }
    if (performance.now() - this.#lookedAt > MAX_LOOK_MS) {
      return {
        code: "stalled",
        message: "Nothing has looked for due watches in 30 seconds.",
        cure: "restart",
      };
    }
    return this.#scheduler.fault ?? this.#faults.values().find(Boolean);
  }

  /** Ends once it is stopped and all is recorded. Throws if the store is lost to this process. */
  async run(): Promise<void> {
    await Promise.all([
      this.#repeat(0, LOOK_MS, () => this.#look()),
      this.#repeat(0, LOOK_MS, () => this.#try("judge", () => this.#judging.look())),
      this.#repeat(0, SEND_MS, () => this.#try("send", () => this.#dispatcher.look(this.#scheduler.isBusy))),
      this.#repeat(FIRST_RUN_MS, RUN_MS, () => this.#endRun()),
      this.#repeat(INDEX_MS, INDEX_MS, () => indexMeanwhile(this.#context)),
    ]);
    await this.#scheduler.settle();
    await this.#try("judge", () => this.#judging.settle());
    const grace = setTimeout(() => this.#stopSending.abort(), GRACE_MS);
    await this.#dispatcher.settle();
    await this.#try("send", () => this.#dispatcher.look(false));
    await this.#dispatcher.settle();
    clearTimeout(grace);
    this.#fatal.signal.throwIfAborted();
  }

  async #look(): Promise<void> {
    if (this.#context.signal.aborted) return;
    await this.#try("look", () => this.#scheduler.look());
    this.#endIfFatal(this.#scheduler.fault);
    this.#lookedAt = performance.now();
  }

  /** A run that cannot be recorded sends no heartbeat, which is how that shows. */
  async #endRun(): Promise<void> {
    if (this.#ownFault) return;
    const context = this.#context, { outages, ...counts } = this.#scheduler.takeTally();
    const data = { ...counts, interrupted: false };
    try {
      await recordRun(context, { ...data, every: this.#every }, outages);
      await pingHeartbeats(context, {
        ...data,
        began: context.now() - RUN_MS,
        busy: 0,
        outages,
        deliveries: this.#dispatcher.deliveries,
      });
    } catch (error) {
      this.#endIfFatal(toFailure(error));
    }
  }

  async #try(loop: string, work: () => void | Promise<void>): Promise<void> {
    const fault = await Promise.try(work).then(() => undefined, toFailure);
    this.#faults.set(loop, fault);
    this.#endIfFatal(fault);
  }

  #endIfFatal(fault: Failure | undefined): void {
    if (fault && FATAL.includes(fault.code)) this.#fatal.abort(MonitorError.from(fault));
  }

  async #repeat(firstMs: number, everyMs: number, work: () => Promise<void>): Promise<void> {
    const { signal } = this.#context;
    for (let ms = firstMs; await sleep(ms, true, { signal }).catch(() => false); ms = everyMs) await work();
  }
}
