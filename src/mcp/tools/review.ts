/** The tools for reviewing single notifications, and for remarking on them. */
import * as z from "zod";
import { deliverAfterChecks } from "../../app/delivery/deliver.ts";
import { reopenItems, reviewAll, reviewItems } from "../../app/review/acknowledge.ts";
import { assign } from "../../app/review/assign.ts";
import { isFiltered } from "../../app/review/choose.ts";
import { addNote } from "../../app/review/note.ts";
import { wordCut, wordLines } from "../../app/review/summary.ts";
import { usageError } from "../../core/errors.ts";
import { fit } from "../bound.ts";
import { defineTool, IMPORTANCE, type Tool } from "../tool.ts";

const TEXT = z.string().optional();

const markItems = defineTool({
  name: "mark_items",
  description:
    "Review single notifications (seqs), or undo that. Or review all up to all_through that match " +
    "the filters; with no filter that is final.",
  input: {
    seqs: z.array(z.int()).optional(),
    undo: z.boolean().optional(),
    all_through: z.int().optional(),
    watch: TEXT,
    tag: TEXT,
    search: TEXT,
    since: TEXT,
    importance: IMPORTANCE,
    consumer: TEXT,
  },
  output: {},
  effect: "changes",
  pageText: true,
  async run({ seqs, undo, all_through, consumer, tag, ...rest }, { context, maxChars }) {
    const filter = {
      ...rest,
      tags: tag === undefined ? undefined : [tag],
    };
    if (seqs && all_through === undefined && !isFiltered(filter)) {
      const { seqs: changed, ...state } = await (undo ? reopenItems : reviewItems)(context, seqs, consumer);
      return { ...state, item_count: changed.length };
    }
    if (seqs || undo || all_through === undefined) {
      throw usageError("Give either seqs, perhaps with undo, or all_through, perhaps with filters.");
    }
    const marked = await reviewAll(context, { ...filter, consumer, throughSeq: all_through });
    const { seqs: _, watches, has_more: _more, ...state } = marked;
    return fit(maxChars, watches.length, (count) => ({
      ...state,
      lines: wordLines(watches.slice(0, count)),
      cut: count < marked.watch_count ? wordCut({ ...marked, watches: watches.slice(0, count) }) : undefined,
    }), 0);
  },
});

const addNoteTool = defineTool({
  name: "add_note",
  description: "Add to a notification's comments, for all readers and for good.",
  input: { seq: z.int(), text: z.string(), consumer: TEXT },
  output: {},
  effect: "adds",
  run: ({ seq, text, consumer }, { context }) => addNote(context, seq, text, consumer),
});

const assignItem = defineTool({
  name: "assign_item",
  description: "Assign a notification to a person, who is told; or to nobody.",
  input: { seq: z.int(), assignee: TEXT },
  output: {},
  effect: "changes",
  fetches: true,
  async run({ seq, assignee }, { context }) {
    const assigned = await assign(context, seq, assignee || null);
    return { ...assigned, ...assigned.channel_count > 0 && await deliverAfterChecks(context) };
  },
});

export const REVIEW_TOOLS: Tool[] = [markItems, addNoteTool, assignItem];
