/** What an import gave a watch, where somebody has edited that since. Importing the file again must not undo them. */
import { canonicalJson } from "../util/hash.ts";
import type { EventData } from "./events.ts";
import { ALL_OPTIONS, type Watch, type WatchEdit, type WatchSpec } from "./watch.ts";

/** The options in which two watches differ. A secret differs by its id. */
export function differingOptions(a: WatchEdit, b: WatchEdit): (keyof Watch)[] {
  return ALL_OPTIONS.filter((key) => canonicalJson(a[key]) !== canonicalJson(b[key]));
}

/** `as_imported` after an edit of `before`. A watch that no import has written has none. */
export function asImportedAfter(
  asImported: WatchEdit | undefined,
  before: WatchSpec,
  { spec, imported }: EventData["watch_edited"],
): WatchEdit | undefined {
  if (!imported && !asImported) return undefined;
  const edited = differingOptions(before, spec);
  if (!imported) {
    return { ...Object.fromEntries(edited.map((key) => [key, before[key] ?? null])), ...asImported };
  }
  return Object.fromEntries(
    Object.entries(asImported ?? {}).filter(([key]) => !edited.includes(key as keyof Watch)),
  );
}
