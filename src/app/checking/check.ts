import { usageError } from "../../core/errors.ts";
import type { Watch, WatchEdit } from "../../core/watch.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { type Delivered, Deliveries } from "../delivery/deliver.ts";
import type { CheckedSection } from "../sections/check_section.ts";
import { asUrl, requireWatch } from "../watches/find_watch.ts";
import { defineByCheck, type Saved, saveWatch } from "../watches/save_watch.ts";
import { readWatchEdit } from "../watches/watch_input.ts";
import { type CheckResult, withJudgement } from "./check_result.ts";
import { Checker } from "./checker.ts";
import type { Defined } from "./define_by_choice.ts";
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
  if (subject !== undefined) {
    const isUrl = options.url === undefined &&
      (options.name !== undefined || context.read((tx) => meansUrl(tx, subject)));
    const key = isUrl ? "url" : "name";
    if (options[key] !== undefined) {
      throw usageError("The watch is named twice. Give a name, a URL, or one of each.");
    }
    options = { ...options, [key]: subject };
  }
  const edit = await readWatchEdit(options);
  if (!edit.name && !edit.url) {
    throw usageError("Name a watch or give a URL, as in: monitor check https://example.com/");
  }
  if (edit.part || edit.exclude_part) await (await import("./try_names.ts")).refuseBadNames(context, edit);
  const defined: Saved & Partial<Defined> = auto
    ? await (await import("./define_by_choice.ts")).defineByChoice(context, edit)
    : await define(context, edit);
  const { state, chosen, ahead, warnings = [], notes = [] } = defined, remarks = [...warnings, ...notes];
  await using deliveries = new Deliveries(context);
  const result = await checkWithLinks(context, state, ahead).catch((error) =>
    deliveries.finishAndThrow(error)
  );
  if (remarks.length > 0) result.notes = [...remarks, ...result.notes ?? []];
  const delivered = await deliveries.finish(), { section } = result;
  if (section?.results) section.results = section.results.map((one) => withJudgement(context, one));
  return { ...withJudgement(context, result), chosen, ...delivered };
}

function define(context: Context, edit: WatchEdit): Promise<Saved> {
  const { name, ...changes } = edit;
  return context.write((tx) => {
    if (edit.url) return defineByCheck(context, tx, edit);
    const current = requireWatch(tx, name!);
    return saveWatch(context, tx, current, changes, current.by_check);
  });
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

/** A watch that is named after its URL is checked as that URL, unless it has since been pointed elsewhere. */
function meansUrl({ watches }: Reader, subject: string): boolean {
  const url = asUrl(subject);
  const named = watches.byName(subject) ?? (url ? watches.byName(url) : undefined);
  if (named) return named.spec.name === url && named.spec.url === url;
  return url !== undefined || /^[a-z][a-z\d+.-]*:\/|^(file|data|javascript|about):/i.test(subject);
}
