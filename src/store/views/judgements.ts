/** The notifications that have a wish: which wait for the model, what it said of the others, and how it is doing. */
import type { Failure } from "../../core/errors.ts";
import type { Event } from "../../core/events.ts";
import type { Rank } from "../../core/recorded/importance.ts";
import { isModelFault, type Judged } from "../../core/recorded/judgement.ts";
import { canonicalJson } from "../../util/hash.ts";
import type { Db } from "../db.ts";
import type { View } from "./view.ts";

const DAY_MS = 24 * 60 * 60_000;

/** What the events about the model add up to. */
export interface ModelState {
  /** The day in UTC of the latest question, and how many there were on it. */
  day: number;
  asked: number;
  /** Changes in a row that it has left unjudged, and why it left the last. */
  failures: number;
  error?: Failure & { at: number };
  judged_at?: number;
}

/** An outcome is copied here, since delivery needs it and its event may be in an archive that is away. */
export const judgementsView: View = {
  tables: {
    judgements: `
      CREATE TABLE judgements (seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, outcome TEXT) STRICT;
      CREATE INDEX judgements_awaited ON judgements (seq) WHERE outcome IS NULL`,
    model: "CREATE TABLE model (id INTEGER PRIMARY KEY, state TEXT NOT NULL) STRICT",
  },
  project(db, event) {
    if (event.type === "notified" && event.data.about) {
      db.run("INSERT INTO judgements VALUES (?, ?, NULL)", event.data.seq, event.at);
    } else if (event.type === "judged") {
      const { seq, ...outcome } = event.data;
      db.run("UPDATE judgements SET outcome = ? WHERE seq = ?", canonicalJson(outcome), seq);
    }
    if (event.type === "judged" || event.type === "model_asked" || event.type === "model_recovered") {
      const state = evolveModel(new Judgements(db).model(event.at), event);
      db.run("INSERT OR REPLACE INTO model VALUES (1, ?)", canonicalJson(state));
    }
  },
};

function evolveModel(state: ModelState, event: Event): ModelState {
  const working = { ...state, failures: 0, error: undefined };
  if (event.type === "model_asked") return { ...state, asked: state.asked + 1 };
  if (event.type !== "judged") return working;
  const { unjudged } = event.data;
  if (!unjudged) return { ...working, judged_at: event.at };
  if (!isModelFault(unjudged)) return state;
  return { ...state, failures: state.failures + 1, error: { ...unjudged, at: event.at } };
}

/** Reads them. */
export class Judgements {
  constructor(private readonly db: Db) {}

  /** The oldest notifications that wait for the model, and when they were made. */
  awaited(limit: number, through: number): { seq: number; at: number }[] {
    return this.db.all(
      "SELECT seq, at FROM judgements WHERE outcome IS NULL AND seq <= ? ORDER BY seq LIMIT ?",
      through,
      limit,
    );
  }

  /** How a notification's wait ended, if it has. */
  outcome(seq: number): Judged & { rank?: Rank } | undefined {
    const json = this.db.value<string | null>("SELECT outcome FROM judgements WHERE seq = ?", seq);
    return json ? this.db.parse(json) : undefined;
  }

  /** The model's state, with the count of the day that `now` is in. */
  model(now: number): ModelState {
    const json = this.db.value<string>("SELECT state FROM model"), day = Math.floor(now / DAY_MS);
    const state: ModelState = json ? this.db.parse(json) : { day, asked: 0, failures: 0 };
    return state.day === day ? state : { ...state, day, asked: 0 };
  }
}
