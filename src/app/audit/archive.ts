/** Moving old events out of the store, and finding them again. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { MonitorError } from "../../core/errors.ts";
import { isoTime, parseTime } from "../../core/times/time.ts";
import type { Segment } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { listForIndex } from "../history/indexing.ts";

/** A segment as results show it. Part of the public contract. */
export interface SegmentSummary {
  path: string;
  first: number;
  last: number;
  since: string;
  until: string;
  bytes: number;
  hash: string;
  /** Whether there is a file at its path. Only `verify` reads it. */
  present: boolean;
}

/** What a call did, and all the `segments` that there are now. Part of the public contract. */
export interface Archived {
  /** Events that went into new segments, and how many left the store. */
  archived: number;
  removed: number;
  freed_bytes: number;
  /** Earlier segments that were found in the folder. */
  relocated: number;
  segments: SegmentSummary[];
}

export function listSegments(context: Context): SegmentSummary[] {
  return context.existingStore.segments().map(summaryOf);
}

/** Looks for earlier segments in the folder `to`, and moves the events from `before` a time there. */
export async function archive(
  context: Context,
  { before, to }: { before?: string; to?: string },
): Promise<Archived> {
  context.require("manage_store");
  const time = before === undefined ? undefined : parseTime(before, context.now());
  const store = context.existingStore, folder = to === undefined ? undefined : resolve(to);
  const relocated = folder === undefined ? 0 : (await store.relocateSegments(folder)).length;
  if (folder !== undefined && time === undefined && !store.segments().some((one) => one.folder === folder)) {
    throw new MonitorError("segment_missing", `${folder} has none of this store's segments.`);
  }
  if (folder !== undefined && time !== undefined) await listForIndex(context);
  const moved = folder === undefined || time === undefined
    ? { sealed: [], removed: 0, freed: 0 }
    : await store.archive(context, { before: time, folder, signal: context.signal });
  return {
    archived: moved.sealed.reduce((sum, { first, last }) => sum + last - first + 1, 0),
    removed: moved.removed,
    freed_bytes: moved.freed,
    relocated,
    segments: listSegments(context),
  };
}

function summaryOf({ folder, file, first, last, since, until, bytes, hash }: Segment): SegmentSummary {
  const path = join(folder, file);
  return {
    path,
    first,
    last,
    since: isoTime(since),
    until: isoTime(until),
    bytes,
    hash,
    present: existsSync(path),
  };
}
