/** One notification: as a card with a side-by-side diff, and as a feed entry's content. */
import type { InboxItem } from "../core/events.ts";
import { count } from "../core/text.ts";
import { type DiffRow, diffRows, type Span } from "../core/word_diff.ts";
import { time } from "./format.ts";
import { type Content, link, type Markup, markup } from "./markup.ts";

/** Rows that show at once. The others unfold. */
const OPEN_ROWS = 10;
/** A recorded diff of very short lines can have thousands. */
const MAX_LINES_A_SIDE = 100;

/** A notification on the page. */
export function card(item: InboxItem): Markup {
  const { rows, cut } = diffOf(item);
  const folded = rows.length > OPEN_ROWS + 2 ? rows.splice(OPEN_ROWS) : [];
  return markup`<article class="card" id="n${item.seq}">
    <header>
      <div class="title">
      <h3 dir="auto">${item.monitor_name}</h3><span class="badge ${item.kind}">${item.kind}</span>
      <span class="meta"><a href="#n${item.seq}">#${item.seq}</a> · ${time(item.created_at)}</span>
      </div>
      ${link(item.url)}
      ${remarks(item).map((remark) => markup`<p class="remark">${remark}</p>`)}
    </header>
    ${rows.length === 0 && item.excerpt && markup`<p class="excerpt" dir="auto">${item.excerpt}</p>`}
    ${rows.length > 0 && markup`<div class="row sides"><span>Before</span><span>After</span></div>`}
    ${rows.map(sideBySide)}
    ${
    folded.length > 0 &&
    markup`<details><summary>${count(folded.length, "more line")}</summary>${
      folded.map(sideBySide)
    }</details>`
  }
    ${cut && markup`<p class="cut">${CUT}</p>`}
  </article>`;
}

/** A notification in plain HTML, since a feed reader drops styles. */
export function entryContent(item: InboxItem): Markup {
  const { rows, cut } = diffOf(item);
  const lines = rows.map(({ removed, added }) =>
    markup`<p>
      ${removed && markup`− ${words(removed, "del")}`}${removed && added && markup`<br>`}
      ${added && markup`+ ${words(added, "ins")}`}
    </p>`
  );
  return markup`${remarks(item).map((remark) => markup`<p><em>${remark}</em></p>`)}
    ${rows.length > 0 ? lines : item.excerpt.split("\n").map((line) => markup`<p>${line}</p>`)}
    ${cut && markup`<p>${CUT}</p>`}`;
}

const CUT =
  markup`Part of this change is left out. <code>monitor diff</code> compares stored versions in full.`;

function diffOf({ removed, added, truncated }: InboxItem): { rows: DiffRow[]; cut: boolean } {
  return {
    rows: diffRows(removed.slice(0, MAX_LINES_A_SIDE), added.slice(0, MAX_LINES_A_SIDE)),
    cut: truncated || Math.max(removed.length, added.length) > MAX_LINES_A_SIDE,
  };
}

function remarks({ final_url, matching_terms, notes }: InboxItem): string[] {
  return [
    ...notes,
    ...matching_terms.length > 0 ? [`Watch terms found: ${matching_terms.join(", ")}`] : [],
    ...final_url ? [`Redirected to ${final_url}`] : [],
  ];
}

function sideBySide({ removed, added }: DiffRow): Markup {
  const cell = (spans: Span[] | undefined, tag: "del" | "ins") =>
    spans
      ? markup`<div class="${tag} ${removed && added ? "part" : "whole"}"><p dir="auto">${
        words(spans, tag)
      }</p></div>`
      : markup`<div class="gap"></div>`;
  return markup`<div class="row">${cell(removed, "del")}${cell(added, "ins")}</div>`;
}

function words(spans: Span[], tag: "del" | "ins"): Content {
  return spans.map(({ text, changed }) => changed ? markup`<${tag}>${text}</${tag}>` : text);
}
