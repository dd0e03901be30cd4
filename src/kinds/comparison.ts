/** What every kind of watch is compared through. A comparison takes values, and so runs in a worker. */
import type { Failure } from "../core/errors.ts";
import type { PixelDifference } from "../core/recorded/picture.ts";
import type { SideSigns } from "../core/recorded/product.ts";
import type { Line, Snapshot } from "../core/recorded/snapshot.ts";
import type { Tracked } from "../core/recorded/tracked.ts";
import type { Unread } from "../core/recorded/unread.ts";
import type { Blindness, SeenItems, Start, Verdict } from "../core/recorded/verdict.ts";
import type { Watch } from "../core/watch.ts";
import type { Sighted } from "../page/sight.ts";
import type { LineFilter } from "../quiet/line_filter.ts";
import type { NoiseEvidence } from "../quiet/noise/evidence.ts";
import type { Readings } from "./stand_in.ts";

/** Two texts of one watch. `before` is absent if it was pruned or never kept. */
export interface Change {
  watch: Watch;
  filter: LineFilter;
  before?: Snapshot;
  after: Snapshot;
  /** What was carried from the earlier text, under the rules of that time. */
  tracked: Tracked;
  /** How many checks have found the earlier text unchanged, up to `MAX_RESTS`. */
  rests?: number;
  /** With noise removal on: what the watch's history and a second look say. */
  evidence?: NoiseEvidence;
  /** A feed: the texts of the latest versions, as far as they are stored. */
  earlier: Snapshot[];
  /** A list or a feed: what it has shown before. */
  items: SeenItems;
  /** A list: what lies beyond the later text. */
  unread?: Unread;
  /** A product: the side signs of each text, which are known even if the text is not kept. */
  sideSigns?: { before?: SideSigns; after?: SideSigns };
  /** `before` was read by an earlier release. */
  isUpgraded?: boolean;
  /** A picture: how it differs from the earlier one, if that is stored. */
  pixels?: PixelDifference;
}

/** How the texts of one kind are weighed. */
export interface Comparison {
  /** `lines` are those of `text` after the watch's line rules. */
  start(watch: Watch, lines: Line[], text: Snapshot): Start;
  /** Applies all of a watch's rules but `confirm`, which spans checks. */
  judge(change: Change): Verdict;
  /** Why the watch cannot see what it is after, if it cannot. */
  blindness(reading: Sighted): Blindness | undefined;
  /** The failure for a response that only stands in for the watched page, if this one does. */
  standIn(readings: Readings): Failure | undefined;
}
