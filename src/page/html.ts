import type { Elsewhere, Signs, Wall } from "../core/recorded/signs.ts";
import { type Line, textOf } from "../core/recorded/snapshot.ts";
import { DEFAULTS, readsWhole } from "../core/watch.ts";
import { hasAlternatives } from "./alternatives.ts";
import {
  explainAbsence,
  isShell,
  noText,
  type ReadOptions,
  refuseBlock,
  standInFor,
} from "./html_failures.ts";
import { streamLines } from "./html_stream.ts";
import type { Selection } from "./html_tree.ts";
import { type ExtractOptions, namesParts, selects } from "./options.ts";
import { ownText } from "./own_text.ts";
import { findElsewhere, type Page, saysMuch, shownLink, signsOf } from "./page_signs.ts";
import type { ChosenByName } from "./parts/choose.ts";
import { sourceLines } from "./plain.ts";

const tree = () => import("./html_tree.ts");

/** The lines of an HTML page, which are its visible text or with `source` its markup, and its signs. */
export async function readHtml(
  html: string,
  url: string,
  options: ReadOptions,
): Promise<{ lines: Line[]; signs: Signs; byName?: ChosenByName }> {
  const page = newPage(html, url);
  const selection = await select(page, options).catch(async (error) => {
    throw await explainAbsence(error, page, options);
  });
  const { lines, byName } = selection;
  const standIn = byName?.missing.some(({ label }) => label !== undefined) && await standInFor(page, options);
  if (standIn) throw standIn;
  if (options.type !== "source" && await isOutage(page, lines, options)) throw await noText(page, options);

  const signs = await signsOf(page, options, suspicionOf(lines, options));
  refuseBlock(signs, options);
  if (selection.unmatched) signs.unmatched = selection.unmatched;
  if (selection.matched && hasAlternatives(options.target)) {
    const first_unmatched = options.lastSeen?.first_unmatched ?? selection.unmatched?.length ?? 0;
    signs.last_seen = { first_unmatched };
  }
  if (signs.wall && !await hides(signs.wall, page, lines, options)) delete signs.wall;
  if (!selection.matched && options.allow_missing) signs.target_missing = true;
  else if (options.type !== "source" && !options.as_is) {
    const elsewhere = await elsewhereOf(page, selection, options);
    if (elsewhere) signs.elsewhere = elsewhere;
  }
  return { lines, signs, byName };
}

/** A page whose whole text is read at most once, and only if it is asked for. */
export function newPage(html: string, url: string): Page {
  const read = async () => streamLines(html) ?? (await (await tree()).treeText(html, url, DEFAULTS)).lines;
  let lines: Promise<Line[]> | undefined;
  return { html, url, lines: () => lines ??= read() };
}

function suspicionOf(lines: Line[], options: ExtractOptions): "text" | "markup" | "name" {
  if (wantsPlainText(options)) return "text";
  return options.type !== "source" && saysMuch(lines) ? "name" : "markup";
}

/** A shell, or a banner over one, hides nothing from a watch that reads its markup or the data in it. */
async function hides(wall: Wall, page: Page, lines: Line[], options: ReadOptions): Promise<boolean> {
  if (wall.kind !== "shell" && wall.kind !== "consent") return true;
  if (options.type === "source") return wall.at !== undefined;
  // A browser has run the scripts, so what little text there is, is the page's.
  if (wall.kind === "shell" && wall.says === undefined) {
    return readsWhole(options) && options.adapter !== "browser";
  }
  if (readsWhole(options) || wall.at !== undefined) return true;
  const shown = textOf(await page.lines());
  return lines.every(({ text }) => shown.includes(text));
}

function isPartial(options: ExtractOptions): boolean {
  return selects(options.target) || options.exclude.length > 0 || namesParts(options);
}

function wantsPlainText(options: ExtractOptions): boolean {
  return !isPartial(options) && !options.links && options.type !== "source";
}

async function select({ html, url, lines }: Page, options: ExtractOptions): Promise<Selection> {
  if (wantsPlainText(options)) return { lines: await lines(), matched: true };
  if (options.type !== "source" && namesParts(options)) {
    return (await import("./parts/html_text.ts")).namedText(html, url, options);
  }
  if (options.type !== "source") return (await tree()).treeText(html, url, options);
  return isPartial(options)
    ? (await tree()).treeSource(html, options)
    : { lines: sourceLines(html), matched: true };
}

/** Whether having so few lines means that the page is not there, rather than that the part is empty. */
async function isOutage(page: Page, lines: Line[], options: ExtractOptions): Promise<boolean> {
  if (!isPartial(options)) return lines.length === 0 || isShell(page.html, lines);
  if (lines.length > 0) return false;
  const targetIsThere = selects(options.target) && !options.allow_missing;
  return !targetIsThere && isBlank(page.html, await page.lines());
}

async function elsewhereOf(
  page: Page,
  selection: Selection,
  options: ReadOptions,
): Promise<Elsewhere | undefined> {
  const { lines, frame } = selection;
  if (readsWhole(options)) {
    if (saysMuch(lines)) return undefined;
    const found = findElsewhere(page, await page.lines());
    // A browser has run the scripts, so what little text there is, is the page's.
    const hasRun = found?.kind === "script" && options.adapter === "browser" && ownText(lines) !== "";
    return hasRun ? undefined : found;
  }
  const url = shownLink(frame, page.url);
  return url && ownText(lines) === "" ? { kind: "frame", url } : undefined;
}

/** No text, and either scripts that should have made some or no content elements at all. */
function isBlank(html: string, lines: Line[]): boolean {
  return isShell(html, lines) ||
    (lines.length === 0 && !/<(?!html|head|body|meta|title|link)[a-z]/i.test(html));
}
