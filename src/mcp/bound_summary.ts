import type { Context } from "../app/context.ts";
import type { InboxQuery } from "../app/review/choose.ts";
import { summarizeInbox, wordCut, wordLines } from "../app/review/summary.ts";
import { toJson } from "./bound.ts";

/** A summary that fits, as lines of text, which cost an agent far less than a set of members for each watch. */
export function boundedSummary(context: Context, query: InboxQuery, maxChars: number): object {
  const summary = summarizeInbox(context, query);
  const { watches, ...rest } = summary;
  const next = (query.offset ?? 0) + watches.length;
  const result = {
    ...rest,
    // The tool's released schema requires it.
    items: [],
    lines: wordLines(watches),
    ...summary.has_more &&
      { next_offset: next, cut: `${wordCut(summary)} Call again with after=${summary.next_after}.` },
  };
  const size = toJson(result).length;
  if (size <= maxChars || watches.length <= 1) return result;
  // Asked for again, and not cut here, so that the safe number is that of the lines which are left.
  return boundedSummary(context, { ...query, limit: Math.floor(watches.length * maxChars / size) }, maxChars);
}
