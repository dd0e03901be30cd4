import { usageError } from "../core/errors.ts";
import { watchByName } from "../store/views/watches.ts";
import type { App } from "./app.ts";
import type { CheckResult } from "./check_result.ts";
import { Checker } from "./checker.ts";
import { deliverAfterChecks, type Delivered } from "./deliver.ts";
import { asUrl, requireWatch } from "./find_watch.ts";
import { defineByCheck, saveWatch } from "./save_watch.ts";
import { readWatchEdit } from "./watch_input.ts";

/**
 * Checks one page now, and delivers what is owed. With a URL among the options it creates or updates the named
 * watch. `subject` is a watch's name, or else a URL.
 */
export async function checkPage(
  app: App,
  options: Record<string, unknown>,
  subject?: string,
  signal?: AbortSignal,
): Promise<CheckResult & Delivered> {
  await app.policy();
  if (subject !== undefined) {
    const key = options.url === undefined && (options.name !== undefined || meansUrl(app, subject))
      ? "url"
      : "name";
    if (options[key] !== undefined) {
      throw usageError("The watch is named twice. Give a name, a URL, or one of each.");
    }
    options = { ...options, [key]: subject };
  }
  const edit = await readWatchEdit(options);
  const { name, ...changes } = edit;
  if (!name && !edit.url) {
    throw usageError("Name a watch or give a URL, as in: monitor check https://example.com/");
  }
  const { id } = edit.url ? defineByCheck(app, edit).state : app.store.write(() => {
    const current = requireWatch(app.store.db, name!);
    return saveWatch(app, current, changes, current.by_check).state;
  });
  const result = await new Checker(app).check(id);
  return { ...result, ...await deliverAfterChecks(app, signal) };
}

/** A watch that is named after its URL is checked as that URL, unless it has since been pointed elsewhere. */
function meansUrl(app: App, subject: string): boolean {
  const url = asUrl(subject);
  const named = watchByName(app.store.db, subject) ?? (url ? watchByName(app.store.db, url) : undefined);
  if (named) return named.spec.name === url && named.spec.url === url;
  return url !== undefined || /^[a-z][a-z\d+.-]*:\/|^(file|data|javascript|about):/i.test(subject);
}
