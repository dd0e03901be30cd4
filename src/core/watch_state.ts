import { asImportedAfter } from "./edits_since_import.ts";
import type { Failure } from "./errors.ts";
import type { Event, EventData, Version } from "./events.ts";
import { type Flicker, flickerAfter } from "./flicker.ts";
import { isLetIn } from "./login.ts";
import { isSameOffer, type ShopStanding } from "./recorded/group.ts";
import {
  followKey,
  mappingHint,
  type Membership,
  type Reach,
  reachOf,
  sectionHints,
  type SectionMap,
} from "./recorded/section.ts";
import { takenAtStart, type TakenWall, takenWith } from "./taken_wall.ts";
import { type Pace, paceAfter } from "./times/pace.ts";
import { expand, readingOf, subjectOf, type Watch, type WatchEdit, type WatchSpec } from "./watch.ts";

/** The version of the text extraction that came out together with the usual Accept-Language. */
const FIRST_WITH_LANGUAGE = 3;

/** Everything that a watch's events add up to. */
export interface WatchState {
  id: number;
  spec: WatchSpec;
  by_check: boolean;
  /** If an import has written it: the earlier value of each option that has been edited since. */
  as_imported?: WatchEdit;
  removed: boolean;
  created_at: number;
  baseline?: Version;
  /** The options under which the baseline was read, if an edit has since made the watch read something else. */
  baseline_spec?: WatchSpec;
  /** A change that waits for `--confirm`. */
  held?: { version: Version; seen: number; waited: number; marks: string[]; streaks?: number[] };
  wavering?: Wavering;
  flicker?: Flicker;
  /** The event of the last successful observation. */
  observed_seq: number;
  checked_at?: number;
  /** Unlike `checked_at`, no edit clears it. */
  pace?: Pace;
  changed_at?: number;
  /** Failures in a row. */
  failures: number;
  /** When they began, or when the last of such ended. */
  turned_at?: number;
  error?: Failure;
  /** A `failing` notification has had no `recovered` yet. */
  failing: boolean;
  /** The last that the user was told of its sight, by a notice or with an alert, is that it cannot see. */
  told_blind?: true;
  taken_wall?: TakenWall;
  /** It has never been read, and was not there when it was asked for. */
  awaited?: true;
  /** A `moved` notification has been made. */
  moved?: true;
  /** It was first read by a release that sent no Accept-Language. One now could bring it another page. */
  asks_no_language?: true;
  /** It is a link that a section follows. */
  member?: Membership;
  /** Those of a member's mutes that are not its parent's. */
  own_mutes?: EventData["member_muted"]["mutes"];
  /** The address that its baseline was read from, if its document has been replaced since. */
  replaces?: string;
  /** It is a section's parent. */
  section?: SectionMap & { at: number; reach: Reach };
  /** Why its section could not be mapped, at the last try. */
  mapping_error?: Failure;
  /** It is a shop that its group has judged since its baseline was created. */
  standings?: ShopStanding[];
}

/** A page that answers now one way and now another, as two servers or two currencies make it. */
export interface Wavering {
  /** How many checks have seen a change worth telling. */
  sightings: number;
  /** How many checks in a row have since seen none. */
  away: number;
  /** The marks of the other answer, once one of the two has been told. Its coming back is no news. */
  other?: string[];
}

/** The state after one more of the watch's events. */
export function evolve(state: WatchState | undefined, event: Event): WatchState {
  if (event.type === "watch_added") {
    const { spec, by_check, member } = event.data;
    const born = { id: event.watch!, created_at: event.at, observed_seq: 0, failures: 0 };
    return {
      ...born,
      spec,
      by_check,
      member,
      as_imported: event.data.imported && {},
      removed: false,
      failing: false,
      taken_wall: takenAtStart(spec),
    };
  }
  if (!state) throw new Error(`event ${event.seq} concerns watch ${event.watch}, which was never added`);
  const observed = () => ({
    ...state,
    observed_seq: event.seq,
    asks_no_language: asksNoLanguage(state) || undefined,
    held: undefined,
    wavering: waveringAfter(state, event),
    flicker: flickerAfter(state.flicker, event),
  });
  // A list that was read only in part has failed all the same.
  const succeeded = ({ began, partial }: { began: number; partial?: true }): WatchState =>
    partial ? observed() : {
      ...observed(),
      checked_at: began,
      pace: paceAfter(state.pace, began),
      failures: 0,
      turned_at: state.failures > 0 ? event.at : state.turned_at,
      error: undefined,
      awaited: undefined,
      replaces: undefined,
      baseline_spec: undefined,
    };
  const standsAt = (baseline?: Version) => ({
    baseline,
    taken_wall: takenWith(state.spec, state.taken_wall, baseline),
  });
  switch (event.type) {
    case "watch_edited": {
      const { spec, by_check } = event.data;
      // With other links to look for, it is due at once.
      const checked_at = followKey(spec) === followKey(state.spec) ? state.checked_at : undefined;
      const standings = spec.group === undefined ? undefined : state.standings;
      const takesTheSame = isSameAddress(state.spec, spec) && !spec.as_is === !state.spec.as_is;
      const edited = {
        ...state,
        spec,
        by_check,
        as_imported: asImportedAfter(state.as_imported, state.spec, event.data),
        checked_at,
        section: spec.follow && state.section,
        standings,
        taken_wall: takesTheSame ? state.taken_wall : takenAtStart(spec),
      };
      const readsTheSame = readingOf(expand(spec)) === readingOf(expand(state.spec));
      if (readsTheSame && !isLetIn(state.baseline, state.spec, spec)) return edited;
      const baseline_spec = state.baseline && !restartOf(state) ? state.spec : state.baseline_spec;
      if (subjectIn(edited) === subjectIn(state)) return { ...edited, baseline_spec };
      const awaited = isSameAddress(state.spec, spec) ? state.awaited : undefined;
      return { ...edited, baseline_spec, awaited, moved: undefined };
    }
    case "watch_removed":
    case "watch_restored":
      return { ...state, removed: event.type === "watch_removed" };
    case "watch_replaced": {
      const { spec, member } = event.data,
        replaced = { ...state, spec, member, checked_at: undefined };
      const isCurrent = state.baseline?.subject === subjectIn(state);
      const moved = <V extends Version>(version: V) => ({
        ...version,
        subject: subjectIn(replaced),
        final_url: undefined,
      });
      const baseline = isCurrent ? moved(state.baseline!) : state.baseline;
      // A change that waits for `--confirm` goes on counting at the new address.
      const held = isCurrent && state.held
        ? { ...state.held, version: moved(state.held.version) }
        : undefined;
      const baseline_spec = state.baseline_spec && { ...state.baseline_spec, url: spec.url };
      return { ...replaced, baseline, held, baseline_spec, replaces: state.replaces ?? state.spec.url };
    }
    case "member_muted":
      return { ...state, own_mutes: event.data.mutes };
    case "section_mapped":
      return {
        ...state,
        section: { ...event.data, at: event.at, reach: reachOf(state.spec) },
        mapping_error: undefined,
      };
    case "section_failed":
      return { ...state, mapping_error: event.data.error };
    case "unchanged":
      if (state.taken_wall !== "any") return succeeded(event.data);
      return { ...succeeded(event.data), ...standsAt(state.baseline) };
    case "offer_judged":
      return { ...state, standings: event.data.standings };
    case "baseline_created": {
      const { version, same_page } = event.data;
      const goesOn = same_page && isSameOffer(state.baseline?.product, version.product);
      return {
        ...succeeded(event.data),
        ...standsAt(version),
        standings: goesOn ? state.standings : undefined,
      };
    }
    case "baseline_refreshed":
    case "changed_filtered":
      return { ...succeeded(event.data), ...standsAt(event.data.version) };
    case "changed": {
      const { version } = event.data, told_blind = version.blind && true;
      return { ...succeeded(event.data), ...standsAt(version), changed_at: event.at, told_blind };
    }
    case "change_held": {
      const { version, seen, waited, marks, streaks } = event.data;
      return {
        ...succeeded(event.data),
        held: { version, seen, waited, marks, streaks },
        replaces: state.replaces,
        baseline_spec: state.baseline_spec,
      };
    }
    case "failed": {
      const { began, error, counted } = event.data;
      if (!counted) return state;
      const turned_at = state.failures > 0 ? state.turned_at : event.at;
      const pace = paceAfter(state.pace, began);
      const failed = { ...state, checked_at: began, pace, failures: state.failures + 1, turned_at, error };
      const awaited = isAbsence(event.data) && (!state.baseline || restartOf(state) === "afresh");
      return awaited ? { ...failed, awaited } : failed;
    }
    case "notified":
      return afterNotice(state, event.data);
    default:
      return state;
  }
}

function afterNotice(state: WatchState, { kind, sight }: EventData["notified"]): WatchState {
  if (kind === "changed") return state;
  if (kind === "moved") return { ...state, moved: true };
  // A section with no member is blind too, though it reads its own page well.
  if (sight === "lost") return { ...state, failing: false, told_blind: state.baseline?.blind && true };
  return { ...state, failing: kind === "failing", told_blind: sight ? undefined : state.told_blind };
}

/** What is known of a page's wavering after one more good check. */
function waveringAfter(state: WatchState, event: Event): Wavering | undefined {
  const { wavering } = state;
  if ("other" in event.data && event.data.other) return { sightings: 0, away: 0, other: event.data.other };
  if (event.type === "changed") return undefined;
  if (event.type === "change_held" && event.data.sightings !== undefined) {
    return { sightings: event.data.sightings, away: 0, other: wavering?.other };
  }
  if (!wavering || event.type === "baseline_created" || wavering.away + 1 >= patience(state)) {
    return undefined;
  }
  return { ...wavering, away: wavering.away + 1 };
}

function asksNoLanguage({ asks_no_language, baseline }: WatchState): boolean {
  return asks_no_language ?? (baseline !== undefined && baseline.extractor < FIRST_WITH_LANGUAGE);
}

/** A watch with the language that it asks for, given the stored one that it is or that manages it. */
export function withLanguageOf(state: WatchState | undefined, watch: Watch): Watch {
  return state && asksNoLanguage(state) ? { ...watch, language: watch.language ?? "" } : watch;
}

/** How many checks `--confirm` waits for a change that does not hold still. */
export function patience({ spec }: WatchState): number {
  return 2 * expand(spec).confirm;
}

/**
 * How the next check takes a baseline, if an edit has made the watch read something else. At another address it starts
 * `afresh`. At the same one the page is `reread`, so that a change which came meanwhile is told: see `rereading.ts`.
 */
export function restartOf(state: WatchState): "afresh" | "reread" | undefined {
  const { baseline, spec, baseline_spec = spec } = state;
  const followsTheSame = JSON.stringify(baseline_spec.follow) === JSON.stringify(spec.follow);
  if (!baseline) return undefined;
  if (baseline.subject === subjectIn(state) && followsTheSame && !isNewlyLetIn(state)) return undefined;
  return state.baseline_spec && isSameAddress(state.baseline_spec, state.spec) ? "reread" : "afresh";
}

/** Whether a watch that has only read a gate has been given a login since. */
export function isNewlyLetIn({ baseline, spec, baseline_spec }: WatchState): boolean {
  return baseline_spec !== undefined && isLetIn(baseline, baseline_spec, spec);
}

/** The options that a watch which only `check` has defined forgets, where `check --url` leaves them out. */
export function forgottenByCheck(current: WatchState | undefined): WatchEdit {
  return current?.by_check ? { adapter: null, target: null, watch_terms: null } : {};
}

/** Whether an edit leaves a watch on its page. Only a browser makes anything of a fragment. */
export function isSameAddress(before: WatchSpec, after: WatchSpec): boolean {
  const requested = ({ url }: WatchSpec) => after.adapter === "browser" ? url : url.split("#")[0];
  return requested(before) === requested(after);
}

/** Why a watch cannot see, as of its last reading. An edit of what it reads leaves that to the next. */
export function blindnessOf(state: WatchState): Version["blind"] {
  const { blind, subject } = state.baseline ?? {};
  if (blind && subject === subjectIn(state)) return blind;
  if (state.mapping_error && state.spec.follow) return { ...mappingHint(state.mapping_error), fails: false };
  const hint = state.section && sectionHints(state.section, state.spec).find(({ grave }) => grave);
  return hint && { message: hint.message, cure: hint.cure, fails: false };
}

function subjectIn({ spec }: WatchState): string {
  return subjectOf(expand(spec));
}

function isAbsence({ status }: EventData["failed"]): boolean {
  return status === 404 || status === 410;
}
