import type { Event } from "../../core/events.ts";
import type { Db } from "../db.ts";

/** Tables that are a fold of the log, and can be dropped and made again from it. */
export interface View {
  /** The statements that create each table, by its name. A table's first columns are its primary key. */
  tables: Record<string, string>;
  project(db: Db, event: Event): void;
}
