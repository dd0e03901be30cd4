/** A message in plain words, which each channel then puts in its own form. */
import { commandFor, diffCommand } from "../change/commands.ts";
import { itemsLeftOut, watchBeside } from "../change/told_items.ts";
import type { InboxItem } from "../core/events.ts";
import { sayImportance } from "../core/recorded/importance.ts";
import { describeJudged } from "../core/recorded/judgement.ts";
import { clip, count } from "../util/text.ts";
import { oneLine, type Row, rowsOf, wordsOf } from "./rows.ts";

/** What a test says. */
export const TEST_WORDS = { title: "A test from monitor", line: "Alerts for this channel will arrive here." };

/** Where a name, a line and a title are cut. A title's news is at its end, and every title that we make fits. */
export const MAX_NAME_CHARS = 100, MAX_LINE_CHARS = 300, MAX_TITLE_CHARS = 250;
const MAX_EXCERPT_CHARS = 600;
const VERBS = { changed: "changed", failing: "is failing", recovered: "has recovered", moved: "has moved" };

/** "pricing changed" */
export function eventOf({ monitor_name, kind }: InboxItem): string {
  return `${oneLine(monitor_name, MAX_NAME_CHARS)} ${VERBS[kind]}`;
}

/** A notification's news and whose it is, for where there is only one line: "Kettle: sold out [kitchen]". */
export function headlineOf(item: InboxItem): string {
  const watch = watchBeside(item);
  return titleOf([item]) + (watch ? ` [${oneLine(watch, MAX_NAME_CHARS)}]` : "");
}

/** "Kettle: sold out", "pricing: Pro: $20 → $25", or "12 watches are failing, 1 watch has recovered". */
export function titleOf(items: InboxItem[]): string {
  const [only] = items;
  if (only && items.length === 1) return oneLine(only.title, MAX_TITLE_CHARS);
  const ofKind = (kind: InboxItem["kind"]) => items.filter((item) => item.kind === kind);
  const watches = (kind: InboxItem["kind"]) => new Set(ofKind(kind).map((item) => item.monitor_name)).size;
  return [
    count(ofKind("changed").length, "change"),
    count(watches("failing"), "watch is failing", "watches are failing"),
    count(watches("recovered"), "watch has recovered", "watches have recovered"),
    count(watches("moved"), "page has moved", "pages have moved"),
  ].filter((part) => !part.startsWith("0 ")).join(", ");
}

/** Our sentences about a notification. They can quote a page, or a model. */
export function remarksOf(item: InboxItem): string[] {
  const { final_url, matching_terms, notes } = item, judged = describeJudged(item);
  const remarks = [
    item.kind === "changed" && sayImportance(item),
    final_url && `Redirected to ${final_url}`,
    matching_terms.length > 0 && `Watch terms found: ${matching_terms.join(", ")}`,
    ...notes,
  ].filter((remark) => typeof remark === "string").map((remark) => oneLine(remark, MAX_LINE_CHARS));
  return judged ? [...remarks, oneLine(judged, 2 * MAX_LINE_CHARS)] : remarks;
}

/** The excerpt's lines, for a notification that has no diff to show. */
export function excerptLines({ added, removed, excerpt }: InboxItem): string[] {
  if (added.length + removed.length > 0) return [];
  return clip(excerpt, MAX_EXCERPT_CHARS).split("\n").map((line) => oneLine(line));
}

/** All of a notification as lines: its gist and remarks, then its items, its diff or else its excerpt. */
export function linesOf(item: InboxItem): string[] {
  const rows = rowsOf(item), more = moreAfter(item, rows.length, rows);
  return [
    ...item.kind === "changed" && rows.length > 0 ? [titleOf([item])] : [],
    ...remarksOf(item),
    ...rows.flatMap((row) => [...wordsOf(row), ...row.link ? [`  <${row.link}>`] : []]),
    ...excerptLines(item),
    ...more ? [more] : [],
  ];
}

/** One line of an outage's summary, or of a digest's end. */
export function summaryLine(item: InboxItem): string {
  return oneLine(item.error ? `${eventOf(item)}: ${item.error.message}` : headlineOf(item), MAX_LINE_CHARS);
}

/** Ends a sentence on what a message leaves out: with the app if the message links to it, or else with a command. */
export function whereIs({ app_url }: InboxItem, command: string): string {
  return app_url ? " in the app" : `: ${command}`;
}

/** The same for a list in which the levels are mixed. */
export function rankedLine(item: InboxItem): string {
  const importance = item.kind === "changed" && sayImportance(item);
  return importance ? `${summaryLine(item)} (${importance.slice(0, -1)})` : summaryLine(item);
}

/** Where to see the rest of a notification. */
export function moreOf(item: InboxItem): string {
  return `… and more${whereIs(item, commandFor(item))}`;
}

/** What is left out when only the first `shown` of a notification's rows are, if anything is. */
export function moreAfter(item: InboxItem, shown: number, rows: Row[]): string | undefined {
  if (item.new_items) {
    const left = itemsLeftOut(item, shown);
    const recorded = item.new_item_count === item.new_items.length && shown < rows.length;
    return left && `… and ${left}${whereIs(item, commandFor({ seq: item.seq, truncated: !recorded }))}`;
  }
  const entries = rows.slice(shown).filter(({ link }) => link).length;
  if (entries > 0) {
    const left = count(entries, "more entry", "more entries");
    return item.truncated
      ? `… and at least ${left}${whereIs(item, diffCommand(item.seq))}`
      : `… and ${left}${whereIs(item, commandFor(item))}`;
  }
  return shown < rows.length || item.truncated || rows.some(({ cut }) => cut) ? moreOf(item) : undefined;
}
