/** One notification: as a card with a side-by-side diff, and as a feed entry's content. */
import { Buffer } from "node:buffer";
import { commandFor } from "../change/commands.ts";
import {
  drawChange,
  type DrawnRow,
  drawPair,
  isWholeRow,
  placeHeading,
  plainText,
  type Span,
} from "../change/draw.ts";
import { newsOf } from "../change/title.ts";
import { linkReader, watchBeside } from "../change/told_items.ts";
import type { Comment, InboxItem } from "../core/events.ts";
import { foldedAmong, sayImportance } from "../core/recorded/importance.ts";
import { describeJudged } from "../core/recorded/judgement.ts";
import { markedIn, type PictureFiles } from "../core/recorded/picture.ts";
import { count } from "../util/text.ts";
import { time } from "./format.ts";
import { itemEntries, itemsCut, pageLink } from "./items.ts";
import { type Content, link, type Markup, markup } from "./markup.ts";

/** Rows that show at once. The others unfold. */
const OPEN_ROWS = 10;
/** A recorded diff of very short lines can have thousands. */
const MAX_LINES = 120;

/** Some notifications on the page. Of a minor one among others only the title shows, until it is opened. */
export function cards(items: InboxItem[], pictures: PictureFiles): Markup[] {
  const folded = foldedAmong(items);
  return items.map((item) =>
    folded.has(item)
      ? markup`<details class="minor"><summary><span class="badge">minor</span> <bdi>${item.title}</bdi></summary>${
        card(item, pictures)
      }</details>`
      : card(item, pictures)
  );
}

/** The mark of an important change. A failure has its own. */
export function importantBadge({ kind, importance }: InboxItem): Markup | false {
  return kind === "changed" && importance === "high" && markup`<b class="badge high">important</b> `;
}

/** A notification on the page. */
export function card(item: InboxItem & { status?: string }, pictures: PictureFiles): Markup {
  const figures = markedIn(item.pictures, pictures).map(({ caption, bytes }) =>
    markup`<figure><figcaption>${caption}</figcaption><img alt="${caption}, with what changed in frames" src="data:image/png;base64,${
      Buffer.from(bytes).toString("base64")
    }"></figure>`
  );
  const { parts, cut } = changeOf(item, sideBySide);
  const folded = parts.length > OPEN_ROWS + 2 ? parts.splice(OPEN_ROWS) : [];
  const watch = watchBeside(item);
  // A product's or a list's title is short. Another's gist can be a sentence, and has a line to itself.
  const titled = item.product !== undefined || item.new_items !== undefined;
  const gist = !titled && item.kind === "changed" && (item.hunks.length > 0 || item.pictures) && newsOf(item);
  return markup`<article class="card" id="n${item.seq}">
    <header>
      <div class="title">
      <h3 dir="auto">${titled ? item.title : item.monitor_name}</h3>
      ${!titled && markup`<span class="badge ${item.kind}">${item.kind}</span>`}
      ${importantBadge(item)}
      ${item.status === "reviewed" && markup`<span class="badge ok">reviewed</span>`}
      <span class="meta">${
    watch && markup`<bdi>${watch}</bdi> · `
  }<a href="#n${item.seq}">#${item.seq}</a> · ${time(item.created_at)}</span>
      </div>
      ${gist && markup`<p class="gist"><bdi>${gist}</bdi></p>`}
      ${link(item.url)}
      ${remarks(item).map((remark) => markup`<p class="remark">${remark}</p>`)}
    </header>
    ${parts.length === 0 && item.excerpt && markup`<p class="excerpt" dir="auto">${item.excerpt}</p>`}
    ${
    item.hunks.some(({ moved }) => !moved) && !item.new_items &&
    markup`<div class="row sides"><span>Before</span><span>After</span></div>`
  }
    ${parts}
    ${
    folded.length > 0 &&
    markup`<details><summary>${
      count(folded.length, item.new_items ? "more item" : "more line")
    }</summary>${folded}</details>`
  }
    ${cut && markup`<p class="cut">${cut}</p>`}
    ${figures.length > 0 && markup`<div class="pictures">${figures}</div>`}
    ${item.comments?.map(noteOf)}
    ${
    !!item.reviewed_by?.length &&
    markup`<p class="note meta">Reviewed by <bdi>${item.reviewed_by.join(", ")}</bdi></p>`
  }
  </article>`;
}

/** Who wrote a note, as the log has it. Anybody can sign as any reader, so that name only goes beside it. */
export function authorOf({ by, consumer }: Comment): string {
  const name = by.slice(by.indexOf(":") + 1);
  return consumer && consumer !== name ? `${name} (as ${consumer})` : name;
}

function noteOf(comment: Comment): Markup {
  return markup`<div class="note"><p class="meta">Note by <bdi>${authorOf(comment)}</bdi> · ${
    time(comment.at)
  }</p><p dir="auto">${comment.text}</p></div>`;
}

/** A notification in plain HTML, since a feed reader drops styles. */
export function entryContent(item: InboxItem): Markup {
  const { parts, cut } = changeOf(item, oneAboveTheOther);
  return markup`${remarks(item).map((remark) => markup`<p><em>${remark}</em></p>`)}
    ${parts.length > 0 ? parts : item.excerpt.split("\n").map((line) => markup`<p>${line}</p>`)}
    ${cut && markup`<p>${cut}</p>`}`;
}

/** A list's items or else the rows of the diff, and a sentence if they are not all. */
function changeOf(item: InboxItem, show: (row: DrawnRow) => Markup): { parts: Markup[]; cut?: Markup } {
  if (item.new_items) {
    const parts = itemEntries(item, (was, now) => show(drawPair(was, now)));
    return { parts, cut: itemsCut(item, parts.length) };
  }
  const { rows, cut } = drawChange(item.hunks, { lines: MAX_LINES, fold: true, read: linkReader(item) });
  const sentence = markup`Part of this change is left out. <code>${commandFor(item)}</code> shows all of it.`;
  return { parts: rows.map(show), cut: cut || item.truncated ? sentence : undefined };
}

function remarks(item: InboxItem): string[] {
  const { final_url, matching_terms, notes } = item, judged = describeJudged(item);
  const importance = item.kind === "changed" && sayImportance(item);
  return [
    ...importance ? [importance] : [],
    ...notes,
    ...judged ? [judged] : [],
    ...matching_terms.length > 0 ? [`Watch terms found: ${matching_terms.join(", ")}`] : [],
    ...final_url ? [`Redirected to ${final_url}`] : [],
  ];
}

/** A row of a diff, in plain HTML. */
export function oneAboveTheOther({ place, removed, added, moved, link }: DrawnRow): Markup {
  const whole = isWholeRow({ removed, added });
  return markup`${place !== undefined && markup`<h4>${placeHeading(place)}</h4>`}<p>
    ${moved && markup`<em>moved:</em> ${plainText(moved)}`}
    ${removed && markup`− ${words(removed, "del", whole)}`}${removed && added && markup`<br>`}
    ${added && markup`+ ${words(added, "ins", whole)}`}${link && markup`<br>${pageLink(link)}`}
  </p>`;
}

function sideBySide({ place, removed, added, moved, link }: DrawnRow): Markup {
  const whole = isWholeRow({ removed, added });
  const cell = (spans: Span[] | undefined, tag: "del" | "ins") =>
    spans
      ? markup`<div class="${tag} ${whole ? "whole" : "part"}"><p dir="auto">${words(spans, tag, whole)}${
        tag === "ins" && link && markup`<br>${pageLink(link)}`
      }</p></div>`
      : markup`<div class="gap"></div>`;
  const heading = place !== undefined && markup`<h4 class="place" dir="auto">${placeHeading(place)}</h4>`;
  return moved
    ? markup`${heading}<p class="move" dir="auto"><span class="badge">moved</span> ${plainText(moved)}</p>`
    : markup`${heading}<div class="row">${cell(removed, "del")}${cell(added, "ins")}</div>`;
}

function words(spans: Span[], tag: "del" | "ins", whole: boolean): Content {
  return spans.map(({ text, changed }) => changed || whole ? markup`<${tag}>${text}</${tag}>` : text);
}
