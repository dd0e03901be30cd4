import { displaySecret, HIDDEN_SECRET } from "../../core/address/secret.ts";
import type { Failure } from "../../core/errors.ts";
import type { Product } from "../../core/recorded/product.ts";
import { unreadHint } from "../../core/recorded/unread.ts";
import { nextTime } from "../../core/times/cron.ts";
import { isOverdue } from "../../core/times/due.ts";
import { isoTime } from "../../core/times/time.ts";
import { isCron } from "../../core/times/timetable.ts";
import { compact, DEFAULTS, expand, mapSecrets, type Watch, type WatchSpec } from "../../core/watch.ts";
import { blindnessOf, restartOf, type WatchState } from "../../core/watch_state.ts";
import { explainHints } from "../advice.ts";
import type { Context } from "../context.ts";
import { type GroupSummary, hasOffer, summarizeGroups } from "../groups/offers.ts";
import { managerOf } from "../sections/members.ts";
import { sectionNotes } from "../sections/section_notes.ts";
import { requireWatch } from "./find_watch.ts";

/** Every health that a watch can have. */
export const HEALTHS = ["new", "ok", "paused", "overdue", "erring", "failing", "blind"] as const;

/** How a watch is doing. */
export type Health = typeof HEALTHS[number];

/** The healths that call for somebody's attention, worst first. */
export const TROUBLE: readonly Health[] = ["failing", "overdue", "erring", "blind"];

/** A watch as results show it: the options that are not at their defaults, its baseline and its health. */
export type WatchSummary = WatchSpec & Pick<Watch, "adapter" | "target" | "tags" | "paused"> & {
  id: number;
  health: Health;
  /** The baseline's. */
  hash: string | null;
  last_checked_at: string | null;
  last_changed_at: string | null;
  /** For a cron expression: the first of its times since the last check. */
  due_at?: string;
  failures: number;
  error?: Failure;
  /** Why it cannot see what it is after. */
  notes?: string[];
  /** As it was last read. */
  product?: Product;
  /** That its list is read only in part, and how to read on. */
  read_in_part?: string;
  /** For a member of a section: its parent's name. */
  parent?: string;
  /** And how many of its mutes, which come first, are that parent's. */
  inherited_mutes?: number;
  /** For a parent: its members, how many of them failed their last check or cannot see, and what it leaves out. */
  section?: { members: number; erring: number; blind: number; notes: string[] };
};

/** The watch list, or else the members of the section that `parent` names. */
export function listWatches(
  context: Context,
  tags: readonly string[] = [],
  parent?: string,
): { watches: WatchSummary[]; groups?: GroupSummary[] } {
  return context.read((tx) => {
    const states = parent === undefined
      ? tx.watches.tagged(tags).filter(({ member }) => !member)
      : tx.sections.membersOf(requireWatch(tx, parent).id);
    const groups = summarizeGroups(tx, states, context.now());
    return {
      watches: states.map((state) => describeWatch(context, state)),
      groups: groups.length > 0 ? groups : undefined,
    };
  });
}

/** A watch's options with its secrets hidden. A caller who may use secrets sees references. */
export function displaySpec(context: Context, spec: WatchSpec): WatchSpec {
  const shown = mapSecrets(
    spec,
    (id) =>
      context.may("use_secrets") ? displaySecret(context.read((tx) => tx.secrets.get(id))) : HIDDEN_SECRET,
  );
  return { name: spec.name, url: spec.url, ...compact(shown) };
}

/** A watch as it stands at `now`. */
export function describeWatch(
  context: Context,
  state: WatchState,
  now = context.now(),
): WatchSummary {
  const { name, url, ...options } = displaySpec(context, state.spec);
  const { adapter, target, tags, paused } = DEFAULTS;
  const blind = blindnessOf(state), serverEvery = context.read((tx) => tx.schedule.serverEvery());
  const unread = restartOf(state) ? undefined : unreadHint(state.baseline?.signs?.unread, expand(state.spec));
  const time = (ms: number | undefined) => ms === undefined ? null : isoTime(ms);
  return {
    ...{ id: state.id, name, url, adapter, target, tags, paused },
    ...options,
    health: healthOf(state, isOverdue(state, now, serverEvery)),
    hash: state.baseline?.hash ?? null,
    last_checked_at: time(state.checked_at),
    last_changed_at: time(state.changed_at),
    due_at: cronTimeOf(state),
    failures: state.failures,
    error: state.error && context.explain(state.error),
    notes: blind && explainHints([blind], context.caller.advise),
    product: hasOffer(state) ? state.baseline!.product : undefined,
    read_in_part: explainHints([unread], context.caller.advise)[0],
    parent: state.member && context.read((tx) => managerOf(tx, state).spec.name),
    inherited_mutes: state.member && (state.spec.mutes?.length ?? 0) - (state.own_mutes?.length ?? 0),
    section: state.section && {
      members: state.section.members,
      erring: context.read((tx) => tx.sections.countErring(state.id)),
      ...sectionNotes(context, state),
    },
  };
}

function cronTimeOf({ spec, checked_at }: WatchState): string | undefined {
  if (!isCron(spec.every) || spec.paused || checked_at === undefined) return undefined;
  return isoTime(nextTime(spec.every!, spec.time_zone, checked_at));
}

/** How a watch is doing. */
export function healthOf(state: WatchState, overdue: boolean): Health {
  if (state.spec.paused) return "paused";
  if (state.failing) return "failing";
  if (overdue) return "overdue";
  if (state.failures > 0) return "erring";
  if (blindnessOf(state)) return "blind";
  return state.baseline ? "ok" : "new";
}
