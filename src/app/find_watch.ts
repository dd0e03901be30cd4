import { MonitorError } from "../core/errors.ts";
import { stripInvisible } from "../core/text.ts";
import { hideCredentials, parsePageUrl, stripCredentials } from "../core/url.ts";
import type { WatchState } from "../core/watch_state.ts";
import type { Db } from "../store/db.ts";
import { allWatches, watchByName, watchesEverNamed } from "../store/views/watches.ts";

/** A name goes into the log, so it holds no URL's password; and an agent is shown only its visible characters. */
export function storedName(typed: string): string {
  return stripCredentials(stripInvisible(typed)).trim();
}

/** The watch that has this name or, failing that, the only one that has this URL. */
function findWatch(db: Db, name: string): WatchState | undefined {
  const named = watchByName(db, storedName(name));
  const url = named ? undefined : asUrl(name);
  if (!url) return named;
  const atUrl = allWatches(db).filter(({ spec }) => spec.url === url);
  return watchByName(db, url) ?? (atUrl.length === 1 ? atUrl[0] : undefined);
}

/** As `findWatch`, but there must be one. */
export function requireWatch(db: Db, name: string): WatchState {
  const found = findWatch(db, name);
  if (!found) throw unknownWatch(name);
  return found;
}

/** For looking back: the watch of that name first, then the removed ones that had it. There is at least one. */
export function watchesKnownAs(db: Db, name: string): [WatchState, ...WatchState[]] {
  const [first = requireWatch(db, name), ...rest] = watchesEverNamed(db, storedName(name));
  return [first, ...rest];
}

/** The error for a name that no watch has. */
function unknownWatch(name: string): MonitorError {
  return new MonitorError(
    "unknown_watch",
    `There is no watch named "${hideCredentials(name)}". List the watches to see their names.`,
  );
}

/** The URL that some text spells, if it spells one. */
export function asUrl(text: string): string | undefined {
  try {
    return parsePageUrl(text).url;
  } catch {
    return undefined;
  }
}
