import { summarize } from "../../app/list_watches.ts";
import { addWatch } from "../../app/save_watch.ts";
import { readWatchEdit } from "../../app/watch_input.ts";
import type { Command } from "../command.ts";
import { watchFlags, watchOptionsAt } from "../watch_flags.ts";

export const command: Command = {
  usage: "URL [--name NAME] [watch options]",
  details: "Fetches nothing: the next run takes the baseline.",
  examples: ["monitor add https://example.com/pricing --name pricing --every 1h --tag vendors --noise auto"],
  flags: watchFlags(),
  operands: [0, 1],
  needs: [],
  async run(app, args) {
    const { outcome, state } = addWatch(app, await readWatchEdit(watchOptionsAt(args)));
    const watch = summarize(app, state);
    return { json: { outcome, watch }, text: () => `Added ${watch.name}. The next run takes its baseline.` };
  },
};
