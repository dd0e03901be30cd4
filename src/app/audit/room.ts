/** What takes the room in the store, and which watches add to it fastest. */
import { isoTime } from "../../core/times/time.ts";
import type { Context } from "../context.ts";

/** Part of the public contract. The four parts add up to `bytes`, the size of the store's file. */
export interface Room {
  bytes: number;
  text_bytes: number;
  /** Responses that are kept as evidence, and pictures. */
  file_bytes: number;
  search_bytes: number;
  /** The log, its views, and unused room. */
  log_bytes: number;
  /** A week ago, or later in a young or busy store. */
  since: string;
  /** Those that have added the most since then, by estimate, with their events. */
  fastest: WatchRoom[];
  /** Those whose texts and files take the most. */
  largest: WatchRoom[];
}

export interface WatchRoom {
  id: number;
  name: string;
  removed: boolean;
  bytes: number;
  added_bytes: number;
}

const WEEK_MS = 7 * 86_400_000, LISTED = 3;

export function readRoom(context: Context): Room {
  return context.read((tx) => {
    const { total, texts, files, search, watches, since } = tx.room(context.now() - WEEK_MS);
    const most = (by: "bytes" | "grown") =>
      [...watches].filter(([, sizes]) => sizes[by] > 0).sort(([, a], [, b]) => b[by] - a[by]).slice(0, LISTED)
        .map(([id, { bytes, grown }]) => {
          const { spec, removed } = tx.watches.byId(id)!;
          return { id, name: spec.name, removed, bytes, added_bytes: Math.round(grown) };
        });
    return {
      ...{ bytes: total, text_bytes: texts, file_bytes: files, search_bytes: search },
      log_bytes: total - texts - files - search,
      ...{ since: isoTime(since), fastest: most("grown"), largest: most("bytes") },
    };
  });
}
