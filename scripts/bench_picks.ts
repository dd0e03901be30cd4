/**
 * `deno run -A scripts/bench_picks.ts CORPUS [tuning|held] [picks|repairs] [--list]`: points at pieces of real pages and
 * breaks targets on them, changes the pages, and counts what behaves. Every third page or history of each set, by
 * name, is `held` back from tuning. CORPUS is as for `bench_parts.ts`, but its `products` are not read.
 *
 * A pick meets an edit inside, an edit outside, a restyling that renames every class and id, and a new sibling. A
 * target is broken by that restyling: alone, with a new value, with a new value and a sibling, and with its element
 * gone, where the right answer is to offer nothing.
 */
import { join } from "node:path";
import { type ChildNode, type Document, type Element, isTag, type Text } from "domhandler";
import { toFailure } from "../src/core/errors.ts";
import { eventfulParts, type LastSeen } from "../src/core/recorded/last_seen.ts";
import { type Line, textOf } from "../src/core/recorded/snapshot.ts";
import type { Trace } from "../src/core/recorded/trace.ts";
import { expand, type Watch } from "../src/core/watch.ts";
import { decode } from "../src/formats/decode.ts";
import { browserTree } from "../src/page/browser_tree.ts";
import { pick } from "../src/suggest/picking/pick.ts";
import { traceOfLines } from "../src/suggest/repair/digests.ts";
import { newPlace } from "../src/suggest/repair/new_place.ts";
import { tracedText } from "../src/suggest/repair/traced_text.ts";
import { elementsIn } from "../src/suggest/selectors.ts";
import {
  corpusPages,
  editText,
  htmlOf,
  insertSibling,
  mutated,
  newWord,
  parsePage,
  type Random,
  remove,
  restyle,
  seeded,
  shownElements,
  shownTexts,
} from "./mutations.ts";

const [corpus, ...words] = Deno.args;
if (!corpus) {
  console.error("Usage: deno run -A scripts/bench_picks.ts CORPUS [tuning|held] [picks|repairs] [--list]");
  Deno.exit(2);
}

type Options = Partial<Watch>;
interface Read {
  text: string;
  lines: Line[];
  trace: Trace;
  lastSeen?: LastSeen;
  /** It has news of a named part itself. */
  told: boolean;
}

const URL = "https://site.test/page", NEW_WORD = "newword", MARK = "data-bench";
/** One piece of each kind is drawn from each page. */
const KINDS: Record<string, (element: Element, text: string) => boolean> = {
  value: (element, text) => text.length <= 40 && /\d/.test(text) && shownTexts([element]).length === 1,
  paragraph: ({ name }, text) => name === "p" && text.length > 40,
  block: (element, text) =>
    /^(?:tr|li|table|ul|section|div)$/.test(element.name) && text.length <= 2_000 &&
    shownTexts([element]).length > 2,
};

const totals = new Map<string, Map<string, number>>();

function record(row: string, outcome: string, where: string, detail = ""): void {
  const counts = totals.getOrInsert(row, new Map());
  counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  if (words.includes("--list") && detail) {
    console.log(`${row}: ${outcome}: ${where}: ${detail.slice(0, 200)}`);
  }
}

const watchOf = (options: Options) => expand({ name: "page", url: URL, encoding: "utf-8", ...options });
const bodyOf = (html: string) => ({
  bytes: new TextEncoder().encode(html),
  contentType: "text/html",
  url: URL,
});
const wordsIn = (nodes: ChildNode[]) =>
  shownTexts(nodes).map(({ data }) => data).join(" ").replace(/\s+/g, " ").trim();

/** A check, or the code of its failure. */
async function check(html: string, options: Options, lastSeen?: LastSeen): Promise<Read | string> {
  const watch = watchOf(options);
  try {
    const { text: { lines, signs }, trace } = await tracedText(
      bodyOf(html),
      { ...watch, lastSeen },
      watch.target,
    );
    return {
      text: textOf(lines),
      lines,
      trace,
      lastSeen: signs.last_seen,
      told: eventfulParts(lastSeen, signs.last_seen).length > 0,
    };
  } catch (error) {
    return toFailure(error).code;
  }
}

/**
 * Whether the offer for a broken target reads the marked element. The judge asks by editing that element once more:
 * the text that the offer reads must change with it.
 */
async function judgeOffer(
  html: string,
  options: Options,
  trace: Trace,
): Promise<[outcome: string, detail: string]> {
  const watch = watchOf(options),
    offer = await newPlace(bodyOf(html), watch, { target: watch.target, trace });
  if (!offer) return ["no offer", "-"];
  const page = parsePage(html), marked = shownElements(page.children).find(({ attribs }) => MARK in attribs);
  if (marked) editText(shownTexts([marked]).at(-1)!, "probeword");
  const first = await check(html, offer.options) as Read,
    probed = await check(htmlOf(page), offer.options, first.lastSeen);
  return typeof probed !== "string" && probed.text.includes("probeword")
    ? ["right", ""]
    : ["WRONG", JSON.stringify(offer)];
}

/** Other figures in a text that has any, and else one more word. A section's number is no value. */
function changeValue(text: Text, random: Random): void {
  if (!/\d/.test(text.data) || /^\s*[\d.]+[.)]? +\p{Lu}/u.test(text.data)) {
    return editText(text, newWord(random));
  }
  text.data = text.data.replace(
    /\d/g,
    (digit) => String((Number(digit) + 1 + Math.floor(random() * 8)) % 10),
  );
}

const REDESIGNS: Record<string, (element: Element, random: Random) => void> = {
  "the same text": () => {},
  "a new value": (element, random) => changeValue(shownTexts([element]).at(-1)!, random),
  "a new value and a sibling": (element, random) => {
    const item = [element, element.parent].find((one) =>
      one && isTag(one) && /^(?:tr|li|p|section)$/.test(one.name)
    );
    unmark(insertSibling([(item ?? element) as Element], random));
    changeValue(shownTexts([element]).at(-1)!, random);
  },
  "the element is gone": (element) => remove([element]),
};

function unmark(nodes: ChildNode[]): void {
  for (const { attribs } of shownElements(nodes)) delete attribs[MARK];
}

/** The target is an id that the element is given, so that every piece can be tried and no name survives to help. */
async function tryRepair(page: Document, element: Element, where: string): Promise<void> {
  const options = { target: "#watched" };
  const first = await check(mutated(page, [element], (_, copy) => copy.attribs.id = "watched"), options);
  if (typeof first === "string") return;
  for (const [row, redesign] of Object.entries(REDESIGNS)) {
    const random = seeded(where + row), isGone = row.endsWith("gone");
    const html = mutated(page, [element], (copy, own) => {
      redesign(own, random);
      restyle(copy, random);
    });
    const traces = {
      repair: first.trace,
      "repair from stored text": traceOfLines(first.lines, options.target),
    };
    for (const [name, trace] of Object.entries(traces)) {
      const [found, detail] = await judgeOffer(html, options, trace);
      const outcome = isGone && found === "no offer" ? "right" : found;
      record(name, outcome, where);
      record(
        `${name}: ${row}`,
        outcome,
        where,
        outcome === "right" || (name !== "repair" && outcome !== "WRONG") ? "" : detail,
      );
    }
  }
}

/** The judge holds a pick to what the picker showed: the elements that it outlined. */
async function tryPick(original: Document, list: "watch" | "leave_out", where: string): Promise<void> {
  const html = htmlOf(original), page = browserTree(html), elements = elementsIn(page);
  const number = elements.findIndex(({ attribs }) => MARK in attribs),
    inside = shownTexts([elements[number]!]).at(-1)!;
  const picked = await pick({ html, url: URL }, { watch: [], leave_out: [], [list]: [number] }).catch(() =>
    undefined
  );
  const [place] = picked?.[list] ?? [];
  record(
    `${list}: saved as`,
    place ? `${place.name ? "name" : "selector"}${place.widened ? ", widened" : ""}` : "refused",
    where,
  );
  if (!place) return;
  const { options } = picked!, first = await check(html, options);
  if (typeof first === "string") return record(list, "misbehaves", where, first);
  const nodes = place.parts.map((part) => elements[part]!),
    all = shownTexts(page.children),
    own = shownTexts(nodes);
  const bare = (text: Text) => text.parent === nodes[0]!.parent && nodes.length > 1;
  const outside = all.slice(all.indexOf(own.at(-1)!) + 1).filter((text) => !bare(text)).slice(1, 2);
  const isWatch = list === "watch";
  const trials: Record<
    string,
    [
      alerts: boolean,
      (copy: Document, inside: Text, outside: Text[], nodes: ChildNode[], random: Random) => void,
    ]
  > = {
    "an edit inside": [isWatch, (_, inside, __, ___, random) => changeValue(inside, random)],
    "an edit outside": [!isWatch, (_, __, outside) => outside.forEach((text) => editText(text, NEW_WORD))],
    "a restyling": [false, (copy, _, __, ___, random) => restyle(copy, random)],
    "an inserted sibling": [
      !isWatch,
      (_, __, ___, nodes, random) => unmark(insertSibling(siblingsOf(nodes), random)),
    ],
  };
  for (const [row, [alerts, change]] of Object.entries(trials)) {
    if (row === "an edit outside" && outside.length === 0) continue;
    const changed = mutated(
      page,
      [inside, ...outside, ...nodes],
      (copy, inside, ...rest) =>
        change(
          copy,
          inside,
          rest.slice(0, outside.length) as Text[],
          rest.slice(outside.length),
          seeded(where + row),
        ),
    );
    const after = await check(changed, options, first.lastSeen);
    let outcome: string;
    if (typeof after === "string") {
      const [offer] = after === "selector_no_match" ? await judgeOffer(changed, options, first.trace) : [];
      outcome = offer === "right" ? "fails with the right repair" : "fails";
    } else {
      const alerted = after.text !== first.text || after.told;
      outcome = alerted === alerts ? "behaves" : alerted ? "false alert" : "SILENT";
      // An alert that is rightly made may still be about another piece.
      if (
        isWatch && row === "an inserted sibling" && alerted && !after.told &&
        !after.text.includes(first.text.slice(-20))
      ) outcome = "SLID";
    }
    record(list, outcome, where);
    record(`${list} by ${place.name ? "name" : "selector"}`, outcome, where);
    record(`${list}: ${row}`, outcome, where, outcome === "behaves" ? "" : place.name ?? place.selector);
  }
}

/** A new cell comes in a new row. */
function siblingsOf(nodes: ChildNode[]): ChildNode[] {
  const [first] = nodes as Element[];
  return /^t[dh]$/.test(first!.name) ? [first!.parent as Element] : nodes;
}

/** The elements outside the menus, with their text. */
function piecesOf(page: Document): [Element, string][] {
  const isMenu = ({ name, attribs }: Element) =>
    /^(?:nav|footer|header)$/.test(name) ||
    (!/^(?:body|html)$/.test(name) &&
      /(?:^|[\s_-])(?:nav|menu|footer)/i.test(`${attribs.class} ${attribs.id}`));
  const all = shownElements(page.children), inMenus = new Set(shownElements(all.filter(isMenu)));
  return all.filter((element) => !inMenus.has(element)).map((element) => [element, wordsIn([element])]);
}

const third = words.find((word) => word === "tuning" || word === "held");
const paths = corpusPages(corpus, ["pages", "histories", "histories-2"], third);
for (const path of paths) {
  // Only `pages` has its files as they were served.
  const encoding = path.startsWith("pages") ? undefined : "utf-8", random = seeded(path);
  const page = parsePage(decode(await Deno.readFile(join(corpus, path)), { encoding, html: true }));
  // They are most of a page's bytes, and of the time that it takes.
  remove(elementsIn(page).filter(({ name }) => /^(?:script|style|svg|link|meta)$/.test(name)));
  const pieces = piecesOf(page);
  for (const [kind, isOfKind] of Object.entries(KINDS)) {
    const some = pieces.filter(([element, text]) => isOfKind(element, text));
    const [element, text] = some[Math.floor(random() * some.length)] ?? [];
    if (!element) continue;
    const where = `${path} ${kind} <${element.name}> "${text!.slice(0, 40)}"`;
    element.attribs[MARK] = "";
    if (!words.includes("picks")) await tryRepair(page, element, where);
    if (!words.includes("repairs")) {
      for (const list of ["watch", "leave_out"] as const) await tryPick(page, list, where);
    }
    delete element.attribs[MARK];
  }
}

console.log(`${paths.length} pages`);
for (const [row, counts] of [...totals].sort()) {
  const all = counts.values().reduce((sum, count) => sum + count);
  const shares = [...counts].sort((a, b) => b[1] - a[1]).map(([outcome, n]) =>
    `${outcome} ${n} (${(100 * n / all).toFixed(1)}%)`
  );
  console.log(`${row}, of ${all}: ${shares.join("; ")}`);
}
