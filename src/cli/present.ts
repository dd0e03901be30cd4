/** Results, notifications and watches as text for people. */
import type { CheckResult } from "../app/checking/check_result.ts";
import type { WatchSummary } from "../app/watches/list_watches.ts";
import { commandFor } from "../change/commands.ts";
import type { Comment, InboxItem } from "../core/events.ts";
import type { ShownDiff } from "../core/recorded/diff.ts";
import { sayImportance } from "../core/recorded/importance.ts";
import { describeJudged, type Judged } from "../core/recorded/judgement.ts";
import type { News } from "../core/recorded/verdict.ts";
import { timesOf } from "../core/times/timetable.ts";
import { describeProduct } from "../kinds/product/wording.ts";
import { clip, count } from "../util/text.ts";
import { withOptionAsFlag } from "./as_flag.ts";
import { lines, style, table, when } from "./output.ts";
import { presentDiff } from "./present_change.ts";
import { presentItems, presentSources } from "./present_things.ts";

/** How many lines of a diff a list shows for one entry. */
export const BRIEF = 12;

/** For the healths whose names do not explain themselves. */
const HEALTH_WORDS: Partial<Record<WatchSummary["health"], string>> = {
  erring: "last check failed",
  blind: "cannot see",
};

function presentChange(change: Partial<ShownDiff & News>, seq: number, max: number): string[] {
  const truncated = change.truncated || (change.new_item_count ?? 0) > (change.new_items?.length ?? 0);
  const more = commandFor({ seq, truncated });
  return change.new_items ? presentItems(change, max, more) : presentDiff(change, max, more);
}

/** Whether a check is worth a line where only news is printed. */
export function isNews({ notification_seq }: CheckResult): boolean {
  return notification_seq !== null;
}

function headlineOf(
  { status, notification_seq: seq, reason, reason_code, pending, blind, error }: CheckResult,
): string {
  if (reason_code === "noise") return `no real change, only ${reason}`;
  const alert = seq === null ? "" : ` (notification ${seq} is in the inbox)`;
  const headline = {
    baseline_created: blind ? style.red(`cannot see what it should watch${alert}`) : "baseline taken",
    unchanged: pending ? "waiting" : "unchanged",
    changed: style.yellow(`changed (notification ${seq})`),
    changed_filtered: "changed, but nobody was notified",
    failed: style.red(`failed: ${error?.message}`),
  }[status];
  return reason ? `${headline}: ${reason}` : headline;
}

/** One check. */
export function presentResult(result: CheckResult, maxLines = Infinity): string {
  const { notification_seq: seq, product } = result;
  return lines(
    `${style.bold(result.name)}: ${headlineOf(result)}`,
    result.status === "changed" && result.name !== result.url && `  ${result.url}`,
    result.health === "failing" && `  It is now failing (notification ${seq}).`,
    result.health === "recovered" &&
      `  ${style.green(result.status === "baseline_created" ? "It can now be read." : "It has recovered.")}`,
    result.title && `  ${result.title}`,
    product && !result.title && `  ${product.name}: ${describeProduct(product)}`,
    product && result.status === "baseline_created" &&
      presentSources(product).map((line) => `  ${style.dim(line)}`),
    remarks(result),
    presentJudged(result),
    result.status === "changed" && presentChange(result, seq!, maxLines),
  );
}

/** One notification. */
export function presentItem(item: InboxItem, maxLines = Infinity): string {
  const kind = { changed: style.yellow, failing: style.red, recovered: style.green, moved: style.yellow }
    [item.kind](item.kind);
  const importance = item.kind === "changed" && sayImportance(item);
  const hasDiff = item.added.length + item.removed.length > 0;
  return lines(
    `${style.bold(`#${item.seq} ${item.monitor_name}`)} ${kind} ${style.dim(when(item.created_at))}`,
    item.monitor_name !== item.url && `  ${item.url}`,
    item.kind === "changed" && `  ${item.title}`,
    importance && `  ${item.importance === "high" ? style.red(importance) : style.dim(importance)}`,
    remarks(item),
    presentJudged(item),
    hasDiff
      ? presentChange(item, item.seq, maxLines)
      : clip(item.excerpt, maxLines * 50).split("\n").map((line) => `  ${line}`),
    item.assignee ? `  Assigned to ${item.assignee}` : undefined,
    !!item.reviewed_by?.length && `  Reviewed by ${item.reviewed_by.join(", ")}`,
    item.comments?.flatMap(presentComment),
  );
}

/** The model's sentence, or why there is none. */
export function presentJudged(judged: Judged): string | undefined {
  const line = describeJudged(judged);
  return line && `  ${judged.unjudged ? style.yellow(line) : line}`;
}

/** Each line of its text is set off, so that none can pass for an item or for another's note. */
function presentComment({ by, consumer, at, text }: Comment): string[] {
  const who = consumer ? `${consumer} (${by})` : by;
  return [`  Note by ${who} ${style.dim(when(at))}`, ...text.split("\n").map((line) => `    > ${line}`)];
}

/** Watches, one a row. */
export function presentWatches(watches: WatchSummary[]): string {
  const colours = {
    failing: style.red,
    overdue: style.red,
    erring: style.yellow,
    blind: style.yellow,
    ok: style.green,
    new: style.dim,
    paused: style.dim,
  };
  const hasPrices = watches.some(({ product }) => product), hasGroups = watches.some(({ group }) => group);
  const optional = (
    price: string,
    group: string,
  ) => [...hasPrices ? [price] : [], ...hasGroups ? [group] : []];
  const rows = table([
    ["NAME", "STATE", "EVERY", "CHECKED", ...optional("PRICE", "GROUP"), "TAGS", "URL"].map(style.dim),
    ...watches.map((watch) => [
      watch.name,
      colours[watch.health](HEALTH_WORDS[watch.health] ?? watch.health),
      timesOf(watch) ?? "run",
      when(watch.last_checked_at),
      ...optional(watch.product ? describeProduct(watch.product) : "-", watch.group ?? "-"),
      watch.tags.join(",") || "-",
      watch.url,
    ]),
  ]);
  const blind = watches.flatMap(({ name, notes = [] }) =>
    notes.map((note) => `${style.bold(name)} cannot see. ${note}`)
  );
  return lines(rows, blind.length > 0 && "", blind);
}

/** The remark on a rendered page's refused requests, if it had any. */
export function presentRefusals(refused = 0): string[] {
  return refused > 0 ? [`The network policy refused ${count(refused, "request")} that the page made.`] : [];
}

function remarks(
  { final_url, matching_terms = [], notes = [], refused_requests }: Pick<
    CheckResult,
    "final_url" | "matching_terms" | "notes" | "refused_requests"
  >,
): string[] {
  return [
    ...final_url ? [`Redirected to ${final_url}`] : [],
    ...matching_terms.length > 0
      ? [`Contains ${count(matching_terms.length, "watch term")}: ${matching_terms.join(", ")}`]
      : [],
    ...notes.map(withOptionAsFlag),
    ...presentRefusals(refused_requests),
  ].map((remark) => `  ${style.dim(remark)}`);
}
