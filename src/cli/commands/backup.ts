import { backup } from "../../app/audit/backup.ts";
import { count } from "../../util/text.ts";
import type { Command } from "../command.ts";
import { lines } from "../output.ts";
import { readPassphrase } from "../passphrase.ts";
import { exitOnSignal } from "../signals.ts";

export const command: Command = {
  usage: "FILE",
  details:
    "The copy holds the whole store with its secrets and archived segments, and only you can read it. An existing file is never overwritten.\n" +
    "A FILE that ends in .age is encrypted, with a passphrase that is read from standard input.",
  examples: ["monitor backup monitor-backup.sqlite3"],
  flags: {},
  operands: [1, 1],
  needs: ["write"],
  async run(context, args) {
    const file = args.operands[0]!;
    const passphrase = /\.age$/i.test(file) ? await readPassphrase({ twice: true }) : undefined;
    using _signals = exitOnSignal();
    const result = await backup(context, file, passphrase);
    return {
      json: result,
      text: () => lines(`Copied ${count(result.events, "event")} to ${file}.`, `Head: ${result.head}`),
      warnings: result.notes,
    };
  },
};
