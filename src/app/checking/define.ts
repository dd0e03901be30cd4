/** Creating or updating the watch that a check names. */
import { usageError } from "../../core/errors.ts";
import type { WatchEdit } from "../../core/watch.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { asUrl, requireWatch } from "../watches/find_watch.ts";
import { defineByCheck, type Saved, saveWatch } from "../watches/save_watch.ts";
import { readWatchEdit } from "../watches/watch_input.ts";
import type { Defined } from "./define_by_choice.ts";

/** The watch to check, and what defining it has brought. */
export type ToCheck = Pick<Saved, "state" | "warnings"> & Partial<Defined>;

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
  if (edit.part || edit.exclude_part) await (await import("./try_names.ts")).refuseBadNames(context, edit);
  return auto
    ? await (await import("./define_by_choice.ts")).defineByChoice(context, edit)
    : await define(context, edit);
}

function define(context: Context, edit: WatchEdit): Promise<Saved> {
  const { name, ...changes } = edit;
  return context.write((tx) => {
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
