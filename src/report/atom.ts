/** The inbox as an Atom feed (RFC 4287). */
import type { Feed } from "../app/review/report.ts";
import { toldItems, watchBeside } from "../change/told_items.ts";
import type { InboxItem } from "../core/events.ts";
import { count } from "../util/text.ts";
import { VERSION } from "../util/version.ts";
import { isWebUrl, type Markup, markup } from "./markup.ts";
import { entryContent } from "./notification.ts";

/** The whole document. Ids come from the store's own, so they stay the same wherever the file is put. */
export function renderFeed({ store_id, updated_at, items, left_out, restores }: Feed): string {
  const id = `urn:uuid:${store_id}`;
  return markup`<?xml version="1.0" encoding="utf-8"?>${"\n"}<feed xmlns="http://www.w3.org/2005/Atom">
    <id>${id}</id>
    <title>Monitor inbox</title>
    ${left_out > 0 && markup`<subtitle>Leaving out ${count(left_out, "older notification")}.</subtitle>`}
    <updated>${updated_at}</updated>
    <author><name>monitor</name></author>
    <generator version="${VERSION}">monitor</generator>
    ${items.map((item) => ["\n", entry(item, id, restores[item.seq])])}${"\n"}
  </feed>`.source;
}

/** The content is escaped twice: page text as HTML, and that HTML as XML. */
function entry(item: InboxItem, feedId: string, restore?: string): Markup {
  const watch = watchBeside(item);
  const related = toldItems(item).filter(({ change, link }) => change === "new" && link);
  return markup`<entry>
    <id>${feedId}#${item.seq}${restore && `-${restore}`}</id>
    <title type="text">${item.title}${watch && ` [${watch}]`}</title>
    <updated>${item.created_at}</updated>
    ${isWebUrl(item.url) && markup`<link href="${item.url}"/>`}
    ${related.map(({ link }) => markup`<link rel="related" href="${link}"/>`)}
    <category term="${item.kind}"/>
    <category scheme="urn:monitor:importance" term="${item.importance}"/>
    <content type="html">${entryContent(item).source}</content>
  </entry>`;
}
