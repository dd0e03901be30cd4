import { type HistoryEntry, readHistory } from "../../app/history/history.ts";
import { commandFor } from "../../change/commands.ts";
import { withoutHunks } from "../../change/shown_diff.ts";
import { isSameOffer } from "../../core/recorded/group.ts";
import { formatPrice } from "../../core/recorded/product.ts";
import { describeStock } from "../../kinds/product/wording.ts";
import { shellWord } from "../../util/text.ts";
import type { Command } from "../command.ts";
import { historyCsv } from "../history_csv.ts";
import { lines, style, table, when } from "../output.ts";
import { presentDiff } from "../present_change.ts";
import { presentItems } from "../present_things.ts";

const LINES_SHOWN = 6;

export const command: Command = {
  usage: "NAME [--format text|csv]",
  details: "Newest first. The numbers are versions, for monitor diff and monitor snapshot. " +
    "A product's history is a table of its prices. CSV has the whole history, oldest first.",
  examples: ["monitor history pricing --since 30d", "monitor history kettle --format csv"],
  flags: {
    limit: { value: "N", help: "At most this many, the latest (default 50; for CSV, all)" },
    since: { value: "TIME", help: "Only those since this time" },
    before: { value: "VERSION", help: "Only those before this version" },
    format: { value: "text|csv", help: "For people (default), or for a spreadsheet" },
  },
  operands: [1, 1],
  needs: [],
  run(context, args) {
    const csv = args.choice("format", ["text", "csv"]) === "csv";
    const query = {
      limit: args.integer("limit", 1) ?? (csv ? Infinity : undefined),
      since: args.text("since"),
      before: args.integer("before", 1),
    };
    const found = readHistory(context, args.operands[0]!, query);
    const json = { ...found, history: found.history.map(withoutHunks) };
    if (csv) return { json, text: () => historyCsv(found.history) };
    const text = () =>
      lines(
        found.history[0]?.product
          ? priceTable(found.history)
          : found.history.map((entry) => present(entry, found.name)),
        found.has_more && `There are more: add --before ${found.history.at(-1)!.version}`,
      );
    return { json, text: () => text() || "No versions." };
  },
};

/** What became of a version, with the words for one that was told and for one that was not. */
function outcomeOf(
  { status, notification_seq, imported_from }: HistoryEntry,
  told: string,
  silent: string,
): string {
  return {
    baseline_created: "baseline",
    baseline_refreshed: "baseline renewed",
    changed: style.yellow(`${told} (notification ${notification_seq})`),
    changed_filtered: silent,
    version_imported: `imported from ${imported_from}`,
  }[status];
}

function present(entry: HistoryEntry, name: string): string {
  const { notification_seq: seq, truncated, version } = entry;
  const operand = `${name.startsWith("-") ? "-- " : ""}${shellWord(name)}`;
  const more = seq ? commandFor({ seq, truncated }) : `monitor diff --to ${version} ${operand}`;
  const what = outcomeOf(entry, "changed", "silenced");
  const moreHeldBack = (entry.repeat_count ?? 0) - (entry.repeats?.length ?? 0);
  return lines(
    `${style.bold(`version ${entry.version}`)} ${style.dim(when(entry.at))} ${what}${
      entry.reason ? `: ${entry.reason}` : ""
    }` +
      (entry.stored ? "" : style.dim(" (text not stored)")),
    entry.title && `  ${entry.title}`,
    entry.new_items ? presentItems(entry, LINES_SHOWN, more) : presentDiff(entry, LINES_SHOWN, more),
    entry.repeats?.flatMap(({ title, url, told_by, told_in }) => [
      style.dim(`  = ${title} (held back: told by ${told_by}, in notification ${told_in})`),
      ...url ? [style.dim(`    ${url}`)] : [],
    ]),
    moreHeldBack > 0 && style.dim(`  = and ${moreHeldBack} more held back`),
  );
}

function priceTable(history: HistoryEntry[]): string {
  const rows = history.map((entry, i) => {
    const { product, status, title } = entry;
    // The columns do not say why an alert came at the same price and stock.
    const isUnexplained = status === "changed" && isSameOffer(history[i + 1]?.product, product);
    const reason = isUnexplained ? title : entry.reason;
    const money = (amount?: number | null) =>
      typeof amount === "number" ? formatPrice(amount, product!.currency) : "-";
    return [
      `${entry.version}`,
      when(entry.at),
      money(product?.price),
      money(product?.regular_price),
      product ? describeStock(product.availability) : "-",
      outcomeOf(entry, "alert", "silent") + (reason ? style.dim(`: ${reason}`) : ""),
    ];
  });
  return table([["VERSION", "DATE", "PRICE", "REGULAR", "STOCK", "OUTCOME"].map(style.dim), ...rows]);
}
