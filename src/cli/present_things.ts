/** Products, a list's items and suggestions as text for people. */
import type { Offer, Preview } from "../app/checking/preview.ts";
import { itemCause } from "../change/item_cause.ts";
import { itemsLeftOut } from "../change/told_items.ts";
import type { Product } from "../core/recorded/product.ts";
import type { Item } from "../core/recorded/snapshot.ts";
import type { News } from "../core/recorded/verdict.ts";
import { flagOf, type Watch } from "../core/watch.ts";
import type { Suggestion } from "../suggest/suggestion.ts";
import { clip, shellWord } from "../util/text.ts";
import { lines, style, table } from "./output.ts";

const MAX_TEXT_CHARS = 160;
const SEEMS: Record<Offer["seems"], string> = {
  product: "This seems to be a product's page.",
  list: "This seems to be a list.",
  article: "This seems to be an article.",
  application: "This seems to be an application that scripts fill in.",
  page: "This seems to be an ordinary page.",
  feed: "This is a feed.",
  data: "This is data.",
  document: "This is a document.",
};

/** Where a product's price and availability were found. */
export function presentSources({ sources: { price, availability } }: Product): string[] {
  return [price && `The price is from ${price}.`, availability && `The availability is from ${availability}.`]
    .filter((line) => typeof line === "string");
}

/** The items of an alert, each with its link on a line of its own. `more` says where to see those left out. */
export function presentItems(news: Partial<News>, max: number, more: string): string[] {
  const { new_items = [], edited_items = [], gone_items = [] } = news;
  const entry = (sign: string, colour: (text: string) => string) => (item: Item) => {
    const { title, text, url } = item, cause = itemCause(item);
    return lines(
      colour(`  ${sign} ${title}${cause ? ` (${cause})` : ""}`),
      text !== title && style.dim(`    ${clip(text.replace(`${title} | `, ""), MAX_TEXT_CHARS)}`),
      url && `    ${url}`,
    );
  };
  const all = [
    ...new_items.map(entry("+", style.green)),
    ...edited_items.map(entry("~", style.yellow)),
    ...gone_items.map(entry("-", style.red)),
  ];
  const left = itemsLeftOut(news, Math.min(all.length, max));
  return [...all.slice(0, max), ...left ? [style.dim(`  … and ${left}: ${more}`)] : []];
}

/** What a page seems to be, and a command for each way of watching it, which ends in the words `shared`. */
export function presentSuggestions(
  { seems, suggestions, url }: Offer,
  shared: string[],
  heading = "Ways to watch it:",
): string {
  if (suggestions.length === 0) return SEEMS[seems];
  return lines(
    `${SEEMS[seems]} ${heading}`,
    suggestions.flatMap(({ label, options, sample }) => [
      `  ${style.bold(label)}${sample && `: ${sample}`}`,
      `    monitor add ${[...wordsOf({ url, ...options }), ...shared].map(shellWord).join(" ")}`,
    ]),
  );
}

/** A page's named parts, each with the start of its text. */
export function presentParts(
  { parts = [], part_count = 0 }: Pick<Preview, "parts" | "part_count">,
): string[] {
  if (parts.length === 0) return [];
  const more = part_count - parts.length;
  return [
    "Parts that --part can name:",
    table(parts.map(({ name, sample }) => [style.bold(name), style.dim(sample)]), "  "),
    ...more > 0 ? [style.dim(`  … and ${more} more: --find WORDS looks for one`)] : [],
  ];
}

function wordsOf({ url, ...options }: Suggestion["options"]): string[] {
  return [
    url!,
    ...Object.entries(options).flatMap(([key, value]) => flagWords(flagOf(key as keyof Watch), value)),
  ];
}

/** The words that give a flag its value, or each of its values. */
export function flagWords(flag: string, value: unknown): string[] {
  if (typeof value === "boolean") return [value ? `--${flag}` : `--no-${flag}`];
  if (Array.isArray(value)) return value.flatMap((one) => flagWords(flag, one));
  if (typeof value === "object") {
    return Object.entries(value!).flatMap(([name, text]) => flagWords(flag, `${name}: ${text}`));
  }
  return `${value}`.startsWith("--") ? [`--${flag}=${value}`] : [`--${flag}`, `${value}`];
}
