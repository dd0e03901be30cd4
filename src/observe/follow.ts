import { concealAddress, type Secrets } from "../core/address/conceal.ts";
import { fillUrl } from "../core/address/url_secret.ts";
import { MonitorError } from "../core/errors.ts";
import { MAX_REDIRECTS } from "../core/limits.ts";
import { ACCEPT_ENCODING } from "../net/body.ts";
import { headerOf, type HttpClient, type HttpResponse } from "../net/client.ts";
import type { CookieJars } from "./cookie_jars.ts";
import { type FetchJob, heldFailure, redirectLoopFailure, REDIRECTS } from "./observation.ts";
import { OwnOrigins } from "./own_origins.ts";
import { isUnaskedPart } from "./partial.ts";
import { privateHeaders, publicHeaders, REVALIDATE } from "./request_headers.ts";

/** One job's way through the network. */
export interface FetchState {
  client: HttpClient;
  job: FetchJob;
  secrets: Secrets;
  /** The watch's own, or else made for this fetch by the first redirect that sets a cookie. */
  jars?: CookieJars;
  signal: AbortSignal;
  /** The hop in hand, for messages and for the result. It has its secrets filled in. */
  url: URL;
  method?: string;
  own?: OwnOrigins;
  /** Set for the second try, which must not meet another connection that is on its way out. */
  fresh?: boolean;
}

const ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";

/** Requests the watch's URL and follows its redirects, each of which the client judges afresh. */
export async function follow(state: FetchState, method: string): Promise<HttpResponse> {
  const { watch, holds } = state.job;
  const home = new URL(fillUrl(watch.url, state.secrets.keys)), own = state.own = new OwnOrigins(home);
  let body = watch.compare !== "modified" ? watch.body : undefined;
  state.url = home;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const { url, signal, fresh } = state;
    const held = heldFailure(holds, url.host);
    if (held) throw MonitorError.from(held);
    state.method = method;
    const headers = headersFor(state, own.has(url), method, body);
    const response = await state.client.request({ url, method, headers, body, signal, fresh });
    const location = REDIRECTS.has(response.statusCode) ? headerOf(response, "location") : undefined;
    const cookies = [response.headers["set-cookie"] ?? []].flat();
    if (location !== undefined) {
      response.body.destroy();
      if (cookies.length > 0) state.jars ??= new (await import("./cookie_jars.ts")).CookieJars();
    }
    state.jars?.store(url, cookies);
    if (location === undefined) return response;

    // Header values arrive as Latin-1, but browsers read this one as UTF-8.
    const next = URL.parse(
      location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`),
      url,
    );
    if (!next) {
      throw new MonitorError("bad_redirect", `${url.href} redirects to something that is not a URL.`);
    }
    next.username = next.password = next.hash = "";
    if (response.statusCode < 307 && method !== "HEAD") [method, body] = ["GET", undefined];
    own.follow(url, next);
    if (body !== undefined && !own.has(next)) {
      throw new MonitorError(
        "bad_redirect",
        `The request's body is not sent on to ${next.origin}. Watch ${next.href} instead.`,
      );
    }
    state.url = next;
  }
  throw MonitorError.from(redirectLoopFailure(watch, state.url));
}

/** Whether a response is what was asked for: no error, and no mere part of it. */
export function isDocument({ job }: FetchState, response: HttpResponse): boolean {
  const status = response.statusCode;
  return status < 300 && !isUnaskedPart(job.watch, status, headerOf(response, "content-range"));
}

function headersFor(
  { client, job, jars, url, secrets }: FetchState,
  atHome: boolean,
  method: string,
  body?: string,
): Record<string, string> {
  const { watch, known } = job;
  const headers: Record<string, string> = {
    accept: ACCEPT,
    // Evidence is kept as it came, and two compressed bodies have too little in common to be stored as a difference.
    "accept-encoding": watch.compare === "modified" || watch.evidence ? "identity" : ACCEPT_ENCODING,
    ...body === undefined ? {} : { "content-type": /^\s*[[{]/.test(body) ? "application/json" : FORM },
    ...REVALIDATE,
    ...publicHeaders(watch, client.policy.contact),
    ...atHome ? privateHeaders(watch) : {},
  };
  const cookie = jars?.header(url, headers.cookie);
  if (cookie) headers.cookie = cookie;
  if (known?.url === concealAddress(url.href, secrets) && method === "GET" && watch.compare !== "modified") {
    if (known.etag) headers["if-none-match"] = known.etag;
    if (known.last_modified) headers["if-modified-since"] = known.last_modified;
  }
  return headers;
}

const FORM = "application/x-www-form-urlencoded";
