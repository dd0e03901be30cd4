import type { Failure } from "../core/errors.ts";
import { displaySecret, HIDDEN_SECRET } from "../core/secret.ts";
import { isoTime } from "../core/time.ts";
import { compact, DEFAULTS, mapSecrets, type Watch, type WatchSpec } from "../core/watch.ts";
import { isOverdue, type WatchState } from "../core/watch_state.ts";
import type { Db } from "../store/db.ts";
import { readSecret } from "../store/secrets.ts";
import { allWatches } from "../store/views/watches.ts";
import type { App } from "./app.ts";

/** A watch as results show it: the options that are not at their defaults, its baseline and its health. */
export type WatchSummary = WatchSpec & Pick<Watch, "adapter" | "target" | "tags" | "paused"> & {
  id: number;
  health: "new" | "ok" | "paused" | "overdue" | "erring" | "failing";
  /** The baseline's. */
  hash: string | null;
  last_checked_at: string | null;
  last_changed_at: string | null;
  failures: number;
  error?: Failure;
};

/** The watches that have any of `tags`, or all of them. */
export function watchesTagged(db: Db, tags: readonly string[] = []): WatchState[] {
  return allWatches(db).filter(({ spec }) =>
    tags.length === 0 || spec.tags?.some((tag) => tags.includes(tag))
  );
}

/** The watch list. */
export function listWatches(app: App, tags: readonly string[] = []): { watches: WatchSummary[] } {
  return { watches: watchesTagged(app.store.db, tags).map((state) => summarize(app, state)) };
}

/** A watch's options with its secrets hidden. The operator sees references; an MCP caller does not. */
export function displaySpec(app: App, spec: WatchSpec): WatchSpec {
  const shown = mapSecrets(
    spec,
    (id) => app.caller.kind === "mcp" ? HIDDEN_SECRET : displaySecret(readSecret(app.store.db, id)),
  );
  return { name: spec.name, url: spec.url, ...compact(shown) };
}

/** A watch as it stands at `now`. */
export function summarize(app: App, state: WatchState, now = app.now()): WatchSummary {
  const { name, url, ...options } = displaySpec(app, state.spec);
  const { adapter, target, tags, paused } = DEFAULTS;
  const time = (ms: number | undefined) => ms === undefined ? null : isoTime(ms);
  return {
    ...{ id: state.id, name, url, adapter, target, tags, paused },
    ...options,
    health: healthOf(state, now),
    hash: state.baseline?.hash ?? null,
    last_checked_at: time(state.checked_at),
    last_changed_at: time(state.changed_at),
    failures: state.failures,
    error: state.error,
  };
}

function healthOf(state: WatchState, now: number): WatchSummary["health"] {
  if (state.spec.paused) return "paused";
  if (state.failing) return "failing";
  if (isOverdue(state, now)) return "overdue";
  if (state.failures > 0) return "erring";
  return state.baseline ? "ok" : "new";
}
