import type { Event } from "../core/events.ts";
import { evolve, type WatchState } from "../core/watch_state.ts";
import type { Db } from "./db.ts";
import { inboxView } from "./views/inbox.ts";
import { OUTBOX_TABLES, projectOutbox } from "./views/outbox.ts";
import { scheduleView } from "./views/schedule.ts";
import { urlchangeView } from "./views/urlchange.ts";
import type { View } from "./views/view.ts";
import { putWatch, watchById, WATCHES_TABLE } from "./views/watches.ts";

const VIEWS: View[] = [inboxView, scheduleView, urlchangeView];

/** The statements that create each view's table, by its name. */
export const VIEW_TABLES: Record<string, string> = Object.assign(
  {},
  WATCHES_TABLE,
  OUTBOX_TABLES,
  ...VIEWS.map((view) => view.tables),
);

/** Makes every view empty, whatever state it was in. */
export function resetViews(db: Db): void {
  for (const [table, create] of Object.entries(VIEW_TABLES)) {
    db.exec(`DROP TABLE IF EXISTS ${table}; ${create}`);
  }
}

/** Folds events into the views. Appending, replaying and verifying all go through it. */
export class Projector {
  /** Most events only touch a watch, so a long replay writes each watch once. */
  readonly #touched = new Map<number, WatchState>();

  constructor(private readonly db: Db) {}

  apply(event: Event): void {
    let watch: WatchState | undefined;
    if (event.watch !== null) {
      watch = evolve(this.#touched.get(event.watch) ?? watchById(this.db, event.watch), event);
      this.#touched.set(event.watch, watch);
    }
    projectOutbox(this.db, event, watch);
    for (const view of VIEWS) view.project(this.db, event);
  }

  /** Must follow the last `apply`. */
  finish(): void {
    for (const state of this.#touched.values()) putWatch(this.db, state);
  }
}
