import { makeBundle, NO_TEXT, type Subject } from "../../app/evidence/bundle.ts";
import { writeOutputFile } from "../../app/output_file.ts";
import { usageError } from "../../core/errors.ts";
import { evidencePage } from "../../report/evidence_page.ts";
import type { Args } from "../args.ts";
import type { Command } from "../command.ts";
import { lines, when } from "../output.ts";
import { TSA_FLAG } from "../tsa_flag.ts";

export const command: Command = {
  usage: "NAME [--at TIME] --out FILE.zip | --seq SEQ --out FILE.zip",
  details:
    "It signs a checkpoint, unless one covers that time already. monitor verify --file checks the bundle.",
  examples: [
    "monitor evidence terms --at 2026-03-01 --out terms.zip",
    "monitor evidence --seq 12 --out change.zip",
  ],
  flags: {
    at: { value: "TIME", help: "The time in question (default now)" },
    seq: { value: "SEQ", help: "This notification's change: before, after and the difference" },
    out: { value: "FILE.zip", help: "Where to write the bundle" },
    ...TSA_FLAG,
  },
  operands: [0, 1],
  needs: ["net", "write"],
  async run(context, args) {
    const out = args.text("out");
    if (!out) throw usageError("Name the file to write, as in --out evidence.zip.");
    const { bundled, zip } = await makeBundle(context, subjectOf(args), evidencePage, args.text("tsa"));
    const file = writeOutputFile(context.runtime.settings, out, zip);
    const { seen_at, earlier_seen_at, has_text, notes } = bundled;
    return {
      json: { ...bundled, file },
      text: () =>
        lines(
          earlier_seen_at
            ? `Wrote ${file}: the change between ${when(earlier_seen_at)} and ${when(seen_at)}.`
            : `Wrote ${file}: the page as it was seen at ${when(seen_at)}.`,
          `Key: ${bundled.key}`,
          notes.filter((note) => note !== NO_TEXT),
        ),
      warnings: has_text ? [] : [NO_TEXT],
    };
  },
};

function subjectOf(args: Args): Subject {
  const [name] = args.operands, at = args.text("at"), seq = args.integer("seq", 1);
  if (seq === undefined && name !== undefined) return { name, at };
  if (seq !== undefined && name === undefined && at === undefined) return { seq };
  throw usageError("Give a watch's name, perhaps with --at; or else a notification's number, with --seq.");
}
