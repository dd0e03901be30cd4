/** The filters that `inbox` and `ack --all` share. */
import type { InboxFilter } from "../app/review/choose.ts";
import { type Importance, IMPORTANCES } from "../core/recorded/importance.ts";
import { shellWord } from "../util/text.ts";
import { type Args, type Flags, parseChoice } from "./args.ts";

/** The flag that chooses notifications by their level. */
export const IMPORTANCE_FLAG: Flags = {
  importance: { value: "high|normal|low", repeatable: true, help: "Only those of this importance" },
};

/** What it says. Levels may also be given with commas between them. */
export function importanceOf(args: Args): Importance[] | undefined {
  return args.list("importance")?.flatMap((given) => given.split(","))
    .map((word) => parseChoice(word, "--importance", IMPORTANCES));
}

/** Flags that choose among notifications. */
export const FILTER_FLAGS: Flags = {
  since: { value: "TIME", help: "Only those since this time, such as 2026-03-01 or 7d" },
  watch: { value: "NAME", help: "Only this watch's" },
  tag: { value: "TAG", repeatable: true, help: "Only those of watches with this tag" },
  assignee: { value: "NAME", help: "Only those assigned to this person" },
  search: { value: "WORDS", help: "Only those with all these words in their name, change or notes" },
  ...IMPORTANCE_FLAG,
};

/** What those flags say. */
export function filterOf(args: Args): InboxFilter {
  return {
    since: args.text("since"),
    watch: args.text("watch"),
    tags: args.list("tag"),
    assignee: args.text("assignee"),
    search: args.list("search")?.join(" "),
    importance: importanceOf(args),
  };
}

/** An `ack` command to suggest, for the same consumer. */
export function ackCommand(args: Args, ...words: (string | number)[]): string {
  const consumer = args.text("consumer");
  return ["monitor ack", ...words, ...consumer ? ["--consumer", shellWord(consumer)] : []].join(" ");
}
