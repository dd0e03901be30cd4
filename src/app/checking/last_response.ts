/** A watch's last good response, and how far the server's word that it still stands is to be believed. */
import type { Version } from "../../core/events.ts";
import { isSameText } from "../../core/finding.ts";
import type { LastMatch, Trace } from "../../core/recorded/trace.ts";
import { compact, expand, optionsAt, pick, subjectOf } from "../../core/watch.ts";
import type { WatchState } from "../../core/watch_state.ts";
import { EXTRACTOR_VERSION } from "../../kinds/version.ts";
import type { ResponseId } from "../../observe/observation.ts";
import type { Reader } from "../../store/store.ts";
import { fingerprint } from "../../util/hash.ts";

/** A response, and the text that it gave under the options that `key` stands for. */
export interface LastResponse extends Pick<Version, "hash" | "entries"> {
  key: string;
  response: ResponseId;
  /** When the body itself last came, rather than a 304. */
  downloaded_at: number;
  /** The server has been caught keeping its validators while the text changed. */
  distrusted?: boolean;
  /** It is kept here and not in the log, since it changes with the page around the target. */
  match?: LastMatch;
}

/** What a fetch may take for granted. */
export interface Known {
  /** The version that the response stands for. */
  version: Version;
  /** With its validators, if they are to be sent. */
  response: ResponseId;
  /** They are left out this once, to see whether they have told the truth. */
  testing: boolean;
}

/** Under a day, so that a watch which is checked daily always downloads. */
const MAX_TRUST_MS = 20 * 60 * 60_000;
/** What a text, and whether the watch can see, depend on. */
const KEY_OPTIONS = [...optionsAt("request", "extract", "filter"), "when_stock"] as const;

/** What is known of a watch's page. "The same as last time" is of use only while last time's text is in hand. */
export function knownOf(tx: Reader, state: WatchState, now: number): Known | undefined {
  const watch = expand(state.spec);
  const last = tx.responses.get<LastResponse>(state.id), version = state.held?.version ?? state.baseline;
  const usable = version && last?.key === keyOf(state) && isSameText(last, version) &&
    version.subject === subjectOf(watch) && state.baseline?.extractor === EXTRACTOR_VERSION &&
    hasText(tx, state, version);
  if (!usable) return undefined;
  const trusted = watch.conditional && !last.distrusted && hasValidators(last.response);
  const testing = trusted && Math.abs(now - last.downloaded_at) > MAX_TRUST_MS;
  const bare = { ...last.response, etag: undefined, last_modified: undefined };
  return { version, response: trusted && !testing ? last.response : bare, testing };
}

/** The bytes of a watch's last response, or 0 if they are not known. */
export function lastSizeOf(tx: Reader, id: number): number {
  return tx.responses.get<LastResponse>(id)?.response.size ?? 0;
}

/** The record that takes the place of `last` after a good fetch. `read` says that a new body was read. */
export function nextRecord(
  state: WatchState,
  last: LastResponse | undefined,
  fetched: {
    known?: Known;
    response: ResponseId;
    version: Version;
    read: boolean;
    at: number;
    trace?: Trace;
  },
): LastResponse {
  const { known, response, version, read, at, trace } = fetched;
  const changed = last && known && !isSameText(known.version, version);
  // A change that only the daily download finds may have come since the last 304, but distrust costs little.
  const caught = changed && (known.testing || hasSameValidator(last.response, response));
  const mayBe304 = last && known && !read && hasValidators(known.response);
  return {
    key: keyOf(state),
    response,
    hash: version.hash,
    entries: version.entries,
    downloaded_at: mayBe304 ? last.downloaded_at : at,
    distrusted: caught || (last?.distrusted && last.response.url === response.url),
    match: trace ? { target: expand(state.spec).target, trace } : last?.match,
  };
}

/** A held change is weighed again at each check, so its text must be sound. The baseline's need only be there. */
function hasText({ snapshots }: Reader, { id, spec, held }: WatchState, { snapshot }: Version): boolean {
  return held
    ? snapshots.json(snapshot) !== undefined
    : expand(spec).keep === 0 || snapshots.isKept(id, snapshot);
}

function hasValidators({ etag, last_modified }: ResponseId): boolean {
  return (etag ?? last_modified) !== undefined;
}

/** A server looks at the ETag alone where there is one (RFC 9110, 13.2.2). */
function hasSameValidator(a: ResponseId, b: ResponseId): boolean {
  return hasValidators(a) && (a.etag ?? a.last_modified) === (b.etag ?? b.last_modified);
}

function keyOf({ spec }: WatchState): string {
  return fingerprint([EXTRACTOR_VERSION, compact(pick(expand(spec), KEY_OPTIONS))]);
}
