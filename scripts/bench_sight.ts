/**
 * `deno run -A scripts/bench_sight.ts CORPUS [tuning|held]`: counts the walls that are caught, and the ordinary pages
 * that get a note or are taken for a stand-in. Every third page and history, by name, is `held` back from tuning.
 *
 * CORPUS holds the folders `pages`, `products` and `lists` of HTML files, `histories` and `histories-2` as for
 * `bench_noise.ts`, and `stand-ins`. There, `labels.json` gives each file's `kind`, which is `page` for one that only
 * looks like a wall. A later check follows the wall's `NAME.before.html`, or else an article.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { toFailure } from "../src/core/errors.ts";
import { textOf } from "../src/core/recorded/snapshot.ts";
import type { Blindness } from "../src/core/recorded/verdict.ts";
import { expand, type Watch } from "../src/core/watch.ts";
import { assessText } from "../src/kinds/assess.ts";
import { extract } from "../src/kinds/extract.ts";
import type { FetchedPage } from "../src/kinds/stand_in.ts";
import { judgeStandIn } from "../src/kinds/walled.ts";

/** A page as a first check finds it. One that could not be read has no `page`. */
interface Look {
  page?: FetchedPage;
  failure?: string;
  blind?: Blindness;
}

const [corpus, third] = Deno.args;
if (!corpus) {
  console.error("Usage: deno run -A scripts/bench_sight.ts CORPUS [tuning|held]");
  Deno.exit(2);
}

const watch = expand({ name: "page", url: "https://site.test/section/page" });
const MOVED = "https://site.test/elsewhere/renamed", FRONT = "https://site.test/";
const totals = new Map<string, { of: number; found: number }>();
const findings: string[] = [];

function record(row: string, where: string, finding: string | false | undefined): void {
  const total = totals.getOrInsert(row, { of: 0, found: 0 });
  total.of++;
  if (!finding) return;
  total.found++;
  findings.push(`${row}: ${where}: ${finding}`);
}

function entries(folder: string): string[] {
  const names = [...Deno.readDirSync(join(corpus!, folder))].map(({ name }) => name);
  return names.filter((name) => name.endsWith(".html") || (!name.includes(".") && name !== "licenses"))
    .sort();
}

function chosen(names: string[]): string[] {
  return names.filter((_, i) => !third || (i % 3 === 2) === (third === "held"));
}

async function look(set: string, path: string, options: Partial<Watch> = {}): Promise<Look> {
  // Only `pages` has its files as they were served.
  const contentType = set === "pages" ? "text/html" : "text/html; charset=utf-8";
  const body = { bytes: await Deno.readFile(join(corpus!, set, path)), contentType, url: watch.url };
  try {
    const text = await extract(body, { ...watch, ...options });
    const { blind, start } = assessText({ ...watch, ...options }, (lines) => [...lines], text);
    return { page: { url: watch.url, ...text }, failure: start.standIn?.message, blind };
  } catch (error) {
    return { failure: toFailure(error).message };
  }
}

async function lookAtOrdinary(set: string, path: string): Promise<FetchedPage | undefined> {
  const { page, failure, blind } = await look(set, path);
  record(`${set}: failed`, path, failure);
  record(`${set}: a note`, path, blind?.message);
  return page;
}

/** Why a check fails that finds `after` where `before` was, if it does. */
function laterFailure(before: FetchedPage, { page, failure, blind }: Look): string | undefined {
  if (!page) return failure;
  return judgeStandIn({ watch, before, after: page })?.message ?? (blind?.fails ? blind.message : undefined);
}

const labels: Record<string, { kind: string }> = JSON.parse(
  await Deno.readTextFile(join(corpus, "stand-ins", "labels.json")),
);
const labelled = (isPage: boolean) =>
  chosen(Object.keys(labels).filter((name) => (labels[name]!.kind === "page") === isPage).sort());
const article = (await look("pages", entries("pages")[0]!)).page!;

for (const name of labelled(false)) {
  const wall = await look("stand-ins", `${name}.html`), earlier = `${name}.before.html`;
  record("walls missed at a first check", name, !wall.failure && !wall.blind && "missed");
  record("walls with only a note of doubt", name, !wall.failure && wall.blind?.fails === false && "doubt");
  const hasEarlier = existsSync(join(corpus, "stand-ins", earlier));
  const before = hasEarlier ? (await look("stand-ins", earlier)).page : article;
  const row = `walls missed after ${hasEarlier ? "the capture before them" : "an article"}`;
  if (before) record(row, name, !laterFailure(before, wall) && "missed");
}

for (const name of labelled(true)) {
  const page = await lookAtOrdinary("stand-ins", `${name}.html`);
  record("look-alikes after an article: a stand-in", name, page && laterFailure(article, { page }));
}

for (const set of ["pages", "products", "lists"]) {
  let before: FetchedPage | undefined;
  for (const file of chosen(entries(set))) {
    const after = await lookAtOrdinary(set, file);
    if (before && after) {
      record("another site's page in place: a stand-in", file, laterFailure(before, { page: after }));
      const caught = laterFailure(before, { page: { ...after, url: FRONT } });
      record("another site's page at the front page: missed", file, !caught && "missed");
    }
    before = after;
  }
}

for (const file of chosen(entries("lists"))) {
  record("lists, read as lists: failed", file, (await look("lists", file, { type: "list" })).failure);
}

for (const set of ["histories", "histories-2"]) {
  for (const name of chosen(entries(set))) {
    let before: FetchedPage | undefined;
    for (const file of entries(join(set, name))) {
      const where = `${name}/${file}`, after = await lookAtOrdinary(set, where);
      if (before && after && textOf(before.lines) !== textOf(after.lines)) {
        record("changed steps: a stand-in", where, laterFailure(before, { page: after }));
        const moved = { ...after, url: MOVED };
        record("changed steps that also move: a stand-in", where, laterFailure(before, { page: moved }));
      }
      before = after ?? before;
    }
  }
}

console.log("| What | Of | Found |\n|---|---|---|");
for (const [row, { of, found }] of totals) console.log(`| ${row} | ${of} | ${found} |`);
console.log(`\n${findings.join("\n")}`);
