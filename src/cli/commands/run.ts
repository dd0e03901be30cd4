import { type RunReport, runWatches } from "../../app/checking/run.ts";
import { count } from "../../util/text.ts";
import type { Command } from "../command.ts";
import { FAILED } from "../exit_code.ts";
import { LIMIT_FLAGS, limitsOf } from "../limit_flags.ts";
import { lines, style } from "../output.ts";
import { BRIEF, isNews, presentResult } from "../present.ts";
import { deliveryWarnings, heartbeatWarnings, sendingFailed } from "../present_delivery.ts";
import { presentSection, sectionWarnings } from "../present_section.ts";
import { Interrupt } from "../signals.ts";

export const command: Command = {
  usage: "[NAME...] [--tag TAG] [--all]",
  details: "Outside a terminal it prints only changes, recoveries and failures, so cron mails nothing else.",
  examples: ["monitor run", "monitor run --tag vendors", "monitor run --all --per-host 1 --host-delay 500"],
  flags: {
    all: { help: "Check every watch that is not paused, due or not" },
    tag: { value: "TAG", repeatable: true, help: "Check the watches with this tag, due or not" },
    due: { help: "With --tag: only those that are due" },
    ...LIMIT_FLAGS,
  },
  operands: [0, Infinity],
  needs: ["net", "run", "write"],
  async run(context, args) {
    const limits = limitsOf(args, context.runtime.settings);
    const started = performance.now();
    using interrupt = new Interrupt();
    const report = await runWatches(context.until(interrupt.signal), {
      names: args.operands,
      tags: args.list("tag"),
      all: args.on("all"),
      due: args.on("due"),
      limits,
    });
    const failed = report.results.filter(({ status }) => status === "failed");
    const news = report.results.filter((result) => result.status !== "failed" && isNews(result));
    const problems = [
      ...(report.outages ?? []).map(({ message }) => `Watches were left unchecked. ${message}`),
      ...failed.map((result) => presentResult(result)),
      ...report.sections?.flatMap(sectionWarnings) ?? [],
    ];
    const seconds = (performance.now() - started) / 1000;
    return {
      json: report,
      text: () =>
        lines(
          news.map((result) => presentResult(result, BRIEF)),
          report.sections?.flatMap((section) => presentSection(section)),
          Deno.stdout.isTerminal() && summary(report, seconds),
        ),
      warnings: [
        ...problems,
        ...deliveryWarnings(report),
        ...heartbeatWarnings(report),
        ...report.skipped.filter(({ name }) => args.operands.includes(name) && !Deno.stdout.isTerminal()).map(
          ({ name, reason }) => `${name}: skipped: ${reason}`,
        ),
        ...report.interrupted ? [`Interrupted. Kept ${count(report.checked, "result")} so far.`] : [],
      ],
      exit: interrupt.exitCode ?? (problems.length > 0 || sendingFailed(context, report) ? FAILED : 0),
    };
  },
};

function summary(
  { checked, changed, failed, results, skipped, interrupted }: RunReport,
  seconds: number,
): string {
  if (checked + skipped.length === 0 && !interrupted) {
    return "No watch is due. monitor run --all checks them anyway, and monitor add URL adds one.";
  }
  const tally = (status: string) => results.filter((result) => result.status === status).length;
  const others = {
    new: tally("baseline_created"),
    silenced: tally("changed_filtered"),
    skipped: skipped.length,
  };
  const counts = [
    ["changed", changed],
    ["failed", failed],
    ...Object.entries(others).filter(([, n]) => n > 0),
  ];
  const told = counts.map(([what, n]) => `${n} ${what}`).join(", ");
  return lines(
    skipped.slice(0, BRIEF).map(({ name, reason }) => style.dim(`${name}: skipped: ${reason}`)),
    `Checked ${count(checked, "watch", "watches")} in ${seconds.toFixed(1)} s: ${told}.`,
  );
}
