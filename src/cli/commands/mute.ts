import { mute, type Muted, type Past } from "../../app/muting/mute.ts";
import { MUTED_VALUES } from "../../core/options/mute.ts";
import { clip, count, shellWord } from "../../util/text.ts";
import { type Args, parseInteger } from "../args.ts";
import type { Command } from "../command.ts";
import { CONSUMER_FLAG } from "../consumer_flag.ts";
import { ackCommand } from "../inbox_flags.ts";
import { lines, style } from "../output.ts";

const ALERTS_NAMED = 20, MAX_QUOTED_CHARS = 60;

export const command: Command = {
  usage: "SEQ [--values these|any] [--ack] [--dry-run]",
  details:
    "Gives the notification's watch rules that cover it, for everybody who uses the store. Any other change\n" +
    "still alerts. monitor list shows the mutes, and monitor history what they silenced.",
  examples: ["monitor mute 12 --dry-run", "monitor mute 12 --values any --ack"],
  flags: {
    values: { value: "these|any", help: "Only the values seen, or any there (default: the likely one)" },
    ack: { help: "Also review it, and the new items that the mute covers" },
    "dry-run": { help: "Show the rules and what they would have silenced, and write nothing" },
    ...CONSUMER_FLAG,
  },
  operands: [1, 1],
  needs: [],
  async run(context, args) {
    const seq = parseInteger(args.operands[0]!.replace(/^#/, ""), "SEQ");
    const result = await mute(context, seq, {
      dryRun: args.on("dry-run"),
      values: args.choice("values", MUTED_VALUES),
      review: args.on("ack"),
      consumer: args.text("consumer"),
    });
    return { json: result, text: () => lines(present(result), presentTwins(result, args)) };
  },
};

function present({ name, seq, outcome, dry_run, members, mutes, choices, past }: Muted): string {
  if (outcome === "unchanged") return `The rules of ${style.bold(name)} cover notification ${seq} already.`;
  const others = MUTED_VALUES.filter((other) => choices.some(({ values }) => values !== other));
  const widens = mutes.some(({ change }) => change === "widened");
  return lines(
    `${dry_run ? "Would mute" : "Muted"} on ${style.bold(name)}${
      members ? ` and the ${count(members, "link")} that it follows` : ""
    }:`,
    mutes.map(({ number, change, description }) =>
      `  ${number}. ${change === "widened" ? "Widened: " : ""}${description}`
    ),
    choices.map(({ now, values }) =>
      `At "${clip(now, MAX_QUOTED_CHARS)}", ${
        values === "any" ? "any value is muted" : "only these values are muted, and the next new one alerts"
      }.`
    ),
    // A mute that was widened cannot be told from the earlier one afterwards.
    (dry_run || !widens) &&
      others.map((other) =>
        `For ${other === "any" ? "any value" : "only these values"}: monitor mute ${seq} --values ${other}`
      ),
    presentPast(past),
    past.unknown > 0 &&
      `${count(past.unknown, "change")} could not be tried, since their snapshots were pruned.`,
    dry_run
      ? "Nothing was written."
      : widens
      ? `It holds for everybody. To remove: monitor unmute ${shellWord(name)} ${
        mutes.map(({ id }) => id).join(" ")
      }`
      : `It holds for everybody. To undo: monitor unmute ${seq}`,
  );
}

function presentTwins({ twins, reviewed, dry_run }: Muted, args: Args): string | false {
  if (reviewed.length > 0) return `Reviewed ${reviewed.join(", ")}.`;
  return !dry_run && twins.length > 0 && `To review what it covers: ${ackCommand(args, ...twins)}`;
}

function presentPast({ alerts, silenced, stay }: Past): string {
  const named = silenced.slice(-ALERTS_NAMED).map((seq) => `#${seq}`);
  if (silenced.length > named.length) named.unshift("…");
  const already = alerts - silenced.length - stay;
  const which = named.length > 0 ? ` (${named.join(", ")})` : "";
  return `Of ${count(alerts, "past alert")}, this would have silenced ${silenced.length}${which}; ` +
    `${already > 0 ? `the other rules silence ${already}, and ` : ""}${stay} would still have alerted.`;
}
