import type { Context } from "../../app/context.ts";
import { acknowledge, reopenItems, reviewAll, reviewItems } from "../../app/review/acknowledge.ts";
import { isFiltered } from "../../app/review/choose.ts";
import { wordCut, wordLines } from "../../app/review/summary.ts";
import { usageError } from "../../core/errors.ts";
import { count } from "../../util/text.ts";
import { type Args, parseSeq } from "../args.ts";
import type { Command, Outcome } from "../command.ts";
import { CONSUMER_FLAG } from "../consumer_flag.ts";
import { FILTER_FLAGS, filterOf } from "../inbox_flags.ts";
import { lines } from "../output.ts";

export const command: Command = {
  usage: "SEQ... [--undo] | --through-seq N | --all",
  details:
    "Single items can be made new again. --through-seq and a plain --all move the cursor, which never " +
    "moves back. --all with a filter reviews singly.",
  examples: [
    "monitor ack 12 15",
    "monitor ack --undo 15",
    "monitor ack --through-seq 12",
    "monitor ack --all --tag daily",
  ],
  flags: {
    undo: { help: "Make these items new again" },
    "through-seq": { value: "N", help: "The last notification that was reviewed; what came since stays new" },
    all: { help: "Review every new item, or those that the filters choose, and say what they were" },
    ...FILTER_FLAGS,
    ...CONSUMER_FLAG,
  },
  operands: [0, Infinity],
  needs: [],
  async run(context, args) {
    const through = args.integer("through-seq");
    if (isFiltered(filterOf(args)) && !args.on("all")) throw usageError("A filter goes only with --all.");
    if (args.operands.length > 0) {
      if (args.on("all") || through !== undefined) {
        throw usageError("Give the numbers of single items without --all and --through-seq.");
      }
      return await single(context, args);
    }
    if (args.on("undo")) throw usageError("Say which items to make new again: monitor ack --undo SEQ...");
    if (args.on("all")) return await all(context, args);
    if (through === undefined) {
      throw usageError("Say what you have read: monitor ack SEQ..., monitor ack --through-seq N, or --all.");
    }
    const state = await acknowledge(context, through, args.text("consumer"));
    return { json: state, text: () => `Reviewed through ${through}; ${state.unreviewed_count} still new.` };
  },
};

async function single(context: Context, args: Args): Promise<Outcome> {
  const mark = args.on("undo") ? reopenItems : reviewItems;
  const marked = await mark(context, args.operands.map(parseSeq), args.text("consumer"));
  const verb = args.on("undo") ? "Reopened" : "Reviewed";
  const done = marked.seqs.length > 0 ? `${verb} #${marked.seqs.join(", #")}` : "Nothing to change";
  return { json: marked, text: () => `${done}; ${marked.unreviewed_count} still new.` };
}

async function all(context: Context, args: Args): Promise<Outcome> {
  const marked = await reviewAll(context, {
    ...filterOf(args),
    throughSeq: args.integer("through-seq", 0),
    consumer: args.text("consumer"),
  });
  const last = marked.seqs.length > 0 ? `, the last being ${marked.seqs.at(-1)}` : "";
  return {
    json: marked,
    text: () =>
      lines(
        wordLines(marked.watches),
        marked.has_more && wordCut(marked),
        `Reviewed ${count(marked.seqs.length, "item")}${last}; ${marked.unreviewed_count} still new.`,
      ),
  };
}
