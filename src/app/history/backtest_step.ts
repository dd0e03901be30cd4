import type { PlacedHunk, RecordedDiff } from "../../core/recorded/diff.ts";
import type { ShownRank } from "../../core/recorded/importance.ts";
import type { Judged } from "../../core/recorded/judgement.ts";

/** One past change under the proposed rules. One that would alert has a title and an importance. */
export interface BacktestStep extends RecordedDiff, Judged, Partial<ShownRank> {
  title?: string;
  hunks?: PlacedHunk[];
  version: number;
  at: string;
  /** The notification that it made at the time. */
  notification_seq: number | null;
  /** `stays` and `goes` are past alerts; `new` and `quiet` were silent; `unknown` lacks a snapshot. */
  outcome: "stays" | "goes" | "new" | "quiet" | "unknown";
  reason?: string;
  /** The change in one line, if it would newly alert or is one of a group of shops. */
  gist?: string;
}
