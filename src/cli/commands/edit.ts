import { describeWatch, displaySpec } from "../../app/watches/list_watches.ts";
import { restartNotes } from "../../app/watches/restart_note.ts";
import { editWatch } from "../../app/watches/save_watch.ts";
import { readWatchEdit } from "../../app/watches/watch_input.ts";
import { usageError } from "../../core/errors.ts";
import type { Watch } from "../../core/watch.ts";
import { flagOf } from "../../core/watch_schema.ts";
import type { Command } from "../command.ts";
import { lines, table } from "../output.ts";
import { watchFlags } from "../watch_flags.ts";
import { watchOptions } from "../watch_options.ts";

export const command: Command = {
  usage: "NAME [watch options]",
  details:
    "An option that is left out stays. A repeatable one is replaced as a whole. --name renames the watch.\n" +
    "The history stays in any case. A change that the page made meanwhile is still told, unless the URL is new.",
  examples: [
    "monitor edit pricing --every 15m --ignore 'last updated'",
    "monitor edit pricing --unset ignore",
  ],
  flags: watchFlags(),
  operands: [1, 1],
  needs: [],
  async run(context, args) {
    const edit = await readWatchEdit(watchOptions(args));
    if (Object.keys(edit).length === 0) {
      throw usageError("Name an option to change. See monitor edit --help.");
    }
    const { outcome, state, warnings = [] } = await editWatch(context, args.operands[0]!, edit);
    const restart = restartNotes(state), notes = [...warnings, ...restart];
    const { name, ...options } = displaySpec(context, state.spec);
    const rows = Object.entries(options)
      .map((
        [key, value],
      ) => [flagOf(key as keyof Watch), typeof value === "string" ? value : JSON.stringify(value)]);
    return {
      json: {
        outcome,
        watch: describeWatch(context, state),
        notes: notes.length > 0 ? notes : undefined,
      },
      warnings,
      text: () =>
        lines(
          outcome === "edited" ? `Edited ${name}:` : `${name} was like this already:`,
          table(rows, "  "),
          restart,
        ),
    };
  },
};
