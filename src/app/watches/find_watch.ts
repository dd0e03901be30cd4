import { hideCredentials, parsePageUrl, stripCredentials } from "../../core/address/url.ts";
import { didYouMean } from "../../core/did_you_mean.ts";
import { MonitorError } from "../../core/errors.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Reader } from "../../store/store.ts";
import { stripInvisible } from "../../util/invisible.ts";

/** A watch's name or URL, or its id. An id stays the same when the watch is renamed. */
export type WatchRef = string | number;

/** A name goes into the log, so it holds no URL's password; and an agent is shown only its visible characters. */
export function storedName(typed: string): string {
  return stripCredentials(stripInvisible(typed)).trim();
}

/** The watch that has this name or, failing that, the only one that has this URL. */
function findWatch(tx: Reader, name: string): WatchState | undefined {
  const named = tx.watches.byName(storedName(name));
  const url = named ? undefined : asUrl(name);
  if (!url) return named;
  const found = tx.watches.all().filter(({ spec }) => spec.url === url),
    own = found.filter(({ member }) => !member);
  const atUrl = own.length > 0 ? own : found;
  return tx.watches.byName(url) ?? (atUrl.length === 1 ? atUrl[0] : undefined);
}

/** As `findWatch`, but there must be one. */
export function requireWatch(tx: Reader, name: WatchRef): WatchState {
  if (typeof name === "number") {
    const state = watchById(tx, name);
    if (!state.removed) return state;
    throw new MonitorError(
      "unknown_watch",
      `The watch "${state.spec.name}" has been removed.`,
      "list_watches",
    );
  }
  const found = findWatch(tx, name);
  if (found) return found;
  const guess = didYouMean(name, tx.watches.own().map(({ spec }) => spec.name), (near) => `"${near}"`);
  throw new MonitorError(
    "unknown_watch",
    `There is no watch named "${hideCredentials(name)}".${guess}`,
    "list_watches",
  );
}

/** For looking back: the watch of that name first, then the removed ones that had it. There is at least one. */
export function watchesKnownAs(tx: Reader, name: WatchRef): [WatchState, ...WatchState[]] {
  if (typeof name === "number") return [watchById(tx, name)];
  const [first = requireWatch(tx, name), ...rest] = tx.watches.everNamed(storedName(name));
  return [first, ...rest];
}

/** The ids of `watchesKnownAs` and of their sections' members, for a filter that may be absent. */
export function idsOf(tx: Reader, name: WatchRef | undefined): number[] | undefined {
  return name === undefined
    ? undefined
    : watchesKnownAs(tx, name).flatMap(({ id }) => [id, ...tx.sections.idsOf(id)]);
}

/** The ids of the watches that pass both filters, each of which may be absent. */
export function idsAmong(
  tx: Reader,
  { watch, tags }: { watch?: WatchRef; tags?: string[] },
): number[] | undefined {
  const named = idsOf(tx, watch);
  if (tags === undefined) return named;
  const tagged = tags.flatMap((tag) => requireTag(tx, tag));
  return named ? named.filter((id) => tagged.includes(id)) : tagged;
}

function watchById(tx: Reader, id: number): WatchState {
  const state = tx.watches.byId(id);
  if (state) return state;
  throw new MonitorError("unknown_watch", `There is no watch number ${id}.`, "list_watches");
}

/** The URL that some text spells, if it spells one. */
export function asUrl(text: string): string | undefined {
  try {
    return parsePageUrl(text).url;
  } catch {
    return undefined;
  }
}

/** The ids of the watches with a tag, removed ones too. A mistyped tag must not pass for an empty result. */
export function requireTag({ watches }: Reader, tag: string): number[] {
  const ids = watches.idsWithTag(tag);
  if (ids.length > 0) return ids;
  throw unknownTag(tag);
}

/** The refusal of a tag that no watch has. */
export function unknownTag(tag: string): MonitorError {
  return new MonitorError("unknown_tag", `No watch has the tag "${tag}".`, "list_watches");
}
