/**
 * `deno run -A scripts/bench_products.ts FOLDER [--developed-only]`: reads labelled pages as products, and prints the
 * scores and the time against reading them as text.
 *
 * FOLDER holds `NAME.html` in UTF-8 for each entry of its `labels.json`, which gives `url`, `is_product`, the right
 * answers for `price` as a list, `currency` and `availability`.
 */
import { join } from "node:path";
import process from "node:process";
import { MonitorError } from "../src/core/errors.ts";
import type { Product } from "../src/core/recorded/product.ts";
import { readProduct } from "../src/kinds/product/read_product.ts";
import { streamLines } from "../src/page/html_stream.ts";

interface Label {
  url: string;
  is_product: boolean;
  price: number[];
  currency: string | null;
  availability: string | null;
}

interface Page {
  file: string;
  html: string;
  label: Label;
}

const ROUNDS = 7;

const [folder, flag] = Deno.args;
if (!folder) {
  console.error("Usage: deno run -A scripts/bench_products.ts FOLDER [--developed-only]");
  Deno.exit(2);
}
const labels: Record<string, Label> = JSON.parse(Deno.readTextFileSync(join(folder, "labels.json")));
const pages: Page[] = Object.keys(labels).map((name) => `${name}.html`).sort().map((file) => ({
  file,
  html: Deno.readTextFileSync(join(folder, file)),
  label: labels[file.replace(/\.html$/, "")]!,
}));
const developed = pages.filter((_, i) => i % 3 !== 2), heldOut = pages.filter((_, i) => i % 3 === 2);

function read({ html, label }: Page): Product | undefined {
  try {
    return readProduct(html, label.url).product;
  } catch (error) {
    if (error instanceof MonitorError && error.code === "no_product") return undefined;
    throw error;
  }
}

function score(name: string, set: Page[]): void {
  console.log(`\n${name}: ${set.length} pages`);
  const results = set.map((page) => ({ ...page, found: read(page) }));
  type Result = typeof results[number];
  const row = (what: string, applies: (label: Label) => unknown, isRight: (result: Result) => boolean) => {
    const scored = results.filter(({ label }) => applies(label)),
      wrong = scored.filter((each) => !isRight(each));
    const right = scored.length - wrong.length;
    console.log(`  ${what}: ${right} of ${scored.length}  ${wrong.map(({ file }) => file).join(" ")}`);
    return { right, of: scored.length };
  };
  const sameStock = ({ label, found }: Result) => found?.availability === label.availability;
  const prices = row(
    "right price",
    ({ price }) => price.length,
    ({ label, found }) => label.price.includes(found?.price ?? NaN),
  );
  row("right currency", ({ currency }) => currency, ({ label, found }) => found?.currency === label.currency);
  row("sold out found", ({ availability }) => availability === "out_of_stock", sameStock);
  row("right availability", ({ availability }) => availability, sameStock);
  row("others refused", ({ is_product }) => !is_product, ({ found }) => !found);
  const given = results.filter(({ found }) => typeof found?.price === "number").length;
  console.log(`  F1 of the price: ${(2 * prices.right / (given + prices.of)).toFixed(3)}`);
}

/** CPU time, which a busy machine disturbs less than the clock's. */
function cpuMs(set: Page[], reader: (page: Page) => unknown): number {
  const start = process.cpuUsage();
  set.forEach(reader);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

function time(set: Page[]): void {
  const rounds = Array.from({ length: ROUNDS }, () => ({
    text: cpuMs(set, ({ html }) => streamLines(html)),
    product: cpuMs(set, read),
  }));
  const median = (key: "text" | "product") =>
    rounds.map((round) => round[key]).sort((a, b) => a - b)[ROUNDS >> 1]!;
  const text = median("text"), product = median("product");
  console.log(`CPU time for the ${set.length} pages that stream as text, median of ${ROUNDS} rounds`);
  console.log(
    `  text ${text.toFixed(0)} ms, product ${product.toFixed(0)} ms: ${(product / text).toFixed(2)} times`,
  );
}

const all = flag === "--developed-only" ? developed : pages;
// The streaming reader gives up part-way on some broken pages, which would make text seem faster than it is.
time(all.filter(({ html }) => streamLines(html)));
score("Developed on", developed);
if (all === pages) {
  score("Held out", heldOut);
  score("All", pages);
}
