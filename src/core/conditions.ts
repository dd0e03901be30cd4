/** The rules that ask for a particular change: watch terms and the `--when-*` options. */
import { diffLines, linesOf } from "./diff.ts";
import { firstNumber, readNumberRule, satisfies } from "./number.ts";
import { type Line, valueOf } from "./snapshot.ts";
import { fold, normalizeLine } from "./text.ts";
import type { Watch } from "./watch.ts";
import { similarity } from "./word_diff.ts";

/** A condition that came true. */
export interface Fired {
  /** The rule, the same for as long as the condition holds. */
  rule: string;
  message: string;
}

/** Lines this much alike are one line that was edited. */
const SAME_LINE = 0.85;
const MAX_LINES_PAIRED = 50;

/** Whether the watch notifies only when a `--when-*` rule fires. */
export function hasConditions(watch: Watch): boolean {
  return watch.when_added.length + watch.when_removed.length + watch.when_number.length > 0;
}

/** The terms that some lines contain, in any letter case and across line breaks. */
export function termsIn(lines: readonly Line[], terms: readonly string[]): string[] {
  if (terms.length === 0) return [];
  const text = searchable(lines);
  return terms.filter((term) => text.includes(needle(term)));
}

/** The number that `--when-number` follows. */
export function numberIn(lines: readonly Line[]): number | undefined {
  for (const line of lines) {
    const value = valueOf(line);
    // In JSON and XML a plain number has one spelling, in which 1.299 is not 1299.
    const plain = line.path !== undefined && /^"?(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)"?$/.exec(value)?.[1];
    const number = plain ? Number(plain) : firstNumber(value);
    if (number !== undefined && Number.isFinite(number)) return number;
  }
  return undefined;
}

/** The conditions that a change makes true. `anchor` is the number as of the last alert. */
export function firedConditions(
  watch: Watch,
  before: Line[],
  after: Line[],
  anchor?: number,
): Fired[] {
  if (!hasConditions(watch)) return [];
  const net = diffLines(before, after, true);
  const added = linesOf(net, "added"), removed = linesOf(net, "removed");
  return [
    ...watch.when_added.filter((term) => gained(needle(term), before, after, removed, added))
      .map((term) => ({ rule: `added ${term}`, message: `"${term}" appeared` })),
    ...watch.when_removed.filter((term) => gained(needle(term), after, before, added, removed))
      .map((term) => ({ rule: `removed ${term}`, message: `"${term}" went` })),
    ...firedNumberRules(watch.when_number, numberIn(before), numberIn(after), anchor),
  ];
}

/** What is true at a baseline already, and so will not fire until it has been false. */
export function conditionsAlreadyMet(watch: Watch, lines: Line[]): string[] {
  const present = termsIn(lines, watch.when_removed);
  const notes = [
    ...termsIn(lines, watch.when_added).map((term) => `"${term}" is already there`),
    ...watch.when_removed.filter((term) => !present.includes(term)).map((term) =>
      `"${term}" is already absent`
    ),
  ];
  if (watch.when_number.length === 0) return notes;
  const number = numberIn(lines);
  if (number === undefined) return [...notes, "the text holds no number"];
  const met = watch.when_number.filter((rule) => satisfies(readNumberRule(rule)!, number, number));
  return [...notes, ...met.map((rule) => `the number ${number} is already ${rule}`)];
}

function firedNumberRules(rules: string[], old?: number, now?: number, anchor = old): Fired[] {
  if (rules.length === 0 || now === old) return [];
  if (now === undefined) return [{ rule: "vanished", message: `the number vanished (it was ${old})` }];
  return rules.flatMap((text) => {
    const rule = readNumberRule(text)!;
    if (rule.kind === "move") {
      const moved = anchor !== undefined && satisfies(rule, now, anchor);
      return moved
        ? [{ rule: text, message: `the number moved from ${anchor} to ${now} (rule: ${text})` }]
        : [];
    }
    const crossed = satisfies(rule, now, now) && (old === undefined || !satisfies(rule, old, old));
    return crossed ? [{ rule: text, message: `the number is now ${now} (rule: ${text})` }] : [];
  });
}

/** Whether `to` has the term more often than `from`, or in a line that is new rather than edited. */
function gained(term: string, from: Line[], to: Line[], went: Line[], came: Line[]): boolean {
  const occurrences = (lines: Line[]) => searchable(lines).split(term).length;
  if (occurrences(to) > occurrences(from)) return true;
  const holding = (lines: Line[]) =>
    lines.map((line) => fold(line.text)).filter((text) => text.includes(term)).map((text) =>
      text.replace(/\d+/g, "0")
    );
  const earlier = holding(went), later = holding(came);
  if (later.length > MAX_LINES_PAIRED || earlier.length > MAX_LINES_PAIRED) {
    return !new Set(later).isSubsetOf(new Set(earlier));
  }
  return later.some((text) => !earlier.some((old) => old === text || similarity(old, text) >= SAME_LINE));
}

function searchable(lines: readonly Line[]): string {
  return fold(lines.map((line) => line.text).join(" "));
}

function needle(term: string): string {
  return fold(normalizeLine(term));
}
