/** Keeps the threads that fetch and parse for the next command. A parser has no state, and a fetcher starts a new client. */

const KEPT = /\/(fetch|parse)_worker\.js$/;

/** Puts in the place of `Worker` one that takes over an idle thread with the same entry and permissions, if there is one. */
export function keepThreads(): void {
  const idle = new Map<string, KeptWorker[]>();

  class KeptWorker extends Worker {
    /** Where it waits once it has been let go. */
    #home: KeptWorker[] | undefined;
    #held = true;
    readonly #calls = new Set<number>();

    constructor(url: URL, options: WorkerOptions) {
      const home = KEPT.test(url.href) ? idle.getOrInsert(JSON.stringify([url, options]), []) : undefined;
      const kept = home?.pop();
      if (kept) {
        kept.#held = true;
        return kept;
      }
      super(url, options);
      this.#home = home;
      this.addEventListener("error", () => this.#retire());
      this.addEventListener("message", ({ data }) => {
        if (!this.#calls.delete(data.id)) this.#retire();
      });
    }

    override postMessage(message: { id: number; request?: unknown }, transfer?: unknown): void {
      if ("request" in message) this.#calls.add(message.id);
      super.postMessage(message, transfer as Transferable[]);
    }

    override terminate(): void {
      if (!this.#held) return;
      this.#held = false;
      if (this.#home && this.#calls.size === 0) this.#home.push(this);
      else super.terminate();
    }

    /** It has crashed. */
    #retire(): void {
      if (this.#home?.includes(this)) this.#home.splice(this.#home.indexOf(this), 1);
      this.#home = undefined;
    }
  }

  Object.assign(globalThis, { Worker: KeptWorker });
}
