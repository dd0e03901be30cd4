import { needsPassphrase, restore } from "../../app/audit/backup.ts";
import { count } from "../../util/text.ts";
import type { Command } from "../command.ts";
import { lines, when } from "../output.ts";
import { readPassphrase } from "../passphrase.ts";
import { exitOnSignal } from "../signals.ts";

export const command: Command = {
  usage: "FILE [--replace] [--dry-run]",
  details:
    "It verifies the backup first, and nothing need be stopped. A passphrase is read from standard input.",
  examples: ["monitor restore monitor-backup.sqlite3 --dry-run"],
  flags: {
    replace: { help: "Replace a store that is not empty, and keep a copy of it" },
    "dry-run": { help: "Only verify the backup" },
  },
  operands: [1, 1],
  needs: ["write"],
  failure: { ok: false },
  async run(context, args) {
    const path = args.operands[0]!, passphrase = needsPassphrase(path) ? await readPassphrase() : undefined;
    const how = {
      replace: args.on("replace") ? "everything" : "nothing",
      dryRun: args.on("dry-run"),
    } as const;
    using _signals = exitOnSignal();
    const result = await restore(context, { path, name: path, passphrase }, how);
    const held = `${count(result.watch_count, "watch", "watches")} and ${
      count(result.channel_count, "channel")
    }, as of ${when(result.backed_up_at)}`;
    return {
      json: result,
      text: () =>
        lines(
          result.dry_run ? `Verified ${path}: ${held}. Nothing was restored.` : `Restored ${held}.`,
          result.missing.some(({ kind }) => kind === "segments") &&
            "Its archived events and its views could not be verified.",
          result.replaced !== null && `The store that was there is kept as ${result.replaced}`,
          `Head: ${result.head}`,
        ),
      warnings: result.missing.map(({ message }) => message),
    };
  },
};
