/** Creating or updating the watch that a check names. */
import { MonitorError, toFailure, usageError } from "../../core/errors.ts";
import type { WatchEdit } from "../../core/watch.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { asUrl, requireWatch } from "../watches/find_watch.ts";
import { defineByCheck, type Saved, saveWatch } from "../watches/save_watch.ts";
import { readWatchEdit } from "../watches/watch_input.ts";
import type { Defined } from "./define_by_choice.ts";
import { changedOptionNotes, keptConditionNotes } from "./edit_notes.ts";

/** The watch to check, and what defining it has brought. */
export type ToCheck = Pick<Saved, "state" | "warnings"> & Partial<Defined> & {
  /** What the check's options have done to a watch that was there before. */
  edits?: string[];
};

/** Takes what `checkPage` does. */
export async function defineForCheck(
  context: Context,
  { auto, ...options }: Record<string, unknown>,
  subject?: string,
): Promise<ToCheck> {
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
  const defined = await define(context, edit, !!auto).catch((error) => {
    const { code, message } = toFailure(error);
    throw code === "interrupted" ? new MonitorError(code, `${message} Nothing was saved.`) : error;
  });
  const { replaced, state: { spec } } = defined;
  if (!replaced) return defined;
  // Whoever chooses the kind again may think that they start from nothing.
  const kept = auto || replaced.type !== spec.type ? keptConditionNotes(spec, edit) : [];
  return { ...defined, edits: [...changedOptionNotes(replaced, spec), ...kept] };
}

async function define(context: Context, edit: WatchEdit, auto: boolean): Promise<Saved | Defined> {
  if (edit.part || edit.exclude_part) await (await import("./try_names.ts")).refuseBadNames(context, edit);
  if (auto) return await (await import("./define_by_choice.ts")).defineByChoice(context, edit);
  const { name, ...changes } = edit;
  return await context.write((tx) => {
    if (edit.url) return defineByCheck(context, tx, edit);
    const current = requireWatch(tx, name!);
    return saveWatch(context, tx, current, changes, current.by_check);
  });
}

/** A watch that is named after its URL is checked as that URL, unless it has since been pointed elsewhere. */
function meansUrl({ watches }: Reader, subject: string): boolean {
  const url = asUrl(subject);
  const named = watches.byName(subject) ?? (url ? watches.byName(url) : undefined);
  if (named) return named.spec.name === url && named.spec.url === url;
  return url !== undefined || /^[a-z][a-z\d+.-]*:\/|^(file|data|javascript|about):/i.test(subject);
}
