import { checkPage } from "../../app/checking/check.ts";
import { reportTask } from "../../util/progress.ts";
import type { Command } from "../command.ts";
import { FAILED } from "../exit_code.ts";
import { lines } from "../output.ts";
import { BRIEF, isNews, presentResult } from "../present.ts";
import { deliveryWarnings, sendingFailed } from "../present_delivery.ts";
import { presentSection, sectionWarnings } from "../present_section.ts";
import { Interrupt } from "../signals.ts";
import { AUTO_FLAG, watchFlags } from "../watch_flags.ts";

const WATCH_FLAGS = watchFlags();

export const command: Command = {
  usage: "[NAME | URL] [--auto] [--name NAME] [--url URL] [watch options]",
  details:
    "The first check takes a baseline quietly; a later one that finds a change puts a notification in the inbox.\n" +
    "With a URL, this creates or updates the watch. --auto chooses how to watch a new one, and says what it chose.\n" +
    "An option that you give replaces all of its earlier values, and the answer names them.",
  examples: [
    "monitor check https://example.com/ --auto",
    "monitor check --name pricing --url https://example.com/pricing --target main --watch-term price",
    "monitor check pricing --quiet",
  ],
  flags: {
    auto: AUTO_FLAG,
    quiet: { short: "q", help: "Print only a change, a failure or a recovery" },
    ...WATCH_FLAGS,
  },
  operands: [0, 1],
  needs: ["net", "run", "write"],
  settings: (usual) => ({ ...usual, onePage: true }),
  failure: { status: "failed" },
  async run(context, args) {
    using interrupt = new Interrupt();
    reportTask("Checking the page");
    const hasOptions = Object.keys(WATCH_FLAGS).some((flag) => args.has(flag));
    const given = hasOptions ? (await import("../watch_options.ts")).watchOptions(args) : {};
    const options = { ...given, auto: args.on("auto") };
    const result = await checkPage(context.until(interrupt.signal), options, args.operands[0]);
    const failed = result.status === "failed";
    const { section } = result;
    const { failures = [], news = [] } = Object.groupBy(
      section?.results ?? [],
      ({ status }) => status === "failed" ? "failures" : "news",
    );
    const problems = [
      ...[...failed ? [result] : [], ...failures].map((one) => presentResult(one)),
      ...section ? sectionWarnings(section) : [],
    ];
    const silent = failed || (args.on("quiet") && !isNews(result));
    return {
      json: result,
      text: () =>
        lines(
          !silent && presentResult(result),
          section && presentSection(section, !failed && !args.on("quiet")),
          news.map((one) => presentResult(one, BRIEF)),
        ),
      warnings: [...problems, ...deliveryWarnings(result)],
      exit: problems.length > 0 || sendingFailed(context, result) || section?.failed ? FAILED : 0,
    };
  },
};
