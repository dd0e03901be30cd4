import { MonitorError } from "../core/errors.ts";

const WINDOW_MS = 60_000, MAX_COUNTERS = 10_000;

/** Counts wrong guesses for a minute at a time, so that nothing stays shut once the guessing stops. */
export class Guesses {
  readonly #wrong = new Map<string, number>();
  #since = 0;

  /** Whether a counter has reached its limit. When there are too many counters, every one has. */
  isShut(limits: Record<string, number>): boolean {
    if (performance.now() - this.#since > WINDOW_MS) {
      this.#wrong.clear();
      this.#since = performance.now();
    }
    return this.#wrong.size >= MAX_COUNTERS ||
      Object.entries(limits).some(([key, limit]) => (this.#wrong.get(key) ?? 0) >= limit);
  }

  /** Counts a guess as wrong, or throws if there have been too many. What it returns takes that back. */
  count(limits: Record<string, number>, what: string): () => void {
    if (this.isShut(limits)) {
      throw new MonitorError("too_many_requests", `There were too many wrong ${what}. Wait a minute.`);
    }
    const add = (step: number) => {
      for (const key in limits) this.#wrong.set(key, Math.max(0, (this.#wrong.get(key) ?? 0) + step));
    };
    add(1);
    return () => add(-1);
  }

  /** Makes a guess at a password. It counts from its start, or many could be made at once. */
  async attempt<T>(limits: Record<string, number>, guess: () => Promise<T>): Promise<T> {
    const takeBack = this.count(limits, "passwords");
    const outcome = await guess().catch((error) => (takeBack(), Promise.reject(error)));
    if (outcome) takeBack();
    return outcome;
  }
}
