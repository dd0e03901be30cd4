import { isFiltered, SORTS } from "../../app/review/choose.ts";
import { importantItems, type InboxPage, listInbox } from "../../app/review/inbox.ts";
import { type InboxSummary, summarizeInbox, wordCut, wordLines } from "../../app/review/summary.ts";
import type { InboxItem } from "../../core/events.ts";
import { foldedAmong, importantFirst } from "../../core/recorded/importance.ts";
import { count } from "../../util/text.ts";
import type { Args } from "../args.ts";
import type { Command } from "../command.ts";
import { CONSUMER_FLAG } from "../consumer_flag.ts";
import { ackCommand, FILTER_FLAGS, filterOf } from "../inbox_flags.ts";
import { lines, style } from "../output.ts";
import { BRIEF, presentItem } from "../present.ts";

/** Of the important items that are beyond a page. */
const MAX_NAMED = 10;

export const command: Command = {
  usage: "[--status new|all] [--sort importance] [--limit N] [--summary]",
  details: "Reading never acknowledges: an item stays new until monitor ack has reviewed it.",
  examples: [
    "monitor inbox",
    "monitor inbox --sort importance",
    "monitor inbox --summary --status all --since 7d",
    "monitor inbox --tag legal --search refund",
  ],
  flags: {
    status: { value: "new|all", help: "new: unreviewed, oldest first (default). all: newest first" },
    summary: { help: "A line for each watch, in place of the items" },
    sort: { value: "time|importance", help: "By time alone, or the most important of all first" },
    limit: { value: "N", help: "At most this many, from 1 to 100 (default 50)" },
    offset: { value: "N", help: "With --summary, skip this many" },
    after: { value: "N", help: "With --summary or --sort importance, go on after this item" },
    "after-seq": { value: "N", help: "Only those after this number" },
    "before-seq": { value: "N", help: "Only those before this number" },
    ...FILTER_FLAGS,
    ...CONSUMER_FLAG,
  },
  operands: [0, 0],
  needs: [],
  run(context, args) {
    const query = {
      ...filterOf(args),
      status: args.choice("status", ["new", "all"]),
      sort: args.choice("sort", SORTS),
      offset: args.integer("offset", 0),
      after: args.integer("after", 1),
      limit: args.integer("limit"),
      afterSeq: args.integer("after-seq", 0),
      beforeSeq: args.integer("before-seq", 0),
      consumer: args.text("consumer"),
    };
    if (args.on("summary")) {
      const summary = summarizeInbox(context, query);
      return { json: summary, text: () => presentSummary(summary, args) };
    }
    const page = listInbox(context, query);
    return {
      json: page,
      text: () =>
        present(
          page,
          page.has_more ? importantItems(context, query, MAX_NAMED + page.items.length) : [],
          args,
        ),
    };
  },
};

function present(page: InboxPage, important: InboxItem[], args: Args): string {
  if (page.items.length === 0) return presentNothing(page.unreviewed_count, args);
  const numbers = page.items.map(({ seq }) => seq);
  const backwards = listsAll(args) && args.text("after-seq") === undefined;
  const next = args.text("sort") === "importance"
    ? `--after ${numbers.at(-1)}`
    : backwards
    ? `--before-seq ${Math.min(...numbers)}`
    : `--after-seq ${Math.max(...numbers)}`;
  const aboveCursor = numbers.filter((seq) => seq > page.reviewed_through_seq);
  const last = Math.max(...aboveCursor);
  // Where the cursor would pass an item that is not shown, the items are named one by one.
  const these = last <= page.safe_ack_through_seq ? ["--through-seq", last] : aboveCursor;
  const beyond = important.filter(({ seq }) => !numbers.includes(seq)).slice(0, MAX_NAMED);
  return lines(
    beyond.length > 0 && [
      style.bold("Important, and beyond this page:"),
      ...beyond.map(presentLine),
      "For the most important first: add --sort importance\n",
    ],
    presentItems(page.items, args),
    page.has_more && `There are more: add ${next}`,
    aboveCursor.length > 0 && page.unreviewed_count > 0 &&
      `To mark these as reviewed: ${ackCommand(args, ...these)}`,
  ).trimEnd();
}

/** New items lead with what is important. A minor one still has its title, so `ack` passes nothing unseen. */
function presentItems(items: InboxItem[], args: Args): string[] {
  const sort = args.text("sort"), byTime = sort === "time" || (sort === undefined && listsAll(args));
  const folded = foldedAmong(byTime ? [] : items);
  const whole = (byTime || sort ? items : importantFirst(items)).filter((item) => !folded.has(item));
  return [
    ...whole.map((item) => `${presentItem(item, BRIEF)}\n`),
    ...folded.size > 0
      ? [style.bold("Minor; in full with --importance low:"), ...[...folded].map(presentLine), ""]
      : [],
  ];
}

function presentLine(item: InboxItem): string {
  const { seq, title, importance_reason, comments } = item;
  const waits = item.about && !item.judgement && !item.unjudged ? "; the model has yet to judge it" : "";
  const notes = comments ? `; ${count(comments.length, "note")}` : "";
  return `  #${seq} ${title} ${style.dim(`(${importance_reason}${waits}${notes})`)}`;
}

function presentSummary(summary: InboxSummary, args: Args): string {
  if (summary.item_count === 0) return presentNothing(summary.unreviewed_count, args);
  return lines(
    wordLines(summary.watches),
    `\n${count(summary.item_count, "item")} from ${count(summary.watch_count, "watch", "watches")}.`,
    summary.has_more && `${wordCut(summary)} For the next: add --after ${summary.next_after}`,
  );
}

/** A filter that matches nothing must not pass for an empty inbox. */
function presentNothing(unreviewed: number, args: Args): string {
  const none = listsAll(args) ? "No notifications" : "No new notifications";
  if (!isFiltered(filterOf(args)) || unreviewed === 0) return `${none}.`;
  return `${none} match; ${count(unreviewed, "other is", "others are")} new.`;
}

function listsAll(args: Args): boolean {
  return args.choice("status", ["new", "all"]) === "all";
}
