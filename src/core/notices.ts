/** What each kind of notification says. */
import { count } from "../util/text.ts";
import { hostOf } from "./address/url.ts";
import type { Hint } from "./cure.ts";
import type { Failure } from "./errors.ts";
import type { Draft, EventData, Notification, Version } from "./events.ts";
import { NO_DIFF } from "./recorded/diff.ts";
import { rankOf } from "./recorded/importance.ts";
import { unmatchedNotes } from "./recorded/signs.ts";
import type { Verdict } from "./recorded/verdict.ts";
import { fillDates } from "./times/dates.ts";
import { blindTitle, changeTitle, plainTitle, recoveryTitle } from "./titles.ts";
import { expand } from "./watch.ts";
import { blindnessOf, restartOf, type WatchState } from "./watch_state.ts";

/** These say by themselves that the page did not come. With another code, the failure names its `wall`. */
const STAND_IN_CODES = new Set<Failure["code"]>([
  "blocked",
  "signed_out",
  "not_the_page",
  "cannot_see",
  "no_text",
]);

/** A notification, without what every one of a watch's has. */
export type Notice = Pick<Notification, "kind" | "excerpt"> & Partial<Notification>;

/** The event that puts a notice in the inbox. Its link is to the page of the day `today`. */
export function notified(
  { id, spec, baseline }: WatchState,
  seq: number,
  notice: Notice,
  today = baseline?.today,
): Draft {
  const about = {
    seq,
    monitor_name: spec.name,
    group: spec.group,
    about: notice.kind === "changed" ? spec.about : undefined,
    url: fillDates(spec.url, today),
    old_hash: baseline?.hash ?? null,
  };
  const empty = { ...NO_DIFF, new_hash: null, matching_terms: [], notes: [] };
  const data = { ...about, ...empty, ...notice }, title = data.title ?? plainTitle(data);
  return { type: "notified", watch: id, data: { ...data, title, rank: rankOf(data) } };
}

/** The alert for a change. */
export function changeNotice({ hash, final_url, blind }: Version, verdict: Verdict, notes: string[]): Notice {
  const hints = [verdict.hint, blind && { message: blind.message, cure: blind.cure }].filter((hint) =>
    hint !== undefined
  );
  return {
    ...verdict.diff,
    ...verdict.news,
    kind: "changed",
    new_hash: hash,
    excerpt: verdict.excerpt,
    matching_terms: verdict.matchingTerms,
    final_url,
    pictures: verdict.pictures,
    notes,
    rank: verdict.rank,
    rules: verdict.rules?.length ? verdict.rules : undefined,
    hints: hints.length > 0 ? hints : undefined,
  };
}

/** The notice for one failure too many, of the watch or of its host. */
export function failingNotice(
  state: WatchState,
  { error, hold }: EventData["failed"],
  waitingForHost: number | undefined,
): Notice | undefined {
  const isNewlyGone = error.code === "part_gone" && state.error?.code !== "part_gone";
  if (state.failing && !isNewlyGone) return undefined;
  const atWall = error.wall !== undefined || STAND_IN_CODES.has(error.code);
  if (atWall && isToldOfWall(state)) return undefined;
  const { fail_after } = expand(state.spec), failures = state.failures + 1;
  const notice = (what: string): Notice => ({ kind: "failing", excerpt: `${what}: ${error.message}`, error });
  // The page came and is sound, so waiting would show nothing more.
  if (error.code === "part_gone") return { kind: "failing", excerpt: error.message, error };
  // Whoever adds a watch takes it to work, and more checks will not get it past a wall.
  if (atWall && (!state.baseline || restartOf(state) === "afresh")) {
    return notice("The page has not been read yet");
  }
  if (failures >= fail_after) return notice(`${count(failures, "check")} in a row failed`);
  // A run asks such a host once and skips the rest, so no one watch of many would reach the count for a long time.
  if (!waitingForHost || !hold?.runs || hold.runs < fail_after) return undefined;
  const waiting = count(waitingForHost, "watch", "watches");
  return notice(`${hold.host} has turned away ${hold.runs} runs in a row, so ${waiting} cannot be checked`);
}

/** Whether the user knows that the watch is not getting its page. A "Loading" that may be a state does not say so. */
function isToldOfWall(state: WatchState): boolean {
  const blind = blindnessOf(state);
  return !!state.told_blind && !!blind?.fails && !blind.may_be_state;
}

/** The notice that a watch cannot see. Its kind is one that every receiver knows for trouble. */
export function blindNotice({ spec }: WatchState, { message, cure }: Hint): Notice {
  const error: Failure = { code: "cannot_see", message, cure };
  const title = blindTitle({ monitor_name: spec.name, url: spec.url }, message);
  const excerpt = `The watch cannot see what it is after. ${message}`;
  return { kind: "failing", sight: "lost", title, excerpt, error };
}

/** What a good check tells of the watch's health, before its alert and after it. */
export interface HealthNotices {
  first?: Notice;
  last?: Notice;
}

/**
 * That the page is back, and that the watch cannot see or can again. `alerted` is the version that the check's alert
 * tells of, if it makes one: that alert says whether the watch could see it.
 */
export function healthNotices(state: WatchState, seen: Version, alerted?: Version): HealthNotices {
  const first = recoveryNotice(state, seen), isToldBlind = alerted ? alerted.blind : state.told_blind;
  if (!seen.blind === !isToldBlind) return { first };
  if (seen.blind) return { first: state.awaited && first, last: blindNotice(state, seen.blind) };
  if (first && !alerted) return { first: { ...first, sight: "regained" } };
  const excerpt = "The watch can see what it is after.";
  return { first, last: { kind: "recovered", sight: "regained", excerpt, new_hash: seen.hash } };
}

/** The notice for a page that is back after a `failing` one, or that is there for the first time. */
export function recoveryNotice(state: WatchState, { hash }: Version): Notice | undefined {
  if (!state.failing && !state.awaited) return undefined;
  if (state.error?.code === "part_gone") {
    const title = changeTitle(
      { monitor_name: state.spec.name, url: state.spec.url },
      "the watched part is back",
    );
    return { kind: "recovered", title, excerpt: "The watched part is on the page again.", new_hash: hash };
  }
  const what = state.awaited ? "The page now exists" : "The page can be read again";
  return {
    kind: "recovered",
    title: recoveryTitle(
      { monitor_name: state.spec.name, url: state.spec.url },
      state.failures,
      !!state.awaited,
    ),
    excerpt: `${what}, after ${count(state.failures, "failed check")}.`,
    new_hash: hash,
  };
}

/** The notice for a page that is now found at another address. Some redirect anew at each fetch, so there is only one. */
export function movedNotice(
  { spec, baseline, moved, replaces }: WatchState,
  seen: Version,
): Notice | undefined {
  const { final_url, hash } = seen;
  // A link that only has another query, such as a new signature, is not worth a word of its own.
  if (replaces && placeOf(replaces) !== placeOf(spec.url)) {
    return { kind: "moved", excerpt: `It takes the place of ${replaces}.`, new_hash: hash };
  }
  // Steps go elsewhere on purpose.
  if (moved || !final_url || spec.steps) return undefined;
  const before = baseline?.final_url ?? fillDates(spec.url, seen.today);
  // Another day's request is rightly led to another page of the site.
  const isLedByDay = baseline?.final_url && baseline.today !== seen.today &&
    hostOf(before) === hostOf(final_url);
  if (isLedByDay || placeOf(final_url) === placeOf(before)) return undefined;
  const excerpt = `The page has moved to ${final_url}, and the watch follows it there.`;
  return { kind: "moved", excerpt, new_hash: hash };
}

/** Remarks for a check that finds no change, because a watched part or a piece of the target is still not there. */
export function absenceNotes({ signs }: Version): string[] {
  const absent = signs?.last_seen?.parts?.filter(({ gone, left_out }) => gone && !left_out) ?? [];
  return [
    ...absent.map(({ name }) => `The part "${name}" is still not on the page.`),
    ...unmatchedNotes(signs),
  ];
}

function placeOf(url: string): string {
  const { host, pathname } = new URL(url);
  return host + pathname.replace(/;.*|\/$/, "");
}
