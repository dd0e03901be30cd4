/** What the web app calls each watch option. Its forms and its advice both use these, so that one leads to the other. */
import type { Watch } from "../core/watch.ts";
import { andList } from "../util/text.ts";

/** The label of each option's field. */
export const LABELS: Record<keyof Watch, string> = {
  name: "Name",
  url: "Address",
  tags: "Tags",
  group: "Group",
  every: "Check",
  time_zone: "Time zone",
  paused: "Paused",
  fail_after: "Failed checks before an alert",
  keep: "Earlier versions to keep",
  adapter: "Open it in a browser",
  compare: "What to compare",
  pictures: "Keep a picture of each version",
  threshold: "Share of the picture that must differ",
  ignore_area: "Areas of the picture to leave out",
  method: "Request method",
  headers: "Request headers",
  body: "Request body",
  basic_auth: "User name and password",
  user_agent: "User agent",
  language: "Language",
  pool: "Pool of workers",
  cookies: "Keep cookies between checks",
  conditional: "Believe the site when it says that nothing changed",
  timeout: "Time limit",
  wait_for: "Wait for this part",
  wait: "Wait for milliseconds",
  decline_consent: "Decline cookie dialogs",
  steps: "Steps in the browser",
  part: "Parts to watch",
  exclude_part: "Parts to leave out",
  target: "Selector to watch",
  type: "Read it as",
  encoding: "Text encoding",
  exclude: "Selectors to leave out",
  links: "Also watch where links lead",
  allow_missing: "The part may be missing for now",
  as_is: "Take error and sign-in pages as they are",
  alert_edited: "Also when an item is edited",
  variant: "Size or colour",
  item: "What an item looks like",
  pages: "Pages of the list to read",
  evidence: "Keep each version as evidence",
  follow: "Also watch links that contain",
  follow_depth: "Links to follow in a row",
  follow_max: "Links to follow in all",
  follow_hosts: "Other sites to follow links to",
  robots: "Obey the site's robots.txt",
  watch_terms: "Only while the page contains",
  ignore: "Ignore lines that contain",
  mask: "Ignore these words within a line",
  match: "Only lines that contain",
  where: "Only items where",
  ignore_order: "Ignore the order of lines",
  only: "Kinds of change",
  when_added: "When these words appear",
  when_removed: "When these words go",
  when_number: "When the first number is",
  when_price: "Price",
  when_stock: "Stock",
  about: "What matters to you here (optional)",
  alert_gone: "Also when an item goes",
  confirm: "Checks that a change must last",
  noise: "Ignore clocks, counters and banners",
  mutes: "Things not to tell",
};

/** The name of each way to read a page. */
export const TYPE_LABELS: Record<Watch["type"], string> = {
  auto: "Whatever it is",
  html: "A web page's text",
  product: "A product",
  list: "A list",
  source: "Source code",
  text: "Plain text",
  json: "JSON",
  feed: "A feed",
  xml: "XML",
  pdf: "A PDF",
  docx: "A Word document",
  xlsx: "An Excel workbook",
  csv: "A table (CSV)",
  ical: "A calendar",
  binary: "A file's bytes",
};

/** The name of each thing to compare. */
export const COMPARE_LABELS: Record<Watch["compare"], string> = {
  text: "Its text",
  pixels: "How it looks",
  modified: "Only the file's date",
};

/** The names of the values of those options that cures propose a choice for. */
export const VALUE_LABELS: Partial<Record<keyof Watch, Record<string, string>>> = {
  type: TYPE_LABELS,
  compare: COMPARE_LABELS,
};

/** “Read it as: A list”. The browser is a switch, which its label names alone. */
export function spellOption(option: keyof Watch, value?: string): string {
  if (value === undefined || option === "adapter") return `“${LABELS[option]}”`;
  return `“${LABELS[option]}: ${VALUE_LABELS[option]?.[value] ?? value}”`;
}

/** “Name” and “Tags” */
export function spellOptions(options: (keyof Watch)[]): string {
  return andList(options.map((option) => spellOption(option)));
}
