/** Adding, editing and removing watches. Each is an event; a save that changes nothing is none. */
import { MonitorError, usageError } from "../core/errors.ts";
import { canonicalJson } from "../core/hash.ts";
import { HIDDEN_SECRET } from "../core/secret.ts";
import {
  compact,
  expand,
  mapSecrets,
  secretsOf,
  type Watch,
  type WatchEdit,
  type WatchSpec,
} from "../core/watch.ts";
import type { WatchState } from "../core/watch_state.ts";
import type { Db } from "../store/db.ts";
import { writeResponse } from "../store/responses.ts";
import { dropSecrets, newSecretId, putSecret, readSecret, writeJar } from "../store/secrets.ts";
import { trimSnapshots } from "../store/snapshots.ts";
import { nextWatchId, watchById, watchByName } from "../store/views/watches.ts";
import type { App } from "./app.ts";
import { requireWatch } from "./find_watch.ts";
import { refuseForMcp } from "./mcp_limits.ts";
import { defaultNoiseOf } from "./settings.ts";
import { checkCombination } from "./watch_input.ts";

/** What a save did. */
export interface Saved {
  outcome: "added" | "edited" | "unchanged";
  state: WatchState;
}

/** Adds a watch, whose name must be free. `edit` comes from `readWatchEdit`, here and below. */
export function addWatch(app: App, edit: WatchEdit): Saved {
  return app.store.write(() => saveWatch(app, undefined, edit));
}

/** Changes the options that `edit` names. */
export function editWatch(app: App, name: string, edit: WatchEdit): Saved {
  return app.store.write(() => saveWatch(app, requireWatch(app.store.db, name), edit));
}

/** Edits the watch that `edit` names, or adds it. */
export function upsertWatch(app: App, edit: WatchEdit): Saved {
  return app.store.write(() => saveWatch(app, watchByName(app.store.db, nameOf(edit)), edit));
}

/** As `upsertWatch`, for `check --url`: a watch that only `check` has defined forgets three options that are left out. */
export function defineByCheck(app: App, edit: WatchEdit): Saved {
  return app.store.write(() => {
    const current = watchByName(app.store.db, nameOf(edit));
    const reset = current?.by_check ? { adapter: null, target: null, watch_terms: null } : {};
    return saveWatch(app, current, { ...reset, ...edit }, current?.by_check ?? true);
  });
}

/** Pauses or resumes watches; all of them or none. */
export function setPaused(app: App, names: string[], paused: boolean): Saved[] {
  return app.store.write(() =>
    names.map((name) => {
      const current = requireWatch(app.store.db, name);
      return saveWatch(app, current, { paused }, current.by_check);
    })
  );
}

/** Removes watches with their secrets; all of them or none. Their history and notifications stay. */
export function removeWatches(app: App, names: string[]): string[] {
  const { store } = app;
  return store.write(() =>
    [...new Set(names)].map((name) => {
      const { id, spec } = requireWatch(store.db, name);
      store.append([{ type: "watch_removed", watch: id, data: {} }]);
      dropSecrets(store.db, ownerOf(id));
      writeJar(store.db, id, undefined);
      writeResponse(store.db, id, undefined);
      return spec.name;
    })
  );
}

/** The watch that `edit` makes of `current`, or of nothing. Throws if it is not one that this caller may have. */
export function applyEdit(app: App, current: Watch | undefined, edit: WatchEdit): Watch {
  const next = mergeEdit(app, current, edit);
  checkCombination(next, edit);
  return next;
}

/** As `applyEdit`, but the options may still contradict each other. */
export function mergeEdit(app: App, current: Watch | undefined, edit: WatchEdit): Watch {
  const { url = current?.url } = edit;
  if (!url) throw usageError("A new watch needs a URL.");
  const start = current ?? { name: url, noise: edit.keep === 0 ? null : defaultNoiseOf(app.settings) };
  const next = expand(compact({ ...start, ...edit }) as WatchSpec);
  // A password is typed as part of a URL, so nobody expects it to stay on when the URL is another site's.
  const moved = current && new URL(current.url).host !== new URL(url).host;
  if (moved && edit.basic_auth === undefined) delete next.basic_auth;
  if (edit.body && edit.method === undefined && next.method === "GET") next.method = "POST";
  if (app.caller.kind === "mcp") refuseForMcp(edit, current, next);
  return next;
}

/** Hands out a watch's secrets by slot, each once and in order, since two steps may fill the same field. */
export function secretsBySlot(watch: WatchEdit = {}): (slot: string) => string | undefined {
  const slots = Map.groupBy(secretsOf(watch), ([slot]) => slot);
  return (slot) => slots.get(slot)?.shift()?.[1];
}

/** A watch with its secrets' values; `HIDDEN_SECRET` stands for any that the store lacks. */
export function unseal(db: Db, spec: WatchSpec): Watch {
  return mapSecrets(expand(spec), (id) => readSecret(db, id) ?? HIDDEN_SECRET);
}

/** Applies an edit and stores the result. Call it inside the transaction that read `current`. */
export function saveWatch(
  app: App,
  current: WatchState | undefined,
  edit: WatchEdit,
  byCheck = false,
): Saved {
  return storeWatch(
    app,
    current,
    applyEdit(app, current && unseal(app.store.db, current.spec), edit),
    byCheck,
  );
}

/** The one way in which a watch is stored. `next` has been checked, and holds its secrets' values. */
export function storeWatch(app: App, current: WatchState | undefined, next: Watch, byCheck = false): Saved {
  const { store, store: { db } } = app;
  const id = current?.id ?? nextWatchId(db);
  if ((watchByName(db, next.name)?.id ?? id) !== id) {
    throw new MonitorError(
      "watch_exists",
      `There is a watch named "${next.name}" already. Edit it, or choose another name.`,
    );
  }
  // A hidden secret keeps the id in its slot. With none there, its id names nothing, and checks fail until it is set.
  const kept = secretsBySlot(current?.spec);
  const seal = (value: string, slot: string) => {
    const known = kept(slot);
    return value === HIDDEN_SECRET ? known ?? newSecretId() : putSecret(db, ownerOf(id), value);
  };
  const data = { spec: compact(mapSecrets(next, seal)) as WatchSpec, by_check: byCheck };
  if (current && canonicalJson(data) === canonicalJson({ spec: current.spec, by_check: current.by_check })) {
    return { outcome: "unchanged", state: current };
  }
  store.append([{ type: current ? "watch_edited" : "watch_added", watch: id, data }]);
  const state = watchById(db, id)!;
  if (current) {
    dropSecrets(db, ownerOf(id), secretsOf(data.spec).map(([, secret]) => secret));
    if (!next.cookies) writeJar(db, id, undefined);
    trimSnapshots(db, state);
  }
  return { outcome: current ? "edited" : "added", state };
}

function nameOf({ name, url }: WatchEdit): string {
  if (!name && !url) throw usageError("A watch needs a name or a URL.");
  return name ?? url!;
}

function ownerOf(id: number): string {
  return `watch ${id}`;
}
