import type { Context } from "../../app/context.ts";
import { writeOutputFile } from "../../app/output_file.ts";
import { SORTS } from "../../app/review/choose.ts";
import { readRegister, type RegisterQuery, STATUSES } from "../../app/review/register.ts";
import { type Listing, MAX_ITEMS, MAX_PICTURE_BYTES, readFeed, readReport } from "../../app/review/report.ts";
import { usageError } from "../../core/errors.ts";
import { renderFeed } from "../../report/atom.ts";
import { BYTE_ORDER_MARK } from "../../report/csv.ts";
import { renderPage } from "../../report/page.ts";
import { blindSpots, registerCsv, registerPage } from "../../report/register.ts";
import { count } from "../../util/text.ts";
import type { Command } from "../command.ts";
import { CONSUMER_FLAG } from "../consumer_flag.ts";
import { IMPORTANCE_FLAG, importanceOf } from "../inbox_flags.ts";

const FORMATS = ["html", "csv", "atom"] as const;
const NOT_WRITTEN = /\.(xls[xmb]?|ods|numbers|tsv|pdf|docx?|odt|json|md|zip)$/i;

export const command: Command = {
  usage: "[--out FILE] [--format html|csv|atom]",
  details:
    "The page shows what is unreviewed. With --until, --tag, --importance or --status, and as CSV, it is a\n" +
    "register of the period, with reviewed changes and readers' notes. Reporting never acknowledges.",
  examples: [
    "monitor report --out report.html",
    "monitor report --since 2026-01 --until 2026-03 --out changes.csv",
    "monitor report --format atom --out inbox.atom",
  ],
  flags: {
    out: { short: "o", value: "FILE", help: "Write this file (default: standard output)" },
    format: {
      value: "html|csv|atom",
      help: "A page, a table or a feed (default: by the file's name, else html)",
    },
    since: { value: "TIME", help: "The period's start; or where the timelines start (default 30d)" },
    until: { value: "TIME", help: "The period's end" },
    tag: { value: "TAG", repeatable: true, help: "Only watches with this tag" },
    status: { value: "all|new|reviewed", help: "Only those that are new, or reviewed" },
    ...IMPORTANCE_FLAG,
    sort: {
      value: "time|importance",
      help: "The order (default: importance for what is unreviewed, else time)",
    },
    limit: { value: "N", help: `At most this many notifications, up to ${MAX_ITEMS}` },
    ...CONSUMER_FLAG,
  },
  operands: [0, 0],
  needs: ["write"],
  run(context, args) {
    const out = args.text("out") ?? "-";
    if (out === "") throw usageError("--out needs a file name.");
    if (NOT_WRITTEN.test(out) && args.text("format") === undefined) {
      throw usageError(
        `A report is HTML, CSV or Atom, and ${out} is named as none. A spreadsheet opens a .csv.`,
      );
    }
    const byName = /\.(atom|xml)$/i.test(out) ? "atom" : /\.csv$/i.test(out) ? "csv" : "html";
    const format = args.choice("format", FORMATS) ?? byName;
    const [{ items, left_out }, content, warnings = []] = render(context, format, {
      limit: args.integer("limit", 1, MAX_ITEMS),
      since: args.text("since"),
      until: args.text("until"),
      tags: args.list("tag"),
      status: args.choice("status", STATUSES),
      importance: importanceOf(args),
      sort: args.choice("sort", SORTS),
      consumer: args.text("consumer"),
    });
    const counts = { format, item_count: items.length, left_out };
    // A page and a feed say so themselves.
    if (format === "csv" && left_out > 0) warnings.push(`--limit left out ${count(left_out, "row")}.`);
    if (out === "-") return { json: { ...counts, content }, text: () => content, warnings };
    const mark = format === "csv" ? BYTE_ORDER_MARK : "";
    const file = writeOutputFile(context.runtime.settings, out, `${mark}${content}\n`);
    const said = `Wrote ${file} with ${count(items.length, "notification")}` +
      (left_out > 0 ? `, and left out ${left_out} more.` : ".");
    // Under cron, any output is a mail.
    return { json: { ...counts, file }, text: () => Deno.stdout.isTerminal() ? said : "", warnings };
  },
};

function render(
  context: Context,
  format: typeof FORMATS[number],
  query: RegisterQuery,
): [Listing, content: string, warnings?: string[]] {
  const { until, tags, status, consumer, limit } = query;
  if (format === "csv") {
    const register = readRegister(context, query);
    return [register, registerCsv(register), blindSpots(register)];
  }
  if (format === "atom") {
    if (consumer !== undefined && status === undefined) {
      throw usageError("A feed lists reviewed notifications too. Leave out --consumer.");
    }
    const feed = readFeed(context, query);
    return [feed, renderFeed(feed)];
  }
  if ((until ?? tags ?? status ?? query.importance) !== undefined) {
    const register = readRegister(context, { ...query, limit: limit ?? MAX_ITEMS }, MAX_PICTURE_BYTES);
    return [register, registerPage(register)];
  }
  const report = readReport(context, query);
  return [report, renderPage(report)];
}
