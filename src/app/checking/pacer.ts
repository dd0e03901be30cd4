/** Whose turn it is to fetch. One pacer serves a whole process, so its runs and single checks are polite together. */
import type { Settings } from "../settings.ts";

/** How hard a request may press. */
export interface RunLimits {
  concurrency: number;
  perHost: number;
  /** Milliseconds between the starts of two fetches from one host. */
  hostDelay: number;
  browsers: number;
}

/** The limits unless the operator sets others. */
export const DEFAULT_LIMITS: RunLimits = { concurrency: 64, perHost: 2, hostDelay: 0, browsers: 2 };

/** Workers on other machines say themselves how much they can take. */
export const REMOTE_LIMITS: RunLimits = { ...DEFAULT_LIMITS, concurrency: 256, browsers: 64 };

/** The pages that may be on their way or waiting for a parser at once, by their expected sizes. */
const MAX_BYTES = 12 * 2 ** 20;
/** What a page counts for at most, so that a large one which stalls holds up no other. */
const MAX_SHARE = MAX_BYTES / 8;

/** The limits of a process whose operator has set none. */
export function usualLimits({ nats }: Settings): RunLimits {
  return nats ? REMOTE_LIMITS : DEFAULT_LIMITS;
}

/** How one request's fetches queue. */
export interface Pace {
  limits: RunLimits;
  /** Somebody is waiting for this one page, so it goes ahead of the runs. */
  urgent: boolean;
  /** The fetch may wait for a worker after its turn has come, so only its end tells when the host was last asked. */
  remote?: boolean;
  /** The size that the page had last time. It is asked for once the rest of its turn has come. */
  expectedBytes?(): number;
  signal: AbortSignal;
}

/** A signal is slow to take thousands of listeners, so each gets one, which calls these. */
const onAbort = new WeakMap<AbortSignal, Set<() => void>>();

/** Waits for `promise`, or throws the signal's reason. */
async function unlessAborted(promise: Promise<void>, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  if (!onAbort.has(signal)) {
    onAbort.set(signal, new Set());
    signal.addEventListener("abort", () => onAbort.get(signal)!.forEach((wake) => wake()));
  }
  const aborted = Promise.withResolvers<void>(), waiting = onAbort.get(signal)!;
  waiting.add(aborted.resolve);
  await Promise.race([promise, aborted.promise]);
  waiting.delete(aborted.resolve);
  signal.throwIfAborted();
}

interface Waiter {
  limit: number;
  weight: number;
  admit(): void;
}

/** Lets each comer in once its weight and that of those inside are within its own limit, in the order in which they came. */
class Slots {
  readonly #inside = new Set<Waiter>();
  #weight = 0;
  readonly #urgent = new Set<Waiter>();
  readonly #others = new Set<Waiter>();

  get isIdle(): boolean {
    return this.#inside.size === 0;
  }

  async take(limit: number, { urgent, signal }: Pace, weight = 1): Promise<Disposable> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const waiter = { limit, weight, admit: resolve }, queue = urgent ? this.#urgent : this.#others;
    const leave = () => {
      queue.delete(waiter);
      if (this.#inside.delete(waiter)) this.#weight -= weight;
      this.#admit();
    };
    queue.add(waiter);
    this.#admit();
    try {
      await unlessAborted(promise, signal);
    } catch (error) {
      leave();
      throw error;
    }
    return { [Symbol.dispose]: leave };
  }

  #admit(): void {
    for (const queue of [this.#urgent, this.#others]) {
      for (const waiter of queue) {
        if (this.#weight + waiter.weight > waiter.limit) return;
        queue.delete(waiter);
        this.#inside.add(waiter);
        this.#weight += waiter.weight;
        waiter.admit();
      }
    }
  }
}

interface Host {
  slots: Slots;
  /** Held by the one fetch that is next to start. */
  gate: Slots;
  nextStart: number;
}

/** Keeps fetches within their limits. Waiting for a busy host takes up none of the shared slots. */
export class Pacer {
  readonly #direct = new Slots();
  readonly #browsers = new Slots();
  readonly #bytes = new Slots();
  readonly #hosts = new Map<string, Host>();

  /** Resolves when a fetch may start, or throws the signal's reason. Disposing of the result ends the turn. */
  async turn(name: string, browser: boolean, pace: Pace): Promise<Disposable> {
    const { limits, signal } = pace;
    using held = new DisposableStack();
    // A browser check queues for its host only once it has a browser, so direct checks of that host go first.
    if (browser) held.use(await this.#browsers.take(limits.browsers, pace));
    const host = this.#hosts.get(name) ?? { slots: new Slots(), gate: new Slots(), nextStart: 0 };
    this.#hosts.set(name, host);
    held.defer(() => {
      if (host.slots.isIdle && host.nextStart <= performance.now()) this.#hosts.delete(name);
    });
    const restsAfter = pace.remote && limits.hostDelay > 0;
    held.use(await host.slots.take(restsAfter ? 1 : limits.perHost, pace));
    using _gate = await host.gate.take(1, pace);
    await sleepUntil(host.nextStart, signal);
    if (!browser) held.use(await this.#direct.take(limits.concurrency, pace));
    const bytes = Math.min(pace.expectedBytes?.() ?? 0, MAX_SHARE);
    if (bytes > 0) held.use(await this.#bytes.take(MAX_BYTES, pace, bytes));
    const rest = () => void (host.nextStart = performance.now() + limits.hostDelay);
    rest();
    if (restsAfter) held.defer(rest);
    return held.move();
  }
}

async function sleepUntil(time: number, signal: AbortSignal): Promise<void> {
  const ms = time - performance.now();
  if (ms <= 0) return;
  const { promise, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, Math.ceil(ms));
  await unlessAborted(promise, signal).finally(() => clearTimeout(timer));
}
