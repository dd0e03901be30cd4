/**
 * `deno run -A scripts/bench_auto.ts PRODUCTS LISTS OTHERS... [--developed]`: prints for how many labelled pages the
 * right kind of watch is chosen. It fetches nothing.
 *
 * PRODUCTS is the folder of `bench_products.ts`, where a page whose `tags` name a category or a listing counts as a
 * list. LISTS is that of `bench_lists.ts`. In OTHERS, each `NAME.html` and each `NAME/00.html` counts as text.
 */
import { globSync } from "node:fs";
import { join } from "node:path";
import { expand } from "../src/core/watch.ts";
import { chooseKind } from "../src/suggest/choose_kind.ts";
import { CHOOSABLE_TYPES, type ChoosableType } from "../src/suggest/suggestion.ts";
import { fail } from "./fail.ts";

interface Page {
  file: string;
  url?: string | null;
  contentType: string;
  kind: ChoosableType;
}

const UTF_8 = "text/html; charset=utf-8";

const [products, lists, ...others] = Deno.args.filter((arg) => arg !== "--developed");
if (!products || !lists) {
  fail("Usage: deno run -A scripts/bench_auto.ts PRODUCTS LISTS OTHERS... [--developed]");
}

type Label = { url: string | null; is_product?: boolean; tags?: string[] };

function labelled(folder: string, kindOf: (label: Label) => ChoosableType): Page[] {
  const labels: Record<string, Label> = JSON.parse(Deno.readTextFileSync(join(folder, "labels.json")));
  return Object.entries(labels).map(([name, label]) => (
    { file: join(folder, `${name}.html`), url: label.url, contentType: UTF_8, kind: kindOf(label) }
  ));
}

/** A folder's own pages, which declare their encoding, and the first capture of each history in it. */
function texts(folder: string): Page[] {
  const at = (pattern: string, contentType: string) =>
    globSync(join(folder, pattern)).map((file): Page => ({ file, contentType, kind: "auto" }));
  return [...at("*.html", "text/html"), ...at("*/00.html", UTF_8)];
}

const isCategory = ({ tags = [] }: Label) => tags.some((tag) => /category|listing/.test(tag));
const corpora = [
  labelled(products, (label) => label.is_product ? "product" : isCategory(label) ? "list" : "auto"),
  labelled(lists, () => "list"),
  ...others.map(texts),
].map((pages) => pages.sort((a, b) => a.file < b.file ? -1 : 1));
const sets = {
  "set aside": Deno.args.includes("--developed")
    ? []
    : corpora.flatMap((all) => all.filter((_, i) => i % 3 === 2)),
  "developed on": corpora.flatMap((all) => all.filter((_, i) => i % 3 !== 2)),
};

for (const [set, pages] of Object.entries(sets)) {
  const scored: { kind: ChoosableType; chosen: ChoosableType }[] = [];
  for (const { file, contentType, kind, ...page } of pages) {
    const url = page.url ?? "https://example.com/page",
      body = { bytes: Deno.readFileSync(file), contentType, url };
    const { chosen: { type: chosen } } = await chooseKind(body, expand({ name: url, url }), [
      ...CHOOSABLE_TYPES,
    ]);
    if (chosen !== kind) console.log(`  ${file}: ${chosen}, not ${kind}`);
    scored.push({ kind, chosen });
  }
  const right = (some: typeof scored) =>
    `${some.filter((one) => one.kind === one.chosen).length} of ${some.length}`;
  const kinds = CHOOSABLE_TYPES.map((type) => `${type} ${right(scored.filter(({ kind }) => kind === type))}`);
  const narrowed = scored.filter(({ kind, chosen }) => chosen !== kind && chosen !== "auto").length;
  console.log(`${set}: ${right(scored)} right (${kinds.join(", ")}); ${narrowed} wrong and not text\n`);
}
