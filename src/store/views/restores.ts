import type { View } from "./view.ts";

/** Where the log was restored from a backup. From there on it may repeat numbers that the lost store had given out. */
export const restoresView: View = {
  tables: {
    restores: "CREATE TABLE restores (event INTEGER PRIMARY KEY, id TEXT NOT NULL) STRICT",
  },
  project(db, { type, seq, data }) {
    if (type === "store_restored") db.run("INSERT INTO restores VALUES (?, ?)", seq, data.id);
  },
};
