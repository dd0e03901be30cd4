/** The same words, set differently. */
import { type Line, textOf } from "../../core/recorded/snapshot.ts";
import { mentions } from "../../language/matcher.ts";
import { plain } from "../../language/plain.ts";
import { isLink, sizeOf } from "./layout.ts";
import { placed, settle, type Sorting, unexplainedRuns } from "./sides.ts";
import { STATES_NEWS } from "./vetoes.ts";

const MAX_CHARS = 50_000;
const MIN_REPEATED_LINKS = 3;

/** Finds the hunks that change only spaces, the shape of punctuation, a link's or title's capitals or a one-line menu's order. */
export function findTypography({ hunks, found }: Sorting): void {
  const isMenu = (line: Line) => isLink(line) && (line.region === "nav" || line.region === "footer");
  const sortedWords = (lines: Line[]) => lines.map(({ text }) => text.split(" ").sort().join(" ")).join("\n");
  for (const { removed, added } of hunks) {
    const lines = [...removed, ...added];
    if (removed.length === 0 || added.length === 0 || sizeOf(lines) > MAX_CHARS) continue;
    if (lines.some((line) => line.depth === undefined || found.has(line))) continue;
    // Capitals can matter in a code, which has digits or is one word.
    const phrases = lines.every((line) => isLink(line) && /^\D+$/.test(line.text) && line.text.includes(" "));
    const anyCase = phrases || lines.every(isTitle);
    if (setting(removed, anyCase) === setting(added, anyCase)) {
      for (const line of lines) found.set(line, ["typography"]);
    } else if (phrases && lines.every(isMenu) && sortedWords(removed) === sortedWords(added)) {
      for (const line of lines) found.set(line, ["reordered lines"]);
    }
  }
}

function isTitle({ role, region, text }: Line): boolean {
  return (role === "heading" || region === "breadcrumb") && !mentions("identifier", plain(text));
}

/** A space counts only between digits, where it can part two numbers. */
function setting(lines: Line[], anyCase: boolean): string {
  const text = textOf(lines).replace(/[‘’]/g, "'").replace(/[“”„«»]/g, '"').replace(/[‐‑–—]/g, "-")
    .replaceAll("…", "...").replace(/\s+/g, " ").replace(/(?<!\d[.,]?) | (?!\d)/g, "");
  return anyCase ? text.toLowerCase() : text;
}

/** Finds a table of contents, or a second copy of a menu, that came or went: links that say what the page says anyway. */
export function findRepeats(sorting: Sorting): void {
  const { sides } = sorting;
  for (const [side, other] of [sides, sides.toReversed()] as typeof sides[]) {
    // The diff may take a heading for its link, and the reverse.
    const runs = unexplainedRuns(side, sorting)
      .filter((run) => run.length >= MIN_REPEATED_LINKS && run.every((at) => side.lines[at]!.role));
    if (runs.length === 0) continue;
    const { zones, isDocument } = other.layout();
    const stays = (line: Line, at: number) =>
      !other.changed.has(at) && (zones[at] === "menu" || (isDocument && line.role === "heading"));
    const said = new Set(other.lines.filter(stays).map(({ text }) => text));
    for (const run of runs.filter((run) => run.every((at) => said.has(side.lines[at]!.text)))) {
      settle(sorting, "repeated links", placed(side, run), [STATES_NEWS]);
    }
  }
}
