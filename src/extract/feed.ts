import { parseFeed } from "feedsmith";
import { type Line, textOf } from "../core/snapshot.ts";
import { clip, normalizeLine } from "../core/text.ts";
import { streamLines } from "./html_stream.ts";
import { Lines } from "./refusals.ts";

interface Entry {
  id?: string;
  title?: string;
  link?: string;
  /** HTML that stands in for a missing title. */
  summary?: string;
}

const MAX_SUMMARY_CHARS = 300;

/** One line for each entry of an RSS, Atom or JSON feed: `title <link>`. `undefined` if it is no feed. */
export function feedLines(text: string, url: string): Line[] | undefined {
  const entries = entriesOf(text);
  if (!entries) return undefined;
  const lines = new Lines();
  for (const { id, title, link, summary = "" } of entries) {
    const label = normalizeLine(title ?? clip(textOf(streamLines(summary) ?? []), MAX_SUMMARY_CHARS)) ||
      "(untitled)";
    const target = link && URL.parse(link, url)?.href;
    lines.add({ text: target ? `${label} <${target}>` : label, entry: id ?? (target || label) });
  }
  return lines.all;
}

function entriesOf(text: string): Entry[] | undefined {
  let parsed: ReturnType<typeof parseFeed>;
  try {
    parsed = parseFeed(text);
  } catch {
    return undefined;
  }
  switch (parsed.format) {
    case "rss":
      return (parsed.feed.items ?? []).map((item) => ({
        id: item.guid?.value,
        title: item.title,
        link: item.link ?? item.enclosures?.[0]?.url,
        summary: item.description,
      }));
    case "rdf":
      return (parsed.feed.items ?? []).map((item) => ({
        title: item.title,
        link: item.link,
        summary: item.description,
      }));
    case "atom":
      return (parsed.feed.entries ?? []).map((entry) => ({
        id: entry.id,
        title: entry.title?.value,
        link: (entry.links?.find(({ rel = "alternate" }) => rel === "alternate") ?? entry.links?.[0])?.href,
        summary: entry.summary?.value ?? entry.content?.value,
      }));
    case "json":
      return (parsed.feed.items ?? []).map((item) => ({
        id: item.id,
        title: item.title,
        link: item.url ?? item.external_url,
        summary: item.summary ?? item.content_text ?? item.content_html,
      }));
  }
}
