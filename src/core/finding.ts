/** What a fetch found, in the form in which `decide` takes it. */
import { fingerprint } from "../util/hash.ts";
import type { EventData, Version } from "./events.ts";
import { eventfulParts } from "./recorded/last_seen.ts";
import type { Assessment, Reading, Start } from "./recorded/verdict.ts";
import { expand, pick, readingOf, RULE_OPTIONS, secretsOf } from "./watch.ts";
import { isNewlyLetIn, type WatchState } from "./watch_state.ts";

/** A page that was read. */
export interface Seen {
  version: Version;
  /** Absent if the response was known, and so not read again. */
  start?: Start;
  /** Present if the text differed from the baseline whose snapshot is `against`. */
  assessment?: Assessment & { against: string };
}

/** A page that was not. */
export type Unseen = Omit<EventData["failed"], "began">;

/** The outcome of one fetch. */
export type Finding = Seen | Unseen;

/** What a fetch set out from. If the watch has moved on since, its finding may no longer apply. */
export interface Basis {
  observed_seq: number;
  failures: number;
  /** A digest of the options under which the page was read and weighed. */
  rules: string;
}

/** The basis of a fetch that sets out now. */
export function basisOf(state: WatchState): Basis {
  const { spec, observed_seq, failures } = state;
  const watch = expand(spec), rules = pick(watch, [...RULE_OPTIONS, "group"]);
  // A fetch that set out without the new login must not be taken for the first look with it.
  const login = isNewlyLetIn(state) && secretsOf(spec);
  return { observed_seq, failures, rules: fingerprint([readingOf(watch), watch.keep !== 0, rules, login]) };
}

/** The finding for a response that was read. */
export function seenIn(
  { snapshot, signs, blind, start }: Reading,
  source: Pick<Version, "raw_hash" | "today" | "final_url" | "extractor" | "subject">,
): Seen {
  const { id, hash, entries, type, product } = snapshot;
  return { version: { ...source, snapshot: id, hash, entries, type, product, signs, blind }, start };
}

/** Whether two texts are one. A feed can replace an entry by another that reads the same. */
export function isSameText(
  a: Pick<Version, "hash" | "entries">,
  b: Pick<Version, "hash" | "entries">,
): boolean {
  return a.hash === b.hash && a.entries === b.entries;
}

/** The baseline, if a page has a text that must be weighed against it. */
export function differsFrom({ baseline }: WatchState, { version }: Seen): Version | undefined {
  return baseline?.subject === version.subject && !saysTheSame(baseline, version) ? baseline : undefined;
}

/** Whether a page is as it was. Other lines for the same bytes are the doing of an upgrade or an edit. */
export function saysTheSame(baseline: Version, seen: Version): boolean {
  const isUpgraded = baseline.extractor !== seen.extractor;
  if ((isUpgraded || baseline.subject !== seen.subject) && baseline.raw_hash === seen.raw_hash) return true;
  if (eventfulParts(baseline.signs?.last_seen, seen.signs?.last_seen).length > 0) return false;
  return isUpgraded ? baseline.hash === seen.hash : isSameText(baseline, seen);
}
