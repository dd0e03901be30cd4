/** From a watch's state and one finding to the events that follow. It takes values only, and is quick. */
import { canonicalJson } from "../util/hash.ts";
import { clip } from "../util/text.ts";
import { confirmation } from "./confirmation.ts";
import type { Failure } from "./errors.ts";
import type { Draft, EventData, Version } from "./events.ts";
import {
  type Basis,
  basisOf,
  differsFrom,
  type Finding,
  isSameText,
  type Seen,
  type Unseen,
} from "./finding.ts";
import { MAX_EXCERPT_CHARS } from "./limits.ts";
import {
  absenceNotes,
  changeNotice,
  failingNotice,
  type HealthNotices,
  healthNotices,
  movedNotice,
  type Notice,
  notified,
  recoveryNotice,
} from "./notices.ts";
import type { NamedFile } from "./recorded/files.ts";
import { raisedTo } from "./recorded/importance.ts";
import type { Tracked } from "./recorded/tracked.ts";
import type { Ruling, Verdict } from "./recorded/verdict.ts";
import { isTaken } from "./taken_wall.ts";
import { isNewlyLetIn, restartOf, type WatchState } from "./watch_state.ts";

/** 128 bits of a hash, which leave an unchanged observation under 200 bytes. */
const SEEN_CHARS = 32;

const WHY_RESTARTED = {
  afresh: "the watch was edited to read another address, so it starts afresh from this text",
  reread: "the watch was edited to read the page in another way",
  login: "the watch was given a login",
};
const READ_AS_BEFORE = "This was found by reading the page once more as the watch did before it was edited.";
const READ_ANEW =
  "The watch was edited, and the page could not be read as before. This is what the watch says now " +
  "against what it last said, so part of the difference may come from the edit.";
const UPGRADED = "The text extraction changed too, so part of this difference may not be the page's.";
const ALTERNATES = "The page gives now this answer and now another.";

/** One finding, and what the store adds to it at the moment of the decision. */
export interface Evidence {
  finding: Finding;
  /**
   * A text that differs from the baseline's, where the finding is none that can be compared with it: after an edit,
   * the response as it was read before; with a failure, the pages of a list that could be read.
   */
  substitute?: Seen;
  began: number;
  /** The day that the request's dates stood for. */
  today?: string;
  basis: Basis;
  /** Whether the store holds the baseline's text. */
  baselineKept: boolean;
  /** Those of the baseline's files that it holds. */
  baselineFiles?: NamedFile[];
  /** With a hold: how many watches wait for that host, unless one of them has said so already. */
  waitingForHost?: number;
  /** For a shop in a group: what the group makes of its change. */
  ruling?: Ruling;
  /** The number that the next notification gets. */
  nextNotification: number;
}

/** Each observation's own event, followed by its notifications; and remarks for the check's result. */
export interface Decision {
  events: Draft[];
  notes: string[];
}

/** An event of the watch in hand. A `changed` one learns its notification's number last of all. */
type Observed = {
  [T in keyof EventData]: { type: T; data: Omit<EventData[T], "notification"> };
}[keyof EventData];

interface Outcome {
  observed: Observed;
  notices?: (Notice | undefined)[];
  notes?: string[];
}

/** Decides against the state as it is now, which may not be the state that the fetch set out from. */
export function decide(state: WatchState, evidence: Evidence): Decision {
  const outcomes = outcomesOf(state, evidence), events: Draft[] = [];
  let next = evidence.nextNotification;
  for (const { observed, notices = [] } of outcomes) {
    const told = notices.filter((notice) => notice !== undefined).map((notice) =>
      notified(state, next++, notice, evidence.today)
    );
    const link = observed.type === "changed" ? { notification: next - 1 } : {};
    events.push(
      { type: observed.type, watch: state.id, data: { ...observed.data, ...link } } as Draft,
      ...told,
    );
  }
  return { events, notes: outcomes.flatMap(({ notes = [] }) => notes) };
}

function outcomesOf(state: WatchState, evidence: Evidence): Outcome[] {
  const { finding, basis } = evidence;
  if (state.removed || basisOf(state).rules !== basis.rules) return [superseded(evidence)];
  if ("error" in finding) return [...partlyRead(state, evidence, finding), failed(state, evidence, finding)];

  // Of two overlapping fetches, nobody can tell which saw the later page. The one that commits second may
  // confirm what is known, but never contradict it.
  const known = state.held?.version ?? state.baseline;
  const isKnown = known?.subject === finding.version.subject && isSameText(known, finding.version);
  const wasRead = state.observed_seq !== basis.observed_seq;
  const hasFailed = state.failures > (wasRead ? 0 : basis.failures);
  // A failure gives way to a new text, which may never be seen again.
  if (isKnown ? hasFailed : wasRead) return [superseded(evidence)];

  const standIn = standInUnweighed(state, finding);
  if (standIn) return [failed(state, evidence, { error: standIn, counted: true })];

  const [first, ...rest] = !state.baseline || restartOf(state)
    ? started(state, evidence, finding)
    : [differsFrom(state, finding) ? weighed(state, evidence, finding) : steady(state, evidence, finding)];
  return isGood(first) ? withHealth(state, finding.version, [first, ...rest]) : [first];
}

/** A wall is no first text. Nor is the baseline's text sound on one, unless the watch has taken that for its page. */
function standInUnweighed(state: WatchState, seen: Seen): Failure | undefined {
  const standIn = seen.start?.standIn, isWeighed = differsFrom(state, seen) && !restartOf(state);
  return isWeighed || isTaken(state.taken_wall, standIn?.wall) ? undefined : standIn;
}

/** That the page is back comes before all else. What the watch can see follows the text that makes it so. */
function withHealth(state: WatchState, seen: Version, outcomes: Outcome[]): Outcome[] {
  const events = outcomes.map(({ observed }) => observed);
  const alerted = events.find((event) => event.type === "changed")?.data.version;
  // A change that waits for `--confirm` says nothing of the watch's sight yet.
  const { first, last }: HealthNotices = events.some(({ type }) => type === "change_held")
    ? { first: recoveryNotice(state, seen) }
    : healthNotices(state, seen, alerted);
  return outcomes.map((outcome, i) => ({
    ...outcome,
    notices: [
      ...i === 0 ? [first] : [],
      ...outcome.notices ?? [],
      ...i === outcomes.length - 1 ? [last] : [],
    ],
  }));
}

function isGood({ observed: { type } }: Outcome): boolean {
  return type !== "failed" && type !== "superseded";
}

function superseded({ began, finding }: Evidence): Outcome {
  const hash = "version" in finding ? finding.version.hash : undefined;
  return { observed: { type: "superseded", data: { began, hash } } };
}

function failed(state: WatchState, { began, basis, waitingForHost }: Evidence, failure: Unseen): Outcome {
  const error = { ...failure.error, message: clip(failure.error.message, MAX_EXCERPT_CHARS / 2) };
  // A slow failure does not count against a later success.
  const counted = failure.counted && state.observed_seq === basis.observed_seq;
  const data = { ...failure, error, counted, began };
  return {
    observed: { type: "failed", data },
    notices: [counted ? failingNotice(state, data, waitingForHost) : undefined],
  };
}

/** What the first pages of a list have to tell does not wait for the one that failed: it may be gone by then. */
function partlyRead(state: WatchState, evidence: Evidence, { error }: Unseen): Outcome[] {
  const { substitute, basis } = evidence, assessment = substitute?.assessment;
  const hasNews = assessment && "verdict" in assessment && !assessment.verdict.silenced;
  if (!hasNews || state.observed_seq !== basis.observed_seq) return [];
  const { observed, notices } = weighed(
    state,
    evidence,
    substitute!,
    clip(error.message, MAX_EXCERPT_CHARS / 2),
  );
  if (observed.type !== "changed" && observed.type !== "change_held") return [];
  return [{ observed: { ...observed, data: { ...observed.data, partial: true } } as Observed, notices }];
}

/** A first text. After an edit, what the page changed meanwhile is told before it. */
function started(state: WatchState, evidence: Evidence, { version, start }: Seen): [Outcome, ...Outcome[]] {
  const { began, substitute } = evidence, restart = restartOf(state);
  if (start?.refusal && restart !== "reread") {
    return [failed(state, evidence, { error: start.refusal, counted: true })];
  }
  const isAsBefore = substitute?.version.subject === state.baseline?.subject && !isNewlyLetIn(state);
  const remark = isAsBefore ? READ_AS_BEFORE : READ_ANEW;
  const meanwhile = restart === "reread" && substitute
    ? weighed(state, evidence, substitute, remark)
    : undefined;
  if (meanwhile && !isGood(meanwhile)) return [meanwhile];

  const last = meanwhile && "kept" in meanwhile.observed.data
    ? meanwhile.observed.data.version
    : state.baseline;
  const tracked = carriedOn(start?.tracked, restart === "reread" ? last : undefined);
  const data = {
    began,
    kept: state.spec.keep !== 0,
    reason: restart && WHY_RESTARTED[restart === "reread" && isNewlyLetIn(state) ? "login" : restart],
    same_page: restart === "reread" || undefined,
    version: { ...version, ...tracked },
    listed: start?.listed,
  };
  const created: Outcome = { observed: { type: "baseline_created", data }, notes: start?.notes };
  return meanwhile ? [meanwhile, created] : [created];
}

/** While both ways of reading follow the same number, its moves so far still count towards a rule. */
function carriedOn(first: Tracked = {}, last: Tracked = {}): Tracked {
  if (first.number === undefined || first.number !== last.number) return first;
  return Object.fromEntries(
    Object.entries(first).map(([key, value]) => [key, last[key as keyof Tracked] ?? value]),
  );
}

/** The baseline's own text again. */
function steady(state: WatchState, evidence: Evidence, { version, start }: Seen): Outcome {
  const baseline = state.baseline!, { began } = evidence;
  const kept = state.spec.keep !== 0;
  const move = movedNotice(state, version);
  const reason = move ? "the page has moved" : whyRefresh(baseline, version, kept, evidence);
  const seen = state.spec.evidence ? baseline.hash.slice(0, SEEN_CHARS) : undefined;
  const absent = absenceNotes(version);
  if (!reason) {
    return { observed: { type: "unchanged", data: { began, ...seen && { seen } } }, notes: absent };
  }
  // The same text has the same items, unless it is read in a new way.
  const listed = baseline.extractor === version.extractor ? undefined : start?.listed;
  return {
    observed: {
      type: "baseline_refreshed",
      data: { began, kept, reason, version: { ...baseline, ...version }, listed },
    },
    notices: [move],
    notes: move ? [move.excerpt, ...absent] : absent,
  };
}

function whyRefresh(baseline: Version, seen: Version, kept: boolean, stored: Evidence): string | undefined {
  if (baseline.extractor !== seen.extractor) return "the text extraction was upgraded";
  if (kept && !stored.baselineKept) return "the earlier text was missing";
  const lacking = seen.files?.find(({ kind }) => !stored.baselineFiles?.some((file) => file.kind === kind));
  if (lacking) return `the earlier version had no ${lacking.kind} file`;
  if (baseline.signs?.shape !== seen.signs?.shape) return "the page is laid out in another way";
  if (canonicalJson(baseline.signs?.side) !== canonicalJson(seen.signs?.side)) {
    return "the page's data has changed beside the product's price";
  }
  if (canonicalJson(baseline.signs?.last_seen) !== canonicalJson(seen.signs?.last_seen)) {
    return "the page has changed around what is watched";
  }
  if (canonicalJson(baseline.signs?.unmatched) !== canonicalJson(seen.signs?.unmatched)) {
    return "other selectors of the target match";
  }
  if (baseline.signs?.unread?.sign !== seen.signs?.unread?.sign) {
    return seen.signs?.unread ? "the list goes on beyond what is read" : "the list is read to its end";
  }
  if (canonicalJson(baseline.blind) === canonicalJson(seen.blind)) return undefined;
  return seen.blind ? "the watch cannot see what it is after" : "the watch can see again";
}

/** A text that is not the baseline's. An alert for it ends in `remark`. */
function weighed(state: WatchState, evidence: Evidence, seen: Seen, remark?: string): Outcome {
  const baseline = state.baseline!, { assessment, version: { blind } } = seen;
  if (assessment?.against !== baseline.snapshot) return superseded(evidence);
  if ("standIn" in assessment) return failed(state, evidence, { error: assessment.standIn, counted: true });
  if (assessment.untoldWall) return failed(state, evidence, { error: assessment.untoldWall, counted: true });
  // Scripts that were there while the watch could see are no sign that they have taken over.
  const inDoubt = blind?.may_be_state && baseline.signs?.scripts;
  // A baseline of format 1 has no signs, and does not say whether it could see.
  const couldSee = baseline.signs && !baseline.blind?.fails;
  if (blind?.fails && couldSee && !inDoubt) {
    const error = { code: "cannot_see", message: blind.message, cure: blind.cure } as const;
    return failed(state, evidence, { error, counted: true });
  }

  const verdict = { ...assessment.verdict, ...evidence.ruling }, { began } = evidence;
  const recorded = {
    began,
    kept: state.spec.keep !== 0,
    version: { ...seen.version, ...verdict.tracked },
  };
  // After an edit there is no later check that reads the page this way, and so none to confirm the change.
  const { wait, other } = restartOf(state) ? {} : confirmation(state, assessment.verdict);
  if (wait) return { observed: { type: "change_held", data: { ...recorded, ...wait } } };

  const data = { ...recorded, old_hash: baseline.hash, listed: verdict.listed, ...verdict.grouped };
  const move = movedNotice(state, seen.version);
  const moveNotes = move ? [move.excerpt] : [];
  if (verdict.silenced) {
    const { reason, code: reason_code } = verdict.silenced;
    return {
      observed: {
        type: "changed_filtered",
        data: { ...data, other, reason, reason_code, diff: verdict.diff },
      },
      notices: [move],
      notes: moveNotes,
    };
  }
  const upgrade = baseline.extractor === seen.version.extractor ? undefined : UPGRADED;
  const notes = [...verdict.notes, ...moveNotes, upgrade, other && ALTERNATES, remark].filter((note) =>
    note !== undefined
  );
  const alert = changeNotice(seen.version, verdict, notes);
  // These are told only here, and must not be folded away or left out with a slight change.
  if (move) alert.rank = raisedTo(alert.rank, "page_moved");
  if (blind && !baseline.blind) alert.rank = raisedTo(alert.rank, "failing");
  if (!blind && state.told_blind) alert.rank = raisedTo(alert.rank, "recovered");
  return {
    observed: { type: "changed", data: { ...data, other, told: toldIn(verdict) } },
    notices: [alert],
    notes,
  };
}

/** Items that an alert only counts have not been told. */
function toldIn({ newItems, news }: Verdict): EventData["changed"]["told"] {
  return newItems?.slice(0, news?.new_items?.length ?? 0).map(({ entry, keys }) => ({ entry, keys }));
}
