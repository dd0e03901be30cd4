/** What a check says of the edit that its options have made to a watch that was there before. */
import { HIDDEN_SECRET } from "../../core/address/secret.ts";
import { differingOptions } from "../../core/edits_since_import.ts";
import { flagOf, mapSecrets, type Watch, type WatchEdit, type WatchSpec } from "../../core/watch.ts";
import { clip } from "../../util/text.ts";

const MAX_VALUE_CHARS = 1_000;

/** The options that keep an alert back until they are met. */
const CONDITIONS = [
  "where",
  "when_price",
  "when_stock",
  "when_number",
  "when_added",
  "when_removed",
  "watch_terms",
  "match",
] as const;

/** A sentence for each option that has changed, with its earlier value. */
export function changedOptionNotes(before: WatchSpec, after: WatchSpec): string[] {
  return differingOptions(before, after).map((key) => {
    const was = shownValue(before, key), now = shownValue(after, key), option = `The option ${flagOf(key)}`;
    if (now === undefined) return `${option} is dropped. It was ${was}.`;
    if (was === undefined) return `${option} is now ${now}.`;
    return was === now ? `${option} has a new value.` : `${option} is now ${now}, in place of ${was}.`;
  });
}

/** A sentence for each condition that an edit has left standing, though it did not name it. */
export function keptConditionNotes(after: WatchSpec, edit: WatchEdit): string[] {
  return CONDITIONS.filter((key) => key in after && edit[key] === undefined)
    .map((key) => `The option ${flagOf(key)} still holds, until you unset it: ${shownValue(after, key)}.`);
}

/** Nothing for an option at its default. */
function shownValue(spec: WatchSpec, key: keyof Watch): string | undefined {
  const value = mapSecrets(spec, () => HIDDEN_SECRET)[key];
  if (value === undefined) return undefined;
  return clip([value].flat().map((one) => JSON.stringify(one)).join(" and "), MAX_VALUE_CHARS);
}
