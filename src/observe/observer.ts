import { concealAddress, concealBytes, concealIn } from "../core/address/conceal.ts";
import type { NetworkPolicy } from "../core/address/policy.ts";
import { HIDDEN_SECRET } from "../core/address/secret.ts";
import type { UrlSecret } from "../core/address/url_secret.ts";
import type { NewPlace } from "../core/cure.ts";
import { type ErrorCode, interruption, MonitorError, toFailure } from "../core/errors.ts";
import type { Assessment, Reading } from "../core/recorded/verdict.ts";
import { expand, EXTRACT_OPTIONS, mapSecrets, pick, type Watch, type WatchSpec } from "../core/watch.ts";
import type { Difference } from "../kinds/assess.ts";
import type { Compared, PicturePair } from "../kinds/picture/difference.ts";
import type { FetchedFile } from "../suggest/picking/page_copy.ts";
import type { Picking } from "../suggest/picking/picking.ts";
import type { Choosing, Suggestions } from "../suggest/suggestion.ts";
import { sha256 } from "../util/hash.ts";
import type { Environment } from "./browser/find_chromium.ts";
import type { Download } from "./download.ts";
import type { FetchCall } from "./fetch_worker.ts";
import { secretsOfJob } from "./job_secrets.ts";
import { netPermission } from "./net_permission.ts";
import type { Extras, Failed, FetchJob, Observation, ResponseId } from "./observation.ts";
import type { KeptBody } from "./packed_secret.ts";
import type { ParseCall, RelocateCall, SuggestCall } from "./parse_worker.ts";
import { ParserPool } from "./parser_pool.ts";
import type { Outage } from "./remote/outage.ts";
import { realSleep, type Sleep } from "./sleep.ts";
import { WorkerClient, workerUrl } from "./worker_rpc.ts";

/** Failures that another way of reading the same response may not have. */
const WRONG_WAY = new Set<ErrorCode>([
  "no_text",
  "no_product",
  "no_list",
  "selector_no_match",
  "no_part",
  "bad_content",
]);
/** Nobody asked for a first check's hint, so it is not waited for long. */
const MAX_HINT_MS = 5_000;
const REST_AFTER_MS = 10_000;

/** What an adapter brought back to be read. A browser makes a call of its own for an edited watch's earlier way. */
interface Fetched extends Pick<Extras, "files"> {
  call: ParseCall;
  earlierCall?: ParseCall;
  response: ResponseId;
  upgraded?: string;
}

/** What an observer is told of its process. */
export interface Surroundings {
  /** It says where Chromium is. */
  env?: Environment;
  sleep?: Sleep;
  /** The process is there for one page, and then ends. */
  onePage?: boolean;
}

/** Fetches pages, reads them and compares their texts, in workers that start when first needed. */
export class Observer {
  readonly #parsers = new ParserPool();
  #fetcher: WorkerClient<FetchCall, Download> | undefined;
  /** The policy, until the fetching thread has been sent it. */
  #unsent: NetworkPolicy | undefined;
  #underWay = 0;
  #rest: ReturnType<typeof setTimeout> | undefined;

  constructor(protected readonly policy: NetworkPolicy, private readonly surroundings: Surroundings = {}) {}

  /** Starts the fetching thread for watches that are about to be checked, so that it loads while the caller does. */
  prepareFor(watches: Pick<WatchSpec, "adapter">[]): void {
    using _ = this.#atWork();
    if (watches.some(({ adapter }) => adapter !== "browser")) this.#fetchingThread();
  }

  /** Never throws: whatever goes wrong is a failed observation. `signal` abandons this one, as `interrupted`. */
  async observe(job: FetchJob, signal: AbortSignal): Promise<Observation> {
    using _ = this.#atWork();
    const observed = await this.#observe(job, signal);
    return observed.kind === "failed" ? concealFailure(observed, job) : observed;
  }

  async #observe(job: FetchJob, signal: AbortSignal): Promise<Observation> {
    try {
      signal.throwIfAborted();
      refusePooled(job.watch);
      const onePage = (job: FetchJob) =>
        job.watch.adapter === "browser" ? this.#render(job, signal) : this.#fetch(job, signal);
      const pages = Math.max(job.watch.pages, job.earlier?.way.pages ?? 1);
      const { sleep = realSleep } = this.surroundings, pause = (ms: number) => sleep(ms, signal);
      const observed =
        await (pages > 1 ? (await import("./more_pages.ts")).readPages(job, onePage, pause) : onePage(job));
      signal.throwIfAborted();
      return observed;
    } catch (error) {
      return { kind: "failed", error: toFailure(signal.aborted ? interruption() : error) };
    }
  }

  /** Weighs a text against the baseline's. Throws if that takes too much. */
  async assess(difference: Difference, signal: AbortSignal): Promise<Assessment> {
    using _ = this.#atWork();
    return await this.#parsers.run({ assess: difference }, signal) as Assessment;
  }

  /** Throws as `assess` does. */
  async comparePictures(pictures: PicturePair, signal: AbortSignal): Promise<Compared> {
    using _ = this.#atWork();
    return await this.#parsers.run({ pictures }, signal) as Compared;
  }

  /** Does one of the picker's jobs. */
  async pick<K extends keyof Picking>(
    picking: K,
    args: Parameters<Picking[K]>,
    signal: AbortSignal,
  ): Promise<Awaited<ReturnType<Picking[K]>>> {
    using _ = this.#atWork();
    return await this.#parsers.run({ picking, args }, signal) as Awaited<ReturnType<Picking[K]>>;
  }

  /** The bytes at a watch's URL, as they are. Never throws. */
  async file(
    watch: Watch,
    signal: AbortSignal,
    holds: FetchJob["holds"] = new Map(),
  ): Promise<FetchedFile | Failed> {
    using _ = this.#atWork();
    const download = await this.#download({ watch, holds }, signal)
      .catch((error): Failed => ({ kind: "failed", error: toFailure(error) }));
    return download.kind === "body"
      ? { bytes: download.bytes, contentType: download.response.content_type }
      : concealFailure(download as Failed, { watch, holds });
  }

  /** What has been learnt of workers on other machines since this was last called. */
  takeOutages(): Outage[] {
    return [];
  }

  /** Ends the workers. Call it once no observation is under way. */
  close(): void {
    this.#endWorkers();
  }

  #endWorkers(): void {
    clearTimeout(this.#rest);
    this.#fetcher?.stop();
    this.#parsers.close();
  }

  /** Only ending the workers gives their memory back, which matters to a process that lives long. */
  #atWork(): Disposable {
    clearTimeout(this.#rest);
    this.#underWay++;
    return {
      [Symbol.dispose]: () => {
        if (--this.#underWay === 0) this.#rest = setTimeout(() => this.#endWorkers(), REST_AFTER_MS);
      },
    };
  }

  async #fetch(job: FetchJob, signal: AbortSignal): Promise<Observation> {
    const fetching = this.#download(job, signal);
    if (!job.known && job.watch.compare !== "modified") this.#parsers.warm();
    const { errorPage, ...download } = await fetching;
    if (download.kind === "failed") return await this.#explain(download, errorPage, job, signal);
    if (download.kind !== "body") return download;
    const { bytes, response, jar, files, upgraded, next } = download;
    const body = { bytes, contentType: response.content_type, url: response.url, next };
    const call = { body, options: pick(job.watch, EXTRACT_OPTIONS) };
    return { ...await this.#read({ call, response, files, upgraded }, job, signal), jar };
  }

  async #render(job: FetchJob, signal: AbortSignal): Promise<Observation> {
    this.#parsers.warm();
    const { visit } = await import("./browser/visit.ts");
    const { keys } = secretsOfJob(job), { ListsInTab } = await import("./lists_in_tab.ts");
    const lists = new ListsInTab(
      job,
      (read) => this.#parsers.run({ read: { ...read, keys } }, signal) as Promise<Reading>,
    );
    const visited = await visit(job, this.policy, this.surroundings.env ?? {}, signal, lists.all);
    signal.throwIfAborted();
    if (visited.kind === "direct") {
      // A browser keeps cookies from one redirect to the next, whether or not the watch keeps them afterwards.
      const watch = { ...job.watch, adapter: "direct", cookies: true } as const;
      const fetched = await this.#fetch({ ...job, watch }, signal);
      return needsBrowser(fetched) ? await this.#render({ ...job, browserOnly: true }, signal) : fetched;
    }
    if (visited.kind === "failed") {
      const { errorPage, ...failed } = visited;
      return lists.cutShort(await this.#explain(failed, errorPage, job, signal));
    }
    const { url, call, earlierCall, files, upgraded, ...extras } = visited;
    const response = { url, raw_hash: sha256(concealBytes(call.body.bytes, secretsOfJob(job).keys)) };
    const first = await this.#read({ call, earlierCall, response, files, upgraded }, job, signal);
    return { ...extras, ...lists.completed(first) };
  }

  async #download(job: FetchJob, signal: AbortSignal, mayRetry = true): Promise<Download> {
    refusePooled(job.watch);
    // Only a thread of its own can be held to a host list by Deno.
    const needsThread = !this.surroundings.onePage || this.policy.allowHosts || this.#fetcher;
    try {
      if (!needsThread) {
        return await (await import("./download_here.ts")).downloadHere(this.policy, job, signal);
      }
      const fetcher = this.#fetchingThread(), policy = this.#unsent;
      this.#unsent = undefined;
      return await fetcher.call({ job, policy }, { signal });
    } catch (error) {
      // One page can take the worker down with every download that it had in hand.
      const again = mayRetry && !signal.aborted && toFailure(error).code === "worker_crashed";
      if (again) return this.#download(job, signal, false);
      throw error;
    }
  }

  #fetchingThread(): WorkerClient<FetchCall, Download> {
    if (this.#fetcher && !this.#fetcher.dead) return this.#fetcher;
    this.#unsent = this.policy;
    return this.#fetcher = new WorkerClient(workerUrl("fetch_worker"), netPermission(this.policy));
  }

  /** Reads a response, as the kind that is chosen for it if the job asks for a choice. */
  async #read(fetched: Fetched, job: FetchJob, signal: AbortSignal): Promise<Observation> {
    if (!job.choose) return await this.#readAsTold(fetched, job, signal);
    const { body, options } = fetched.call, { keys } = secretsOfJob(job);
    const watch = { ...mapSecrets(job.watch, () => HIDDEN_SECRET), ...options };
    const choose = { body: copyOf(body), watch, among: job.choose, keys };
    // A page that is too much for the choosing may still be read as text.
    const { chosen, priceless } = await this.#parsers.run({ choose }, signal)
      .catch(() => ({ chosen: { type: job.choose!.at(-1) } })) as Choosing;
    const call = { ...fetched.call, options: { ...options, ...chosen } };
    const told = { ...job, watch: { ...job.watch, ...chosen } };
    return { ...await this.#readAsTold({ ...fetched, call }, told, signal), chosen, priceless };
  }

  async #readAsTold(
    { call, earlierCall, response, files, upgraded }: Fetched,
    job: FetchJob,
    signal: AbortSignal,
  ): Promise<Observation> {
    const { shape, side, lastSeen, soFar, member } = job;
    const wanted = job.watch.compare === "pixels" ? undefined : job.suggest;
    // The worker that parses what a stranger wrote is told only the secrets that it has to conceal.
    const { keys } = secretsOfJob(job);
    const watch = mapSecrets(job.watch, () => HIDDEN_SECRET);
    const { encoding } = call.options;
    const suggest = wanted && { body: copyOf(call.body), watch: { ...watch, encoding }, wanted, keys };
    const last = job.lastMatch;
    const relocate = last && { body: copyOf(call.body), watch: { ...watch, encoding }, last, keys };
    const copied = job.copy ? (await import("./copied_page.ts")).copiedPage(call, keys) : undefined;
    const kept = job.watch.evidence && keys.length > 0 ? copyOf(call.body).bytes : undefined;
    const earlier = await this.#readAsBefore(earlierCall ?? call.body, { ...job, watch }, keys, signal);
    try {
      const read = { ...call, watch, shape, side, lastSeen, soFar, member, keys };
      const reading = await this.#parsers.run({ read }, signal) as Reading;
      if (upgraded) reading.signs.upgraded = upgraded;
      return {
        kind: "read",
        response,
        reading,
        earlier,
        copied,
        files: kept
          ? await this.#withoutKeys(files, { bytes: kept, read: reading.snapshot.json, keys }, signal)
          : files,
        suggestions: suggest && await this.#suggest(suggest, signal),
      };
    } catch (thrown) {
      const error = toFailure(thrown), mayHelp = suggest && wanted !== "type" && WRONG_WAY.has(error.code);
      return {
        kind: "failed",
        error,
        suggestions: mayHelp ? await this.#suggest(suggest, signal) : undefined,
        moved: relocate && error.code === "selector_no_match"
          ? await this.#relocate(relocate, signal)
          : undefined,
      };
    }
  }

  /** Evidence loses a body that would give a key away, or that cannot be searched. */
  async #withoutKeys(
    files: Fetched["files"],
    kept: KeptBody,
    signal: AbortSignal,
  ): Promise<Fetched["files"]> {
    const leaks = await this.#parsers.run({ kept }, signal).catch(() => true);
    return leaks ? files?.map((await import("./warc.ts")).withoutBodies) : files;
  }

  /** Nothing, if the job has no earlier way, or that way fails. A browser has made its own call. */
  async #readAsBefore(
    source: ParseCall | ParseCall["body"],
    { watch: now, earlier, member }: FetchJob,
    keys: UrlSecret[],
    signal: AbortSignal,
  ): Promise<Reading | undefined> {
    if (!earlier) return undefined;
    const watch = { ...now, ...earlier.way };
    const call = "body" in source ? source : { body: copyOf(source), options: pick(watch, EXTRACT_OPTIONS) };
    const { shape, side, lastSeen } = earlier;
    const read = { ...call, watch, shape, side, lastSeen, member, keys };
    return await this.#parsers.run({ read }, signal).catch(() => undefined) as Reading | undefined;
  }

  /** A call of its own, so that whatever limit it meets, the page's reading stands. */
  async #suggest(suggest: SuggestCall, signal: AbortSignal): Promise<Suggestions | undefined> {
    const limit = suggest.wanted === "type"
      ? AbortSignal.any([signal, AbortSignal.timeout(MAX_HINT_MS)])
      : signal;
    return await this.#parsers.run({ suggest }, limit).catch(() => undefined) as Suggestions | undefined;
  }

  /** A call of its own too, so that whatever limit it meets, the failure stays the target's. */
  async #relocate(relocate: RelocateCall, signal: AbortSignal): Promise<NewPlace | undefined> {
    return await this.#parsers.run({ relocate }, signal).catch(() => undefined) as NewPlace | undefined;
  }

  /** An error status says less than "blocked", where its page is a bot challenge. */
  async #explain(
    failed: Failed,
    page: Uint8Array | undefined,
    job: FetchJob,
    signal: AbortSignal,
  ): Promise<Failed> {
    if (!page?.length) return failed;
    const { name, url } = job.watch, watch = expand({ name, url, type: "html" });
    const body = { bytes: new Uint8Array(page), url };
    const read = { body, options: pick(watch, EXTRACT_OPTIONS), watch, keys: [] };
    const cause = await this.#parsers.run({ read }, signal).then(() => undefined, toFailure);
    // A page that only repeats its status says no more.
    const reason = (await import("node:http")).STATUS_CODES[failed.status ?? 0];
    if (cause?.code !== "blocked" || new RegExp(`"(\\d+ )?${reason}\\W*$`, "i").test(cause.message)) {
      return failed;
    }
    const cure = failed.error.cure === "give_contact" ? failed.error.cure : cause.cure ?? failed.error.cure;
    return { ...failed, error: { ...cause, cure, message: `${failed.error.message} ${cause.message}` } };
  }
}

function concealFailure<T extends Failed>(failed: T, job: FetchJob): T {
  const secrets = secretsOfJob(job);
  return { ...failed, error: concealIn(failed.error, (text) => concealAddress(text, secrets)) };
}

/** Reading takes a body's bytes over. */
function copyOf(body: ParseCall["body"]): ParseCall["body"] {
  return { ...body, bytes: new Uint8Array(body.bytes) };
}

/** From here the page may be another one, and its owner would see the wrong address. */
function refusePooled({ pool }: Watch): void {
  if (!pool) return;
  throw new MonitorError("no_broker", `Only the workers of the pool ${pool} fetch this page.`, "name_broker");
}

/** Whether a direct fetch failed on a server that only a browser puts up with. */
function needsBrowser(observation: Observation): boolean {
  if (observation.kind !== "failed") return false;
  const { code, cure } = observation.error;
  return cure === "use_browser" && (code === "connection_failed" || code === "tls_error");
}
