/** Showing, storing and undoing a watch's mutes. */
import { MonitorError, usageError } from "../../core/errors.ts";
import type { Mute } from "../../core/options/mute.ts";
import type { WatchState } from "../../core/watch_state.ts";
import { describeMute } from "../../quiet/mute/describe.ts";
import { refuseTooMany } from "../../quiet/mute/limits.ts";
import type { Reader, Writer } from "../../store/store.ts";
import { clip, count } from "../../util/text.ts";
import type { Context } from "../context.ts";
import { managerOf } from "../sections/members.ts";
import { requireWatch, watchesKnownAs, type WatchRef } from "../watches/find_watch.ts";
import { storeWatch, unseal } from "../watches/save_watch.ts";
import { watchOfNotification } from "./alert.ts";
import { idOfMute, livesOn, type LoggedMute, loggedMutes, type Maker } from "./mute_log.ts";

/** A mute as results show it. It holds for everybody who uses the store. */
export interface ShownMute extends Partial<Maker> {
  id: string;
  /** Its place among the watch's mutes, from 1. It shifts as others come and go. */
  number: number;
  description: string;
  rule: Mute;
}

/** Either the mutes that a notification made or widened, or a watch's by ids or numbers; with neither, all of its own. */
export interface WhichMutes {
  seq?: number;
  name?: WatchRef;
  ids?: string[];
  numbers?: number[];
  /** The ids of mutes that the watch once had, to give back. */
  restore?: string[];
}

/** What was removed and given back. A mute that was so already is in neither. */
export interface Unmuted {
  name: string;
  removed: ShownMute[];
  restored: ShownMute[];
  left: number;
  /** The ids that could not be removed, since they are part of a wider mute by now. Nothing is then given back. */
  widened?: string[];
  /** Those of `removed` that were the parent's, and so have gone for its whole section. */
  section?: { watch_id: number; removed: string[] };
}

/** Some mutes, numbered and in words. */
export function describeMutes(mutes: readonly Mute[] = []): ShownMute[] {
  return mutes.map((rule, i) => ({
    id: idOfMute(rule),
    number: i + 1,
    description: describeMute(rule),
    rule,
  }));
}

/** All of a watch's mutes, each with its maker. */
export function showMutes(tx: Reader, state: WatchState): ShownMute[] {
  if (!state.spec.mutes) return [];
  const logged = new Map([
    ...loggedMutes(tx, state),
    ...state.member ? loggedMutes(tx, managerOf(tx, state)) : [],
  ]);
  return describeMutes(state.spec.mutes).map((shown) => ({ ...shown, ...logged.get(shown.id)?.maker }));
}

/** Those of a watch, as `showMutes` gives them. */
export function listMutes(context: Context, name: WatchRef): ShownMute[] {
  return context.read((tx) => showMutes(tx, watchesKnownAs(tx, name)[0]));
}

/** Replaces a watch's mutes, and nothing else of it. A member keeps its parent's whatever is given. */
export function storeMutes(tx: Writer, state: WatchState, mutes: Mute[]): void {
  storeWatch(tx, state, { ...unseal(tx, state.spec), mutes }, state.by_check);
}

/** Removes mutes, or gives back removed ones, and leaves the others as they are by now. By id it is harmless to repeat. */
export function unmute(context: Context, which: WhichMutes): Promise<Unmuted> {
  context.require("edit_watches");
  const { seq, name, ids = [], numbers = [], restore = [] } = which;
  const isNamed = which.ids !== undefined || numbers.length + restore.length > 0;
  if ((seq === undefined) === (name === undefined) || (seq !== undefined && isNamed)) {
    throw usageError("Give either a notification's number, or a watch's name and perhaps its mutes' ids.");
  }
  return context.write((tx) => {
    const state = seq === undefined ? requireWatch(tx, name!) : watchOfNotification(tx, seq);
    const all = showMutes(tx, state), manager = managerOf(tx, state);
    const inherited = state.member ? manager.spec.mutes?.length ?? 0 : 0;
    const chosen = ({ id, number, rule }: ShownMute) =>
      seq !== undefined
        ? rule.from?.includes(seq)
        : isNamed
        ? ids.includes(id) || numbers.includes(number)
        : number > inherited;
    const removed = all.filter(chosen), left = all.filter((one) => !chosen(one));
    const missing = numbers.find((number) => !all[number - 1]);
    if (missing !== undefined) {
      throw unknownMute(`"${state.spec.name}" has ${count(all.length, "mute")}, and no number ${missing}.`);
    }
    if (seq !== undefined && removed.length === 0) {
      throw unknownMute(`No mute comes from notification ${seq}.`);
    }
    const isGone = (id: string) => !all.some((one) => one.id === id);
    // An id that is gone must at least have been the watch's, so that a slip is not taken for done.
    const gone = ids.filter(isGone), logged = everLogged(tx, state);
    formerMutes(logged, state, gone);
    const widened = gone.filter((id) => livesOn(logged, id, left.map((one) => one.id)));
    const back = widened.length > 0 ? [] : formerMutes(logged, state, restore.filter(isGone));
    const rules = [...left.map(({ rule }) => rule), ...back];
    if (back.length > 0) refuseTooMany(rules, state.spec.name);
    storeMutes(tx, state, rules);
    const restored = describeMutes(rules).slice(left.length);
    const done = { removed, restored, widened: widened.length > 0 ? widened : undefined };
    // One of the parent's goes for the whole section, and the result names the parent.
    const ofParent = removed.filter(({ number }) => number <= inherited).map(({ id }) => id);
    if (ofParent.length > 0) {
      const theParents = left.filter(({ number }) => number <= inherited).map(({ rule }) => rule);
      storeMutes(tx, manager, theParents);
      const section = { watch_id: manager.id, removed: ofParent };
      return { name: manager.spec.name, ...done, left: theParents.length, section };
    }
    return { name: state.spec.name, ...done, left: rules.length };
  });
}

function everLogged(tx: Reader, state: WatchState): Map<string, LoggedMute> {
  return new Map([...state.member ? loggedMutes(tx, managerOf(tx, state)) : [], ...loggedMutes(tx, state)]);
}

function formerMutes(logged: Map<string, LoggedMute>, state: WatchState, ids: string[]): Mute[] {
  return [...new Set(ids)].map((id) => {
    if (!logged.has(id)) throw unknownMute(`"${state.spec.name}" has no mute "${clip(id, 40)}".`);
    return logged.get(id)!.rule;
  });
}

function unknownMute(message: string): MonitorError {
  return new MonitorError("unknown_mute", message, "list_watches");
}
