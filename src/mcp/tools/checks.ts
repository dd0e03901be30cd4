/** The tools that fetch pages. */
import * as z from "zod";
import { checkPage } from "../../app/checking/check.ts";
import { previewPage } from "../../app/checking/preview.ts";
import { runWatches } from "../../app/checking/run.ts";
import { idleNotesAfterCheck } from "../../app/watches/idle_note.ts";
import { briefItem } from "../../change/brief_item.ts";
import { optionsAt } from "../../core/watch.ts";
import { count } from "../../util/text.ts";
import { fit, fitList, fitText } from "../bound.ts";
import { fitAlert } from "../bound_items.ts";
import { withBriefHunks } from "../brief_hunks.ts";
import { defineTool, listOf, OFFSET, type Tool, WATCH_NAME } from "../tool.ts";
import { AGENT_OPTIONS, optionArguments } from "../watch_input.ts";

const STATUS = z.enum(["baseline_created", "unchanged", "changed", "changed_filtered", "failed"]);
/** What a cut run report keeps first. */
const INTEREST = ["changed", "failed", "changed_filtered", "baseline_created", "unchanged"];

const checkUrl = defineTool({
  name: "check_url",
  description:
    "Check a page now, creating or updating the named watch. The first check is quiet; a change adds a " +
    "notification. Takes every option of save_watch. A known watch needs only its name; with url too, omitted " +
    "adapter, target and watch_terms may reset. auto chooses the kind of watch. " +
    'For "only the part on X", pass part ["X"]; for "if it gets cheaper", when_price ["drop"]; for new listings, type "list".',
  input: {
    name: WATCH_NAME.optional(),
    url: z.string().optional(),
    auto: z.boolean().optional(),
    ...optionArguments(AGENT_OPTIONS),
  },
  listedOptions: [
    "adapter",
    "target",
    "watch_terms",
    "part",
    "type",
    "every",
    "when_price",
    "when_stock",
    "where",
  ],
  output: {
    status: STATUS,
    name: z.string(),
    url: z.string(),
    adapter: z.string(),
    hash: z.string().nullable(),
    notification_seq: z.int().nullable(),
  },
  effect: "changes",
  fetches: true,
  pageText: true,
  async run(args, { context, maxChars }) {
    const { section, ...checked } = await checkPage(context, args);
    // The inbox has the members' changes.
    const result = { ...withBriefHunks(checked), section: section && { ...section, results: undefined } };
    if (result.status !== "baseline_created") return fitAlert(maxChars, result);
    const notes = [...result.notes ?? [], ...idleNotesAfterCheck(context, result.name)];
    return notes.length > 0 ? { ...result, notes } : result;
  },
});

const runWatchesTool = defineTool({
  name: "run_watches",
  description:
    "Check the watches that are due, or those named, tagged, or all. Cancelling keeps the results so far.",
  input: {
    names: z.array(z.string()).optional(),
    tags: z.array(z.string()).optional(),
    all: z.boolean().optional(),
  },
  output: {
    checked: z.int(),
    changed: z.int(),
    failed: z.int(),
    results: listOf({ status: STATUS, name: z.string() }),
  },
  effect: "adds",
  fetches: true,
  pageText: true,
  async run(args, { context, closing, maxChars, progress }) {
    const request = { ...args, stop: context.signal, onProgress: progress };
    const { results: found, skipped, ...report } = await runWatches(context.until(closing), request);
    const results = found.map(withBriefHunks);
    results.sort((a, b) => INTEREST.indexOf(a.status) - INTEREST.indexOf(b.status));
    const total = results.length + skipped.length;
    return fit(maxChars, total, (shown) => ({
      ...report,
      results: results.slice(0, shown),
      skipped: skipped.slice(0, Math.max(0, shown - results.length)),
      cut: shown < total
        ? `Cut after ${shown} of ${total} watches, changes first. list_notifications has every alert, and list_watches every state.`
        : undefined,
    }));
  },
});

const previewUrl = defineTool({
  name: "preview_url",
  description:
    "Show what would be compared, the named parts, and suggestions. Also takes save_watch's options for fetching and reading.",
  input: {
    url: z.string(),
    ...optionArguments(optionsAt("request", "fetch", "extract", "filter")),
    find: z.string().optional().describe("Text on the page: get only the part or selector for it"),
    auto: z.boolean().optional(),
    offset: OFFSET,
  },
  listedOptions: ["adapter", "target", "part", "type"],
  output: { text: z.string(), hash: z.string() },
  effect: "none",
  fetches: true,
  pageText: true,
  async run({ offset, find, auto, ...options }, { context, maxChars }) {
    const { text, items, parts, part_count, ...about } = await previewPage(context, options, { find, auto });
    if (find !== undefined) return { ...about, parts, text: "" };
    // The parts are for somebody who has yet to choose, and must leave room for the text.
    const isChosen = "part" in options || items !== undefined || about.product !== undefined || offset > 0;
    const rest = isChosen || !parts ? about : {
      ...about,
      ...fit(maxChars / 4, parts.length, (shown) => ({ parts: parts.slice(0, shown), part_count }), 0),
    };
    if (items) {
      return fitList(
        maxChars,
        { ...rest, text: count(items.length, "item") },
        "items",
        items.map(briefItem),
        offset,
      );
    }
    return fitText(maxChars, rest, "text", text, offset);
  },
});

export const CHECK_TOOLS: Tool[] = [checkUrl, runWatchesTool, previewUrl];
