import type { OptionChange } from "../../app/import/edits.ts";
import { FORMATS, type ImportResult, importWatches } from "../../app/import/import_watches.ts";
import type { Watch } from "../../core/watch.ts";
import { WATCH_OPTIONS } from "../../core/watch_schema.ts";
import { count } from "../../util/text.ts";
import type { Command } from "../command.ts";
import { FAILED } from "../exit_code.ts";
import { readInput } from "../input.ts";
import { lines } from "../output.ts";
import { watchFlags } from "../watch_flags.ts";
import { watchOptions } from "../watch_options.ts";

const SHARED = (Object.keys(WATCH_OPTIONS) as (keyof Watch)[]).filter((key) =>
  key !== "name" && key !== "url"
);

export const command: Command = {
  usage: "FILE [--format FORMAT] [--dry-run] [--sync] [watch options]",
  details:
    "The file's extension chooses the format, and - is standard input. Watch options apply to every\n" +
    "imported watch. Bad entries are reported, the good ones go in, and the exit code is then 1.\n" +
    "Fetches nothing: the next run takes the baselines.",
  examples: [
    "monitor import urls.txt --tag news --every 1h",
    "monitor import urls.yaml --dry-run",
    "monitor import watches.yaml --sync",
  ],
  flags: {
    format: { value: "FORMAT", help: FORMATS.join(", ") },
    "dry-run": { help: "Show what would happen, and write nothing" },
    sync: { help: "Make the store match the file: also remove what it does not list" },
    overwrite: { help: "Also undo the edits made since the file was last imported" },
    "allow-secret-refs": {
      help: "Let the file use MONITOR_SECRET_ variables, move stored secrets and set channels",
    },
    "upgrade-http": { help: "Watch the file's http: addresses over HTTPS" },
    "file-encoding": { value: "LABEL", help: "The file's encoding, if it is not UTF-8 and does not say so" },
    ...watchFlags(SHARED),
  },
  operands: [1, 1],
  needs: [],
  async run(context, args) {
    const path = args.operands[0]!;
    const source = {
      path,
      encoding: args.text("file-encoding"),
      read: (max: number) => readInput(path, max),
    };
    const result = await importWatches(context, source, {
      format: args.choice("format", FORMATS),
      options: watchOptions(args, SHARED),
      dryRun: args.on("dry-run") ?? false,
      sync: args.on("sync") ?? false,
      overwrite: args.on("overwrite"),
      upgradeHttp: args.on("upgrade-http") ?? false,
      allowSecretRefs: args.on("allow-secret-refs") ?? false,
    });
    return {
      json: result,
      text: () => describe(result),
      warnings: [...result.notes.map(remark("Note")), ...result.errors.map(remark("Not imported"))],
      exit: result.errors.length > 0 ? FAILED : 0,
    };
  },
};

function remark(kind: string): (remark: ImportResult["errors"][number]) => string {
  return ({ where, name, message }) => `${kind}: ${where}${name ? ` (${name})` : ""}: ${message}`;
}

/** A dry run names every change. A real one leaves out the additions, of which there may be thousands. */
function describe(result: ImportResult): string {
  const { dry_run, added, edited, unchanged, removed, duplicates, notifications, versions, errors } = result;
  const totals = [
    `${count(added, "watch", "watches")} added`,
    edited && `${edited} edited`,
    unchanged && `${unchanged} unchanged`,
    removed && `${removed} removed`,
    duplicates && `${count(duplicates, "duplicate")} left out`,
    errors.length && `${errors.length} not imported`,
    versions && `${count(versions, "earlier version")} brought over`,
    notifications && `${count(notifications, "unreviewed notification")} brought over`,
  ];
  return lines(
    result.watches.filter(({ outcome }) => outcome !== "unchanged" && (dry_run || outcome !== "added"))
      .flatMap(({ outcome, name, url, changes = [] }) => [
        `${outcome.padEnd(8)}${name}${name === url ? "" : `  ${url}`}`,
        ...changes.map(describeChange),
      ]),
    result.watches.flatMap(({ name, kept }) =>
      kept
        ? [`kept    your edits of ${name}, which --overwrite would undo:`, ...kept.map(describeChange)]
        : []
    ),
    result.channels?.filter(({ outcome }) => outcome !== "unchanged")
      .map(({ outcome, name }) => `${outcome.padEnd(8)}the channel ${name}`),
    `${dry_run ? "Dry run, nothing was written. Otherwise: " : ""}${totals.filter(Boolean).join(", ")}.`,
  );
}

function describeChange({ option, from, to }: OptionChange): string {
  return `          ${option}: ${from ?? "(default)"} → ${to ?? "(default)"}`;
}
