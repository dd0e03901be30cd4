/** Having the model judge the notifications that wait for it. Each wait ends with one event, whatever the model does. */
import { type Failure, toFailure } from "../../core/errors.ts";
import { rankOf } from "../../core/recorded/importance.ts";
import { type Judged, rankAfter } from "../../core/recorded/judgement.ts";
import type { Claimant, Writer } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { askModel } from "./ask_model.ts";
import { DEFAULT_WAIT_SECONDS, hasModel, type Model, OVER_BUDGET, requireModel } from "./model.ts";

const AT_ONCE = 4;
/** Enough to find one that no other process has claimed. */
const LOOK_AHEAD = 64;
const POLL_MS = 100;
/** A process with no model leaves a new alert this long to a server that has one. */
const COURTESY_MS = 2_000;

const TOO_LATE: Failure = { code: "skipped", message: "Its time was up before the model could be asked." };

interface Awaited {
  seq: number;
  at: number;
}

const claimOf = ({ seq }: Awaited) => `judgement ${seq}`;

/** One request's or one server's judging. Once the context's signal is aborted, what waits goes out unjudged. */
export class Judging {
  readonly #loops = new Set<Promise<void>>();
  #fault: unknown;
  /** Once it is settling, later notifications are left to whoever made them. */
  #last = Number.MAX_SAFE_INTEGER;

  constructor(private readonly context: Context) {}

  /** Starts on what waits. Throws if the store refused an earlier outcome. */
  look(): void {
    const awaited = this.#awaited(AT_ONCE);
    while (this.#loops.size < awaited.length) {
      const loop: Promise<void> = this.#judgeAll().catch((error) => void (this.#fault = error))
        .finally(() => this.#loops.delete(loop));
      this.#loops.add(loop);
    }
    this.#throwFault();
  }

  /** Ends the wait of every notification so far. Another process's question is waited for no longer than our own. */
  async settle(): Promise<void> {
    const { context } = this, began = performance.now(), isWaiting = () => this.#awaited(1).length > 0;
    this.#last = context.read((tx) => tx.inbox.highWater());
    while (isWaiting()) {
      this.look();
      await this.idle();
      this.#throwFault();
      if (!isWaiting() || context.signal.aborted || performance.now() - began > this.#waitMs()) break;
      await context.runtime.sleep(POLL_MS, context.signal).catch(() => {});
    }
  }

  /** Waits for the questions that are under way. */
  async idle(): Promise<void> {
    await Promise.all(this.#loops);
  }

  #awaited(limit: number): Awaited[] {
    return this.context.read((tx) => tx.judgements.awaited(limit, this.#last));
  }

  #throwFault(): void {
    const fault = this.#fault;
    this.#fault = undefined;
    if (fault) throw fault;
  }

  /** An agent or a browser cannot wait as long as cron can. */
  #waitMs(model?: Model): number {
    const { context } = this, waitMs = model?.waitMs ?? DEFAULT_WAIT_SECONDS * 1000;
    return context.caller.canWait ? waitMs : Math.min(waitMs, context.caller.deliveryMs);
  }

  /** What is left of a span that began with a notification. A clock that was set back adds nothing to it. */
  #leftOf(spanMs: number, { at }: Awaited): number {
    return Math.min(spanMs, at + spanMs - this.context.now());
  }

  async #judgeAll(): Promise<void> {
    const { context } = this, { runtime, signal } = context;
    using claimant = context.store.claimant();
    for (;;) {
      const [oldest] = this.#awaited(1);
      if (!oldest) return;
      const courtesyMs = hasModel(runtime.settings) ? 0 : this.#leftOf(COURTESY_MS, oldest);
      if (courtesyMs > 0) await runtime.sleep(courtesyMs, signal).catch(() => {});
      const mine = await context.write((tx) =>
        tx.judgements.awaited(LOOK_AHEAD, this.#last).find((one) =>
          tx.claims.take(claimant, [claimOf(one)]).size > 0
        )
      );
      if (!mine) return;
      const judged = await this.#judge(mine).catch((error) => ({ unjudged: toFailure(error) }));
      await context.write((tx) => record(tx, claimant, mine, judged));
    }
  }

  async #judge(awaited: Awaited): Promise<Judged> {
    const { context } = this, { seq } = awaited, model = requireModel(context.runtime.settings);
    const waitMs = this.#leftOf(this.#waitMs(model), awaited);
    if (waitMs <= 0 || context.signal.aborted) return { unjudged: TOO_LATE };
    // Counted first, so that neither a kill nor overlapping runs can pass the budget.
    const item = await context.write((tx) => {
      if (tx.judgements.model(context.now()).asked >= model.budget) return undefined;
      tx.append({ type: "model_asked", watch: null, data: { seq } });
      return tx.inbox.item(seq)!;
    });
    if (!item) return { unjudged: OVER_BUDGET };
    return await askModel(context, model, { wish: item.about!, change: item, waitMs });
  }
}

function record(tx: Writer, claimant: Claimant, awaited: Awaited, judged: Judged): void {
  const { seq } = awaited;
  tx.claims.release(claimant, claimOf(awaited));
  // Another process has taken over from one that was suspended, and the alert may have gone out.
  if (tx.judgements.outcome(seq)) return;
  const notification = tx.inbox.eventOf(tx.inbox.origin(seq)!).data;
  const rank = judged.judgement && rankAfter(rankOf(notification), judged.judgement);
  tx.append({ type: "judged", watch: null, data: { seq, ...judged, rank } });
}
