/** A check that gives a working watch new names of parts tries them first, so that a typing error breaks nothing. */
import { MonitorError } from "../../core/errors.ts";
import type { WatchEdit } from "../../core/watch.ts";
import { forgottenByCheck, isSameAddress } from "../../core/watch_state.ts";
import type { Context } from "../context.ts";
import { applyEdit } from "../watches/merge_edit.ts";
import { unseal } from "../watches/save_watch.ts";
import { observeAsCheck } from "./observe_draft.ts";
import { lastSeenOf } from "./plan_fetch.ts";

/** Throws `no_part` or `ambiguous_part`. Any other failure is left to the check. */
export async function refuseBadNames(context: Context, edit: WatchEdit): Promise<void> {
  const state = context.read((tx) => tx.watches.byName(edit.name ?? edit.url!));
  if (!state?.baseline || state.member) return;
  const hasNew = (key: "part" | "exclude_part") =>
    edit[key]?.some((words) => !state.spec[key]?.includes(words));
  if (!hasNew("part") && !hasNew("exclude_part")) return;
  const current = context.read((tx) => unseal(tx, state.spec));
  const draft = applyEdit(context, current, { ...edit.url && forgottenByCheck(state), ...edit });
  if (!isSameAddress(current, draft)) return;
  const observation = await observeAsCheck(context, state, draft, { lastSeen: lastSeenOf(state, draft) });
  if (observation.kind !== "failed") return;
  const { code, message, cure } = observation.error;
  if (code !== "no_part" && code !== "ambiguous_part") return;
  throw new MonitorError(code, `${message} The watch was not changed.`, cure);
}
