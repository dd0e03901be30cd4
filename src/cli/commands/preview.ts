import { explain } from "../../app/advice.ts";
import { type Preview, PreviewFailure, previewPage } from "../../app/checking/preview.ts";
import type { Context } from "../../app/context.ts";
import { MonitorError } from "../../core/errors.ts";
import { isAddressOf } from "../../core/times/dates.ts";
import { reportTask } from "../../util/progress.ts";
import { count } from "../../util/text.ts";
import type { Args } from "../args.ts";
import type { Command, Outcome } from "../command.ts";
import { exitCodeOf } from "../exit_code.ts";
import { lines, style } from "../output.ts";
import { presentRefusals } from "../present.ts";
import { presentFields } from "../present_fields.ts";
import { flagWords, presentParts, presentSources, presentSuggestions } from "../present_things.ts";
import { Interrupt } from "../signals.ts";
import { AUTO_FLAG, watchFlags } from "../watch_flags.ts";
import { watchOptionsAt } from "../watch_options.ts";

/** The global flags that a suggested command needs too. A proxy's address may hold a password. */
const SHARED_FLAGS = ["state-path", "allow-private", "allow-host", "ca-file"];
const OTHER_WAYS = "To watch it as shown, give the same options to monitor check. Other ways:";

export const command: Command = {
  usage: "URL [--auto] [--find TEXT] [--screenshot FILE] [watch options]",
  details:
    "Stores nothing. Says what the page seems to be, lists its parts, and suggests options for watching it.",
  examples: [
    "monitor preview https://example.com/ --find '4 seats left'",
    "monitor preview https://example.com/ --part 'opening hours' --ignore 'last updated'",
    "monitor preview https://example.com/ --adapter browser --screenshot page.png",
  ],
  flags: {
    auto: AUTO_FLAG,
    find: { value: "TEXT", help: "Suggest the part or the selector for this text" },
    screenshot: { value: "FILE", help: "Browser: save a PNG of what it saw" },
    ...watchFlags(),
  },
  operands: [0, 1],
  needs: ["net", "run", "write"],
  settings: (usual) => ({ ...usual, onePage: true }),
  failure: { status: "failed" },
  async run(context, args) {
    using interrupt = new Interrupt();
    reportTask("Fetching the page");
    const request = { screenshot: args.text("screenshot"), find: args.text("find"), auto: args.on("auto") };
    try {
      return shown(await previewPage(context.until(interrupt.signal), watchOptionsAt(args), request), args);
    } catch (error) {
      if (interrupt.signal.aborted) throw new MonitorError("interrupted", "The preview was interrupted.");
      if (!(error instanceof PreviewFailure) || error.offer.suggestions.length === 0) throw error;
      return failed(error, context, args);
    }
  },
};

function shown(preview: Preview, args: Args): Outcome {
  const finding = args.text("find") !== undefined;
  // The way that was asked for is not among the suggestions, which must not pass for it.
  const isChosen = !finding && (args.has("type") || args.has("auto"));
  const ways = presentSuggestions(preview, sharedWords(args), isChosen ? OTHER_WAYS : undefined);
  return {
    json: preview,
    text: () => finding ? lines(ways, presentParts(preview)) : textOf(preview),
    warnings: [
      ...preview.final_url === preview.url ? [] : [
        `${isAddressOf(preview.url, preview.final_url) ? "Read from" : "Redirected to"} ${preview.final_url}`,
      ],
      ...preview.choice ? [preview.choice] : [],
      ...preview.notes ?? [],
      ...presentRefusals(preview.refused_requests),
      ...args.text("screenshot") && !preview.screenshot
        ? ["No screenshot was saved: there was no page to draw."]
        : [],
      ...preview.product ? presentSources(preview.product) : [],
      ...preview.links
        ? [
          `${count(preview.links.length, "link matches", "links match")}:`,
          ...preview.links.map(({ url }) => `  ${url}`),
        ]
        : [],
      ...finding || args.text("part") !== undefined || preview.items || preview.product ||
          !preview.parts?.length
        ? []
        : ["", ...presentParts(preview)],
      // They go beside the text, which can then still be piped.
      ...!finding && preview.suggestions.length > 0 ? ["", ways] : [],
    ],
  };
}

function textOf({ text, items = [], fields = [] }: Preview): string {
  return fields.length > 0 ? presentFields(items, fields) : text;
}

function failed(failure: PreviewFailure, { caller }: Context, args: Args): Outcome {
  const error = explain(failure, caller.advise), { offer } = failure;
  return {
    json: { ...command.failure, error, ...offer },
    warnings: [
      `${style.red("monitor:")} ${error.message}`,
      ...offer.notes ?? [],
      "",
      presentSuggestions(offer, sharedWords(args)),
    ],
    exit: exitCodeOf(error),
  };
}

function sharedWords(args: Args): string[] {
  const words = SHARED_FLAGS.flatMap((flag) => flagWords(flag, args.list(flag) ?? []));
  return args.on("allow-http") ? [...words, "--allow-http"] : words;
}
