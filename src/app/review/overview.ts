/** What each watch has for its reader, for the top of a report. */
import type { InboxItem } from "../../core/events.ts";
import { compareGroups, importantFirst } from "../../core/recorded/importance.ts";
import type { Reader } from "../../store/store.ts";
import { type ReviewState, unreviewed } from "./position.ts";

/** One watch's unreviewed notifications. */
export interface Unreviewed {
  /** Null for what another tool left of a watch that was not imported. */
  watch: number | null;
  /** All of them, oldest first. */
  seqs: number[];
  /** A few of them: the most important, and of those the newest. */
  latest: InboxItem[];
}

const LATEST = 3;
/** A store may hold thousands of watches, and each title is an event to read. */
const MAX_WATCHES_WITH_SEVERAL = 200;

/** Every watch that has any, removed ones too, whatever a report's limit. The most important come first, then the latest. */
export function unreviewedByWatch({ inbox }: Reader, review: ReviewState): Unreviewed[] {
  const entries = inbox.entries({ ...unreviewed(review), newestFirst: true, limit: Infinity });
  const groups = Map.groupBy(entries, ({ watch }) => watch);
  const most = groups.size > MAX_WATCHES_WITH_SEVERAL ? 1 : LATEST;
  const ranked = [...groups].sort(([, a], [, b]) => compareGroups(a, b));
  return ranked.map(([watch, own]) => ({
    watch,
    seqs: own.map(({ seq }) => seq).reverse(),
    latest: importantFirst(own).slice(0, most).map((entry) => inbox.itemOf(entry)),
  }));
}
