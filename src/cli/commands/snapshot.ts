import { readVersion } from "../../app/history/history.ts";
import { writeOutputFile } from "../../app/output_file.ts";
import { readPicture } from "../../app/review/pictures.ts";
import type { Command } from "../command.ts";
import { when } from "../output.ts";

export const command: Command = {
  usage: "NAME [--at TIME] [--picture FILE]",
  details:
    "Prints the text before any rule applies. A date alone means the end of that day, in UTC unless a zone follows it.",
  examples: [
    "monitor snapshot pricing",
    "monitor snapshot pricing --at 2026-03-01",
    "monitor snapshot pricing --at 'a month ago'",
  ],
  flags: {
    at: { value: "TIME", help: "The version that was current then, or a number from monitor history" },
    picture: { value: "FILE", help: "Also save its picture" },
  },
  operands: [1, 1],
  needs: ["write"],
  run(context, args) {
    const version = readVersion(context, args.operands[0]!, args.text("at"));
    const file = args.text("picture");
    if (file !== undefined) {
      writeOutputFile(context.runtime.settings, file, readPicture(context, version.picture ?? "").bytes);
    }
    const { imported_from, last_seen_at = version.at, notes = [] } = version;
    const chosen = imported_from
      ? `Version ${version.version} was imported from ${imported_from}, which saw it at ${when(version.at)}.`
      : `Version ${version.version}, seen ${
        [...new Set([version.at, last_seen_at])].map(when).join(" to ")
      }.`;
    const warnings = imported_from || args.text("at") !== undefined ? [chosen, ...notes] : notes;
    return { json: version, text: () => version.text, warnings };
  },
};
