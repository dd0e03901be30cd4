/** The direct adapter's network half, which runs in the fetch worker. */
import { concealAddress, concealBytes, concealer, concealIn } from "../core/address/conceal.ts";
import type { CarriedFile } from "../core/recorded/files.ts";
import { pack } from "../core/recorded/snapshot.ts";
import { parseDuration } from "../core/times/time.ts";
import { decodeBody, readBody, readRawBody } from "../net/body.ts";
import { headerOf, type HttpClient, type HttpResponse } from "../net/client.ts";
import { describeFault } from "../net/faults.ts";
import { free, withOwnBuffer } from "../util/bytes.ts";
import { sha256 } from "../util/hash.ts";
import { normalizeLine } from "../util/text.ts";
import { type FetchState, follow, isDocument } from "./follow.ts";
import { secretsOfJob } from "./job_secrets.ts";
import { linkedNext } from "./link_header.ts";
import {
  type FetchJob,
  type Observation,
  type ResponseId,
  statusFailure,
  timeoutFailure,
} from "./observation.ts";
import { probe } from "./probe.ts";
import { publicHeaders } from "./request_headers.ts";
import { asksForContact } from "./status_cure.ts";
import { validatorsOf } from "./validators.ts";

/** An observation, or a body that is yet to be parsed. A failure may bring the page that explains it. */
export type Download =
  & (Observation | {
    kind: "body";
    response: ResponseId;
    bytes: Uint8Array<ArrayBuffer>;
    upgraded?: string;
    next?: string;
  })
  & { jar?: string; files?: CarriedFile[]; errorPage?: Uint8Array };

const INTERRUPTED = { code: "interrupted", message: "The check was interrupted." } as const;
const RETRY_DELAY_MS = 200;
/** The statuses that bot challenges come with. */
const CHALLENGE_STATUSES = new Set([401, 403, 405, 429, 503]);

/** Fetches within the watch's time limit, and tries once more after a passing fault. `stop` abandons the fetch. */
export async function download(client: HttpClient, job: FetchJob, stop?: AbortSignal): Promise<Download> {
  const { watch } = job;
  const jars = watch.cookies ? new (await import("./cookie_jars.ts")).CookieJars(job.jar) : undefined;
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), parseDuration(watch.timeout));
  const signal = stop ? AbortSignal.any([deadline.signal, stop]) : deadline.signal;
  const state: FetchState = {
    client,
    job,
    secrets: secretsOfJob(job),
    jars,
    signal,
    url: new URL(watch.url),
  };
  const attempt = async (mayRetry: boolean): Promise<Download> => {
    try {
      return await (watch.compare === "modified" ? fetchProbe(state) : fetchBody(state));
    } catch (error) {
      if (stop?.aborted) return { kind: "failed", error: INTERRUPTED };
      if (deadline.signal.aborted) return { kind: "failed", error: timeoutFailure(watch) };
      const { passing, ...failure } = describeFault(error, state.url.host);
      if (!passing || !mayRetry) return { kind: "failed", error: failure };
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
      state.fresh = true;
      return attempt(false);
    }
  };
  const result = await attempt(true);
  clearTimeout(timer);
  return { ...result, jar: jars?.serialize() };
}

async function fetchBody(state: FetchState): Promise<Download> {
  const { job: { watch, known }, secrets } = state;
  const answer = await follow(state, watch.method), url = concealAddress(state.url.href, secrets);
  if (answer.statusCode === 304 && known?.url === url && (known.etag || known.last_modified)) {
    await answer.body.dump();
    return { kind: "same", response: known };
  }
  if (!isDocument(state, answer)) return refused(state, answer);
  const raw = await readRawBody(answer);
  const bytes = withOwnBuffer(await decodeBody(raw, answer.headers["content-encoding"]));
  const response: ResponseId = {
    url,
    raw_hash: sha256(concealBytes(bytes, secrets.keys)),
    size: bytes.length,
    content_type: headerOf(answer, "content-type"),
    ...concealIn(validatorsOf((name) => headerOf(answer, name), Date.now()), concealer(secrets.keys)),
  };
  const same = (["url", "raw_hash", "content_type"] as const).every((key) => response[key] === known?.[key]);
  if (same) {
    free(bytes);
    return { kind: "same", response };
  }
  const files = watch.evidence ? [await evidenceOf(state, answer, raw)] : undefined;
  const linked = linkedNext(answer.headers.link, state.url), next = linked && concealAddress(linked, secrets);
  return { kind: "body", response, bytes, files, upgraded: state.own?.upgraded, next };
}

async function evidenceOf(
  { job, url, method, client }: FetchState,
  answer: HttpResponse,
  body: Uint8Array,
): Promise<CarriedFile> {
  const headers = Object.entries(answer.headers).flatMap(([name, values = []]) =>
    [values].flat().map((value): [string, string] => [name, value])
  );
  const sent = publicHeaders(job.watch, client.policy.contact);
  const received = { url: url.href, method: method!, sent, status: answer.statusCode, headers, body };
  return await (await import("./warc.ts")).warcOf(job, received);
}

async function fetchProbe(state: FetchState): Promise<Download> {
  const found = await probe(state);
  if (typeof found !== "string") return refused(state, found);
  const snapshot = pack({ version: 1, type: "modified", lines: [{ text: normalizeLine(found) }] });
  const reading = { snapshot, signs: {}, start: { tracked: {}, notes: [] } };
  const url = concealAddress(state.url.href, state.secrets);
  return { kind: "read", response: { url, raw_hash: snapshot.hash }, reading };
}

async function refused({ url, job, client }: FetchState, answer: HttpResponse): Promise<Download> {
  const status = answer.statusCode;
  const errorPage = CHALLENGE_STATUSES.has(status)
    ? await readBody(answer).catch(() => undefined)
    : undefined;
  answer.body.destroy();
  const failed = statusFailure(job.watch, status, url, headerOf(answer, "retry-after"));
  const isNameless = !client.policy.contact && !job.watch.user_agent;
  if (isNameless && errorPage && asksForContact(errorPage)) failed.error.cure = "give_contact";
  return { ...failed, errorPage };
}
