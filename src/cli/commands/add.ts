import { describeWatch } from "../../app/watches/list_watches.ts";
import { refusalNotes } from "../../app/watches/refused_urls.ts";
import { addWatch } from "../../app/watches/save_watch.ts";
import { readWatchEdit } from "../../app/watches/watch_input.ts";
import type { Command } from "../command.ts";
import { watchFlags } from "../watch_flags.ts";
import { watchOptionsAt } from "../watch_options.ts";

export const command: Command = {
  usage: "URL [--name NAME] [watch options]",
  details: "It fetches nothing. To check the page at once, give the same options to monitor check.\n" +
    "To have the kind of watch chosen for you, use monitor check URL --auto.",
  examples: [
    "monitor add https://example.com/pricing --name pricing --every 1h --noise auto",
    "monitor add https://example.com/privacy --part 'data retention'",
    "monitor add https://example.com/kettle --when-price drop",
    "monitor add https://example.com/flats --type list --where 'price < 1200'",
  ],
  flags: watchFlags(),
  operands: [0, 1],
  needs: [],
  async run(context, args) {
    const { outcome, state, warnings = [] } = await addWatch(
      context,
      await readWatchEdit(watchOptionsAt(args)),
    );
    const watch = describeWatch(context, state);
    const notes = [...warnings, ...await refusalNotes(context, [state.spec])];
    return {
      json: { outcome, watch, notes: notes.length > 0 ? notes : undefined },
      text: () => `Added ${watch.name}. The next run takes its baseline.`,
      warnings: notes,
    };
  },
};
