import { MonitorError, toFailure } from "../core/errors.ts";
import type { NetworkPolicy } from "../core/policy.ts";
import { DEFAULTS, EXTRACT_OPTIONS, pick } from "../core/watch.ts";
import type { Download } from "./download.ts";
import type { FetchCall } from "./fetch_worker.ts";
import { netPermission } from "./net_permission.ts";
import type { Errand, Failed, Observation } from "./observation.ts";
import { ParserPool } from "./parser_pool.ts";
import { WorkerClient, workerUrl } from "./worker_rpc.ts";

/** Fetches pages and extracts their text, in workers that start when first needed. */
export class Observer {
  readonly #parsers = new ParserPool();
  #fetcher: WorkerClient<FetchCall, Download> | undefined;

  constructor(private readonly policy: NetworkPolicy) {}

  /** Never throws: whatever goes wrong is a failed observation. */
  async observe(errand: Errand): Promise<Observation> {
    let jar: string | undefined;
    try {
      if (errand.watch.adapter === "browser") {
        throw new MonitorError("unsupported", "This build has no browser adapter. Use --adapter direct.");
      }
      const fetching = this.#download(errand);
      if (!errand.known && errand.watch.compare === "text") this.#parsers.warm();
      const { errorPage, ...download } = await fetching;
      jar = download.jar;
      if (download.kind === "failed" && errorPage?.length) {
        return await this.#explain(download, errorPage, errand);
      }
      if (download.kind !== "body") return download;
      const { bytes, response } = download;
      const body = { bytes, contentType: response.content_type, url: response.url };
      const snapshot = await this.#parsers.parse({ body, options: pick(errand.watch, EXTRACT_OPTIONS) });
      return { kind: "read", response, snapshot, jar };
    } catch (error) {
      return { kind: "failed", error: toFailure(error), jar };
    }
  }

  /** Ends the workers. Observations under way fail as `interrupted`. */
  close(): Promise<void> {
    this.#fetcher?.stop();
    this.#parsers.close();
    return Promise.resolve();
  }

  async #download(errand: Errand, mayRetry = true): Promise<Download> {
    const fresh = !this.#fetcher || this.#fetcher.dead;
    if (fresh) this.#fetcher = new WorkerClient(workerUrl("fetch_worker"), netPermission(this.policy));
    try {
      return await this.#fetcher!.call({ errand, policy: fresh ? this.policy : undefined });
    } catch (error) {
      // One page can take the worker down with every download that it had in hand.
      if (mayRetry && toFailure(error).code === "worker_crashed") return this.#download(errand, false);
      throw error;
    }
  }

  /** An error status says less than "blocked", where its page is a bot challenge. */
  async #explain(failed: Failed, page: Uint8Array, { watch }: Errand): Promise<Failed> {
    const body = { bytes: new Uint8Array(page), url: watch.url };
    const options = { ...pick({ ...watch, ...DEFAULTS }, EXTRACT_OPTIONS), type: "html" as const };
    const cause = await this.#parsers.parse({ body, options }).then(() => undefined, toFailure);
    if (cause?.code !== "blocked") return failed;
    return { ...failed, error: { code: cause.code, message: `${failed.error.message} ${cause.message}` } };
  }
}
