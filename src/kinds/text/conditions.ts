/** The rules that ask for a particular change: watch terms, `--when-added` and `--when-removed`. */
import { diffLines, linesOf } from "../../change/diff.ts";
import { standingText, unmarkedText } from "../../change/struck.ts";
import { similarity, wordSet } from "../../change/word_diff.ts";
import type { Fired } from "../../core/recorded/fired.ts";
import { HIDDEN_MARK, type Line } from "../../core/recorded/snapshot.ts";
import type { Watch } from "../../core/watch.ts";
import { namesState, type Stance, stanceOn } from "../../language/denials.ts";
import { fold } from "../../language/plain.ts";
import { normalizeLine } from "../../util/text.ts";

/** Lines this much alike are one line that was edited. */
const SAME_LINE = 0.85;
const MAX_LINES_PAIRED = 50;
/** "There are no" */
const MAX_DENIAL_WORDS = 3;
/** Reading the words around so many places takes most of a second. */
const MAX_PLACES = 100_000;

/** Whether the watch notifies only when a `--when-*` rule fires. */
export function hasConditions(watch: Watch): boolean {
  return watch.when_added.length + watch.when_removed.length + watch.when_number.length > 0;
}

/** The terms that some lines contain, in any letter case and across line breaks, struck out or not. */
export function termsIn(lines: readonly Line[], terms: readonly string[]): string[] {
  if (terms.length === 0) return [];
  const marked = lines.map(({ text }) => text).join(" ");
  const texts = (marked.includes("~~") ? [lines.map(unmarkedText).join(" "), marked] : [marked]).map(fold);
  return terms.filter((term) => texts.some((text) => text.includes(needle(term))));
}

/** The `--when-added` and `--when-removed` rules that a change makes true. */
export function firedTermRules(watch: Watch, before: Line[], after: Line[]): Fired[] {
  if (watch.when_added.length + watch.when_removed.length === 0) return [];
  const net = diffLines(before, after, true);
  const added = linesOf(net, "added"), removed = linesOf(net, "removed");
  return [
    ...watch.when_added.filter((term) => gained(needle(term), before, after, removed, added))
      .map((term) => ({ code: "added" as const, rule: term })),
    ...watch.when_removed.filter((term) => gained(needle(term), after, before, added, removed))
      .map((term) => ({ code: "removed" as const, rule: term })),
  ];
}

/** Which of those rules are true at a baseline already, and so will not fire until they have been false. */
export function termNotes(watch: Watch, lines: Line[]): string[] {
  const stands = (term: string) => occurs(needle(term), lines);
  return [
    ...watch.when_added.filter(stands).map((term) => `"${term}" is already there`),
    ...watch.when_removed.filter((term) => !stands(term)).map((term) => `"${term}" is already absent`),
  ];
}

/** Whether `to` has the term more often than `from`, or in a line that is new rather than edited. */
function gained(term: string, from: Line[], to: Line[], went: Line[], came: Line[]): boolean {
  // Where the texts have the term too often to be read, only their changed lines are read.
  // If those have it too often as well, we cannot tell whether it is new, and so alert.
  const sides = [[from, to], [went, came]].find((both) => both.every((lines) => isReadable(term, lines)));
  if (!sides) return !isReadable(term, came) || occurs(term, came);
  const was = [...occurrences(term, sides[0]!)], now = [...occurrences(term, sides[1]!)];
  // Where it is unclear whether the term is denied, either reading may fire the rule.
  const said = (stances: Stance[]) => stances.filter((stance) => stance === "said").length;
  if (now.length > was.length || said(now) > said(was)) return true;
  const holding = (lines: Line[]) =>
    lines.filter((line) => occurs(term, [line]))
      .map((line) => fold(searchable(line, term)).replace(/\d+/g, "0"));
  const earlier = holding(went), later = holding(came);
  if (later.length > MAX_LINES_PAIRED || earlier.length > MAX_LINES_PAIRED) {
    return !new Set(later).isSubsetOf(new Set(earlier));
  }
  const isEditOf = (old: string, text: string) =>
    old === text || similarity(old, text) >= SAME_LINE || onlyDenies(term, old, text);
  return later.some((text) => !earlier.some((old) => isEditOf(old, text)));
}

/** Whether `text` is the line `old` with nothing added but a denial of the term. */
function onlyDenies(term: string, old: string, text: string): boolean {
  const was = wordSet(old), now = wordSet(text);
  return was.isSubsetOf(now) && now.size - was.size <= MAX_DENIAL_WORDS &&
    occurrences(term, [{ text }]).every((stance) => stance === "denied");
}

/** The stance on the term at each place that has it, also across lines. A state that is denied is not there. */
function occurrences(term: string, lines: Line[]): IteratorObject<Stance> {
  const { text, places } = search(term, lines);
  return places.take(MAX_PLACES).map((at) => stanceOn(text, at, at + term.length))
    .filter((stance) => stance !== "denied" || !namesState(term));
}

function occurs(term: string, lines: Line[]): boolean {
  return !occurrences(term, lines).next().done;
}

/** Whether `occurrences` reads every place that has the term. */
function isReadable(term: string, lines: Line[]): boolean {
  return search(term, lines).places.drop(MAX_PLACES).next().done === true;
}

function search(term: string, lines: Line[]): { text: string; places: IteratorObject<number> } {
  const text = fold(lines.map((line) => searchable(line, term)).join("\n"));
  const matches = text.replaceAll("\n", " ").matchAll(new RegExp(RegExp.escape(term), "g"));
  return { text, places: matches.map(({ index }) => index) };
}

/** A page no longer says what it has struck out or hidden. A term that has the marks itself asks for just that. */
function searchable(line: Line, term: string): string {
  if (line.text.endsWith(HIDDEN_MARK) && !term.endsWith(HIDDEN_MARK.trim())) return "";
  if (term.includes("~~") || !line.text.includes("~~")) return line.text;
  return normalizeLine(standingText(line, " "));
}

function needle(term: string): string {
  return fold(normalizeLine(term));
}
