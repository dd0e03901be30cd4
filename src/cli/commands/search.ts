import { type Match, search } from "../../app/history/search.ts";
import {
  cameWords,
  HOW_WORDS_MATCH,
  markedParts,
  unsearchedNote,
  wentWords,
} from "../../core/search_words.ts";
import { reportProgress } from "../../util/progress.ts";
import type { Command } from "../command.ts";
import { lines, style, when } from "../output.ts";

export const command: Command = {
  usage: "WORDS... [--watch NAME] [--tag TAG]",
  details: "Lists the lines that hold all the words, in any stored version, with when they came and went. " +
    'Case and accents do not matter. Words in "double quotes" must stand side by side.',
  examples: ["monitor search refund", `monitor search '"30 days"' --watch pricing`],
  flags: {
    watch: { value: "NAME", help: "Only in this watch" },
    tag: { value: "TAG", repeatable: true, help: "Only in watches with this tag" },
    limit: { value: "N", help: "At most this many, the latest (default 50)" },
    offset: { value: "N", help: "Leave out the first N" },
  },
  operands: [1, Infinity],
  needs: [],
  async run(context, args) {
    const query = {
      words: args.operands.join(" "),
      watch: args.text("watch"),
      tags: args.list("tag"),
      limit: args.integer("limit", 1),
      offset: args.integer("offset", 0),
    };
    const found = await search(
      context,
      query,
      (done, total) => reportProgress("Indexing versions for search", done, total),
    );
    const text = () =>
      lines(
        found.matches.map(present),
        found.matches.length === 0 && `No line was found. ${HOW_WORDS_MATCH}`,
        found.has_more && `There are more: add --offset ${found.next_offset}`,
        unsearchedNote(found),
      );
    return { json: found, text };
  },
};

function present(match: Match): string {
  const { name, section, first_version, imported_from } = match;
  const origin = imported_from ? `, imported from ${imported_from}` : "";
  return lines(
    style.bold(name) + (match.former_url ? `, then at ${match.url}` : "") + (section ? ` › ${section}` : ""),
    `  ${markedParts(match).map((part, i) => i % 2 ? style.mark(part) : part).join("")}`,
    style.dim(
      `  since ${cameWords(match, when)} (version ${first_version}${origin}), ${wentWords(match, when)}`,
    ),
  );
}
