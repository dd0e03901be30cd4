/** Whose turn it is to fetch. */
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** How hard a run may press. */
export interface RunLimits {
  concurrency: number;
  perHost: number;
  /** Milliseconds between the starts of two fetches from one host. */
  hostDelay: number;
  browsers: number;
}

/** The limits unless the operator sets others. */
export const DEFAULT_LIMITS: RunLimits = { concurrency: 64, perHost: 2, hostDelay: 0, browsers: 2 };

/** Lets `free` holders in at a time, in the order in which they came. */
class Semaphore {
  readonly #waiting: (() => void)[] = [];
  #served = 0;

  constructor(private free: number) {}

  async acquire(): Promise<Disposable> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    return {
      [Symbol.dispose]: () =>
        this.#served < this.#waiting.length ? this.#waiting[this.#served++]!() : this.free++,
    };
  }
}

/** Keeps a run within its limits. Waiting for a busy host takes up none of the shared slots. */
export class Pacer {
  readonly #direct: Semaphore;
  readonly #browsers: Semaphore;
  readonly #hosts = new Map<string, { slots: Semaphore; gate: Semaphore; startedAt: number }>();

  constructor(private readonly limits: RunLimits, private readonly signal: AbortSignal) {
    // One listener for each host that is resting.
    setMaxListeners(0, signal);
    this.#direct = new Semaphore(limits.concurrency);
    this.#browsers = new Semaphore(limits.browsers);
  }

  /** Runs `fetch` when it may start, or throws the signal's reason. */
  async turn<T>(hostName: string, browser: boolean, fetch: () => Promise<T>): Promise<T> {
    let host = this.#hosts.get(hostName);
    if (!host) {
      host = { slots: new Semaphore(this.limits.perHost), gate: new Semaphore(1), startedAt: -Infinity };
      this.#hosts.set(hostName, host);
    }
    // A browser check queues for its host only once it has a browser, so direct checks of that host go first.
    using _browser = browser ? await this.#browsers.acquire() : undefined;
    using _host = await host.slots.acquire();
    const gate = await host.gate.acquire();
    const wait = host.startedAt + this.limits.hostDelay - performance.now();
    if (wait > 0) await sleep(wait, undefined, { signal: this.signal }).catch(() => {});
    using _direct = browser ? undefined : await this.#direct.acquire();
    host.startedAt = performance.now();
    gate[Symbol.dispose]();
    this.signal.throwIfAborted();
    return await fetch();
  }
}
