import { removeWatches } from "../../app/save_watch.ts";
import type { Command } from "../command.ts";

export const command: Command = {
  usage: "NAME...",
  details: "Their secrets are deleted. Their notifications and history stay.",
  examples: ["monitor remove pricing"],
  flags: {},
  operands: [1, Infinity],
  needs: [],
  run(app, args) {
    const removed = removeWatches(app, args.operands);
    return { json: { removed }, text: () => `Removed ${removed.join(", ")}.` };
  },
};
