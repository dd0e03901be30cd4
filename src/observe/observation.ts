/** What goes into a fetch and what comes out, for every adapter. All of it can cross to a worker. */
import type { UrlSecret } from "../core/address/url_secret.ts";
import type { NewPlace } from "../core/cure.ts";
import type { Failure } from "../core/errors.ts";
import type { Hold } from "../core/events.ts";
import { MAX_REDIRECTS } from "../core/limits.ts";
import type { CarriedFile } from "../core/recorded/files.ts";
import type { LastSeen } from "../core/recorded/last_seen.ts";
import type { SideSigns } from "../core/recorded/product.ts";
import type { LastMatch } from "../core/recorded/trace.ts";
import type { Reading } from "../core/recorded/verdict.ts";
import type { Way } from "../core/rereading.ts";
import { isoTime } from "../core/times/time.ts";
import type { Watch } from "../core/watch.ts";
import { retryAfterMs } from "../net/retry_after.ts";
import type { CopiedPage } from "../suggest/picking/page_copy.ts";
import type { ChoosableType, Choosing, Suggestions, Wanted } from "../suggest/suggestion.ts";
import { statusCure } from "./status_cure.ts";

/** What identifies a response, so that the same one is neither downloaded nor parsed again. */
export interface ResponseId {
  /** After redirects. */
  url: string;
  raw_hash: string;
  /** The bytes of a body that was fetched directly. */
  size?: number;
  content_type?: string;
  etag?: string;
  last_modified?: string;
}

/** One page to observe. */
export interface FetchJob {
  /** With its secrets filled in, but for those of its URL. */
  watch: Watch;
  /** The day that its dates have been filled in for, if it has any. */
  today?: string;
  /** For the references in the URL. Nothing that comes of the job holds their values. */
  urlSecrets?: UrlSecret[];
  /** The last response that was read successfully. */
  known?: ResponseId;
  /** The cookie jar as the last observation returned it, if the watch keeps one. */
  jar?: string;
  /** Hosts that asked to be left alone, and until when. */
  holds: ReadonlyMap<string, number>;
  /** After an edit: how the baseline was read, and its list's shape. The response is read that way too. */
  earlier?: { way: Way; shape?: string; side?: SideSigns; lastSeen?: LastSeen };
  /** What the baseline's reading noted, in order to find the same things again. */
  lastSeen?: LastSeen;
  /** What to look for if the target matches nothing. */
  lastMatch?: LastMatch;
  /** The direct adapter cannot talk to this server, so a browser hands nothing over to it. */
  browserOnly?: boolean;
  /** Whether a browser is to take a picture of the page. */
  screenshot?: boolean;
  /** The watch is a link that a section follows. */
  member?: boolean;
  /** Whether to bring back a web page's markup, with what a browser knows of its looks. */
  copy?: boolean;
  /** Which other ways of watching the page to look for. */
  suggest?: Wanted;
  /** The types to choose among. The response is read as the chosen one, whatever the watch says. */
  choose?: ChoosableType[];
  /** A product: its side signs at the baseline. */
  side?: SideSigns;
  /** A list: its shape at the baseline, the snapshot of its pages before this one, and the rest between two pages. */
  shape?: string;
  soFar?: string;
  pauseMs?: number;
}

/** What a fetch brings back beside its outcome. */
export interface Extras extends Partial<Choosing> {
  jar?: string;
  /** How many of the page's own requests the policy refused. Only a browser makes any. */
  refused_requests?: number;
  /** To be kept, if the response turns out to be a new version. */
  files?: CarriedFile[];
  /** A PNG. */
  screenshot?: Uint8Array;
  copied?: CopiedPage;
  /** If they were asked for, and could be had. */
  suggestions?: Suggestions;
  /** With a target that matches nothing: where the job's last match seems to be. */
  moved?: NewPlace;
}

/** A failure, with the wait that the server asked for. */
export interface Failed {
  kind: "failed";
  error: Failure;
  hold?: Hold;
  /** The status of an answer that was no page. */
  status?: number;
}

/** A response that was read. `earlier` is its reading in the job's earlier way, if that still works. */
export interface PageRead {
  response: ResponseId;
  reading: Reading;
  earlier?: Reading;
  /** How many pages of a list a browser has read in one tab, in each of the two ways. */
  pages?: { now?: number; earlier?: number };
}

/** The outcome. `same` means that the response is the job's `known` one. `partly` is the start of a list that failed. */
export type Observation =
  & (
    | ({ kind: "read" } & PageRead)
    | { kind: "same"; response: ResponseId }
    | (Failed & { partly?: PageRead })
  )
  & Extras;

/** The statuses that send a request on to their Location. */
export const REDIRECTS: ReadonlySet<number> = new Set([301, 302, 303, 307, 308]);

/** The outcome of an answer that is not a page, with the pause that it asks for. */
export function statusFailure(
  watch: Watch,
  status: number,
  url: URL,
  retryAfter: string | undefined,
): Failed {
  const now = Date.now();
  const wait = status === 429 || status === 503 ? retryAfterMs(retryAfter, now) : undefined;
  const hold = wait === undefined ? undefined : { host: url.host, until: now + wait };
  const part = status === 206 ? ", with only a part of the page" : "";
  return {
    kind: "failed",
    error: {
      code: "http_status",
      message: `${url.href} answered HTTP ${status}${part}.`,
      cure: statusCure(status, watch),
    },
    hold,
    status,
  };
}

/** The failure for a chain of redirects that has come to `last` and has no end. */
export function redirectLoopFailure(watch: Watch, last: URL): Failure {
  const message =
    `${watch.url} redirects more than the limit of ${MAX_REDIRECTS} times, lastly to ${last.href}.`;
  return { code: "too_many_redirects", message, cure: statusCure(403, watch) };
}

/** The failure for a host that is still to be left alone, if it is. */
export function heldFailure(holds: FetchJob["holds"], host: string): Failure | undefined {
  const until = holds.get(host);
  if (until === undefined || until <= Date.now()) return undefined;
  return { code: "retry_later", message: `${host} asked not to be fetched again before ${isoTime(until)}.` };
}

/** The failure for a fetch that ran out of time. */
export function timeoutFailure(watch: Watch): Failure {
  return {
    code: "timeout",
    message: `The fetch timed out after ${watch.timeout}.`,
    cure: "raise_timeout",
  };
}
