/** The part of an action's answer that says what it did, what it did not do, and how to reverse it. */
import * as z from "zod";
import { inPieces } from "../../util/lists.ts";
import { named } from "./shapes.ts";

/** A notification's number, a watch's id or a name: never a position in a list. */
export type Id = number | string;

/** One request: an endpoint's method and path as the API lists them, and all of its input. */
export interface Step {
  endpoint: string;
  input: Record<string, unknown>;
}

/** What an action came to. */
export interface Effect<Reason extends string = string> {
  done: Id[];
  /** What it left as it was, and why. "already" means that there was nothing to do. */
  skipped: { reason: Reason; ids: Id[] }[];
  /** The requests that reverse `done` and nothing else. Each is harmless to repeat. */
  undo: Step[];
}

/** Keeps each request of an undo under the limit on a body. */
const IDS_A_STEP = 50_000;

const IDS = z.array(z.union([z.number(), z.string()]));

/** The schema of an answer's `effect`. */
export const EFFECT = named(
  "Effect",
  z.object({
    done: IDS.describe("The ids of what it changed"),
    skipped: z.array(z.object({ reason: z.string(), ids: IDS })).describe("What it left as it was, and why"),
    undo: z.array(z.object({ endpoint: z.string(), input: z.record(z.string(), z.unknown()) }))
      .describe("The requests that reverse it, in order"),
  }),
);

/** An effect, from the ids that were skipped for each reason. `undoOf` gives the request that reverses some of `done`. */
export function effectOf<T extends Id, Reason extends string = never>(
  done: T[],
  skipped: Record<Reason, Id[]>,
  undoOf?: (some: T[]) => Step | Step[],
): Effect<Reason> {
  const undo = undoOf ? inPieces(done, IDS_A_STEP).flatMap((some) => undoOf(some)) : [];
  const reasons = Object.entries(skipped) as [Reason, Id[]][];
  return { done, skipped: reasons.flatMap(([reason, ids]) => ids.length > 0 ? [{ reason, ids }] : []), undo };
}
