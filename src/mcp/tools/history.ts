/** The tools for looking back. */
import * as z from "zod";
import { backtest, BACKTEST_OPTIONS } from "../../app/history/backtest.ts";
import { diffVersions } from "../../app/history/diff_versions.ts";
import { readHistory, readVersion } from "../../app/history/history.ts";
import { search, type SearchQuery } from "../../app/history/search.ts";
import { hunkHeading } from "../../change/draw.ts";
import { withoutHunks } from "../../change/shown_diff.ts";
import { HOW_WORDS_MATCH, unsearchedNote } from "../../core/search_words.ts";
import { usageError } from "../../core/errors.ts";
import { fit, fitList, fitText } from "../bound.ts";
import { fitItems } from "../bound_items.ts";
import { type Call, defineTool, listOf, OFFSET, SINCE, type Tool, WATCH_NAME } from "../tool.ts";
import { optionArguments } from "../watch_input.ts";

const version = (help: string) => z.union([z.int(), z.string()]).optional().describe(help);

const getHistory = defineTool({
  name: "get_history",
  description: "A watch's changes and prices, newest first, with the silenced ones and why.",
  input: {
    name: WATCH_NAME.optional(),
    search: z.string().optional().describe(
      "Instead: when any page, or this one, said these words",
    ),
    offset: z.int().min(0).optional(),
    since: SINCE,
    before: z.int().optional().describe("Only those before this version"),
    limit: z.int().min(1).max(500).optional(),
  },
  output: {
    history: listOf({ version: z.int(), at: z.string(), status: z.string() }).optional(),
    matches: listOf().optional(),
  },
  effect: "none",
  pageText: true,
  run({ name, search: words, offset, ...query }, call) {
    if (words !== undefined) {
      if (query.since ?? query.before) throw usageError("A search takes neither since nor before.");
      return findLines({ words, watch: name, limit: query.limit, offset }, call);
    }
    if (name === undefined) throw usageError("Give a watch's name, or words to search for.");
    const { context, maxChars } = call;
    const { history, has_more, ...rest } = readHistory(context, name, query);
    const build = (count: number) => {
      const more = has_more || count < history.length;
      const cut = more
        ? `Older versions follow. Call again with before=${history[count - 1]!.version}.`
        : undefined;
      return { ...rest, has_more: more, history: history.slice(0, count).map(withoutHunks), cut };
    };
    return fitItems(maxChars, fit(maxChars, history.length, build), "history");
  },
});

async function findLines(query: SearchQuery, { context, maxChars, progress }: Call): Promise<object> {
  const found = await search(context, query, (done, total) => done > 0 && progress(done, total));
  const { offset = 0 } = query;
  return fit(maxChars, found.matches.length, (count) => {
    const has_more = found.has_more || count < found.matches.length;
    return {
      matches: found.matches.slice(0, count).map(({ marks: _, watch_id: _id, ...match }) => match),
      has_more,
      cut: has_more ? `Earlier ones follow. Call again with offset=${offset + count}.` : undefined,
      note:
        [found.matches.length === 0 && HOW_WORDS_MATCH, unsearchedNote(found)].filter(Boolean).join(" ") ||
        undefined,
    };
  });
}

const getDiff = defineTool({
  name: "get_diff",
  description: "The whole difference between two versions, by section.",
  input: {
    name: WATCH_NAME,
    seq: z.int().optional().describe("A notification, in place of from and to"),
    from: version(
      "A version, hash, date or age (7d); default: the one before `to`",
    ),
    to: version("Default: the latest"),
    offset: OFFSET,
  },
  output: { diff: z.string() },
  effect: "none",
  pageText: true,
  async run({ name, seq, from, to, offset }, { context, maxChars }) {
    const query = { name, seq, from: from?.toString(), to: to?.toString() };
    const { diff: found, placed } = await diffVersions(context, query);
    const diff = placed().flatMap((hunk) => {
      const marked = (mark: string, lines: string[]) => lines.map((text) => `${mark} ${text}`);
      return hunk.moved
        ? [hunkHeading(hunk), ...marked("moved:", hunk.added)]
        : [hunkHeading(hunk), ...marked("-", hunk.removed), ...marked("+", hunk.added)];
    });
    return fitText(
      maxChars,
      { name: found.name, from: found.from, to: found.to, notes: found.notes },
      "diff",
      diff.join("\n"),
      offset,
    );
  },
});

const getSnapshot = defineTool({
  name: "get_snapshot",
  description: "The stored text of a page as it was at some time, before rules.",
  input: {
    name: WATCH_NAME,
    at: version("A version, date or age; default: the latest"),
    offset: OFFSET,
  },
  output: { version: z.int(), at: z.string(), hash: z.string(), text: z.string() },
  effect: "none",
  pageText: true,
  run({ name, at, offset }, { context, maxChars }) {
    const { text, ...rest } = readVersion(context, name, at?.toString());
    return fitText(maxChars, rest, "text", text, offset);
  },
});

const backtestWatch = defineTool({
  name: "backtest_watch",
  description: "See which past alerts would stay or go under other rules. Takes every rule of save_watch.",
  input: { name: WATCH_NAME, ...optionArguments(BACKTEST_OPTIONS), offset: OFFSET },
  listedOptions: ["ignore", "match", "when_added", "when_price", "where", "confirm", "noise"],
  output: {
    stays: z.int(),
    goes: z.int(),
    new: z.int(),
    steps: listOf({ version: z.int(), outcome: z.string() }),
  },
  effect: "none",
  pageText: true,
  async run({ name, offset, ...options }, { context, maxChars }) {
    const { steps, ...rest } = await backtest(context, name, options);
    return fitList(maxChars, rest, "steps", steps.map(withoutHunks), offset);
  },
});

export const HISTORY_TOOLS: Tool[] = [getHistory, getDiff, getSnapshot, backtestWatch];
