/** Lines that replace each other in one place. So does a status, but its values are few, short or alike. */
import { mentions, wordCount } from "../../language/matcher.ts";
import type { NoiseEvidence } from "./evidence.ts";
import { hasDiscount, hasFact, hasNews, hasTrade } from "./facts.ts";
import { isLink } from "./layout.ts";
import { sentencesOf } from "./sentences.ts";
import { isBeside, type Placed, settle, type Sorting, type Veto, zoneOf } from "./sides.ts";
import type { Spot } from "./spots.ts";
import { labelAt } from "./steady_text.ts";
import { anyLine, IS_A_NOTICE, IS_ALL_THERE_IS, IS_AN_EDIT, STATES_A_FACT } from "./vetoes.ts";

const MAX_STATE_WORDS = 4;
/** A status has a good value, a bad one and one in between. */
const MAX_STATES = 3;
const MAX_LINES = 40;

const isTeaser = (line: Placed) => isLink(line) && isBeside(line);

const VETOES: Veto[] = [
  IS_A_NOTICE,
  IS_ALL_THERE_IS,
  IS_AN_EDIT,
  anyLine(STATES_A_FACT.reason, (line) => {
    const { text } = line;
    // A headline may hold a year or the word "next".
    if (isTeaser(line)) return hasNews(text) || hasTrade(text) || hasDiscount(text);
    return hasFact(text) || hasDiscount(text) || /\d\d/.test(text);
  }),
  anyLine(
    "it is labelled as a state",
    ({ side, at, text }) =>
      mentions("status", `${labelAt(side.lines, at)} ${text}`) || mentions("trade", labelAt(side.lines, at)),
  ),
  {
    reason: "it is short enough to be a state",
    applies: (lines) => lines.every((line) => wordCount(line.text) <= (isTeaser(line) ? 1 : MAX_STATE_WORDS)),
  },
];

/** Finds the lines that replaced others in a place whose contents cycle, or differ from one fetch to the next. */
export function findTurns(sorting: Sorting, spot: Spot, evidence: NoiseEvidence): void {
  const lines = [...spot.gone, ...spot.come].filter(({ line }) => !sorting.found.has(line));
  if (lines.length > MAX_LINES) return;
  // Of a box that is dealt anew, some items only move.
  const isNew = (line: Placed) => !lines.some(({ text, side }) => text === line.text && side !== line.side);
  const came = spot.come.filter((line) => lines.includes(line) && isNew(line));
  if (came.length === 0 || lines.filter(isNew).length === came.length) return;
  const vetoes = [...VETOES, {
    reason: "a sentence that had stood still is gone",
    applies: () => lostSentence(spot),
  }, {
    reason: "it is one of two answers that alternate",
    applies: () => alternatesSentences(spot),
  }];
  if (cycles(spot, came, evidence.past().streak)) settle(sorting, "lines that take turns", lines, vetoes);
  else if (came.every(({ line }) => evidence.isVolatile(line))) {
    settle(sorting, "lines that differ at every fetch", lines, vetoes);
  }
}

/** Whether a sentence went that did not take turns with the rest. With no history, that is one that nothing replaces. */
function lostSentence({ contents }: Spot): boolean {
  const [now, before] = contents.slice(0, 2).map(proseOf) as [Set<string>, Set<string>];
  const earlier = contents.slice(2).map(proseOf).find((other) => !other.isSupersetOf(before));
  return earlier ? !before.intersection(earlier).isSubsetOf(now) : before.size > now.size;
}

/** Whether each of the last two texts brought back a sentence that the one before it had dropped. */
function alternatesSentences({ contents }: Spot): boolean {
  const texts = contents.slice(0, 4).map(proseOf);
  const returns = (at: number) => !texts[at]!.intersection(texts[at + 2]!).isSubsetOf(texts[at + 1]!);
  return texts.length === 4 && returns(0) && returns(1);
}

/** The sentences of a text, without its links. */
function proseOf(lines: Spot["contents"][number]): Set<string> {
  return sentencesOf(lines.filter((line) => !isLink(line)));
}

/** A list of news never brings back what it has dropped. A box that is filled from a pool does. */
function cycles({ contents }: Spot, came: Placed[], streak: number): boolean {
  const shown = contents.map((lines) => new Set(lines.map(({ text }) => text)));
  if (!came.every(({ line }) => shown.slice(2).some((texts) => texts.has(line.text)))) return false;
  const turns = shown.slice(1).filter((old, i) => !old.isSubsetOf(shown[i]!) && !old.isSupersetOf(shown[i]!));
  const values = new Set(turns.map((texts) => [...texts].sort().join("\n"))).size;
  if (!came.every(isBeside) || !came.some(isLink)) {
    // What is back after one check is one of two answers, however often the other one changes.
    const alternates = came.some(({ line }) => shown[2]!.has(line.text));
    // A clock elsewhere changes the page at every check, while a status stands still between its turns.
    const hasRested = shown.slice(2, MAX_STATES + 2).some((old, i) =>
      old.symmetricDifference(shown[i + 1]!).size === 0
    );
    return values > MAX_STATES && streak >= MAX_STATES && !hasRested && !alternates;
  }
  const isList = zoneOf(came[0]!) === "box" && contents[0]!.filter(isLink).length > 1;
  return isList ? values >= MAX_STATES : values > MAX_STATES;
}
