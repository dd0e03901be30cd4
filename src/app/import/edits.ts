/** What importing a file would change in a stored watch, and which of that would undo an edit. */
import { HIDDEN_SECRET } from "../../core/address/secret.ts";
import { differingOptions } from "../../core/edits_since_import.ts";
import { compact, mapSecrets, type Watch, type WatchEdit } from "../../core/watch.ts";
import type { WatchState } from "../../core/watch_state.ts";
import { clip, count } from "../../util/text.ts";
import type { Candidate } from "./entries.ts";

/** One option's value in the store and in the file, as text with secrets hidden. `null` is the default. */
export interface OptionChange {
  option: keyof Watch;
  from: string | null;
  to: string | null;
}

const MAX_VALUE_CHARS = 200;

const hidden = (watch: WatchEdit): WatchEdit => mapSecrets(compact(watch), () => HIDDEN_SECRET);

/** Each option in which `next` differs from `before`. */
export function optionChanges(before: Watch, next: Watch): OptionChange[] {
  const [from, to] = [hidden(before), hidden(next)];
  return differingOptions(compact(before), compact(next)).map((option) => (
    { option, from: textOf(option, from[option]), to: textOf(option, to[option]) }
  ));
}

function textOf(option: keyof Watch, value: unknown): string | null {
  if (value === undefined) return null;
  if (option === "mutes") return count((value as unknown[]).length, "mute");
  const isMap = typeof value === "object" && !Array.isArray(value);
  const parts = isMap ? Object.entries(value!).map((pair) => pair.join(": ")) : [value].flat();
  return clip(parts.join(", "), MAX_VALUE_CHARS);
}

/**
 * `edit`, which would make `next` of `before`, without what only puts back a value that an earlier import gave. A
 * replaced secret is erased and cannot be compared, so any in its place counts as the same.
 */
export function withoutUndoing(
  edit: WatchEdit,
  before: Watch,
  next: Watch,
  asImported: WatchEdit,
): WatchEdit {
  const otherwise = differingOptions(hidden(asImported), hidden(next));
  const undone = differingOptions(compact(before), compact(next))
    .filter((key) => key in asImported && !otherwise.includes(key));
  const untagged = asImported.tags?.filter((tag) => !before.tags.includes(tag)) ?? [];
  const rest = { ...edit, tags: next.tags.filter((tag) => !untagged.includes(tag)) };
  return Object.fromEntries(Object.entries(rest).filter(([key]) => !undone.includes(key as keyof Watch)));
}

/** The stored watches, each under the name and the URL that it was imported with if the file knows it only by those. */
export function asFileKnows(stored: WatchState[], candidates: Candidate[]): WatchState[] {
  const listed = new Set(
    candidates.map(({ edit, title }) => `${edit.url} ${edit.name ?? title ?? edit.url}`),
  );
  const names = new Set(stored.map(({ spec }) => spec.name));
  return stored.map((state) => {
    const { spec, as_imported } = state;
    const name = as_imported?.name ?? spec.name, url = as_imported?.url ?? spec.url;
    const isFree = name === spec.name || !names.has(name);
    const isKnownSo = isFree && listed.has(`${url} ${name}`) && !listed.has(`${spec.url} ${spec.name}`);
    return isKnownSo ? { ...state, spec: { ...spec, name, url } } : state;
  });
}
