import { verify } from "../../app/audit/audit.ts";
import { usageError } from "../../core/errors.ts";
import { count } from "../../util/text.ts";
import type { Command, Outcome } from "../command.ts";
import { openLog, readInput } from "../input.ts";
import { lines, when } from "../output.ts";
import { stampLine } from "../stamp_line.ts";

const MAX_NOTE_BYTES = 2 ** 16;

export const command: Command = {
  usage:
    "[--file LOG.jsonl | --from-checkpoint FILE|latest] [--expect-head SEQ:HASH] | --file BUNDLE.zip [--expect-key KEY]",
  details: "Exits with 3 at the first fault, and names it. Writes nothing.",
  examples: ["monitor verify", "monitor verify --file log.jsonl", "monitor verify --file evidence.zip"],
  flags: {
    file: {
      value: "FILE",
      help:
        "Check the output of monitor log or monitor evidence instead of the store; - is a log on standard input",
    },
    "expect-head": {
      value: "SEQ:HASH",
      help: "Also require that the log holds this head, which was saved elsewhere",
    },
    "from-checkpoint": {
      value: "FILE",
      help: "Check only the events after this saved checkpoint, or after the log's latest, and not the views",
    },
    "expect-key": { value: "KEY", help: "Also require that this key signed the bundle" },
  },
  operands: [0, 0],
  needs: [],
  failure: { ok: false },
  async run(context, args) {
    const file = args.text("file"), head = args.text("expect-head"), key = args.text("expect-key");
    const from = args.text("from-checkpoint");
    if (file !== undefined && from !== undefined) {
      throw usageError("--from-checkpoint is for the store, not for a file.");
    }
    if (file !== undefined && isZip(file)) {
      if (head !== undefined) throw usageError("A bundle has no head. Pin its signer with --expect-key.");
      return await bundle(file, key, (await context.runtime.policy()).ca);
    }
    if (key !== undefined) throw usageError("--expect-key goes with a bundle, as in --file evidence.zip.");
    const saved = from !== undefined && from !== "latest" ? await readInput(from, MAX_NOTE_BYTES) : undefined;
    const result = await verify(context, {
      file: file === undefined ? undefined : openLog(file),
      expectHead: head,
      checkpoint: from === undefined ? undefined : { note: saved && new TextDecoder().decode(saved) },
    });
    const { events, from_checkpoint: taken } = result;
    const files = result.files ? ` with ${count(result.files, "file")}` : "";
    const rest = result.snapshots === undefined
      ? ""
      : `${taken ? " after the checkpoint" : ", the views"} and ${
        count(result.snapshots, "snapshot")
      }${files}`;
    return {
      json: result,
      text: () =>
        lines(
          `Verified ${count(events - (taken ?? 0), "event")}${rest}.`,
          taken !== undefined && `The views and the ${count(taken, "earlier event")} were not checked.`,
          `Head: ${result.head}`,
        ),
    };
  },
};

/** By its name or its first bytes. A pipe can be read only once, and is taken for a log. */
function isZip(path: string): boolean {
  if (/\.zip$/i.test(path)) return true;
  try {
    if (!Deno.statSync(path).isFile) return false;
    using file = Deno.openSync(path);
    const start = new Uint8Array(2);
    file.readSync(start);
    return String.fromCharCode(...start) === "PK";
  } catch {
    // Opening it as a log names the cause.
    return false;
  }
}

async function bundle(path: string, expectKey: string | undefined, ca?: string): Promise<Outcome> {
  const { MAX_BUNDLE_BYTES, verifyBundle } = await import("../../app/evidence/verify_bundle.ts");
  const result = await verifyBundle(await readInput(path, MAX_BUNDLE_BYTES), { expectKey, ca });
  const { url, seen_at, failed_at, key, pinned, stamp } = result;
  return {
    json: result,
    text: () =>
      lines(
        `Verified the record of ${url}, as it was seen at ${when(seen_at)}.`,
        result.earlier_seen_at !== undefined &&
          `It shows the change from the text that was last seen at ${when(result.earlier_seen_at)}.`,
        !result.has_text && "It does not hold the page's text, only its hash.",
        failed_at.map((at) => `A check failed at ${when(at)}.`),
        `Signed by ${key}`,
        !pinned && "Anybody can make a key. To require the keeper's, pass --expect-key.",
        stamp ? stampLine(stamp) : "It has no time stamp.",
      ),
  };
}
