/** A change in one line: its most telling edits, and a count of the others. */
import type { Place, PlacedHunk, ShownDiff } from "../core/recorded/diff.ts";
import { compareImportance, type Importance } from "../core/recorded/importance.ts";
import { MAX_NEWS_CHARS } from "../core/titles.ts";
import { count } from "../util/text.ts";
import { entryParts } from "./entry_parts.ts";
import { endOf } from "./fold.ts";
import { CELL_BORDER, keyOf } from "./line_kinds.ts";
import { newTerms } from "./new_terms.ts";
import { type IsNew, mostTelling, newsIn, shorten } from "./quote.ts";
import { type Difference, differencesIn, type Sense } from "./sense.ts";
import { compareWords, type Part } from "./word_diff.ts";

/** One thing that can be said. Of the most important hunks', the heaviest is said first. */
interface Point {
  where: string;
  /** In about so many characters, if it quotes a passage. */
  what(room: number, isBrief?: boolean): string;
  weight: number;
  /** Of a section that came. */
  heading?: string;
}

/** What a title may hold beside its count. Lesser news is not worth so long a line. */
const MAX_GIST_CHARS: Record<Importance, number> = { high: MAX_NEWS_CHARS - 24, normal: 110, low: 110 };
const MIN_QUOTE_CHARS = 40, MAX_VALUE_CHARS = 36, MAX_PHRASE_CHARS = 60;
const MIN_WHERE_CHARS = 12, MAX_WHERE_CHARS = 48;
const LEAD_CHARS = 28, TRAIL_CHARS = 16;
const WEIGHT: Record<Exclude<Sense, "words"> | "section" | "move", number> = {
  outage: 900,
  restock: 800,
  amount: 700,
  period: 650,
  deadline: 650,
  percentage: 600,
  section: 500,
  denial: 380,
  duty: 360,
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
/** A section gives only its name where another point weighs more than this share of it. */
const RIVAL = 0.9;
const MAX_DATE_LINE_CHARS = 90, MAX_POINTS_A_LINE = 3, MAX_QUOTED_LINES = 12;
const MIN_SUMMED_POINTS = 6, MAX_TERMS_CHARS = 76;

/** Where the earlier text is not at hand. */
const anyWord: IsNew = () => true;

/** "4. Refunds: …a refund within 30 → 14 days". Empty for no difference. */
export function gistOf(
  { hunks, truncated }: Pick<ShownDiff, "hunks" | "truncated">,
  isNew: IsNew = anyWord,
): string {
  const [first, ...others] = hunks.flatMap((hunk) =>
    pointsOf(hunk, isNew).map((point) => ({ ...point, level: hunk.importance ?? "normal" }))
  ).sort((a, b) => compareImportance(a.level, b.level) || b.weight - a.weight);
  if (!first) return "";
  // A date of last change is not worth a title's room beside what changed, nor a turn of phrase beside a clause.
  const least = Math.min(first.weight, first.level === "high" ? WEIGHT.figure : WEIGHT.date + 1);
  const peers = others.filter(({ level, weight }) => level === first.level && weight >= least);
  // So many points can only be summed up.
  const isLarge = first.level === "high" && peers.length >= MIN_SUMMED_POINTS;
  const terms = isLarge && isNew !== anyWord ? newTerms(linesThatMatter(hunks), isNew) : [];
  const max = MAX_GIST_CHARS[first.level] - Math.min(terms.join(", ").length, MAX_TERMS_CHARS);
  const rivals = peers.filter(({ weight }) => weight > first.weight * RIVAL);
  let gist = "", last: Point | undefined, left = others.length + 1;
  for (const point of [first, ...peers]) {
    const start = (gist && "; ") + (point.where && point.where !== last?.where ? `${point.where}: ` : "");
    const room = max - gist.length - start.length;
    const more = point.heading && last?.heading
      ? `, “${shorten(point.heading, MAX_PHRASE_CHARS)}”`
      : start + point.what(room, point.heading !== undefined && rivals.some((rival) => rival !== point));
    if (gist && (gist.length + more.length > max || gist.includes(more.slice(2)))) break;
    gist += more;
    last = point;
    left--;
  }
  if (left === 0) return gist;
  gist += ` (and ${truncated ? "more" : count(left, "more change")}`;
  const fitting = terms.filter((_, i) =>
    `${gist}, on ${terms.slice(0, i + 1).join(", ")})`.length <= MAX_NEWS_CHARS
  );
  return fitting.length > 0 ? `${gist}, on ${fitting.join(", ")})` : `${gist})`;
}

function linesThatMatter(hunks: PlacedHunk[]): string[] {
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

function pointsOf(hunk: PlacedHunk, isNew: IsNew): Point[] {
  const { removed, added } = hunk, where = whereOf(hunk);
  const passage = (lines: string[]) => lines.slice(0, MAX_QUOTED_LINES).join(" · ");
  if (hunk.moved) {
    return [{ where, what: (room) => said("moved", passage(added), room, () => false), weight: WEIGHT.move }];
  }
  if (removed.length > 0 && added.length > 0) {
    return added.flatMap((now, i) => replacement(hunk, removed[i]!, now, isNew));
  }
  const [verb, lines, share] = added.length > 0 ? ["added", added, 1] : ["removed", removed, SHARE_OF_WENT];
  const [heading, ...body] = lines, name = heading!.replace(/^#+ /, ""), isHigh = hunk.importance === "high";
  const isHeaded = hunk.section !== null && (name === hunk.section || isClipOf(hunk.section, name));
  if (!isHeaded || (body.length === 0 && !isHigh)) {
    const what = (room: number) => said(verb, passage(lines), room, isNew);
    return [{ where: isHeaded ? "" : where, what, weight: weightOf(passage(lines), isNew) * share }];
  }
  const what = (room: number, isBrief = false) => {
    const named = `${verb} the section “${shorten(name, Math.max(MIN_QUOTE_CHARS, room - 24))}”`;
    const rest = room - named.length - 3;
    const tellsMore = verb === "added" && isHigh && !isBrief && body.length > 0 && rest >= MIN_QUOTE_CHARS;
    return tellsMore ? `${named}: ${mostTelling(passage(body), rest, isNew)}` : named;
  };
  // Of several sections the first is told first, since lists of news and releases begin with the latest.
  return [{ where: "", what, weight: WEIGHT.section * share, heading: verb === "added" ? name : undefined }];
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

function replacement(hunk: PlacedHunk, wholeWas: string, wholeNow: string, isNew: IsNew): Point[] {
  const [was, now] = withoutName(hunk, wholeWas, wholeNow);
  const parts = compareWords(was, now), differences = differencesIn(parts);
  const where = wholeNow === hunk.section ? "" : whereOf(hunk);
  if (differences.length === 0) {
    return [{ where, what: (room) => said("changed", now, room, isNew), weight: WEIGHT.typography }];
  }
  const heaviest = differences.map((one) => ({ ...one, weight: weightOfDifference(one, isNew) }))
    .sort((a, b) => b.weight - a.weight).slice(0, MAX_POINTS_A_LINE);
  const point = ({ weight, sense }: typeof heaviest[number], first: number, last: number): Point => (
    { where, weight, what: (room) => inContext(parts, { first, last, sense }, room, isNew) }
  );
  // The parts of a date or of a short value make sense only together.
  const isDate = now.length <= MAX_DATE_LINE_CHARS &&
    differences.every(({ sense }) => sense === "date" || sense === "deadline");
  return isDate || Math.max(was.length, now.length) <= MAX_VALUE_CHARS
    ? [point(heaviest[0]!, differences[0]!.at, differences.at(-1)!.at)]
    : heaviest.map((one) => point(one, one.at, one.at));
}

/** The name of a row or of an array's element is in the place already. */
function withoutName({ label }: PlacedHunk, was: string, now: string): [string, string] {
  if (label === undefined) return [was, now];
  if (keyOf(was) === label && keyOf(now) === label) return changedCells(was, now);
  const member = (text: string) => text.replace(/^[$/]\S*\[\d+\][./](?=\S+: )/, "");
  return [member(was), member(now)];
}

function changedCells(was: string, now: string): [string, string] {
  const old = was.split(CELL_BORDER), cells = now.split(CELL_BORDER);
  const differing = (mine: string[], theirs: string[]) =>
    mine.filter((cell, i) => i > 0 && (mine.length !== theirs.length || cell !== theirs[i])).join(
      CELL_BORDER,
    );
  return [differing(old, cells), differing(cells, old)];
}

/** A passage weighs by what it tells, and always less than a section or a changed amount. */
function weightOf(passage: string, isNew: IsNew): number {
  return 25 + Math.min(passage.length, 200) / 2 + 25 * Math.min(newsIn(passage, isNew), 14);
}

function weightOfDifference({ was, now, sense }: Difference, isNew: IsNew): number {
  // A "not" among other new words may only be how they are put.
  const most = sense === "denial" || sense === "duty" ? TRAIL_CHARS : MAX_PHRASE_CHARS;
  const isPhrase = Math.max(was.length, now.length) <= most;
  if (sense !== "words" && (isPhrase || WEIGHT[sense] <= WEIGHT.contact)) return WEIGHT[sense];
  const ofWords = Math.max(weightOf(now, isNew), weightOf(was, anyWord) * SHARE_OF_WENT);
  // An amount that gave way to a longer phrase has still changed.
  const isRestated = (sense === "amount" || sense === "period") && /\d/.test(was) && /\d/.test(now);
  return isRestated ? WEIGHT[sense] - 100 : ofWords;
}

/** The parts from `first` to `last`, widened to whole words, so that an amount keeps its currency. */
function inContext(
  parts: Part[],
  { first, last, sense }: { first: number; last: number; sense: Sense },
  room: number,
  isNew: IsNew,
): string {
  let lead = sideOf(parts.slice(0, first), "now"), trail = sideOf(parts.slice(last + 1), "now");
  let was = sideOf(parts.slice(first, last + 1), "was"), now = sideOf(parts.slice(first, last + 1), "now");
  if (/[\p{L}\p{N}]/u.test(was + now) && (!was.trim() || !now.trim())) {
    const verb = now.trim() ? "added" : "removed",
      words = (now.trim() || was.trim()).replace(/^[,.;] |,$/g, "");
    if (words.length >= LEAD_CHARS - 2) return said(verb, words, room, isNew);
    // A few words say little alone, and what is denied or demanded comes after the word that does it.
    const rest = clauseOf(trail, sense === "denial" || sense === "duty" ? MAX_PHRASE_CHARS : LEAD_CHARS);
    return `${verb} “${words}” in “${(leadOf(lead) + (now.trim() ? now : was) + rest).trim()}”`;
  }
  const stem = /(?<=^| )\S{1,12}$/.exec(lead.slice(-13))?.[0] ?? "",
    ending = /^\S{1,12}(?= |$)/.exec(trail)?.[0] ?? "";
  const suffix = /[\p{L}\p{N}]/u.test(was + now) ? ending.replace(/[.,;:]$/, "") : ending;
  lead = lead.slice(0, lead.length - stem.length);
  trail = trail.slice(suffix.length);
  [was, now] = [stem + was + suffix, stem + now + suffix];
  if (Math.max(was.length, now.length) > MAX_VALUE_CHARS) {
    return rewording(was, now + clauseOf(trail, TRAIL_CHARS).replace(/…$/, ""), room, isNew);
  }
  // Within a sentence, only quotes show where a change of several words begins and ends.
  const isPlain = (lead === "" && trail === "") || !/ /.test(was + now);
  const change = isPlain ? `${was} → ${now}` : `“${was.trim()}” → “${now.trim()}”`;
  const hasObject = sense === "denial" || sense === "duty";
  return leadOf(lead) + change + clauseOf(trail, hasObject ? MAX_PHRASE_CHARS : TRAIL_CHARS);
}

/** Two long texts, from the word at which they part. */
function rewording(was: string, now: string, room: number, isNew: IsNew): string {
  let same = 0;
  while (same < was.length && was[same] === now[same]) same++;
  const from = same < TRAIL_CHARS ? 0 : was.lastIndexOf(" ", same - 2) + 1;
  const rest = (text: string) => from > 0 ? `…${text.slice(from)}` : text;
  return said(`“${shorten(rest(was).trim(), MAX_VALUE_CHARS)}” →`, rest(now), room, isNew);
}

function leadOf(text: string): string {
  return text.length <= LEAD_CHARS + 8 ? text : `…${endOf(text, LEAD_CHARS)}`;
}

function clauseOf(trail: string, max: number): string {
  return shorten(trail.split(/[.,;](?: |$)/, 1)[0]!, max);
}

function sideOf(parts: Part[], side: "was" | "now"): string {
  return parts.map((part) => typeof part === "string" ? part : part[side]).join("");
}

/** `words`, and then as much of a passage as there is room for. */
function said(words: string, passage: string, room: number, isNew: IsNew): string {
  const max = Math.max(MIN_QUOTE_CHARS, room - words.length - 4);
  return `${words} “${mostTelling(passage.trim(), max, isNew)}”`;
}
