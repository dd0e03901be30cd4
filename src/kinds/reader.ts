/** What every kind of watch is read through. A reader takes bytes, and so runs in a worker. */
import type { SideSigns } from "../core/recorded/product.ts";
import type { Signs } from "../core/recorded/signs.ts";
import type { Snapshot } from "../core/recorded/snapshot.ts";
import type { Reading } from "../core/recorded/verdict.ts";
import type { Watch } from "../core/watch.ts";
import type { ReadOptions } from "../page/html_failures.ts";
import type { Body } from "../page/options.ts";

/** A picture that a browser took. */
export interface Shot {
  bytes: Uint8Array;
  /** The page goes on below it. */
  cut: boolean;
  /** How many drawings and films never stood still, and are blank in it. */
  hidden: number;
}

/** A watch's options, and what the fetch adds to them. */
export interface ReadRequest extends ReadOptions, Partial<Pick<Watch, "compare" | "follow" | "ignore_area">> {
  /** The snapshot of a list's pages before this one. */
  soFar?: string;
  /** A product's side signs at the baseline. */
  side?: SideSigns;
  shot?: Shot;
  /** Takes the watch's keys out of a text. A reader needs it only for what it makes a digest of. */
  conceal?: (text: string) => string;
}

/** A response's text, with what only its reader can say of it. */
export interface ReadText extends Snapshot, Pick<Reading, "blind" | "picture"> {
  signs: Signs;
  /** Remarks for a first check. */
  notes?: string[];
}

/** Throws a `MonitorError` that says why a response has no text. */
export type KindReader = (body: Body, request: ReadRequest) => Promise<ReadText>;
