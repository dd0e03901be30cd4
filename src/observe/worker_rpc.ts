/** Calls into a worker that has no permissions but those it is given. */
import { type Failure, interruption, messageOf, MonitorError, toFailure } from "../core/errors.ts";
import { entryUrl } from "../util/entry_url.ts";

type Call<T> = { id: number; request: T } | { id: number; cancel: true };
type Reply<T> = { id: number; value: T } | { id: number; error: Failure } | { crash: string };

/** The buffers in a message that may be moved rather than copied. */
type Movable<T> = (message: T) => ArrayBuffer[];

/** The address of a worker's entry in this folder. */
export function workerUrl(name: string): URL {
  return entryUrl(`observe/${name}`, Deno.mainModule);
}

/** The main thread's end. Once `dead`, it takes no more calls. */
export class WorkerClient<Request, Response> {
  dead = false;
  readonly #worker: Worker;
  readonly #waiting = new Map<number, PromiseWithResolvers<Response>>();
  #nextId = 0;

  /** `net` is the worker's whole network permission. It can never read, write, run or see the environment. */
  constructor(url: URL, net: string[] | "inherit" | false) {
    const permissions = {
      net,
      read: false,
      write: false,
      run: false,
      env: false,
      sys: false,
      ffi: false,
      import: false,
    };
    this.#worker = new Worker(url, { type: "module", deno: { permissions } });
    this.#worker.onmessage = ({ data }: MessageEvent<Reply<Response>>) => {
      if ("crash" in data) return this.stop(crashOf(data.crash));
      const call = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if ("error" in data) call?.reject(MonitorError.from(data.error));
      else call?.resolve(data.value);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop(crashOf(event.message));
    };
  }

  /** `signal` is passed on to the worker's handler, which still answers. */
  call(
    request: Request,
    { transfer = [], signal }: { transfer?: ArrayBuffer[]; signal?: AbortSignal } = {},
  ): Promise<Response> {
    const call = Promise.withResolvers<Response>(), id = this.#nextId++;
    const cancel = () => this.#worker.postMessage({ id, cancel: true });
    this.#waiting.set(id, call);
    this.#worker.postMessage({ id, request }, transfer);
    signal?.addEventListener("abort", cancel);
    return call.promise.finally(() => signal?.removeEventListener("abort", cancel));
  }

  /** Ends the worker, and fails the calls that it had in hand. */
  stop(reason: Error = interruption()): void {
    this.dead = true;
    this.#worker.terminate();
    for (const call of this.#waiting.values()) call.reject(reason);
    this.#waiting.clear();
  }
}

/** The failure of a page whose handling threw where nothing could catch it. */
export function crashOf(cause: string): MonitorError {
  return new MonitorError("worker_crashed", `The worker that handled this page crashed (${cause}).`);
}

/** Hands this thread's uncaught errors to `crashed`, until the result is called. Deno would print a stack trace. */
export function onUncaught(crashed: (cause: string) => void): () => void {
  const listening = new AbortController(), { signal } = listening;
  const crash = (event: Event, cause: unknown) => {
    event.preventDefault();
    crashed(messageOf(cause));
  };
  addEventListener("error", (event) => crash(event, event.error), { signal });
  addEventListener("unhandledrejection", (event) => crash(event, event.reason), { signal });
  return () => listening.abort();
}

/** The worker's end. */
export function serveCalls<Request, Response>(
  handle: (request: Request, signal: AbortSignal) => Promise<Response>,
  movable: Movable<Response> = () => [],
): void {
  const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;
  const underWay = new Map<number, AbortController>();
  onUncaught((crash) => scope.postMessage({ crash }));
  scope.onmessage = async ({ data }: MessageEvent<Call<Request>>) => {
    const { id } = data;
    if ("cancel" in data) return underWay.get(id)?.abort();
    const stop = new AbortController();
    underWay.set(id, stop);
    try {
      const value = await handle(data.request, stop.signal);
      scope.postMessage({ id, value }, movable(value));
    } catch (error) {
      scope.postMessage({ id, error: toFailure(error) });
    } finally {
      underWay.delete(id);
    }
  };
}
