import * as z from "zod";
import { ownName } from "../../app/people/own_account.ts";
import {
  acknowledge,
  type Marked,
  reopenItems,
  reviewAll,
  reviewItems,
} from "../../app/review/acknowledge.ts";
import { assign } from "../../app/review/assign.ts";
import { browseAssigned, browseGroups, browseItem, browseItems } from "../../app/review/browse_inbox.ts";
import { SORTS } from "../../app/review/choose.ts";
import { listInbox } from "../../app/review/inbox.ts";
import { addNote } from "../../app/review/note.ts";
import { endpoint } from "../endpoint.ts";
import { about } from "../refusal.ts";
import { EFFECT, effectOf } from "./effect.ts";
import * as s from "./shapes.ts";

const MAX_SEQS = 100_000;

const COMMENT = z.object({ by: s.text, consumer: s.text.optional(), at: s.time, text: s.text });
const ITEM = s.named(
  "Notification",
  z.object({
    ...s.NEWS.shape,
    ...s.DIFF.shape,
    ...s.RANK.shape,
    ...s.JUDGED.shape,
    about: s.text.optional(),
    seq: s.whole,
    kind: z.enum(["changed", "failing", "recovered", "moved"]),
    monitor_name: s.text,
    url: s.text,
    created_at: s.time,
    title: s.text,
    old_hash: s.text.nullable(),
    new_hash: s.text.nullable(),
    excerpt: s.text,
    matching_terms: s.texts,
    notes: s.texts,
    final_url: s.text.optional(),
    error: s.FAILURE.optional(),
    imported: z.object({ source: s.text, created_at: s.time }).optional(),
    comments: z.array(COMMENT).optional(),
    assignee: s.text.nullable().optional(),
    reviewed_by: s.texts.optional(),
  }),
);
const BROWSED = s.named(
  "InboxItem",
  ITEM.extend({
    gist: s.text,
    watch_id: s.whole.nullable(),
    reviewed: s.flag,
    settled: s.flag,
    awaits_assignee: s.flag.optional(),
  }),
);
const MARKED = s.REVIEW.extend({ seqs: z.array(s.whole), effect: EFFECT });

const status = z.enum(["new", "all"]).optional();
const notices = s.flag.optional().describe("Only that a watch is failing, has recovered or has moved");
const importance = z.array(s.IMPORTANCE).max(3).optional().describe("Only these levels");
const sort = z.enum(SORTS).optional();
const seqs = z.array(s.id).max(MAX_SEQS);
const FILTER = {
  watch: s.text.optional().describe("A watch's name"),
  watch_id: s.id.optional(),
  tags: s.tags,
  search: s.search,
  since: s.text.optional().describe("A time, or an age such as 7d"),
  notices,
  importance,
  assignee: s.text.optional(),
  consumer: s.consumer,
};

function filterOf<T extends z.output<z.ZodObject<typeof FILTER>>>({ watch_id, notices, ...rest }: T) {
  return { ...rest, watch: watch_id ?? rest.watch, notices: notices || undefined };
}

/** Adds what became of the items that were asked for, and the call of `inverse` that undoes it. */
function withEffect(marked: Marked, asked: number[], inverse: string) {
  const { seqs, consumer } = marked, already = [...new Set(asked).difference(new Set(seqs))];
  const undoOf = (seqs: number[]) => ({ endpoint: inverse, input: { seqs, consumer } });
  return { ...marked, effect: effectOf(seqs, { already }, undoOf) };
}

export const INBOX = {
  "GET /inbox": endpoint({
    summary: "Notifications as the command line lists them: the new ones oldest first, or all newest first",
    needs: "read",
    input: {
      ...FILTER,
      status,
      sort,
      limit: s.limit(100),
      after: s.id.optional().describe("Continues a list by importance after this item"),
      after_seq: s.offset,
      before_seq: s.offset,
    },
    output: s.REVIEW.extend({ items: z.array(ITEM), has_more: s.flag, safe_ack_through_seq: s.whole }),
    run: ({ after_seq, before_seq, ...query }, { context }) =>
      listInbox(context, { ...filterOf(query), afterSeq: after_seq, beforeSeq: before_seq }),
  }),
  "GET /inbox/latest": endpoint({
    summary: "Notifications, newest first. A page of a search can be empty and still have more after it",
    needs: "read",
    input: { ...FILTER, status, limit: s.limit(100), before_seq: s.offset },
    output: s.REVIEW.extend({
      items: z.array(BROWSED),
      has_more: s.flag,
      next_before_seq: s.whole.optional(),
    }),
    run: ({ before_seq, ...query }, { context }) =>
      browseItems(context, { ...filterOf(query), beforeSeq: before_seq }),
  }),
  "GET /inbox/groups": endpoint({
    summary:
      "The watches that have notifications, each with its latest three, and the counts for the filters",
    needs: "read",
    input: {
      status,
      notices,
      importance,
      sort,
      tags: s.tags,
      consumer: s.consumer,
      limit: s.limit(100),
      offset: s.offset,
    },
    output: s.REVIEW.extend({
      groups: z.array(
        z.object({
          watch_id: s.whole.nullable(),
          importance: s.IMPORTANCE,
          item_count: s.whole,
          items: z.array(BROWSED),
        }),
      ),
      group_count: s.whole,
      item_count: s.whole,
      has_more: s.flag,
      counts: z.object({ new: s.whole, notices: s.whole, all: s.whole }),
      importance_counts: z.object({ high: s.whole, normal: s.whole, low: s.whole }),
      tags: s.TAG_COUNTS,
      watch_count: s.whole,
    }),
    run: (query, call) => browseGroups(call.context, call, filterOf(query)),
  }),
  "GET /inbox/{seq}": endpoint({
    summary: "One notification, and the numbers of those next to it that match",
    needs: "read",
    input: { seq: s.id, ...FILTER, status, sort },
    output: BROWSED.extend({ newer_seq: s.whole.optional(), older_seq: s.whole.optional() }),
    run: ({ seq, ...query }, { context }) => browseItem(context, seq, filterOf(query)),
  }),
  "POST /inbox/review": endpoint({
    summary: "Mark some notifications as reviewed",
    needs: "review",
    input: { seqs, consumer: s.consumer },
    output: MARKED,
    run: async ({ seqs, consumer }, { context }) =>
      withEffect(await reviewItems(context, seqs, consumer), seqs, "POST /inbox/reopen"),
  }),
  "POST /inbox/review-all": endpoint({
    summary: "Mark all that match as reviewed, up to the latest that was seen. They can be reopened",
    needs: "review",
    input: { ...FILTER, through_seq: z.int().min(0) },
    output: MARKED,
    async run({ through_seq, ...query }, { context }) {
      const marked = await reviewAll(context, { ...filterOf(query), throughSeq: through_seq, singly: true });
      const {
        item_count: _i,
        watch_count: _w,
        failing_count: _f,
        important_count: _h,
        has_more: _m,
        watches: _l,
        ...rest
      } = marked;
      return withEffect(rest, [], "POST /inbox/reopen");
    },
  }),
  "POST /inbox/reopen": endpoint({
    summary: "Make reviewed notifications new again",
    needs: "review",
    input: { seqs, consumer: s.consumer },
    output: MARKED,
    run: async ({ seqs, consumer }, { context }) =>
      withEffect(await reopenItems(context, seqs, consumer), seqs, "POST /inbox/review"),
  }),
  "POST /inbox/ack": endpoint({
    summary: "Move a reader's cursor, which never moves back",
    needs: "review",
    input: { through_seq: z.int().min(0), consumer: s.consumer },
    output: s.REVIEW,
    run: ({ through_seq, consumer }, { context }) => acknowledge(context, through_seq, consumer),
  }),
  "POST /inbox/{seq}/assign": endpoint({
    summary: "Ask somebody to look at a notification, or with null take that back",
    needs: "review",
    input: {
      seq: s.id,
      assignee: s.text.nullable(),
      was: s.text.nullable().optional().describe("Only if this is still its assignee"),
    },
    output: z.object({ seq: s.whole, assignee: s.text.nullable(), channel_count: s.whole, effect: EFFECT }),
    async run(given, { context }) {
      const { outcome, was, ...now } = await about(
        "assignee",
        () => assign(context, given.seq, given.assignee, given.was),
        "usage",
        "unknown_person",
      );
      const when = (wanted: typeof outcome) => outcome === wanted ? [now.seq] : [];
      const back = {
        endpoint: "POST /inbox/{seq}/assign",
        input: { seq: now.seq, assignee: was, was: now.assignee },
      };
      const skipped = { already: when("already"), changed: when("changed") };
      return { ...now, effect: effectOf(when("assigned"), skipped, () => was === now.assignee ? [] : back) };
    },
  }),
  "GET /me/assigned": endpoint({
    summary:
      "The latest notifications that are assigned to the caller, and that they have not reviewed since",
    needs: "own_account",
    input: {},
    output: z.object({ items: z.array(BROWSED), item_count: s.whole }),
    run: (_, { context }) => browseAssigned(context, ownName(context)),
  }),
  "POST /inbox/{seq}/notes": endpoint({
    summary: "Remark on a notification",
    needs: "review",
    input: { seq: s.id, text: s.text, consumer: s.consumer },
    output: z.object({ seq: s.whole, comment: COMMENT }),
    creates: true,
    run: ({ seq, text, consumer }, { context }) =>
      about("text", () => addNote(context, seq, text, consumer), "usage"),
  }),
};
