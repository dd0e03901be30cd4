/** Sending what the channels are owed. The code that sends is loaded only if something is. */
import { type Failure, isStoreLost, toFailure } from "../../core/errors.ts";
import type { ChannelState } from "../../core/recorded/channel.ts";
import type { Context } from "../context.ts";
import { Judging } from "../wishes/judging.ts";
import type { Courier } from "./courier.ts";
import { gatherDigests } from "./digests.ts";
import { mayManage } from "./list_channels.ts";
import type { Delivery, Effort } from "./route.ts";

export type { Delivery };

/** Part of a result. `deliveries` has the channels that were owed something. */
export interface Delivered {
  deliveries?: Delivery[];
}

/** How often a run that is under way sends what it has found. */
const EARLY_MS = 2_000;
/** How often that includes mail. */
export const EARLY_DIGEST_MS = 60_000;
/** Sending outlasts an interruption by this long, which is less than a service manager waits before it kills. */
export const GRACE_MS = 5_000;

/** Delivers at the end of a check. Whatever goes wrong is in the result. */
export async function deliverAfterChecks(context: Context): Promise<Delivered> {
  const deliveries = new Deliveries(context);
  await using _closed = deliveries;
  return await deliveries.finish();
}

/** Tries all that is due, now; with `rejected`, also what receivers have refused, and with `digests`, what waits. It leaves alone the channels that are not the caller's. */
export async function deliverNow(
  context: Context,
  { rejected = false, digests = false } = {},
): Promise<Required<Delivered>> {
  context.require("own_channels");
  const isTheirs = ({ spec }: ChannelState) => mayManage(context, spec);
  if (rejected) {
    await context.write((tx) => {
      const channels = tx.outbox.channels().filter((channel) => channel.rejected > 0 && isTheirs(channel));
      for (const { id } of channels) {
        tx.append({ type: "delivery_reopened", watch: null, data: { channel: id } });
      }
    });
  }
  await using sending = new Deliveries(context, isTheirs);
  const { deliveries = [] } = await sending.finish({ force: true, budgetMs: Infinity, digestsNow: digests });
  return { deliveries };
}

/** A courier that sends until the context's signal is aborted. */
export async function courierFor(context: Context, channel: ChannelState): Promise<Courier> {
  const [{ Courier }, { channelRoute }] = await Promise.all([
    import("./courier.ts"),
    import("./channel_route.ts"),
  ]);
  return new Courier(context, channel, channelRoute);
}

/** The sending that one request does. Each channel has a courier of its own, so that none holds up another. */
export class Deliveries implements AsyncDisposable {
  readonly #stop = new AbortController();
  readonly #couriers = new Map<
    number,
    { courier: Promise<Courier>; round?: Promise<unknown>; digestAt: number }
  >();
  readonly #judging: Judging;
  readonly #began = performance.now();
  #early: ReturnType<typeof setInterval> | undefined;
  #grace: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly context: Context,
    private readonly serves: (channel: ChannelState) => boolean = () => true,
  ) {
    this.#judging = new Judging(context.until(AbortSignal.any([context.signal, this.#stop.signal])));
    if (context.signal.aborted) this.#stopSoon();
    context.signal.addEventListener("abort", this.#stopSoon);
  }

  /** Sends changes as they are found, until `finish`. */
  sendMeanwhile(): void {
    // A fault of the store is the checks' to report.
    this.#early = setInterval(() => Promise.try(() => this.#sendEarly()).catch(() => {}), EARLY_MS);
  }

  /** Sends all that is owed, and reports on every channel that was owed something. */
  async finish(effort: Effort = { budgetMs: this.context.caller.deliveryMs }): Promise<Delivered> {
    // Neither fault is thrown, since the result of the checks before it still has to be told.
    const unsettled = await this.#judging.settle().catch(toFailure);
    clearInterval(this.#early);
    const early = effort.digestsNow ? this.serves : undefined;
    const fault = await gatherDigests(this.context, early).catch(toFailure) ?? unsettled;
    for (const channel of this.#due()) this.#entryFor(channel);
    const sent = new Map(
      await Promise.all([...this.#couriers].map(async ([id, { courier, round }]) => {
        await round;
        return [id, await (await courier).deliver(effort)] as const;
      })),
    );
    const waiting = this.#waiting(fault ? this.context.explain(fault) : undefined);
    const ids = [...new Set([...sent.keys(), ...waiting.keys()])].sort((a, b) => a - b);
    const deliveries = ids.map((id) => ({ ...waiting.get(id), ...sent.get(id) }) as Delivery);
    return deliveries.length > 0 ? { deliveries } : {};
  }

  /** For checks that threw: what is owed goes out all the same, unless the request was wrong or the store is lost. */
  async finishAndThrow(error: unknown): Promise<never> {
    const failure = toFailure(error);
    const wasRefused = failure.code === "unknown_watch" || failure.code === "unknown_tag";
    if (!wasRefused && !isStoreLost(failure)) await this.finish().catch(() => {});
    throw error;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#early);
    clearTimeout(this.#grace);
    this.context.signal.removeEventListener("abort", this.#stopSoon);
    this.#stop.abort();
    await Promise.all([this.#judging.idle(), ...[...this.#couriers.values()].map(({ round }) => round)]);
  }

  readonly #stopSoon = () => {
    this.#grace = setTimeout(() => this.#stop.abort(), GRACE_MS);
  };

  #sendEarly(): void {
    this.#judging.look();
    for (const channel of this.#due()) {
      const entry = this.#entryFor(channel);
      if (entry.round) continue;
      const digests = performance.now() >= entry.digestAt;
      if (digests) entry.digestAt = performance.now() + EARLY_DIGEST_MS;
      entry.round = entry.courier.then((courier) =>
        courier.deliver({ budgetMs: EARLY_MS, early: { digests } })
      )
        .catch(() => {}).finally(() => entry.round = undefined);
    }
  }

  #due(): ChannelState[] {
    return this.context.read(({ outbox }) => outbox.withBacklog().filter(this.serves));
  }

  /** The channels with notifications that wait for a digest. `error` is why a wait could not be ended. */
  #waiting(error: Failure | undefined): Map<number, Delivery> {
    return this.context.read(({ outbox }) => {
      const found = new Map<number, Delivery>();
      for (const { id, spec } of outbox.channels().filter(this.serves)) {
        const waiting = outbox.countWaiting(id);
        const isHeld = error && outbox.countOwed(id) > 0;
        if (waiting === 0 && !isHeld) continue;
        found.set(id, {
          channel: spec.name,
          sent: 0,
          rejected: 0,
          backlog: outbox.countOwed(id),
          waiting,
          error,
        });
      }
      return found;
    });
  }

  #entryFor(channel: ChannelState) {
    return this.#couriers.getOrInsertComputed(channel.id, () => ({
      courier: courierFor(this.context.until(this.#stop.signal), channel),
      digestAt: this.#began + EARLY_DIGEST_MS,
    }));
  }
}
