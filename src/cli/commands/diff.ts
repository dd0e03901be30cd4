import { diffVersions, type VersionDiff } from "../../app/history/diff_versions.ts";
import { hunkHeading } from "../../change/draw.ts";
import type { Command } from "../command.ts";
import { lines, style, when } from "../output.ts";
import { presentHunks } from "../present_change.ts";

export const command: Command = {
  usage: "NAME [--from VERSION] [--to VERSION] | --seq SEQ",
  details: "A version is a number from monitor history, a text's hash, or a time at which it was current.",
  examples: [
    "monitor diff pricing",
    "monitor diff pricing --from 2026-03-01 --to 2026-04-01",
    "monitor diff --seq 12",
  ],
  flags: {
    from: { value: "VERSION", help: "The earlier one (default: the one before --to)" },
    to: { value: "VERSION", help: "The later one (default: the latest)" },
    seq: { value: "SEQ", help: "The two versions of this notification" },
    raw: { help: "Show also what the watch's rules ignore" },
  },
  operands: [0, 1],
  needs: [],
  async run(context, args) {
    const { diff, placed } = await diffVersions(context, {
      name: args.operands[0],
      seq: args.integer("seq", 1),
      from: args.text("from"),
      to: args.text("to"),
      raw: args.on("raw"),
    });
    const { name, from, to, hunks } = diff;
    return {
      json: diff,
      warnings: diff.notes,
      text: () =>
        lines(
          `${style.bold(name)}: ${nameOf(from)} to ${nameOf(to)}`,
          placed().flatMap((hunk) => {
            const { removed, added, moved } = hunk;
            return [
              style.dim(hunkHeading(hunk)),
              ...presentHunks([{ section: null, removed, added, moved }], {}).lines,
            ];
          }),
          hunks.length === 0 && "No difference.",
        ),
    };
  },
};

function nameOf({ version, at, imported_from, url }: VersionDiff["to"]): string {
  return `version ${version} (${when(at)}${imported_from ? `, imported from ${imported_from}` : ""})${
    url ? ` of ${url}` : ""
  }`;
}
