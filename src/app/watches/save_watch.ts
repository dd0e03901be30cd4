/** Adding, editing and removing watches. Each is an event; a save that changes nothing is none. */
import { isOwnOrigin } from "../../core/address/origin.ts";
import { HIDDEN_SECRET } from "../../core/address/secret.ts";
import { differingOptions } from "../../core/edits_since_import.ts";
import { MonitorError, usageError } from "../../core/errors.ts";
import { keepsJar } from "../../core/login.ts";
import {
  compact,
  expand,
  mapSecrets,
  secretsOf,
  type Watch,
  type WatchEdit,
  type WatchSpec,
} from "../../core/watch.ts";
import { forgottenByCheck, type WatchState } from "../../core/watch_state.ts";
import { OWNERS, type Reader, type Writer } from "../../store/store.ts";
import { canonicalJson } from "../../util/hash.ts";
import type { Context } from "../context.ts";
import { editMember, updateMembers } from "../sections/members.ts";
import { requireWatch, type WatchRef } from "./find_watch.ts";
import { applyEdit } from "./merge_edit.ts";
import { refuseMissingFields } from "./missing_fields.ts";
import { droppedNotes } from "./moved_secrets.ts";
import { canUndo, changedSince, revisionOf, StaleEdit, standingEdits } from "./revision.ts";
import { wishNotes } from "./wish_note.ts";

/** What a save did. */
export interface Saved {
  outcome: "added" | "edited" | "unchanged";
  state: WatchState;
  /** From `saveWatch`: the options that the watch had, if it was there before. */
  replaced?: WatchSpec;
  /** What the edit costs: secrets that a move has left behind, or changes that a wish will not see. */
  warnings?: string[];
  /** From `editWatch`: the options before the edit, the revision that replaced them, and whether setting them again loses nothing. */
  earlier?: { spec: WatchSpec; revision: number; isUndoable: boolean };
}

/** Adds a watch, whose name must be free. `edit` comes from `readWatchEdit`, here and below. */
export function addWatch(context: Context, edit: WatchEdit): Promise<Saved> {
  context.require("edit_watches");
  return context.write((tx) => saveWatch(context, tx, undefined, edit));
}

/** Changes the options that `edit` names. Throws `StaleEdit` if one of them has changed since the revision `basedOn`. */
export function editWatch(
  context: Context,
  name: WatchRef,
  edit: WatchEdit,
  basedOn?: number,
): Promise<Saved> {
  context.require("edit_watches");
  return context.write((tx) => {
    const current = requireWatch(tx, name);
    const theirs = basedOn === undefined ? [] : changedSince(tx, current, basedOn);
    const edits = theirs.length > 0 ? standingEdits(tx, current.id) : [];
    const hadJar = tx.secrets.jar(current.id) !== undefined, saved = saveWatch(context, tx, current, edit);
    const overwritten = differingOptions(current.spec, saved.state.spec).filter((key) =>
      theirs.includes(key)
    );
    if (overwritten.length > 0) {
      const clashing = edits.filter(({ options }) => options.some((key) => overwritten.includes(key)));
      throw new StaleEdit(overwritten, clashing.map(({ by }) => by));
    }
    const lostJar = hadJar && tx.secrets.jar(current.id) === undefined;
    const isUndoable = !lostJar && canUndo(current, saved.state);
    return { ...saved, earlier: { spec: current.spec, revision: revisionOf(tx, current.id), isUndoable } };
  });
}

/** Edits the watch that `edit` names, or adds it. */
export function upsertWatch(context: Context, edit: WatchEdit): Promise<Saved> {
  context.require("edit_watches");
  return context.write((tx) => saveWatch(context, tx, tx.watches.byName(nameOf(edit)), edit));
}

/** Pauses or resumes watches; all of them or none. */
export function setPaused(context: Context, names: WatchRef[], paused: boolean): Promise<Saved[]> {
  context.require("edit_watches");
  return context.write((tx) =>
    [...new Set(names)].map((name) => {
      const current = requireWatch(tx, name);
      return saveWatch(context, tx, current, { paused }, current.by_check);
    })
  );
}

/** As `upsertWatch`, for `check --url`: a watch that only `check` has defined forgets three options that are left out. */
export function defineByCheck(context: Context, tx: Writer, edit: WatchEdit): Saved {
  const current = tx.watches.byName(nameOf(edit));
  return saveWatch(
    context,
    tx,
    current,
    { ...forgottenByCheck(current), ...edit },
    current?.by_check ?? true,
  );
}

/** Applies an edit to `current`, which was read in this transaction, and stores the result. */
export function saveWatch(
  context: Context,
  tx: Writer,
  current: WatchState | undefined,
  edit: WatchEdit,
  byCheck = false,
): Saved {
  if (current?.member && Object.keys(edit).length === 0) return { outcome: "unchanged", state: current };
  const next = applyEdit(context, current && unseal(tx, current.spec), edit);
  if (current) refuseMissingFields(tx, current, next);
  return { ...storeWatch(tx, current, next, byCheck), replaced: current?.spec };
}

/** The one way in which a watch is stored. `next` has been checked, and holds its secrets' values. */
export function storeWatch(
  tx: Writer,
  current: WatchState | undefined,
  next: Watch,
  byCheck = false,
  imported?: true,
): Saved {
  if (current?.member) {
    const edited = editMember(tx, current, unseal(tx, current.spec), next);
    return { outcome: edited ? "edited" : "unchanged", state: tx.watches.byId(current.id)! };
  }
  const id = current?.id ?? tx.watches.nextId();
  if ((tx.watches.byName(next.name)?.id ?? id) !== id) {
    throw new MonitorError(
      "watch_exists",
      `There is a watch named "${next.name}" already. Edit it, or choose another name.`,
    );
  }
  // A hidden secret keeps the id in its slot. With none there, its id names nothing, and checks fail until it is set.
  const kept = secretsBySlot(current?.spec);
  const seal = (value: string, slot: string) => {
    const known = kept(slot);
    return value === HIDDEN_SECRET ? known ?? tx.secrets.newId() : tx.secrets.put(OWNERS.watch(id), value);
  };
  const data = { spec: compact(mapSecrets(next, seal)) as WatchSpec, by_check: byCheck };
  if (current && canonicalJson(data) === canonicalJson({ spec: current.spec, by_check: current.by_check })) {
    return { outcome: "unchanged", state: current };
  }
  const dropped = current ? droppedNotes(current.spec, next, tx.secrets.jar(id) !== undefined) : [];
  const warnings = [...dropped, ...wishNotes(next)];
  tx.append({ type: current ? "watch_edited" : "watch_added", watch: id, data: { ...data, imported } });
  if (current) {
    tx.secrets.drop(OWNERS.watch(id), secretsOf(data.spec).map(([, secret]) => secret));
    if (!keepsJar(current.spec, data.spec) || !isOwnOrigin(current.spec.url, next.url)) {
      tx.secrets.dropJar(id);
    }
    if (current.spec.follow) updateMembers(tx, tx.watches.byId(id)!);
  }
  return { outcome: current ? "edited" : "added", state: tx.watches.byId(id)!, warnings };
}

/** Hands out a watch's secrets by slot, each once and in order, since two steps may fill the same field. */
export function secretsBySlot(watch: WatchEdit = {}): (slot: string) => string | undefined {
  const slots = Map.groupBy(secretsOf(watch), ([slot]) => slot);
  return (slot) => slots.get(slot)?.shift()?.[1];
}

/** A watch with its secrets' values; `HIDDEN_SECRET` stands for any that the store lacks. */
export function unseal(tx: Reader, spec: WatchSpec): Watch {
  return mapSecrets(expand(spec), (id) => tx.secrets.get(id) ?? HIDDEN_SECRET);
}

function nameOf({ name, url }: WatchEdit): string {
  if (!name && !url) throw usageError("A watch needs a name or a URL.");
  return name ?? url!;
}
