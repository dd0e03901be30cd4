/** A message for a chat or a phone, and how much of it fits. */
import { watchBeside, webLink } from "../change/told_items.ts";
import type { InboxItem } from "../core/events.ts";
import { closingOf, headingOf, layoutsOf, type Parts, rankedByWatch } from "./by_watch.ts";
import { oneLine, type Row, rowsOf, wordsOf } from "./rows.ts";
import type { Message } from "./sender.ts";
import {
  excerptLines,
  MAX_LINE_CHARS,
  MAX_NAME_CHARS,
  moreAfter,
  remarksOf,
  summaryLine,
  TEST_WORDS,
  titleOf,
  whereIs,
} from "./wording.ts";

/** `title` and `rows` hold text that is not ours. No link has anything in it that any markup gives a meaning. */
export interface Notice {
  title: string;
  /** The watched page. */
  link?: string;
  /** The new item's page, if there is just one. */
  itemLink?: string;
  /** Its change in the app, or the inbox there. */
  appLink?: string;
  rows: Row[];
  /** Fuller ways to say it than `rows`, the fullest first. */
  layouts?(): Iterable<Row[]>;
  /** The last line, if showing this many rows leaves something out. */
  more(shown: number): string | undefined;
}

const MAX_WATCH_LINK_CHARS = 500, MAX_ITEM_LINK_CHARS = 1_000;
/** What is markup somewhere, and what ends a link for a program that finds links in plain text. */
const UNSAFE_IN_LINK = /[`|<>()*\\[\]{}^$']|[.,;:!]$/g;

/** A message in the form that every chat starts from. */
export function noticeOf(message: Message): Notice {
  const { items, appUrl } = message;
  return { ...contentOf(message), appLink: items.length === 1 ? items[0]!.app_url : appUrl };
}

function contentOf({ form, items }: Message): Notice {
  const [item] = items;
  if (form === "digest" && items.length > 1) return digestNotice(items);
  if (item && form !== "summary") return noticeAbout(item);
  const rows = plainRows(item ? items.map(summaryLine) : [TEST_WORDS.line]);
  return {
    title: item ? titleOf(items) : TEST_WORDS.title,
    rows,
    more: (shown) =>
      shown < rows.length ? `… and more${item ? whereIs(item, "monitor inbox") : ""}` : undefined,
  };
}

/** The most rows that `fits` accepts, with the line that says what is left out, and last the link to the app. */
export function fitRows(notice: Notice, fits: (rows: Row[]) => boolean): Row[] {
  const last = notice.appLink ? [{ text: "See it in the app:", link: notice.appLink }] : [];
  return [...mostRows(notice, (rows) => fits([...rows, ...last])), ...last];
}

/** Details go before any row does. */
function mostRows({ rows, layouts, more }: Notice, fits: (rows: Row[]) => boolean): Row[] {
  for (const layout of layouts?.() ?? []) if (fits(layout)) return layout;
  const first = (count: number, from: Row[]) => [...from.slice(0, count), ...plainRows([more(count)])];
  if (rows.length === 0) return plainRows([more(0) ?? "(no text)"]);
  const brief = rows.map(({ details: _, ...row }) => row);
  const whole = [first(rows.length, rows), first(rows.length, brief)].find(fits);
  if (whole) return whole;
  let count = 0;
  while (fits(first(count + 1, brief))) count++;
  while (rows[count - 1]?.leads) count--;
  return first(count, brief);
}

/** Each row that has a link, with the rows before it that have none: the runs of text between a message's links. */
export function runsOf(rows: Row[]): { text: string; link?: string }[] {
  const runs: { text: string; link?: string }[] = [];
  for (const row of rows) {
    const open = runs.at(-1)?.link ? undefined : runs.pop();
    runs.push({ text: [...open ? [open.text] : [], ...wordsOf(row)].join("\n"), link: row.link });
  }
  return runs;
}

function digestNotice(items: InboxItem[]): Notice {
  const groups = rankedByWatch(items);
  const parts: Parts = {
    // The gist of a notification about a watch's health says it all.
    rows: (item, most) =>
      item.kind === "changed" ? fitRows(noticeAbout(item, ""), (rows) => rows.length <= most) : [],
    link: (url) => safeLink(url, MAX_WATCH_LINK_CHARS),
  };
  return {
    title: titleOf(items),
    layouts: () => layoutsOf(groups, parts),
    rows: plainRows(groups.map(headingOf)),
    more: (shown) => closingOf(groups, shown),
  };
}

/** `watch` is the name to give beside its title, if any. */
function noticeAbout(item: InboxItem, watch = watchBeside(item)): Notice {
  const lead = plainRows([watch && `Watch: ${oneLine(watch, MAX_NAME_CHARS)}`, ...remarksOf(item)]);
  const changes = rowsOf(item, MAX_LINE_CHARS).map((row) => ({
    ...row,
    link: safeLink(row.link, MAX_ITEM_LINK_CHARS),
  }));
  const body = changes.length > 0 ? changes : plainRows(excerptLines(item));
  const [added, ...others] = changes.filter(({ text }) => text.startsWith("+"));
  return {
    title: titleOf([item]),
    link: safeLink(item.url, MAX_WATCH_LINK_CHARS),
    itemLink: others.length === 0 ? added?.link : undefined,
    rows: [...lead, ...body],
    more: (shown) => moreAfter(item, Math.max(0, shown - lead.length), body),
  };
}

function plainRows(lines: (string | undefined)[]): Row[] {
  return lines.flatMap((text) => text ? [{ text }] : []);
}

function safeLink(given: string | undefined, max: number): string | undefined {
  const url = webLink(given ?? null);
  if (!url) return undefined;
  const { origin, hostname } = new URL(url);
  // A host cannot be percent-encoded, and no real one has such marks.
  if (!/^([\w.-]+|\[[\da-f:]+\])$/.test(hostname)) return undefined;
  const encode = (mark: string) => `%${mark.charCodeAt(0).toString(16)}`;
  const link = origin + url.slice(origin.length).replace(UNSAFE_IN_LINK, encode);
  return link.length <= max ? link : undefined;
}
