/** The digest as HTML. Styles are inline and layout is by table, since that is all that every mail reader keeps. */
import { drawChange, type DrawnRow, drawPair, placeHeading, type Span } from "../change/draw.ts";
import { newsOf } from "../change/title.ts";
import { linkLabel, linkReader, type ToldItem, toldItems, watchBeside } from "../change/told_items.ts";
import type { InboxItem } from "../core/events.ts";
import { markedIn } from "../core/recorded/picture.ts";
import { clip, escapeMarkup } from "../util/text.ts";
import { type Digest, stampOf } from "./digest.ts";
import { rowsOf } from "./rows.ts";
import { excerptLines, moreAfter, moreOf, rankedLine, remarksOf } from "./wording.ts";

const FONT = "font:15px/1.5 -apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif";
const WRAP = "overflow-wrap:anywhere;word-break:break-word";
const QUIET = "color:#5b6470;font-size:13px";
const BADGES = {
  failing: "background:#fde0de;color:#9c1c14",
  recovered: "background:#d9f5df;color:#14622b",
  moved: "background:#e3edfb;color:#1a4f94",
};
const SIDES = {
  removed: { sign: "&minus;", tag: "del", row: "#fef1f0", mark: "#fac5c1", ink: "#9c1c14" },
  added: { sign: "+", tag: "ins", row: "#edfaf0", mark: "#b2ebbf", ink: "#14622b" },
  moved: { sign: "&#8597;&#65038;", tag: "span", row: "#f1f5fc", mark: "", ink: "#1a4f94" },
};
const MAX_LINES = 60, MAX_LINE_CHARS = 1_200, MAX_BOLD_CHARS = 60, MAX_URL_CHARS = 90;

/** A whole document, which loads nothing from outside. A link that came from a page shows its own address. */
export function digestHtml({ subject, title, shown, pictures, lists, closing }: Digest): string {
  const heading = shown.length === 1 && lists.length === 0
    ? ""
    : `<h1 style="margin:0 0 16px;font-size:20px">${escapeMarkup(title)}</h1>`;
  const footer = closing.map(([sentence, next]) =>
    `<p style="margin:8px 2px;${QUIET}">${sentence} <code style="font-size:12px">${
      link(next, next)
    }</code></p>`
  );
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="format-detection" content="telephone=no,date=no,address=no,email=no,url=no">
<title>${escapeMarkup(subject)}</title></head>
<body style="margin:0;background:#f3f4f6">
<div style="max-width:680px;margin:0 auto;padding:24px 12px;color:#1c2128;${FONT};${WRAP}">
${[heading, ...shown.map((item) => itemCard(item, pictures)), ...lists.map(listCard), ...footer].join("\n")}
</div></body></html>
`;
}

function card(...parts: string[]): string {
  const box = "margin:0 0 14px;padding:16px;background:#fff;border:1px solid #dcdfe4;border-radius:8px";
  return `<div style="${box}">${parts.join("\n")}</div>`;
}

/** The name under which a mail holds a picture. */
export function contentId(hash: string): string {
  return `${hash.slice(0, 32)}@monitor.invalid`;
}

function itemCard(item: InboxItem, pictures: Digest["pictures"]): string {
  const { kind, url } = item;
  const badge = `padding:2px 8px;border-radius:10px;font-size:12px;vertical-align:2px;white-space:nowrap`;
  const watch = watchBeside(item);
  const about = [
    watch && escapeMarkup(watch),
    link(url, clip(url, MAX_URL_CHARS)),
    `<span style="white-space:nowrap">${stampOf(item)}</span>`,
  ];
  const label = kind === "changed" ? "" : ` <span style="${badge};${BADGES[kind]}">${kind}</span>`;
  const change = item.new_items ? itemList(item) : diffTable(item);
  const excerpt = excerptLines(item).map(escapeMarkup).join("<br>");
  return card(
    `<h2 style="margin:0;font-size:17px">${titleHtml(item)}${label}</h2>`,
    `<p style="margin:2px 0 0;${QUIET}">${about.filter(Boolean).join(" &middot; ")}</p>`,
    ...remarksOf(item).map((remark) => `<p style="margin:10px 0 0">${escapeMarkup(remark)}</p>`),
    excerpt ? `<p dir="auto" style="margin:10px 0 0">${excerpt}</p>` : change,
    ...markedIn(item.pictures, pictures).map(({ caption, hash }) =>
      `<p style="margin:12px 0 3px;${QUIET};font-weight:600">${caption}</p>` +
      `<img src="cid:${
        contentId(hash)
      }" alt="${caption}, with what changed in frames" style="max-width:100%;border:1px solid #dcdfe4">`
    ),
    item.app_url
      ? `<p style="margin:12px 0 0;font-weight:600">${link(item.app_url, "See it in the app")}</p>`
      : "",
  );
}

/** A gist can be a long sentence, in which the watch's name would be lost if all of it were bold. */
function titleHtml(item: InboxItem): string {
  const { title, kind, product, new_items } = item, news = newsOf(item);
  if (kind !== "changed" || product || new_items) return escapeMarkup(title);
  const name = title.slice(0, title.length - news.length);
  return `${escapeMarkup(name)}<span style="font-size:16px;font-weight:400">${escapeMarkup(news)}</span>`;
}

function itemList(item: InboxItem): string {
  const items = toldItems(item), more = moreAfter(item, items.length, rowsOf(item));
  return items.map(listedItem).join("\n") + (more ? `<p style="margin:10px 0 0;${QUIET}">${more}</p>` : "");
}

function listedItem({ change, title, detail, link, edit }: ToldItem): string {
  const label = change === "new" ? "" : ` <span style="${QUIET};font-weight:400">(${change})</span>`;
  return `<div style="margin-top:10px;padding-top:10px;border-top:1px solid #e8eaee">` +
    `<div dir="auto" style="font-weight:600">${escapeMarkup(title)}${label}</div>` +
    (edit
      ? table([drawPair(...edit)])
      : `<div dir="auto" style="font-size:14px">${escapeMarkup(detail)}</div>`) +
    `${pageLink(link)}</div>`;
}

function diffTable(item: InboxItem): string {
  const room = { lines: MAX_LINES, chars: MAX_LINE_CHARS, fold: true, read: linkReader(item) };
  const { rows, cut } = drawChange(item.hunks, room);
  return table(rows) +
    (cut || item.truncated ? `<p style="margin:8px 0 0;${QUIET}">${moreOf(item)}</p>` : "");
}

function table(rows: DrawnRow[]): string {
  const lines = rows.map(({ place, removed, added, moved, link }) =>
    placeLine(place) + diffLine("removed", removed) + diffLine("added", added, link) +
    diffLine("moved", moved)
  );
  const top = rows[0]?.place === undefined ? 12 : 2;
  return `<table role="presentation" width="100%" cellspacing="0" style="margin-top:${top}px;${FONT}">${
    lines.join("\n")
  }</table>`;
}

function placeLine(place: string | undefined): string {
  if (place === undefined) return "";
  return `<tr><td colspan="2" dir="auto" style="padding:10px 0 3px;${QUIET};font-weight:600">${
    escapeMarkup(placeHeading(place))
  }</td></tr>`;
}

/** A line that is all new says so by its colour, and has no marked words. */
function diffLine(side: keyof typeof SIDES, spans: Span[] | undefined, link?: string): string {
  if (!spans) return "";
  const { sign, tag, row, mark, ink } = SIDES[side];
  const words = spans.map(({ text, changed }) =>
    changed
      ? `<${tag} style="background:${mark};font-weight:${
        text.length > MAX_BOLD_CHARS ? 400 : 600
      };text-decoration:none">${escapeMarkup(text)}</${tag}>`
      : escapeMarkup(text)
  );
  if (side === "moved") words.unshift(`<em style="color:${ink}">moved:</em> `);
  return `<tr style="background:${row}"><td width="12" valign="top" style="padding:4px 0 4px 10px;color:${ink}">${sign}</td>` +
    `<td dir="auto" style="padding:4px 10px">${words.join("")}${pageLink(link)}</td></tr>`;
}

function listCard({ heading, items }: Digest["lists"][number]): string {
  return card(
    `<h2 style="margin:0 0 6px;font-size:17px">${escapeMarkup(heading)}</h2>`,
    ...items.map((item) =>
      `<div style="font-size:14px">${link(item.app_url ?? item.url, `#${item.seq}`)} ${
        escapeMarkup(rankedLine(item))
      }</div>`
    ),
  );
}

function pageLink(url: string | undefined): string {
  return url ? `<div style="font-size:14px">${link(url, linkLabel(url))}</div>` : "";
}

function link(url: string, text: string): string {
  if (!/^https?:/.test(url)) return escapeMarkup(text);
  return `<a href="${escapeMarkup(url)}" style="color:#1a5fb4">${escapeMarkup(text)}</a>`;
}
