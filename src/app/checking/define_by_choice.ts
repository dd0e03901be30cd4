/** Defining a watch for `check --auto`: the way is chosen once, and from then on it stays. */
import { MonitorError } from "../../core/errors.ts";
import type { Watch, WatchEdit } from "../../core/watch.ts";
import { isSameAddress, restartOf, type WatchState } from "../../core/watch_state.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { requireWatch } from "../watches/find_watch.ts";
import { type Saved, saveWatch, unseal } from "../watches/save_watch.ts";
import { choiceRemarks, describeChoice, describeKept } from "./choice_notes.ts";
import { chooseWay } from "./choose_way.ts";
import type { Ahead } from "./look.ts";
import { observeAsCheck } from "./observe_draft.ts";

/** A watch that was saved with the options that were chosen for it. */
export interface Defined extends Saved {
  chosen: Partial<Watch>;
  notes: string[];
  /** The fetch that the choice was made by, if it can serve as the watch's check. */
  ahead?: Ahead;
}

/** Creates or updates the watch that `edit` names. */
export async function defineByChoice(context: Context, edit: WatchEdit): Promise<Defined> {
  const { advise } = context.caller, { name: _name, ...changes } = edit, own = edit.url ? edit : changes;
  const before = context.read((tx) => watchToDefine(tx, edit));
  const choice = isSettled(before, edit) ? undefined : await chooseWay(context, {
    current: before && context.read((tx) => unseal(tx, before.spec)),
    edit: own,
    observe: (watch, choose) => observeAsCheck(context, before, watch, { choose }),
  });
  return await context.write((tx) => {
    const current = watchToDefine(tx, edit);
    // Another check may have settled it meanwhile.
    if (!choice || isSettled(current, edit)) {
      const saved = saveWatch(context, tx, current, own), type = saved.state.baseline?.type;
      const notes = type && !restartOf(saved.state) ? [describeKept(type, advise)] : [];
      return { ...saved, chosen: {}, notes };
    }
    const { chosen, observation } = choice, saved = saveWatch(context, tx, current, { ...own, ...chosen });
    const notes = [describeChoice(choice, advise) ?? [], choiceRemarks(choice, advise)].flat();
    // A page that the watch has seen before must be read with all that it knows of it.
    if (hasSeen(before, edit)) return { ...saved, chosen, notes };
    const ahead = { observation, spec: saved.state.spec, observed_seq: before?.observed_seq ?? 0 };
    return { ...saved, chosen, notes, ahead };
  });
}

/** Refuses to take the name of a watch that works at another address. One that never did may have a mistyped one. */
function watchToDefine(tx: Reader, edit: WatchEdit): WatchState | undefined {
  if (!edit.url) return requireWatch(tx, edit.name!);
  const state = tx.watches.byName(edit.name ?? edit.url);
  if (!state || !hasSeen(state, {}) || hasSeen(state, edit)) return state;
  throw new MonitorError(
    "watch_exists",
    `The name "${state.spec.name}" belongs to the watch of ${state.spec.url}, which was not changed. ` +
      "Choose another name, or edit that watch's URL.",
  );
}

/** A watch that has seen its page keeps its way, unless plain checks have defined it and named no type. */
function isSettled(state: WatchState | undefined, edit: WatchEdit): boolean {
  if (!state) return false;
  return !!state.member || (hasSeen(state, edit) && (!state.by_check || state.spec.type !== undefined));
}

function hasSeen(state: WatchState | undefined, { url }: WatchEdit): boolean {
  if (!state?.baseline || state.baseline.blind?.fails) return false;
  return isSameAddress(state.spec, { ...state.spec, url: url ?? state.spec.url });
}
