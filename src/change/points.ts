/** The things that a title could say of a hunk, and what each weighs. */
import type { Place, PlacedHunk } from "../core/recorded/diff.ts";
import { inContext, MAX_VALUE_CHARS, type Room } from "./in_context.ts";
import { AT_A_GLANCE, type Difference, type Insight, type Sense } from "./insight.ts";
import { CELL_BORDER, keyOf } from "./line_kinds.ts";
import { MIN_QUOTE_CHARS, mostTelling, said, shorten } from "./quote.ts";
import { compareWords, type Part } from "./word_diff.ts";

/** A hunk, with the section that it left if it moved. */
export type ToldHunk = PlacedHunk & { from?: string | null };

/** One thing that can be said. */
export interface Point {
  where: string;
  what(room: Room, isBrief?: boolean): string;
  weight: number;
  /** The lines that it tells of. The points of one line share this very array. */
  lines: string[];
  /** Of a section that came or went. `news` is how much its text tells. */
  section?: { name: string; came: boolean; news(): number };
}

/** What each kind of point weighs. */
export const WEIGHT: Record<Exclude<Sense, "words"> | "section" | "move", number> = {
  outage: 900,
  restock: 800,
  opened: 800,
  amount: 700,
  period: 650,
  deadline: 650,
  percentage: 600,
  limit: 600,
  level: 550,
  section: 500,
  denial: 380,
  duty: 360,
  party: 360,
  restriction: 350,
  version: 340,
  member: 200,
  figure: 100,
  contact: 20,
  date: 8,
  typo: 4,
  typography: 2,
  move: 1,
};
/** What came says more than what went. */
const SHARE_OF_WENT = 0.3;
const MIN_WHERE_CHARS = 12, MAX_WHERE_CHARS = 48, MAX_PHRASE_CHARS = 60, MAX_WORD_CHARS = 16;
const MAX_DATE_LINE_CHARS = 90, MAX_POINTS_A_LINE = 3, MAX_QUOTED_LINES = 12;

/** One point for a block that came, went or moved, and a few for each line that was replaced. */
export function pointsOf(hunk: ToldHunk, insight: Insight): Point[] {
  const { removed, added } = hunk, where = whereOf(hunk);
  const passage = (lines: string[]) => lines.slice(0, MAX_QUOTED_LINES).join(" · ");
  if (hunk.moved) {
    const from = hunk.from && hunk.from !== hunk.section ? ` from ${whereOf({ section: hunk.from })}` : "";
    const what = ({ chars }: Room) => said("moved", passage(added), chars - from.length, insight) + from;
    return [{ where, what, weight: hunk.importance === "high" ? WEIGHT.member : WEIGHT.move, lines: added }];
  }
  if (removed.length > 0 && added.length > 0) {
    return added.flatMap((now, i) => replacement(hunk, removed[i]!, now, insight));
  }
  const came = added.length > 0;
  const [verb, lines, share] = came ? ["added", added, 1] : ["removed", removed, SHARE_OF_WENT];
  const [heading, ...body] = lines, name = heading!.replace(/^#+ /, ""), isHigh = hunk.importance === "high";
  const isHeaded = hunk.section !== null && (name === hunk.section || isClipOf(hunk.section, name));
  if (!isHeaded || (body.length === 0 && !isHigh)) {
    const what = ({ chars }: Room) => said(verb, passage(lines), chars, insight);
    return [{ where: isHeaded ? "" : where, what, weight: weightOf(passage(lines), insight) * share, lines }];
  }
  const what = ({ chars }: Room, isBrief = false) => {
    const named = `${verb} the section “${shorten(name, Math.max(MIN_QUOTE_CHARS, chars - 24))}”`;
    const rest = chars - named.length - 3;
    const tellsMore = came && isHigh && !isBrief && body.length > 0 && rest >= MIN_QUOTE_CHARS;
    return tellsMore ? `${named}: ${mostTelling(passage(body), rest, insight)}` : named;
  };
  const section = { name: shorten(name, MAX_PHRASE_CHARS), came, news: () => insight.newsIn(passage(body)) };
  // Of several sections the first is told first, since lists of news and releases begin with the latest.
  return [{ where: "", what, weight: WEIGHT.section * share, lines: [heading!], section }];
}

function isClipOf(clipped: string, text: string): boolean {
  return clipped.endsWith("…") && text.startsWith(clipped.slice(0, -1));
}

function whereOf({ section, label, column }: Place): string {
  const brief = (name: string) => {
    const clause = name.length > MAX_WHERE_CHARS ? name.split(/[;,:] | \(| [-–—] /)[0]! : name;
    return shorten((clause.length < MIN_WHERE_CHARS ? name : clause).replace(/ ?[:.]$/, ""), MAX_WHERE_CHARS);
  };
  const names = label ? [label, column] : [section];
  return names.flatMap((name) => name ? [brief(name)] : []).join(", ");
}

function replacement(hunk: PlacedHunk, wholeWas: string, wholeNow: string, insight: Insight): Point[] {
  const [was, now] = withoutName(hunk, wholeWas, wholeNow), lines = [wholeNow];
  const parts = compareWords(was, now), all = insight.differencesIn(parts);
  const where = wholeNow === hunk.section ? "" : whereOf(hunk);
  if (all.length === 0) {
    const what = ({ chars }: Room) => said("changed", now, chars, insight);
    return [{ where, what, weight: WEIGHT.typography, lines }];
  }
  const worded = all.filter(({ sense }) => sense !== "typography");
  const heaviest = (worded.length > 0 ? worded : all)
    .map((one) => ({ ...one, weight: weightOfDifference(one, insight) }))
    .sort((a, b) => b.weight - a.weight).slice(0, MAX_POINTS_A_LINE);
  const point = ({ weight, sense }: typeof heaviest[number], first: number, last: number): Point => (
    { where, weight, lines, what: (room) => inContext(parts, { first, last, sense }, room, insight) }
  );
  // The parts of a date, of a short value or of an exchange make sense only together.
  const isDate = now.length <= MAX_DATE_LINE_CHARS &&
    all.every(({ sense }) => sense === "date" || sense === "deadline");
  const isOne = isDate || Math.max(was.length, now.length) <= MAX_VALUE_CHARS || isExchange(parts, all);
  return isOne
    ? [point(heaviest[0]!, all[0]!.at, all.at(-1)!.at)]
    : heaviest.map((one) => point(one, one.at, one.at));
}

/** "The seller pays the buyer" to "The buyer pays the seller". */
function isExchange(parts: Part[], [a, b, ...more]: Difference[]): boolean {
  if (!a || !b || more.length > 0 || String(parts[a.at + 1]).length > MAX_PHRASE_CHARS) return false;
  return (a.was === b.now && a.now === b.was) || (a.sense === "party" && b.sense === "party");
}

/** The name of a row or of an array's element is in the place already. */
function withoutName({ label }: PlacedHunk, was: string, now: string): [string, string] {
  if (label === undefined) return [was, now];
  if (keyOf(was) === label && keyOf(now) === label) return changedCells(was, now);
  const member = (text: string) => text.replace(/^[$/]\S*\[\d+\][./](?=\S+: )/, "");
  return [member(was), member(now)];
}

/** The cells from the first that differs to the last. */
function changedCells(was: string, now: string): [string, string] {
  const old = was.split(CELL_BORDER).slice(1), cells = now.split(CELL_BORDER).slice(1);
  const differs = (cell: string, i: number) => old.length !== cells.length || cell !== old[i];
  const first = cells.findIndex(differs), kept = cells.length - 1 - cells.findLastIndex(differs);
  const differing = (row: string[]) => row.slice(first, row.length - kept).join(CELL_BORDER);
  return [differing(old), differing(cells)];
}

/** A passage weighs by what it tells, and always less than a section or a changed amount. */
function weightOf(passage: string, { newsIn }: Insight): number {
  return 25 + Math.min(passage.length, 200) / 2 + 25 * Math.min(newsIn(passage), 14);
}

function weightOfDifference({ was, now, sense }: Difference, insight: Insight): number {
  // A "not" among other new words may only be how they are put.
  const most = sense === "denial" || sense === "duty" ? MAX_WORD_CHARS : MAX_PHRASE_CHARS;
  const isPhrase = Math.max(was.length, now.length) <= most;
  if (sense !== "words" && (isPhrase || WEIGHT[sense] <= WEIGHT.contact)) return WEIGHT[sense];
  // No word that went is new, so all of them count.
  const ofWords = Math.max(weightOf(now, insight), weightOf(was, AT_A_GLANCE) * SHARE_OF_WENT);
  // An amount that gave way to a longer phrase has still changed.
  const isRestated = (sense === "amount" || sense === "period") && /\d/.test(was) && /\d/.test(now);
  return isRestated ? WEIGHT[sense] - 100 : ofWords;
}
