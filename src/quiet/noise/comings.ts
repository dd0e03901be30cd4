/**
 * Blocks that come and go. So do a notice, a "sold out" badge and a vacancy, and in a language that we cannot read.
 * So repetition is never enough: the lines must also be unlike those in shape and place.
 */
import { MAX_RESTS } from "../../core/limits.ts";
import { type Line, textOf } from "../../core/recorded/snapshot.ts";
import { mentions, wordCount } from "../../language/matcher.ts";
import { hasMoney } from "./facts.ts";
import { isLink } from "./layout.ts";
import {
  isBeside,
  type Placed,
  placed,
  settle,
  type Sorting,
  unexplainedRuns,
  type Veto,
  zoneOf,
} from "./sides.ts";
import type { Spot } from "./spots.ts";
import {
  anyLine,
  IS_A_NOTICE,
  IS_ALL_THERE_IS,
  IS_BY_A_PRICE,
  STATES_A_FACT,
  STATES_NEWS,
} from "./vetoes.ts";
import { WIDGETS } from "./widget.ts";

/** A notice has a title, a sentence or two and a button or two. */
const MAX_NOTICE_LINES = 5;
const MAX_LABEL_WORDS = 4;
const MIN_MENU_LENGTH = 8;

const isMenu = (line: Placed) => isLink(line) && zoneOf(line) === "menu";
const isShort = ({ text }: Placed) => wordCount(text) <= MAX_LABEL_WORDS;
const isLabel = (line: Placed) => isLink(line) && isShort(line);
const isSentence = (line: Placed) =>
  !isLink(line) && (/[.!。]$/.test(line.text) || wordCount(line.text) > 2 * MAX_LABEL_WORDS);
const isInDocument = ({ side }: Placed) => side.layout().isDocument;

const TELLS_SOMETHING: Veto = {
  reason: STATES_A_FACT.reason,
  // A whole menu has its "Jobs" and its "Sale", and a banner its small print.
  applies: (lines) =>
    lines.length > MAX_NOTICE_LINES || mentions("cookies", textOf(lines))
      ? STATES_NEWS.applies(lines.filter((line) => !isMenu(line) || hasMoney(line.text)))
      : STATES_A_FACT.applies(lines),
};
const MAY_BE_CONTENT: Veto = {
  reason: "it is part of the page's content",
  applies(lines) {
    const labels = lines.filter((line) => isLabel(line) && !/\d/.test(line.text) && isInDocument(line));
    const isWholeMenu = labels.length >= Math.max(MIN_MENU_LENGTH, 0.8 * lines.length);
    return lines.some((line) => zoneOf(line) === "content") && !isWholeMenu && !asks(lines);
  },
};
const MAY_BE_AN_ITEM = anyLine("it may be an item of a list", (line) => {
  const { side, at, tag } = line, zone = zoneOf(line);
  const stays = (other: number) => side.layout().zones[other] === zone && !side.changed.has(other);
  return (zone === "box" || zone === "below") && /^(?:li|ul|ol|tr|article)$/.test(tag ?? "") &&
    (stays(at - 1) || stays(at + 1));
});
const MAY_BE_A_NOTICE: Veto = {
  reason: "it may be a notice",
  applies(lines) {
    // One link in a menu may be all that tells of a status.
    if (lines.every(isMenu)) return lines.length === 1;
    if (asks(lines)) return false;
    const labels = lines.filter(isLabel).length;
    // A long page would not put a notice where nobody scrolls to, unless in a dialog.
    const isOutOfSight = lines.every((line) =>
      isBeside(line) && line.region !== "popup" && isInDocument(line)
    );
    if (lines.some(isSentence)) return !(isOutOfSight && lines.length > MAX_NOTICE_LINES);
    const isRowOfLinks = labels > 3 || (labels > 1 && labels === lines.length);
    return !isRowOfLinks && !(isOutOfSight && lines.length > 2 && labels > 0);
  },
};

/** A menu that is served now this way and now that soon flips again. One that tells of a state stays as it is. */
const HAD_STOOD_STILL: Veto = {
  reason: "the menu had stood still, so it may tell of a state",
  applies: (lines) => lines.every(isMenu),
};

/**
 * Finds the blocks that came or went, and that have done so before. `earlier` begins with the text before, which
 * `rests` checks have found unchanged.
 */
export function findComings(sorting: Sorting, spots: Spot[], earlier: Line[][], rests: number): void {
  const { sides, found } = sorting;
  const counts = [sides[1].lines, ...earlier].map((lines) => Map.groupBy(lines, ({ text }) => text));
  /** The changes, by their age, at which a line came or went. This one is 0. */
  const tripsOf = ({ text }: Line) =>
    [...earlier.keys()].filter((i) => counts[i]!.get(text)?.length !== counts[i + 1]!.get(text)?.length);
  const swapped = spots.filter(isSwap).flatMap(({ gone, come }) => [...gone, ...come]).map(({ line }) =>
    line
  );

  for (const side of sides) {
    const widgets = side.lines.filter((line) => found.has(line) && WIDGETS.has(line.region));
    const widgetTrips = new Set(widgets.map((line) => tripsOf(line).join()));
    for (const block of unexplainedRuns(side, sorting).map((run) => placed(side, run))) {
      const trips = block.map(({ line }) => tripsOf(line));
      if (trips.some((ages) => ages[0] !== 0 || ages.length < 2)) continue;
      if (block.some(({ line }) => swapped.includes(line)) && !asks(block)) continue;
      // What has always travelled with a widget is a part of it.
      const travels = trips.every((ages) => ages.length > 2 && widgetTrips.has(ages.join()));
      const byShape = travels && block[0]!.region !== "main"
        ? []
        : [MAY_BE_CONTENT, MAY_BE_AN_ITEM, MAY_BE_A_NOTICE];
      const vetoes = [IS_A_NOTICE, IS_ALL_THERE_IS, TELLS_SOMETHING, IS_BY_A_PRICE, ...byShape];
      const stillChecks = Math.min(...trips.map((ages) => ages[1]! - 1)) + rests;
      if (byShape.length > 0 && stillChecks >= MAX_RESTS) vetoes.push(HAD_STOOD_STILL);
      settle(sorting, "lines that come and go", block, vetoes);
    }
  }
}

/** Whether a block has buttons, and only asks the reader something. */
function asks(lines: Placed[]): boolean {
  const said = lines.filter((line) => !isLink(line));
  if (said.length === lines.length || said.length === 0) return false;
  if (said.every(({ text }) => /[?؟]$/.test(text))) return true;
  const invites = ({ text }: Placed) => mentions("invitation", text);
  return zoneOf(lines[0]!) !== "content" &&
    (mentions("cookies", textOf(said)) || (said.some(invites) && said.filter(isSentence).every(invites)));
}

/** Whether one value stands in place of another, as opposed to one version of a menu. */
function isSwap({ gone, come }: Spot): boolean {
  const lines = [...gone, ...come];
  if (gone.length === 0 || come.length === 0) return false;
  if (!lines.every((line) => isLink(line) && zoneOf(line) !== "content")) return true;
  if (Math.min(gone.length, come.length) > 1 || lines.length > MAX_NOTICE_LINES) return false;
  // A menu that stands on one line gains and loses words.
  const was = new Set(textOf(gone).split(/\s/)), is = new Set(textOf(come).split(/\s/));
  return was.size < MIN_MENU_LENGTH || !(was.isSubsetOf(is) || is.isSubsetOf(was));
}
