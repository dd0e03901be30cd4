/** Whether a line is in its page's content or around it. Markup misleads, so what holds the text is content. */
import { type Line, MENUS } from "../core/recorded/snapshot.ts";
import { mentions } from "../language/matcher.ts";
import { plain } from "../language/plain.ts";
import { isLink, layoutOf, sizeOf } from "../quiet/noise/layout.ts";

/** `margin` is where banners and notes are, beside the content. `menu` is any of a site's own boxes. */
export type Standing = "content" | "margin" | "menu";

const SITE_WIDE = new Set([...MENUS, "related", "teaser", "signup"]);
const MIN_PARAGRAPH_CHARS = 100;
/** A part with this much of the page's paragraphs is its content, whatever it is called. */
const CONTENT_SHARE = 0.4, MIN_CONTENT_CHARS = 800;
/** Beside so much running text, links before and after it are the site's. */
const LONG_TEXT_CHARS = 4_000, MAX_LINK_SHARE = 0.3;
const MIN_MENU_LINKS = 4, MAX_MENU_LINK_CHARS = 28, MAX_TITLE_CHARS = 50;

/** The standing of each line. */
export function standingsOf(lines: Line[]): Standing[] {
  if (lines[0]?.depth === undefined) return lines.map(() => "content");
  const { zones, hasMain, isDocument } = layoutOf(lines);
  const partOf = (at: number) => `${zones[at]} ${lines[at]!.region}`;
  const paragraphs = [...lines.keys()].filter((at) => isParagraph(lines[at]!));
  const sizeAt = (places: number[]) => sizeOf(places.map((at) => lines[at]!));
  const least = Math.max(MIN_CONTENT_CHARS, CONTENT_SHARE * sizeAt(paragraphs));
  const misnamed = new Set(
    [...Map.groupBy(paragraphs, partOf)].flatMap(([part, places]) => sizeAt(places) >= least ? [part] : []),
  );
  const standings = zones.map((zone, at): Standing => {
    if (misnamed.has(partOf(at))) return "content";
    if (zone === "menu" || zone === "box" || (isDocument && lines[at]!.region === "teaser")) return "menu";
    return zone === "content" || lines[at]!.region === "notice" ? "content" : "margin";
  });
  // A watch of a menu or a banner is after just that.
  if (!standings.includes("content")) return standings.fill("content");

  const text = paragraphs.filter((at) => standings[at] === "content");
  // A paragraph amid the content may be a note or a clause in a box with a misleading name.
  for (const at of paragraphs) {
    const isAmid = at > text[0]! && at < text.at(-1)!;
    if (isAmid && standings[at] === "menu" && !SITE_WIDE.has(lines[at]!.region)) standings[at] = "margin";
  }
  const links = lines.filter((line, at) => isLink(line) && standings[at] === "content");
  const isLong = sizeAt(text) >= LONG_TEXT_CHARS && sizeOf(links) <= MAX_LINK_SHARE * sizeAt(text);
  for (const [first, end] of runsOfLinks(lines)) {
    if (standings[first] !== "content") continue;
    const isOutside = text.length > 0 && (end <= text[0]! || first > text.at(-1)!);
    if (isTeaserTitle(lines[first - 1])) standings.fill("menu", first - 1, end);
    else if (isOutside && (isLong || (!hasMain && isMenu(lines.slice(first, end))))) {
      standings.fill("margin", first, end);
    }
  }
  return standings;
}

function isParagraph({ text, role }: Line): boolean {
  return role === undefined && text.length >= MIN_PARAGRAPH_CHARS;
}

function* runsOfLinks(lines: Line[]): Generator<[first: number, end: number]> {
  for (let first = 0, end = 0; first < lines.length; first = ++end) {
    while (end < lines.length && isLink(lines[end]!)) end++;
    if (end > first) yield [first, end];
  }
}

function isTeaserTitle(line: Line | undefined): boolean {
  if (!line || line.text.length > MAX_TITLE_CHARS) return false;
  return mentions("teaserTitle", plain(line.text)) || mentions("aside", plain(line.text));
}

function isMenu(links: Line[]): boolean {
  return links.length >= MIN_MENU_LINKS && sizeOf(links) <= MAX_MENU_LINK_CHARS * links.length;
}
