/** How links that come and go are told: in their page's alert if it has one, and else in one of the section's own. */
import { entryParts } from "../change/entry_parts.ts";
import { LINK_LINE } from "../change/link_line.ts";
import { linkAddress } from "../core/address/item_address.ts";
import { isWeb } from "../core/address/url.ts";
import type { Notification } from "../core/events.ts";
import type { Notice } from "../core/notices.ts";
import { raisedTo, rankFor } from "../core/recorded/importance.ts";
import type { Link } from "../core/recorded/section.ts";
import { type Snapshot, textOf } from "../core/recorded/snapshot.ts";
import type { Verdict } from "../core/recorded/verdict.ts";
import { changeTitle } from "../core/titles.ts";
import type { WatchSpec } from "../core/watch.ts";
import { fingerprint } from "../util/hash.ts";
import { clip, count } from "../util/text.ts";
import { linksOnlyIn, renewals } from "./renewals.ts";

/** A page's alert names this many links of each kind, and the section's own this many. */
const IN_PAGE_ALERT = 10, IN_SECTION_ALERT = 50;
const MAX_URL_CHARS = 1_000;

/** A page's verdict, whose diff also has the links that came and went. */
export function withLinks(verdict: Verdict, before: Snapshot | undefined, after: Snapshot): Verdict {
  if (!before || (!before.links && !after.links)) return verdict;
  const { diff, silenced } = verdict, present = after.links ?? [];
  const went = linksOnlyIn(before.links ?? [], present), came = linksOnlyIn(present, before.links ?? []);
  // A link that has only a new query is its member's to tell of. Where no alert is made, the mapping weighs it.
  const renewed = new Set(renewals(went, came, () => present).flat());
  const linesOf = (links: Link[]) =>
    links.filter((link) => silenced || !renewed.has(link)).slice(0, IN_PAGE_ALERT).map(lineOf);
  // A link with no words of its own must last for `--confirm` too.
  const marks = [...came, ...went].filter((link) => !renewed.has(link)).slice(0, IN_PAGE_ALERT).map((
    { url },
  ) => fingerprint(linkAddress(url)));
  return {
    ...verdict,
    marks: [...verdict.marks, ...marks],
    undoing: [...verdict.undoing ?? [], ...marks],
    movesLinks: marks.length > 0,
    rank: marks.length > 0 ? raisedTo(verdict.rank, "document") : verdict.rank,
    silenced: silenced && textOf(before.lines) === textOf(after.lines)
      ? { code: "same_lines", reason: "only its links changed" }
      : silenced,
    diff: {
      ...diff,
      added: [...diff.added, ...linesOf(came)],
      removed: [...diff.removed, ...linesOf(went)],
    },
  };
}

/** The verdict on a page whose watch has stopped following. No mapping will come to tell of its links, so it does. */
export function withLastLinks(verdict: Verdict, watch: WatchSpec): Verdict {
  if (!verdict.silenced || !verdict.movesLinks) return verdict;
  const { title } = sectionNotice(watch, linksIn(verdict.diff.added), linksIn(verdict.diff.removed));
  return { ...verdict, silenced: undefined, news: { title: title! } };
}

/** The links among the lines of a diff. A page's own text may look like one, and have no address. */
export function linksIn(lines: string[]): Link[] {
  return lines.filter((text) => text.startsWith(LINK_LINE)).map((text) => entryParts({ text }))
    .map(({ words, link }) => ({ url: link.slice(2, -1), title: words.slice(LINK_LINE.length) }))
    .filter(({ url }) => isWeb(URL.parse(url)));
}

/** The addresses of the links that a page's alert has told of. */
export function linksToldIn({ added, removed }: Notification): { came: Set<string>; went: Set<string> } {
  const addresses = (lines: string[]) => new Set(linksIn(lines).map(({ url }) => linkAddress(url)));
  return { came: addresses(added), went: addresses(removed) };
}

/** The section's own alert. With no links, it says only what its notes say. */
export function sectionNotice({ name, url }: WatchSpec, came: Link[], went: Link[]): Notice {
  const items = (links: Link[]) =>
    links.slice(0, IN_SECTION_ALERT).map(({ url, title }) => ({
      url,
      title: title ?? fileOf(url),
      text: title ?? fileOf(url),
    }));
  const [only, other] = items([...came, ...went]);
  const gist = only && !other ? `${only.title} (${came.length > 0 ? "new link" : "link gone"})` : [
    came.length > 0 && count(came.length, "new link"),
    went.length > 0 && `${count(went.length, "link")} gone`,
  ].filter(Boolean).join(", ");
  const title = changeTitle({ monitor_name: name, url }, gist || "not all of its links are watched");
  return {
    ...{ kind: "changed", title, excerpt: title, new_items: items(came), new_item_count: came.length },
    rank: rankFor(came.length + went.length > 0 ? "document" : "changed"),
    gone_items: went.length > 0 ? items(went) : undefined,
    added: came.slice(0, IN_SECTION_ALERT).map(lineOf),
    removed: went.slice(0, IN_SECTION_ALERT).map(lineOf),
    truncated: Math.max(came.length, went.length) > IN_SECTION_ALERT,
  };
}

function lineOf({ url, title }: Link): string {
  return `${LINK_LINE}${title ?? fileOf(url)} <${clip(url, MAX_URL_CHARS)}>`;
}

function fileOf(url: string): string {
  const { pathname, search, host } = new URL(url);
  return clip((pathname.split("/").findLast(Boolean) ?? host) + search, 100);
}
