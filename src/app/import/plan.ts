/** What an import would do to the store. Nothing here writes, so a dry run and a real one cannot differ. */
import { isOwnOrigin } from "../../core/address/origin.ts";
import { HIDDEN_SECRET } from "../../core/address/secret.ts";
import { MonitorError, usageError } from "../../core/errors.ts";
import { mapSecrets, secretsOf, type Watch, type WatchEdit } from "../../core/watch.ts";
import { isSameAddress, type WatchState } from "../../core/watch_state.ts";
import type { Remark } from "../../importers/reading.ts";
import { obeys } from "../../kinds/registry.ts";
import type { Reader } from "../../store/store.ts";
import { nameKey } from "../../util/invisible.ts";
import type { Context } from "../context.ts";
import { mergeEdit } from "../watches/merge_edit.ts";
import { droppedNotes, withoutMovedSecrets } from "../watches/moved_secrets.ts";
import { RESTART_NOTES } from "../watches/restart_note.ts";
import { type Saved, secretsBySlot, unseal } from "../watches/save_watch.ts";
import { checkCombination } from "../watches/watch_input.ts";
import { zoneOf } from "../watches/zone.ts";
import { refuseUnheardWish } from "../wishes/model.ts";
import { asFileKnows, type OptionChange, optionChanges, withoutUndoing } from "./edits.ts";
import type { Candidate } from "./entries.ts";
import { type Match, matchByName, matchByUrl, withoutDuplicates } from "./match.ts";

/** How entries become watches. */
export interface Rules {
  /** See `Reading.own`. */
  own: boolean;
  sync: boolean;
  /** See `ImportRequest.overwrite`. */
  overwrite?: boolean;
  allowSecretRefs: boolean;
  /** The operator's options for every watch. */
  shared: WatchEdit;
}

/** What becomes of one entry. */
export interface PlannedWatch {
  match: Match;
  next: Watch;
  outcome: Saved["outcome"];
  /** What changes in a stored watch. */
  changes: OptionChange[];
  /** What does not, since it would undo an edit. */
  kept: OptionChange[];
  notes: string[];
}

/** What becomes of a file. */
export interface Plan {
  watches: PlannedWatch[];
  duplicates: number;
  unmentioned: WatchState[];
  errors: Remark[];
}

/** Plans against `tx`, or against nothing if there is no store yet. */
export function planImport(
  context: Context,
  tx: Reader | undefined,
  candidates: Candidate[],
  rules: Rules,
): Plan {
  const own = new Map(tx?.watches.own().map((state) => [state.id, state]));
  const distinct = withoutDuplicates(candidates);
  const stored = rules.sync ? [...own.values()] : asFileKnows([...own.values()], distinct);
  const { matches, unmentioned } = rules.own
    ? matchByName(distinct, stored)
    : matchByUrl(distinct, stored, rules.sync);
  const plan: Plan = { watches: [], duplicates: candidates.length - matches.length, unmentioned, errors: [] };
  const places = new Map<string, string>();
  for (const found of matches) {
    const match = { ...found, current: found.current && own.get(found.current.id) };
    const { where, name, current } = match;
    try {
      if (places.has(nameKey(name))) {
        throw usageError(`The watch at ${places.get(nameKey(name))} has this name. Rename one.`);
      }
      places.set(nameKey(name), where);
      if (!current && tx?.watches.byName(name)) {
        throw usageError("This name is in use on urlchange's list, or in a section.");
      }
      plan.watches.push(planWatch(context, match, current && unseal(tx!, current.spec), rules));
    } catch (error) {
      if (!(error instanceof MonitorError) || !["usage", "not_allowed"].includes(error.code)) throw error;
      plan.errors.push({ where, name, message: context.explain(error).message });
    }
  }
  return plan;
}

function planWatch(context: Context, match: Match, before: Watch | undefined, rules: Rules): PlannedWatch {
  const { own, sync, shared } = rules;
  const base = own && sync ? undefined : before;
  // Our own file leaves out `noise: off`, which must not become whatever MONITOR_NOISE says here.
  const edit: WatchEdit = {
    ...own && !base ? { noise: null } : {},
    ...match.edit,
    ...shared,
    name: match.name,
  };
  const tags = [own ? match.edit.tags ?? base?.tags : base?.tags, match.edit.tags, shared.tags];
  if (shared.tags !== null) edit.tags = [...new Set(tags.flatMap((list) => list ?? []))];
  const stays = base && isOwnOrigin(base.url, edit.url ?? base.url) ? base : undefined;
  if (shared.headers) edit.headers = { ...match.edit.headers ?? stays?.headers, ...shared.headers };
  const merge = (edit: WatchEdit) => withoutMovedSecrets(before, mergeEdit(context, base, edit), edit);
  const asFiled = merge(edit), asImported = match.current?.as_imported;
  // What the operator has typed for this import is asked for.
  const spared = before && asImported && !sync && !rules.overwrite
    ? withoutUndoing(edit, before, withHeldSecrets(asFiled, before), omit(asImported, shared))
    : undefined;
  const merged = spared ? merge(spared) : asFiled;
  // Even a file that replaces a watch leaves its times in their zone, unless it names another.
  if (!base && before) merged.time_zone = zoneOf(merged, edit, before);
  // A whole file, or all that it is imported with, may ask for noise removal. That goes for the watches that have it.
  if (!obeys(merged, "noise")) merged.noise = "off";
  // An exported watch may hold browser options while it is switched to the direct adapter.
  checkCombination(merged, own ? shared : spared ?? edit, before);
  refuseUnheardWish(context.runtime.settings, merged, before);

  const next = withHeldSecrets(merged, before);
  const dropped = before ? droppedNotes(before, next, false) : [];
  if (dropped.length > 0 && !rules.allowSecretRefs) {
    throw usageError(
      `The file would move this watch to ${new URL(next.url).origin}, which drops its stored secrets. ` +
        "If you trust it, pass --allow-secret-refs.",
    );
  }
  const missing = secretsOf(next).filter(([, value]) => value === HIDDEN_SECRET).map(([slot]) =>
    `The store does not hold its ${slot}. Its checks fail until you set that with monitor edit.`
  );
  const restart = before && !isSameAddress(before, next) ? [RESTART_NOTES.afresh] : [];
  const changes = before ? optionChanges(before, next) : [];
  return {
    match,
    next,
    outcome: !before ? "added" : changes.length > 0 ? "edited" : "unchanged",
    changes,
    kept: spared ? optionChanges(next, withHeldSecrets(asFiled, before)) : [],
    notes: [...match.notes, ...missing, ...dropped, ...restart],
  };
}

/** Fills in the secrets that a file hides, as far as the stored watch has them. */
function withHeldSecrets(watch: Watch, stored: Watch | undefined): Watch {
  const held = secretsBySlot(stored);
  return mapSecrets(watch, (value, slot) => {
    const known = held(slot);
    return value === HIDDEN_SECRET ? known ?? value : value;
  });
}

function omit(options: WatchEdit, others: WatchEdit): WatchEdit {
  return Object.fromEntries(Object.entries(options).filter(([key]) => !(key in others)));
}
