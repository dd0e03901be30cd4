import type { Event } from "../../core/events.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Db } from "../db.ts";

/** What a view is told beside an event. */
export interface Folding {
  /** The watch that the event concerns, before it and after it. */
  before?: WatchState;
  after?: WatchState;
  /** Any watch as it stands. Its row may be behind. */
  stateOf(id: number): WatchState | undefined;
  /** How many texts a watch with no `keep` kept when the event was written. Absent for all. */
  defaultKeep?: number;
  /** Says that a watch no longer keeps a text or a file. */
  release(id: string): void;
}

/** Tables that are a fold of the log, and can be dropped and made again from it. */
export interface View {
  /** The statements that create each table, by its name. A table's first columns are its primary key. */
  tables: Record<string, string>;
  project(db: Db, event: Event, folding: Folding): void;
}
