/** Which added line is which removed line with other values. */
import { similarity } from "../../change/word_diff.ts";
import { MAX_LINE_CHARS } from "../../core/options/mute.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { shapeOf } from "./boxes.ts";
import { isCode, isNumber, isWord, tokensOf } from "./values.ts";

/** A line in both texts. */
export interface Pair {
  was: Line;
  now: Line;
  /** Nothing but its numbers and codes differ. */
  valuesOnly: boolean;
  /** They share nothing but their place. */
  replaced?: true;
}

const MIN_SIMILARITY = 0.5;
const LOOK_AHEAD = 5;
/** More lines than these, side by side, are a passage and no value. */
const MAX_REPLACED = 3;

/** Pairs the lines of one hunk. `isSlot` tells a line that has been muted as a slot before. */
export function pairsOf(removed: Line[], added: Line[], isSlot: (line: Line) => boolean): Pair[] {
  const short = (lines: Line[]) => new Set(lines.filter(({ text }) => text.length <= MAX_LINE_CHARS));
  const earlier = short(removed), later = short(added);
  const pairs: Pair[] = [];
  const take = (was: Line, now: Line | undefined, valuesOnly: boolean) => {
    if (!now) return;
    pairs.push({ was, now, valuesOnly });
    earlier.delete(was);
    later.delete(now);
  };

  const byFrame = Map.groupBy(later, frameOf);
  for (const was of earlier) take(was, byFrame.get(frameOf(was))?.shift(), true);
  for (const was of earlier) {
    const inStep = earlier.size === later.size;
    const isEdit = (now: Line, i: number) => {
      if (was.path !== undefined) return was.path === now.path;
      if (was.role !== now.role) return false;
      if (similarity(was.text, now.text) >= MIN_SIMILARITY) return true;
      return inStep && i === 0 && (isSlot(was) || isSlot(now) || firstWord(was) === firstWord(now));
    };
    take(was, [...later].slice(0, LOOK_AHEAD).find(isEdit), false);
  }
  return pairs;
}

/** Pairs a few lines with those that took their places, if each is built as the one before it was. */
export function replacementsOf(removed: Line[], added: Line[]): Pair[] {
  if (removed.length !== added.length || added.length > MAX_REPLACED) return [];
  const pairs = removed.map((was, i): Pair => ({ was, now: added[i]!, valuesOnly: false, replaced: true }));
  const isAlike = ({ was, now }: Pair) =>
    was.path === now.path && shapeOf(was) === shapeOf(now) &&
    Math.max(was.text.length, now.text.length) <= MAX_LINE_CHARS;
  return pairs.every(isAlike) ? pairs : [];
}

function frameOf({ text, path = "" }: Line): string {
  return path + tokensOf(text).map((token) => isNumber(token) || isCode(token) ? "\n" : token).join("");
}

function firstWord({ text }: Line): string {
  return tokensOf(text.slice(0, 100)).find(isWord) ?? text;
}
