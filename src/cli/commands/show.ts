import { showNotification } from "../../app/inbox.ts";
import { parseInteger } from "../args.ts";
import type { Command } from "../command.ts";
import { presentItem } from "../present.ts";

export const command: Command = {
  usage: "SEQ",
  examples: ["monitor show 12"],
  flags: {},
  operands: [1, 1],
  needs: [],
  run(app, args) {
    const item = showNotification(app, parseInteger(args.operands[0]!.replace(/^#/, ""), "SEQ"));
    return { json: item, text: () => presentItem(item) };
  },
};
