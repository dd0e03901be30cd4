/** A change in one line: its most telling edits, and a count of the others. */
import { compareImportance, type Importance } from "../core/recorded/importance.ts";
import { MAX_NEWS_CHARS } from "../core/titles.ts";
import { count } from "../util/text.ts";
import { entryParts } from "./entry_parts.ts";
import { AT_A_GLANCE, type Insight } from "./insight.ts";
import { type Point, pointsOf, type ToldHunk, WEIGHT } from "./points.ts";
import { shorten } from "./quote.ts";

/** A change's hunks, and whether there were more. */
export interface ToldDiff {
  hunks: ToldHunk[];
  truncated: boolean;
}

type RankedPoint = Point & { level: Importance };

/** What a title may hold beside its count. Lesser news is not worth so long a line. */
const MAX_GIST_CHARS: Record<Importance, number> = { high: MAX_NEWS_CHARS - 24, normal: 110, low: 110 };
/** A section gives only its name where another point weighs more than this share of it. */
const RIVAL = 0.9;
const MIN_SUMMED_POINTS = 6, MAX_TERMS_CHARS = 76, MIN_REWRITTEN_SECTIONS = 3;

/** "4. Refunds: …a refund within 30 → 14 days". Empty for no difference. */
export function gistOf(diff: ToldDiff): string {
  return tell(diff, AT_A_GLANCE).gist;
}

/** The gist, and the lines that it leads with. Of the most important hunks' points, the heaviest is said first. */
export function tell({ hunks, truncated }: ToldDiff, insight: Insight): { gist: string; lead: string[] } {
  const points = hunks.flatMap((hunk) =>
    pointsOf(hunk, insight).map((point) => ({ ...point, level: hunk.importance ?? "normal" }))
  );
  const isRewrite = isRewritten(points);
  // Where every section is new, their names tell nothing and their order is no guide.
  const newsOf = ({ section }: Point) => isRewrite && section ? section.news() : 0;
  const [first, ...others] = points.sort((a, b) =>
    compareImportance(a.level, b.level) || b.weight - a.weight || newsOf(b) - newsOf(a)
  );
  if (!first) return { gist: "", lead: [] };
  // A date of last change is not worth a title's room beside what changed, nor a turn of phrase beside a clause.
  const least = Math.min(first.weight, first.level === "high" ? WEIGHT.figure : WEIGHT.date + 1);
  const peers = others.filter(({ level, weight }) => level === first.level && weight >= least);
  // So many points can only be summed up.
  const isLarge = first.level === "high" && peers.length >= MIN_SUMMED_POINTS;
  const terms = isLarge ? insight.termsIn(linesThatMatter(hunks)) : [];
  const max = MAX_GIST_CHARS[first.level] - Math.min(terms.join(", ").length, MAX_TERMS_CHARS);
  const hasRival = !isRewrite && peers.some(({ weight }) => weight > first.weight * RIVAL);
  const { text, told } = sayInTurn([first, ...peers], max, hasRival);
  const left = countOfChanges(points.filter((point) => !told.has(point)), first.level);
  return {
    gist: left === 0 ? text : withCount(text, truncated ? undefined : left, terms),
    lead: first.lines,
  };
}

/** As many points as fit. Sections are only named if `isBrief`. */
function sayInTurn(points: Point[], max: number, isBrief: boolean): { text: string; told: Set<Point> } {
  const told = new Set<Point>();
  let text = "", last: Point | undefined;
  for (const point of points) {
    const start = (text && "; ") + (point.where && point.where !== last?.where ? `${point.where}: ` : "");
    const room = { chars: max - text.length - start.length, isAlone: points.length === 1 };
    const isNextName = point.section?.came && last?.section?.came && text.endsWith(`“${last.section.name}”`);
    const more = isNextName ? `, “${point.section!.name}”` : start + point.what(room, isBrief);
    const longer =
      (isNextName ? text.replace(/(?<=added the section)(?= “[^“]*”$)/, "s") : text.replace(/\.$/, "")) +
      more;
    if (text && (longer.length > max || text.includes(more.slice(2)))) break;
    text = longer;
    told.add(last = point);
  }
  return { text, told };
}

/** Whether sections came and went by the handful, and not as numbered releases or dated news do. */
function isRewritten(points: Point[]): boolean {
  const sections = points.flatMap(({ section }) =>
    section && !/\p{L}.*\d|\d\.\d+\.\d|\d{4}/u.test(section.name) ? section : []
  );
  return [true, false].every((came) =>
    sections.filter((one) => one.came === came).length >= MIN_REWRITTEN_SECTIONS
  );
}

/** A line counts once, and what is `low` does not count beside what is not. */
function countOfChanges(points: RankedPoint[], top: Importance): number {
  return new Set(points.filter(({ level }) => level !== "low" || top === "low").map(({ lines }) => lines))
    .size;
}

function withCount(text: string, left: number | undefined, terms: string[]): string {
  const gist = `${text} (and ${left === undefined ? "more" : count(left, "more change")}`;
  const fitting = terms.filter((_, i) =>
    `${gist}, on ${terms.slice(0, i + 1).join(", ")})`.length <= MAX_NEWS_CHARS
  );
  return fitting.length > 0 ? `${gist}, on ${fitting.join(", ")})` : `${gist})`;
}

function linesThatMatter(hunks: ToldHunk[]): string[] {
  return hunks.flatMap(({ importance, added }) => importance === "high" ? added : []);
}

/** "Version 2 is out (new)", or "3 new entries: Version 2 is out; …", for a feed that only gained entries. */
export function entriesGist(added: readonly string[]): string {
  const max = MAX_GIST_CHARS.normal;
  const titles = added.slice(0, 3).map((text) => shorten(entryParts({ text }).words, max));
  if (added.length === 1) return `${titles[0]} (new)`;
  const more = added.length > titles.length ? "; …" : "";
  return `${count(added.length, "new entry", "new entries")}: ${shorten(titles.join("; ") + more, max)}`;
}
