import { messageOf, MonitorError } from "../core/errors.ts";
import type { Event } from "../core/events.ts";
import { defaultKeepOf } from "../core/upcast.ts";
import { evolve, type WatchState } from "../core/watch_state.ts";
import { type Row, toEvent } from "./chain.ts";
import type { Db } from "./db.ts";
import { checkpointsView } from "./views/checkpoints.ts";
import { groupsView } from "./views/groups.ts";
import { inboxView } from "./views/inbox.ts";
import { judgementsView } from "./views/judgements.ts";
import { keptFilesView } from "./views/kept_files.ts";
import { keptTextsView } from "./views/kept_texts.ts";
import { outboxView } from "./views/outbox.ts";
import { peopleView } from "./views/people.ts";
import { restoresView } from "./views/restores.ts";
import { reviewsView } from "./views/reviews.ts";
import { scheduleView } from "./views/schedule.ts";
import { sectionsView } from "./views/sections.ts";
import { seenItemsView } from "./views/seen_items.ts";
import { thresholdsView } from "./views/thresholds.ts";
import { urlchangeView } from "./views/urlchange.ts";
import { versionsView } from "./views/versions.ts";
import type { Folding, View } from "./views/view.ts";
import { putWatch, Watches, WATCHES_TABLE } from "./views/watches.ts";

const VIEWS: View[] = [
  outboxView,
  inboxView,
  judgementsView,
  thresholdsView,
  reviewsView,
  peopleView,
  scheduleView,
  urlchangeView,
  versionsView,
  keptTextsView,
  keptFilesView,
  seenItemsView,
  checkpointsView,
  restoresView,
  sectionsView,
  groupsView,
];

/** The statements that create each view's table, by its name. */
export const VIEW_TABLES: Record<string, string> = Object.assign(
  {},
  WATCHES_TABLE,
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
  readonly #stateOf = (id: number) => this.#touched.get(id) ?? new Watches(this.db).byId(id);

  /** Only an append acts on `release`: in a replay, a later event may keep that text again. */
  constructor(private readonly db: Db, private readonly release: Folding["release"] = () => {}) {}

  /** `version` is the one in which the event was written. */
  apply(event: Event, version: number): void {
    const defaultKeep = defaultKeepOf(event.type, version);
    const folding: Folding = { release: this.release, stateOf: this.#stateOf, defaultKeep };
    if (event.watch !== null) {
      folding.before = this.#stateOf(event.watch);
      folding.after = evolve(folding.before, event);
      this.#touched.set(event.watch, folding.after);
    }
    for (const view of VIEWS) view.project(this.db, event, folding);
  }

  /** Applies a stored row, whose hash may be right while its content is nonsense. */
  applyRow(row: Row, fail: (fault: string) => Error): void {
    try {
      this.apply(toEvent(row), row.v);
    } catch (error) {
      throw error instanceof MonitorError
        ? error
        : fail(`event ${row.seq} cannot be replayed (${messageOf(error)})`);
    }
  }

  /** Must follow the last `apply`. */
  finish(): void {
    for (const state of this.#touched.values()) putWatch(this.db, state);
  }
}
