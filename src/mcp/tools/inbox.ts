/** The tools for reviewing notifications. */
import * as z from "zod";
import { readRoom } from "../../app/audit/room.ts";
import type { Context } from "../../app/context.ts";
import { acknowledge } from "../../app/review/acknowledge.ts";
import { type InboxQuery, SORTS } from "../../app/review/choose.ts";
import { headlineOf } from "../../app/review/headline.ts";
import { importantItems, listInbox, narrowPage } from "../../app/review/inbox.ts";
import { readPolicy, readStatus } from "../../app/review/status.ts";
import type { InboxItem } from "../../core/events.ts";
import { foldedAmong } from "../../core/recorded/importance.ts";
import { fit } from "../bound.ts";
import { fitItems } from "../bound_items.ts";
import { fitComments } from "../bound_comments.ts";
import { boundedSummary } from "../bound_summary.ts";
import { withBriefHunks } from "../brief_hunks.ts";
import { CONSUMER, defineTool, IMPORTANCE, listOf, REVIEW_STATE, SINCE, type Tool } from "../tool.ts";

const MAX_LEADING = 5, LEADING_BYTES = 120;
/** Below this size, a result has room for its items alone. */
const MIN_CHARS_TO_LEAD = 6_000;

/** A minor item among others, of which the title says enough. */
function withoutDiff(item: InboxItem): InboxItem {
  return { ...item, excerpt: "", added: [], removed: [], hunks: [], truncated: true };
}

/** A page of the inbox that fits. It drops whole items, and its safe number covers only those that are left. */
export function boundedInbox(context: Context, query: InboxQuery, maxChars: number): object {
  const whole = listInbox(context, query), isSorted = query.sort === "importance";
  const folded = foldedAmong(isSorted ? whole.items : []);
  const items = whole.items.map((item) => withBriefHunks(folded.has(item) ? withoutDiff(item) : item));
  const backwards = query.status === "all" && (isSorted || query.afterSeq === undefined);
  // Programs rely on the items' order, so what is important is named before them.
  const leading = items.length > 1 && maxChars >= MIN_CHARS_TO_LEAD
    ? importantItems(context, query, MAX_LEADING)
    : [];
  const important = leading.map((item) =>
    `#${item.seq} ${headlineOf(item, LEADING_BYTES)} (${item.importance_reason})`
  );
  const build = (count: number) => {
    const kept = query.status === "all" && !backwards
      ? items.slice(items.length - count)
      : items.slice(0, count);
    const page = { ...important.length > 0 && { important }, ...narrowPage(whole, kept) };
    const numbers = kept.map(({ seq }) => seq);
    const next = isSorted
      ? `after=${numbers.at(-1)}`
      : backwards
      ? `before_seq=${Math.min(...numbers)}`
      : `after_seq=${Math.max(...numbers)}`;
    const cut =
      `More items follow: call list_notifications with ${next}. Acknowledge only what you have read, ` +
      "never high_water_seq.";
    return page.has_more ? { ...page, cut } : page;
  };
  return fitItems(maxChars, fitComments(maxChars, fit(maxChars, items.length, build)), "items");
}

const listNotifications = defineTool({
  name: "list_notifications",
  description:
    "Read the inbox: unreviewed items oldest first, or all newest first. After presenting them, pass safe_ack_through_seq to mark_notifications_reviewed.",
  input: {
    status: z.enum(["new", "all"]).default("new"),
    limit: z.int().default(50).describe("Held to 1-100"),
    after_seq: z.int().min(0).optional(),
    before_seq: z.int().min(0).optional(),
    since: SINCE,
    watch: z.string().optional().describe("Only this watch's"),
    tag: z.string().optional(),
    search: z.string().optional(),
    assignee: z.string().optional(),
    importance: IMPORTANCE,
    sort: z.enum(SORTS).optional(),
    summary: z.boolean().optional().describe("A line for each watch, in place of items"),
    offset: z.int().min(0).optional(),
    after: z.int().optional(),
    consumer: CONSUMER,
  },
  output: {
    ...REVIEW_STATE,
    has_more: z.boolean(),
    safe_ack_through_seq: z.int(),
    items: listOf({
      seq: z.int(),
      kind: z.enum(["changed", "failing", "recovered", "moved"]),
      monitor_name: z.string(),
      url: z.string(),
      created_at: z.string(),
      excerpt: z.string(),
      added: z.array(z.string()),
      removed: z.array(z.string()),
      truncated: z.boolean(),
    }),
  },
  effect: "none",
  pageText: true,
  run({ after_seq, before_seq, tag, summary, ...rest }, { context, maxChars }) {
    const tags = tag === undefined ? undefined : [tag];
    const query = {
      ...rest,
      tags,
      afterSeq: after_seq,
      beforeSeq: before_seq,
    };
    return (summary ? boundedSummary : boundedInbox)(context, query, maxChars);
  },
});

/** durable-web-monitor-mcp's clients send the number as text. The schema that we publish stays an integer. */
const SEQ = z.preprocess(
  (given) => typeof given === "string" && /^\s*\d+\s*$/.test(given) ? Number(given) : given,
  z.int(),
);

const markReviewed = defineTool({
  name: "mark_notifications_reviewed",
  description: "Acknowledge all up to through_seq, once they have been presented. It is final.",
  input: { through_seq: SEQ, consumer: CONSUMER },
  output: REVIEW_STATE,
  effect: "changes",
  run: ({ through_seq, consumer }, { context }) => acknowledge(context, through_seq, consumer),
});

const monitorStatus = defineTool({
  name: "monitor_status",
  description:
    "Readers' positions, the last run, watches in trouble, channels' backlogs, and the network policy.",
  input: { consumer: CONSUMER },
  output: {
    ...REVIEW_STATE,
    database: z.string(),
    watch_count: z.int(),
    failing: listOf(),
    overdue: listOf(),
  },
  effect: "none",
  pageText: true,
  async run({ consumer }, { context, maxChars }) {
    const { failing, overdue, blind, holds, channels, readers, ...status } = readStatus(
      context,
      consumer,
    );
    const policy = await readPolicy(context), room = readRoom(context);
    const longest = Math.max(
      ...[failing, overdue, blind, holds, channels, readers, room.fastest, room.largest].map(({ length }) =>
        length
      ),
    );
    return fit(maxChars, longest, (count) => ({
      ...status,
      policy,
      room: { ...room, fastest: room.fastest.slice(0, count), largest: room.largest.slice(0, count) },
      failing: failing.slice(0, count),
      overdue: overdue.slice(0, count),
      blind: blind.slice(0, count),
      holds: holds.slice(0, count),
      channels: channels.slice(0, count),
      readers: readers.slice(0, count),
      cut: count < longest
        ? `Cut: ${failing.length} are failing and ${overdue.length} overdue. list_watches shows all. ` +
          `There are ${readers.length} readers.`
        : undefined,
    }), 0);
  },
});

export const INBOX_TOOLS: Tool[] = [listNotifications, markReviewed, monitorStatus];
