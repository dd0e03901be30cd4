/** What a digest holds, and its plain text. */
import type { InboxItem } from "../core/events.ts";
import { MAX_SEPARATE_NOTICES } from "../core/recorded/batches.ts";
import { foldedAmong, importantFirst } from "../core/recorded/importance.ts";
import type { PictureFiles } from "../core/recorded/picture.ts";
import { oneLine } from "./rows.ts";
import type { Message } from "./sender.ts";
import { eventOf, headlineOf, linesOf, rankedLine, TEST_WORDS, titleOf } from "./wording.ts";

/** A mail's content, before it is put as text or as HTML. */
export interface Digest {
  subject: string;
  title: string;
  /** The notifications that are shown in full. */
  shown: InboxItem[];
  pictures?: PictureFiles;
  /** Those that get a line each. */
  lists: { heading: string; items: InboxItem[] }[];
  /** The last lines: a sentence, and the link or the command that it leads to. */
  closing: [sentence: string, next: string][];
}

/** Marking words can make a diff thirty times its size, and servers commonly refuse a mail of 10 MB. */
const MAX_SHOWN_CHARS = 200_000;
const MAX_PICTURE_BYTES = 2 * 2 ** 20;
const MAX_SUBJECT_CHARS = 110;

/** Sorts a message's notifications into what is shown and what is listed. */
export function digestOf({ items, head, appUrl, pictures }: Message): Digest {
  const witness: Digest["closing"] = [[
    "Keep this mail as a witness of the log. To check the log against it:",
    `monitor verify --expect-head ${head}`,
  ]];
  if (items.length === 0) {
    const { title, line } = TEST_WORDS;
    return { subject: title, title: line, shown: [], lists: [], closing: witness };
  }
  const notices = items.filter(({ kind }) => kind !== "changed");
  const outage = notices.length > MAX_SEPARATE_NOTICES ? notices : [];
  const ranked = importantFirst(items), minor = foldedAmong(items);
  const rest = ranked.filter((item) => !minor.has(item) && (outage.length === 0 || item.kind === "changed"));
  let room = MAX_SHOWN_CHARS;
  const shown = rest.filter((item) => room >= 0 && (room -= [item.url, ...linesOf(item)].join().length) >= 0);
  return {
    // A mail reader would decode what looks like an encoded word, and so show text that we never saw.
    subject: `[monitor] ${subjectOf(ranked)}`.replaceAll("=?", "= ?"),
    title: titleOf(items),
    shown,
    pictures: pictures?.(MAX_PICTURE_BYTES),
    lists: [
      { heading: "More notifications", items: rest.slice(shown.length) },
      { heading: titleOf(outage), items: outage },
      { heading: "Minor changes", items: [...minor] },
    ].filter((list) => list.items.length > 0),
    closing: [
      appUrl
        ? ["These stay new in the inbox until you mark them done:", appUrl]
        : ["These stay new in the inbox until you acknowledge them:", "monitor inbox"],
      ...witness,
    ],
  };
}

/** One alert's whole news. Of several, the count, the titles of products, lists and important changes that fit, and the other watches' names. */
function subjectOf(items: InboxItem[]): string {
  if (items.length === 1) return headlineOf(items[0]!);
  const count = titleOf(items);
  let room = MAX_SUBJECT_CHARS - `${count}: `.length;
  const parts: string[] = [];
  const names = new Set<string>();
  for (const item of items) {
    // A title is whole or absent, since a price that is cut short reads as another.
    const isNews = item.product || item.new_items || (item.kind === "changed" && item.importance === "high");
    const news = isNews && headlineOf(item);
    if (news && (parts.length === 0 || news.length <= room)) {
      parts.push(news);
      room -= `${news}; `.length;
    } else names.add(item.monitor_name);
  }
  if (names.size > 0) parts.push(oneLine([...names].join(", "), Math.max(room, 1)));
  return `${count}: ${parts.join("; ")}`;
}

/** "#7, 2026-03-01 09:30 UTC" */
export function stampOf({ seq, created_at }: InboxItem): string {
  return `#${seq}, ${created_at.slice(0, 16).replace("T", " ")} UTC`;
}

/** The digest as text. Whatever came from a page is indented, so it cannot pass for a line of ours. */
export function digestText({ title, shown, lists, closing }: Digest): string {
  const indent = (line: string) => `  ${line}`;
  const paragraphs = [
    ...shown.length === 1 && lists.length === 0 ? [] : [[title]],
    ...shown.map((
      item,
    ) => [
      `${eventOf(item)} (${stampOf(item)})`,
      item.url,
      ...linesOf(item).map(indent),
      ...item.app_url ? [`See it in the app: ${item.app_url}`] : [],
    ]),
    ...lists.map(({ heading, items }) => [
      `${heading}:`,
      ...items.map((item) => indent(`#${item.seq} ${rankedLine(item)}`)),
    ]),
    ["-- ", ...closing.flatMap(([sentence, next]) => [sentence, indent(next)])],
  ];
  return `${paragraphs.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
