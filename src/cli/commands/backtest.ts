import { backtest, BACKTEST_OPTIONS } from "../../app/history/backtest.ts";
import type { BacktestStep } from "../../app/history/backtest_step.ts";
import { diffCommand } from "../../change/commands.ts";
import { withoutHunks } from "../../change/shown_diff.ts";
import { count } from "../../util/text.ts";
import type { Command } from "../command.ts";
import { lines, style, when } from "../output.ts";
import { presentJudged } from "../present.ts";
import { presentDiff } from "../present_change.ts";
import { watchFlags } from "../watch_flags.ts";
import { watchOptions } from "../watch_options.ts";

const LINES_SHOWN = 4;

export const command: Command = {
  usage: "NAME [rule options]",
  details:
    "Replays the stored snapshots as if these options had been given to monitor edit. Changes nothing.",
  examples: [
    "monitor backtest pricing --noise auto",
    "monitor backtest pricing --ignore '/^[0-9]+ views$/' --confirm 2",
    "monitor backtest pricing --about 'changes to refunds or fees'",
  ],
  flags: watchFlags(BACKTEST_OPTIONS),
  operands: [1, 1],
  needs: ["net"],
  async run(context, args) {
    const result = await backtest(context, args.operands[0]!, watchOptions(args, BACKTEST_OPTIONS));
    const { stays, goes, unknown, wish } = result;
    return {
      json: { ...result, steps: result.steps.map(withoutHunks) },
      text: () =>
        lines(
          result.steps.filter(({ outcome }) => outcome !== "quiet" && outcome !== "unknown").map(present),
          `Of ${
            count(stays + goes, "past alert")
          }, ${stays} would have stayed and ${goes} would have gone. ` +
            `${count(result.new, "silent change")} would have alerted.`,
          wish &&
            `The model says that ${wish.relevant} of the alerts meet the wish, and ${wish.irrelevant} do not.` +
              (wish.unjudged > 0 ? ` It did not judge ${wish.unjudged}.` : ""),
          unknown > 0 && `${count(unknown, "change")} could not be tried, since their snapshots were pruned.`,
          result.notes ?? [],
        ),
    };
  },
};

function present(step: BacktestStep): string {
  const outcome = step.outcome === "goes"
    ? style.green("goes")
    : style.yellow(step.outcome === "new" ? "new alert" : "stays");
  const which = step.notification_seq ? `notification ${step.notification_seq}` : `version ${step.version}`;
  return lines(
    `${style.bold(which)} ${style.dim(when(step.at))} ${outcome}${step.reason ? `: ${step.reason}` : ""}`,
    step.importance && `  ${step.importance}: ${step.importance_reason}`,
    step.gist && `  ${step.gist}`,
    presentJudged(step),
    presentDiff(step, LINES_SHOWN, step.notification_seq ? diffCommand(step.notification_seq) : undefined),
  );
}
