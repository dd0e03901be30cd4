/**
 * `deno run -A scripts/bench_parts.ts CORPUS [tuning|held] [--list]`: watches parts of real pages by name, changes the
 * pages, and counts the watches that behave. Every third page or history of each set, by name, is `held` back from
 * tuning.
 *
 * CORPUS holds the folders `pages` and `products` of HTML files, and `histories` and `histories-2` as for
 * `bench_noise.ts`, of which only the first captures are read.
 */
import { join } from "node:path";
import type { ChildNode, Document, Text } from "domhandler";
import { DomUtils } from "htmlparser2";
import { toFailure } from "../src/core/errors.ts";
import { eventfulParts, type LastSeen } from "../src/core/recorded/last_seen.ts";
import { textOf } from "../src/core/recorded/snapshot.ts";
import { expand } from "../src/core/watch.ts";
import { decode } from "../src/formats/decode.ts";
import { extract } from "../src/kinds/extract.ts";
import {
  corpusPages,
  editText,
  htmlOf,
  insertCopy,
  insertSibling,
  mutated,
  parsePage,
  type Random,
  remove,
  restyle,
  reword,
  seeded,
  shownTexts,
} from "./mutations.ts";
import { type PlainPart, plainParts } from "./plain_parts.ts";

const [corpus, third] = Deno.args.filter((word) => word !== "--list");
if (!corpus) {
  console.error("Usage: deno run -A scripts/bench_parts.ts CORPUS [tuning|held] [--list]");
  Deno.exit(2);
}

/** What a check comes to. `told` says that it has news of the part itself. */
type Result = { text: string; told: boolean; lastSeen?: LastSeen } | { error: string };

/** A change to a page, and whether a watch did right by it. `own` says that its text is still the part's. */
interface Trial {
  change(page: Document, nodes: Places, random: Random): void;
  behaves(after: { same: boolean; own: boolean; told: boolean; text: string }): boolean;
}

interface Places {
  nodes: ChildNode[];
  label: Text;
  inside: Text;
  outside: Text[];
}

/** A word that is put in the part beforehand, by which the judge knows its text. */
const OWN_WORD = "ownword", NEW_WORD = "newword";
const PARTS_OF_A_KIND = 2;
const isQuiet: Trial["behaves"] = ({ same, told }) => same && !told;
const EVERYDAY: Record<string, Trial> = {
  "an edit inside": {
    change: (_, { inside }) => editText(inside, NEW_WORD),
    behaves: ({ own, told, text }) => own && !told && text.includes(NEW_WORD),
  },
  "an edit outside": {
    change: (_, { outside }) => outside.forEach((text) => editText(text, NEW_WORD)),
    behaves: isQuiet,
  },
  "a restyling": { change: (page, _, random) => restyle(page, random), behaves: isQuiet },
  "an inserted sibling": { change: (_, { nodes }, random) => insertSibling(nodes, random), behaves: isQuiet },
};
const RARER: Record<string, Trial> = {
  "a new name": {
    change: (_, { label }, random) => reword(label, random),
    behaves: ({ own, told }) => own && told,
  },
  "its removal": {
    change: (_, { nodes }) => remove(nodes),
    behaves: ({ told, text }) => told && text === "",
  },
  "a second of its name": {
    change(_, { nodes, label }, random) {
      for (const text of shownTexts(insertCopy(nodes))) {
        if (text.data !== label.data) reword(text, random);
        else text.data = text.data.replace(OWN_WORD, "other");
      }
    },
    behaves: ({ own }) => own,
  },
};

const totals = new Map<string, { of: number; behave: number; slide: number }>();

function record(row: string, where: string, behaves: boolean, slides: boolean, detail: string): void {
  const total = totals.getOrInsert(row, { of: 0, behave: 0, slide: 0 });
  total.of++;
  total.behave += Number(behaves);
  total.slide += Number(slides);
  if (!behaves && Deno.args.includes("--list")) {
    console.log(`${slides ? "SLID " : ""}${row}: ${where}: ${detail.slice(0, 200)}`);
  }
}

async function check(html: string, name: string, lastSeen?: LastSeen): Promise<Result> {
  const watch = expand({ name: "page", url: "https://site.test/page", part: [name], encoding: "utf-8" });
  try {
    const body = { bytes: new TextEncoder().encode(html), contentType: "text/html", url: watch.url };
    const { lines, signs } = await extract(body, { ...watch, lastSeen });
    return {
      text: textOf(lines),
      told: eventfulParts(lastSeen, signs.last_seen).length > 0,
      lastSeen: signs.last_seen,
    };
  } catch (error) {
    return { error: toFailure(error).message };
  }
}

/** Types the label, and if that is ambiguous takes the offered name that reads the part. */
async function setUp(html: string, label: string, isOuter: boolean): Promise<[name: string, Result]> {
  const result = await check(html, label);
  // A label that is also its section's gives the section, which the user sees and narrows.
  if (
    !isOuter && "text" in result &&
    result.text.toLowerCase().split("\n").filter((line) => line.startsWith(label)).length > 1
  ) {
    const inner = await check(html, `${label} > ${label}`);
    if ("text" in inner && inner.text.includes(OWN_WORD)) return [`${label} > ${label}`, inner];
  }
  const offered = "error" in result ? result.error.split("Choose one: ")[1] : undefined;
  for (const [, name] of offered?.matchAll(/"(.+?)"(?:, |\.$)/g) ?? []) {
    const chosen = await check(html, name!);
    if ("text" in chosen && chosen.text.includes(OWN_WORD)) return [name!, chosen];
  }
  return [label, result];
}

async function tryPart(page: Document, part: PlainPart, where: string): Promise<void> {
  const original = part.inside.data;
  editText(part.inside, OWN_WORD);
  const [name, first] = await setUp(
    htmlOf(page),
    part.name.toLowerCase(),
    ["heading", "card"].includes(part.kind),
  );
  const isFound = "text" in first && first.text.includes(OWN_WORD);
  record(
    "found by its label",
    where,
    isFound,
    false,
    JSON.stringify("error" in first ? first.error : first.text),
  );
  for (const [row, { change, behaves }] of isFound ? Object.entries({ ...EVERYDAY, ...RARER }) : []) {
    const { nodes, label, inside, outside } = part, before = first as Extract<Result, { text: string }>;
    const html = mutated(page, [label, inside, ...outside, ...nodes], (copy, label, inside, ...rest) => {
      const places = {
        label,
        inside,
        outside: rest.slice(0, outside.length) as Text[],
        nodes: rest.slice(outside.length),
      };
      change(copy, places, seeded(where + row));
    });
    const after = await check(html, name, before.lastSeen);
    if ("error" in after) record(row, where, false, false, after.error);
    else {
      const own = after.text.includes(OWN_WORD), same = after.text === before.text;
      const detail = JSON.stringify([
        after.lastSeen?.parts?.[0]?.event,
        before.text.length,
        after.text.length,
        after.text,
      ]);
      record(row, where, behaves({ ...after, own, same }), !own && !after.told, detail);
    }
  }
  part.inside.data = original;
}

let pages = 0;
for (const path of corpusPages(corpus, ["pages", "histories", "histories-2", "products"], third)) {
  // Only `pages` has its files as they were served.
  const encoding = path.startsWith("pages") ? undefined : "utf-8", random = seeded(path);
  const page = parsePage(decode(await Deno.readFile(join(corpus, path)), { encoding, html: true }));
  // They are most of the bytes, and each page is parsed many times.
  remove(DomUtils.findAll(({ name }) => name === "script" || name === "style", page.children));
  const chosen = [...Map.groupBy(plainParts(page), ({ kind }) => kind).values()].flatMap((parts) =>
    parts.map((part) => ({ part, order: random() })).sort((a, b) => a.order - b.order).slice(
      0,
      PARTS_OF_A_KIND,
    )
  );
  pages += Number(chosen.length > 0);
  for (const { part } of chosen) await tryPart(page, part, `${path} ${part.kind} "${part.name}"`);
}

const everyday = Object.keys(EVERYDAY).flatMap((row) => totals.get(row) ?? []);
const sum = (key: "of" | "behave" | "slide") => everyday.reduce((all, total) => all + total[key], 0);
totals.set("the four everyday changes", { of: sum("of"), behave: sum("behave"), slide: sum("slide") });
console.log(`${pages} pages with parts`);
for (const [row, { of, behave, slide }] of totals) {
  console.log(
    `${row.padEnd(28)} ${behave} of ${of} (${(100 * behave / of).toFixed(1)}%), ${slide} slid in silence`,
  );
}
