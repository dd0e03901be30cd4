import { unmute } from "../../app/muting/mutes.ts";
import { count } from "../../util/text.ts";
import { parseInteger } from "../args.ts";
import type { Command } from "../command.ts";
import { lines, style } from "../output.ts";

export const command: Command = {
  usage: "SEQ | NAME [ID...]",
  details:
    "With a notification's number, removes the mutes that it made or widened. With a watch's name, removes\n" +
    "the mutes with those ids or numbers in monitor list, or all of them.",
  examples: ["monitor unmute 12", "monitor unmute pricing m3f09a1c2", "monitor unmute pricing"],
  flags: { all: { help: "Remove all of the watch's mutes, even if its name is a number" } },
  operands: [1, Infinity],
  needs: [],
  async run(context, args) {
    const [first = "", ...rest] = args.operands;
    const isId = (text: string) => text.startsWith("m");
    const numbers = rest.filter((text) => !isId(text)).map((text) => parseInteger(text, "NUMBER", 1));
    const ids = rest.some(isId) ? rest.filter(isId) : undefined;
    const isSeq = /^#?\d+$/.test(first) && rest.length === 0 && !args.on("all");
    const which = isSeq
      ? { seq: parseInteger(first.replace("#", ""), "SEQ") }
      : { name: first, ids, numbers };
    const result = await unmute(context, args.on("all") ? { name: first } : which);
    const { name, removed, left } = result;
    return {
      json: result,
      text: () =>
        removed.length === 0
          ? `${style.bold(name)} ${ids ? "has no such mute any more" : "has no mutes"}.`
          : lines(
            `No longer muted on ${style.bold(name)}:`,
            removed.map(({ description }) => `  ${description}`),
            `It has ${count(left, "mute")} left.`,
          ),
    };
  },
};
