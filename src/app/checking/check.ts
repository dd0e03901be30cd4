import { MonitorError } from "../../core/errors.ts";
import type { Watch } from "../../core/watch.ts";
import { forgottenByCheck, type WatchState } from "../../core/watch_state.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { type Delivered, Deliveries } from "../delivery/deliver.ts";
import type { CheckedSection } from "../sections/check_section.ts";
import { requireWatch } from "../watches/find_watch.ts";
import { type CheckResult, withJudgement } from "./check_result.ts";
import { Checker } from "./checker.ts";
import type { ToCheck } from "./define.ts";
import type { Ahead } from "./look.ts";

/**
 * Checks one page now, and delivers what is owed. With a URL among the options it creates or updates the named
 * watch. `subject` is a watch's name, or else a URL. With `auto` among the options, it chooses those that they leave open.
 */
export async function checkPage(
  context: Context,
  { auto, ...options }: Record<string, unknown>,
  subject?: string,
): Promise<CheckResult & Delivered & { section?: CheckedSection; chosen?: Partial<Watch> }> {
  context.require("edit_watches");
  await context.runtime.policy();
  const isBare = !auto && Object.values(options).every((value) => value === undefined);
  const standing = isBare && subject !== undefined && context.read((tx) => standingWatch(tx, subject));
  // The code that reads and saves options is a fifth of a check's time.
  const defined: ToCheck = standing
    ? { state: standing }
    : await (await import("./define.ts")).defineForCheck(context, { auto, ...options }, subject);
  const { state, chosen, ahead, edits = [], warnings = [], notes = [] } = defined;
  const ofEdit = [...edits, ...warnings];
  await using deliveries = new Deliveries(context);
  const result = await checkWithLinks(context, state, ahead).catch((error) =>
    deliveries.finishAndThrow(withRemarks(error, ofEdit))
  );
  // Why a watch cannot see matters more than how it would watch.
  const found = result.notes ?? [],
    remarks = [...ofEdit, ...result.blind ? [...found, ...notes] : [...notes, ...found]];
  if (remarks.length > 0) result.notes = remarks;
  const delivered = await deliveries.finish(), { section } = result;
  if (section?.results) section.results = section.results.map((one) => withJudgement(context, one));
  return { ...withJudgement(context, result), chosen, ...delivered };
}

/** An edit stands even if its check comes to no result, so the error must tell of it. */
function withRemarks(error: unknown, remarks: string[]): unknown {
  if (remarks.length === 0 || !(error instanceof MonitorError)) return error;
  return new MonitorError(error.code, [error.message, ...remarks].join(" "), error.cure);
}

async function checkWithLinks(
  context: Context,
  state: WatchState,
  ahead?: Ahead,
): Promise<CheckResult & { section?: CheckedSection }> {
  const result = await new Checker(context).check(state, ahead);
  const section = state.spec.follow &&
    await (await import("../sections/check_section.ts")).checkSection(context, state);
  return { ...result, section };
}

/** Checks a stored watch now, paused or not. What it is owed is left to whoever delivers. */
export async function checkWatch(context: Context, id: number): Promise<CheckResult> {
  context.require("edit_watches");
  return await new Checker(context).check(context.read((tx) => requireWatch(tx, id)));
}

/** The watch of this name, unless the name is its URL and checking that URL makes it forget an option. */
function standingWatch({ watches }: Reader, name: string): WatchState | undefined {
  const state = watches.byName(name);
  if (!state || state.spec.name !== state.spec.url) return state;
  return Object.keys(forgottenByCheck(state)).some((key) => key in state.spec) ? undefined : state;
}
