/** The tools for keeping the watch list. */
import * as z from "zod";
import { idleNotes } from "../../app/watches/idle_note.ts";
import { describeWatch, listWatches } from "../../app/watches/list_watches.ts";
import { removeWatches } from "../../app/watches/remove_watch.ts";
import { restartNotes } from "../../app/watches/restart_note.ts";
import { upsertWatch } from "../../app/watches/save_watch.ts";
import { readWatchEdit } from "../../app/watches/watch_input.ts";
import { groupKey } from "../../core/recorded/group.ts";
import { fitList } from "../bound.ts";
import { defineTool, listOf, OFFSET, type Tool, WATCH_NAME } from "../tool.ts";
import { AGENT_OPTIONS, optionArguments } from "../watch_input.ts";

const WATCH = { name: z.string(), url: z.string(), health: z.string() };

const listWatchesTool = defineTool({
  name: "list_watches",
  description: "The watches, with their health and options.",
  input: {
    tag: z.string().optional(),
    parent: z.string().optional().describe("List the links that it follows"),
    offset: OFFSET,
  },
  output: { watches: listOf(WATCH) },
  effect: "none",
  pageText: true,
  run({ tag, parent, offset }, { context, maxChars }) {
    const { watches, groups = [] } = listWatches(context, tag === undefined ? [] : [tag], parent);
    // Each page of the list says the best offers of its own watches' groups.
    const best = new Map(groups.map(({ name, best }) => [groupKey(name), best]));
    const rows = watches.map((watch) => ({
      ...watch,
      group_best: watch.group && best.get(groupKey(watch.group)),
    }));
    return fitList(maxChars, {}, "watches", rows, offset);
  },
});

const saveWatchTool = defineTool({
  name: "save_watch",
  description:
    "Add or change a watch, without fetching. An omitted option stays; a list is replaced whole. A new url starts afresh. Try rules with backtest_watch first.",
  input: {
    name: WATCH_NAME,
    url: z.string().optional().describe("Needed for a new watch"),
    ...optionArguments(AGENT_OPTIONS, { described: true }),
    unset: z.array(z.string()).optional().describe("Options to return to their defaults"),
  },
  output: { outcome: z.enum(["added", "edited", "unchanged"]), watch: z.looseObject(WATCH) },
  effect: "changes",
  async run({ unset = [], ...options }, { context }) {
    const edit = await readWatchEdit({ ...Object.fromEntries(unset.map((key) => [key, null])), ...options });
    const { outcome, state, warnings = [] } = await upsertWatch(context, edit);
    const notes = [...warnings, ...restartNotes(state), ...idleNotes(context, state.spec)];
    return {
      outcome,
      watch: describeWatch(context, state),
      notes: notes.length > 0 ? notes : undefined,
    };
  },
});

const removeWatch = defineTool({
  name: "remove_watch",
  description: "Stop watching a page. Its history stays. To stop for a time, save it as paused.",
  input: { name: WATCH_NAME },
  output: { removed: z.array(z.string()) },
  effect: "changes",
  run: async ({ name }, { context }) => ({ removed: await removeWatches(context, [name]) }),
});

export const WATCH_TOOLS: Tool[] = [listWatchesTool, saveWatchTool, removeWatch];
