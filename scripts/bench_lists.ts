/**
 * `deno run -A scripts/bench_lists.ts LISTS [--developed]`: reads labelled listing pages, and prints how well their
 * items were found and how long that took beside reading them as text. With `--prices LABELS` it scores the items'
 * prices instead, and takes several folders.
 *
 * LISTS holds `NAME.html` in UTF-8 for each entry of its `labels.json`, which gives the page's `url` and its items'
 * `links` and `titles`.
 */
import { join } from "node:path";
import { cpuUsage } from "node:process";
import { parseArgs } from "node:util";
import { MonitorError } from "../src/core/errors.ts";
import { expand } from "../src/core/watch.ts";
import { decode } from "../src/formats/decode.ts";
import { extract } from "../src/kinds/extract.ts";
import type { Item } from "../src/kinds/list/item_keys.ts";
import { readList } from "../src/kinds/list/read_list.ts";
import { baseUrl, wholePage } from "../src/page/tree.ts";
import { scorePrices } from "./list_prices.ts";

interface Label {
  url: string | null;
  links: string[];
  titles: string[];
}

const GOOD_F1 = 0.9;
const ROUNDS = 15;
const CONTENT_TYPE = "text/html; charset=utf-8";
const AS_TEXT = expand({ name: "page", url: "https://example.com/", type: "html" });

const { values: flags, positionals: folders } = parseArgs({
  args: Deno.args,
  options: { developed: { type: "boolean" }, prices: { type: "string" } },
  allowPositionals: true,
});
const [folder] = folders;
if (!folder) {
  console.error("Usage: deno run -A scripts/bench_lists.ts LISTS... [--developed] [--prices LABELS]");
  Deno.exit(2);
}
if (flags.prices) {
  await scorePrices(flags.prices, folders, flags.developed);
  Deno.exit();
}
const labels: Record<string, Label> = JSON.parse(Deno.readTextFileSync(join(folder, "labels.json")));
const pages = Object.keys(labels).sort().map((name, i) => ({
  ...labels[name]!,
  name,
  set: i % 3 === 2 ? "held out" : "developed on",
  url: labels[name]!.url ?? "https://example.com/",
  bytes: Deno.readFileSync(join(folder, `${name}.html`)),
})).filter(({ set }) => !flags.developed || set === "developed on");
type Page = typeof pages[number];

const htmlOf = ({ bytes }: Page) => decode(bytes, { contentType: CONTENT_TYPE, html: true });

async function itemsOf(page: Page, known?: string): Promise<{ items: Item[]; shape?: string }> {
  try {
    return await readList(htmlOf(page), page.url, { known });
  } catch (error) {
    if (error instanceof MonitorError && error.code === "no_list") return { items: [] };
    throw error;
  }
}

for (const [set, members] of Map.groupBy(pages, (page) => page.set)) {
  let good = 0, sum = 0, titled = 0, matched = 0;
  for (const page of members) {
    const base = baseUrl(wholePage(htmlOf(page)).document, page.url);
    const wanted = new Map(page.links.map((link, i) => [new URL(link, base).href, page.titles[i]]));
    const { items } = await itemsOf(page);
    const right = new Set(items.map(({ url }) => url)).intersection(wanted).size;
    const f1 = 2 * right / (items.length + wanted.size);
    const titles = new Set(
      items.filter(({ url, title }) => wanted.get(url!) === title).map(({ url }) => url),
    ).size;
    console.log(
      `  ${page.name.padEnd(20)} F1 ${
        f1.toFixed(2)
      }  ${right} of ${wanted.size} links, ${items.length} found, ${titles} titles`,
    );
    if (f1 >= GOOD_F1) good++;
    sum += f1;
    titled += titles;
    matched += right;
  }
  const mean = (sum / members.length).toFixed(2);
  console.log(
    `${set}: F1 of ${GOOD_F1} on ${good} of ${members.length} pages, mean ${mean}; ${titled} of ${matched} titles exact\n`,
  );
}

const shapes = new Map<Page, string | undefined>();
for (const page of pages) shapes.set(page, (await itemsOf(page)).shape);
const readers: Record<string, (page: Page) => Promise<unknown>> = {
  "text": ({ bytes, url }) => extract({ bytes, url, contentType: CONTENT_TYPE }, AS_TEXT),
  "list, first check": (page) => itemsOf(page),
  "list, later check": (page) => itemsOf(page, shapes.get(page)),
};
// The readers take turns, and the median of their processor time is kept, so that other work matters little.
const times = new Map(Object.keys(readers).map((name) => [name, [] as number[]]));
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, read] of Object.entries(readers)) {
    const before = cpuUsage();
    for (const page of pages) await read(page);
    const { user, system } = cpuUsage(before);
    times.get(name)!.push((user + system) / 1000 / pages.length);
  }
}
const median = (name: string) => times.get(name)!.sort((a, b) => a - b)[ROUNDS >> 1]!;
for (const name of times.keys()) {
  console.log(
    `${name}: ${median(name).toFixed(1)} ms a page, ${(median(name) / median("text")).toFixed(1)} times text`,
  );
}
