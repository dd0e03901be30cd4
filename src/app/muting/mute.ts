/** "Don't tell me about this again": from a notification to mutes on its watch. */
import { MonitorError } from "../../core/errors.ts";
import type { Mute, MutedValues } from "../../core/options/mute.ts";
import { expand, type Watch } from "../../core/watch.ts";
import type { WatchState } from "../../core/watch_state.ts";
import { hasConditions } from "../../kinds/text/conditions.ts";
import { compileLineFilter } from "../../quiet/line_filter.ts";
import { type Derived, deriveMutes, freesAmounts } from "../../quiet/mute/derive.ts";
import { namesMute } from "../../quiet/mute/describe.ts";
import type { Choice, Chooser } from "../../quiet/mute/draft.ts";
import { likelyValues } from "../../quiet/mute/likely.ts";
import { canonicalJson } from "../../util/hash.ts";
import type { Context } from "../context.ts";
import { type Backtest, backtest } from "../history/backtest.ts";
import { reviewItems } from "../review/acknowledge.ts";
import { chooseEntries } from "../review/choose.ts";
import { reviewState } from "../review/position.ts";
import { managerOf, ownMutes } from "../sections/members.ts";
import { type Alert, readAlert } from "./alert.ts";
import { idOfMute } from "./mute_log.ts";
import { describeMutes, type ShownMute, storeMutes } from "./mutes.ts";

/** How to mute. With neither `values` nor `anyAt`, each line gets what is likely meant. */
export interface MuteRequest {
  dryRun?: boolean;
  /** For every line that has a choice. */
  values?: MutedValues;
  /** The `line` of each choice that is to be "any". The others are "these". */
  anyAt?: number[];
  /** Also review the twins. */
  review?: boolean;
  consumer?: string;
}

/** What muting did, or would do. */
export interface Muted {
  name: string;
  watch_id: number;
  seq: number;
  /** `unchanged` if the watch's rules cover the alert already. */
  outcome: "muted" | "unchanged";
  dry_run: boolean;
  /** For a section's parent: how many members take these mutes too. `past` is of its own page alone. */
  members?: number;
  mutes: (ShownMute & { change: "added" | "widened" })[];
  /** The ids of the mutes whose place these take. */
  replaced: string[];
  /** The lines that could be muted either way, and which way each is. */
  choices: Choice[];
  past: Past;
  /** The notifications that are new to the reader and that the mutes cover, this one among them. */
  twins: number[];
  /** Those of them that this request reviewed. */
  reviewed: number[];
}

/** What the new mutes would have done to the watch's past alerts. */
export interface Past {
  alerts: number;
  /** The notifications that they would have silenced, oldest first. */
  silenced: number[];
  /** How many would alert under all of the watch's rules. */
  stay: number;
  /** Changes that could not be tried, since their texts were pruned. */
  unknown: number;
}

/** Derives the mutes that cover a notification and, unless it is a dry run, gives them to its watch. */
export async function mute(context: Context, seq: number, request: MuteRequest = {}): Promise<Muted> {
  context.require("edit_watches");
  const { dryRun = false, consumer = context.caller.person } = request;
  while (true) {
    const alert = context.read((tx) => readAlert(tx, seq)), { state } = alert, watch = expand(state.spec);
    const derived = await derive(context, alert, seq, request);
    // A member keeps a mute of its parent's beside its own, wider one.
    const mutes = context.read((tx) => [
      ...state.member ? managerOf(tx, state).spec.mutes ?? [] : [],
      ...ownMutes(tx, state, derived.mutes),
    ]);
    const had = new Set(watch.mutes.map(idOfMute));
    const made = madeBy({ ...derived, mutes }).filter(({ id }) => !had.has(id));
    if (made.some(({ rule }) => freesAmounts(rule))) {
      context.require("configure", "mute amounts of money that have not been seen");
    }
    const { past, covered } = await tryOnPast(context, watch, mutes, seq);
    const twins = stillNew(context, state, covered, consumer);
    const outcome = made.length > 0 ? "muted" : "unchanged";
    if (!dryRun && outcome === "muted" && !await storeUnlessEdited(context, state, mutes)) continue;
    return {
      name: watch.name,
      watch_id: state.id,
      seq,
      outcome,
      dry_run: dryRun,
      members: state.section?.members,
      mutes: made,
      replaced: outcome === "muted" ? [...had.difference(new Set(mutes.map(idOfMute)))] : [],
      choices: [...derived.choices.values()].sort((a, b) => a.line - b.line),
      past,
      twins,
      reviewed: request.review && !dryRun ? (await reviewItems(context, twins, consumer)).seqs : [],
    };
  }
}

async function derive(
  context: Context,
  { state, before, after, nearby }: Alert,
  seq: number,
  { values, anyAt }: MuteRequest,
): Promise<Derived> {
  const watch = expand(state.spec);
  const filter = await compileLineFilter(watch, context.runtime.now);
  const choose: Chooser = (question, pages) => {
    if (anyAt) return anyAt.includes(question.line) ? "any" : "these";
    const isAmount = question.parts.some((part) => typeof part !== "string" && part.is === "amount");
    const isBarred = isAmount && !question.again && !context.may("configure");
    return values ?? (isBarred ? "these" : likelyValues(question, pages, nearby));
  };
  // Whoever states a choice may be changing their mind, so what this alert alone taught is derived afresh.
  const isStated = values !== undefined || anyAt !== undefined;
  const mutes = watch.mutes.filter(({ from }) => !(isStated && from?.length === 1 && from[0] === seq));
  return deriveMutes({ ...watch, mutes }, filter(before.lines), filter(after.lines), seq, choose);
}

function stillNew(context: Context, { id }: WatchState, seqs: Set<number>, consumer?: string): number[] {
  return context.read((tx) =>
    chooseEntries(tx, reviewState(tx, consumer), { watch: id }, { now: context.now() })
      .map(({ seq }) => seq).filter((seq) => seqs.has(seq))
  );
}

/** The slow work is done outside the lock, so it is done again if somebody has edited the watch meanwhile. */
function storeUnlessEdited(context: Context, { id, spec }: WatchState, mutes: Mute[]): Promise<boolean> {
  return context.write((tx) => {
    const current = tx.watches.byId(id)!;
    if (current.removed || canonicalJson(current.spec) !== canonicalJson(spec)) return false;
    storeMutes(tx, current, mutes);
    return true;
  });
}

/** `covered` are the past alerts that some mute silences, new or not. */
async function tryOnPast(
  context: Context,
  watch: Watch,
  mutes: Mute[],
  seq: number,
): Promise<{ past: Past; covered: Set<number> }> {
  const alerting = ({ steps }: Backtest) =>
    new Set(steps.filter(({ outcome }) => outcome === "stays").map((step) => step.notification_seq!));
  const proposed = await backtest(context, watch.name, { mutes });
  if (alerting(proposed).has(seq)) {
    const why = hasConditions(watch)
      ? "a rule of the watch asked for it, and what a rule asks for is never muted"
      : watch.watch_terms.length > 0
      ? "a watch term that comes is never muted"
      : "no mute can say what changed";
    throw new MonitorError("cannot_mute", `Notification ${seq} would alert all the same: ${why}.`);
  }
  const silenced = alerting(await backtest(context, watch.name, {})).difference(alerting(proposed));
  const { stays, goes, unknown } = proposed;
  const muted = proposed.steps.filter(({ outcome, reason = "" }) => outcome === "goes" && namesMute(reason));
  return {
    past: { alerts: stays + goes, silenced: [...silenced].reverse(), stay: stays, unknown },
    covered: new Set([seq, ...silenced, ...muted.map((step) => step.notification_seq!)]),
  };
}

function madeBy({ mutes, made }: Derived): Muted["mutes"] {
  return describeMutes(mutes).flatMap((shown) => {
    const change = made.get(shown.rule);
    return change ? [{ change, ...shown }] : [];
  });
}
