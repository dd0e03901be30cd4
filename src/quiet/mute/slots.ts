/** Which changed lines differ only in a muted slot. */
import { similarity } from "../../change/word_diff.ts";
import type { SlotMute } from "../../core/options/mute.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { shapeOf } from "./boxes.ts";
import { newsIn } from "./news.ts";
import type { Page, Pages } from "./page.ts";
import { fit, holesOf, isOpenEnded, parsePattern, type Part, steadyPartOf } from "./pattern.ts";

/** A text that keeps so many of its words was edited, and not replaced. */
const MIN_EDIT_SIMILARITY = 0.7;

/** The lines that a slot covers. They come in pairs: a line that only comes or only goes is no change of value. */
export function coveredBySlot(mute: SlotMute, { before, after, hunks }: Pages): Line[] {
  const parts = parsePattern(mute.pattern);
  if (!parts) return [];
  if (mute.every) return hunks.flatMap(({ removed, added }) => partners(mute, parts, removed, added));
  const changedIn = (page: Page) => {
    const line = mute.place ? lineAt(mute, page) : onlyFitting(parts, page);
    return line && page.changed.has(line) ? [line] : [];
  };
  const [was, now] = partners(mute, parts, changedIn(before), changedIn(after));
  if (!was || !now) return [];
  if (mute.shape !== undefined && [was, now].some((line) => shapeOf(line) !== mute.shape)) return [];
  if (!takesUnseen(parts)) return [was, now];
  // A line that went, and one like it that came elsewhere, are two pieces of news.
  const stayedPut = hunks.some(({ removed, added }) => removed.includes(was) && added.includes(now));
  return stayedPut && !isEdit(parts, was, now) ? [was, now] : [];
}

/** Whether a pattern lets through words or amounts that nobody has seen. */
function takesUnseen(parts: Part[]): boolean {
  return holesOf(parts).some((hole) => isOpenEnded(hole) || hole.is === "amount");
}

/** A sentence that joins today's quote is no new quote. */
function isEdit(parts: Part[], was: Line, now: Line): boolean {
  const [a, b] = [was, now].map(({ text }) => {
    const filled = fit(parts, text)!.find(({ hole }) => hole.is === "any text");
    return filled && text.slice(filled.from, filled.to);
  });
  return !!a && !!b && (a.includes(b) || b.includes(a) || similarity(a, b) >= MIN_EDIT_SIMILARITY);
}

/** The one line of a page that fits a pattern, unless there are none or several. */
export function onlyFitting(parts: Part[], { lines }: Page): Line | undefined {
  let only: Line | undefined;
  for (const line of lines) {
    if (!fit(parts, line.text)) continue;
    if (only) return undefined;
    only = line;
  }
  return only;
}

/** The line at a slot's place, if just one stands there. */
export function lineAt({ place }: SlotMute, page: Page): Line | undefined {
  const span = place && page.locate(place);
  return span && span[1] - span[0] === 1 ? page.lines[span[0]] : undefined;
}

function partners({ seen = [] }: SlotMute, parts: Part[], removed: Line[], added: Line[]): Line[] {
  const steady = ({ text }: Line) => steadyPartOf(parts, text);
  const waiting = Map.groupBy(removed.toReversed(), steady);
  waiting.delete(undefined);
  return added.flatMap((now) => {
    const was = waiting.get(steady(now))?.pop();
    if (!was || was.text === now.text) return [];
    return newsIn(parts, was, now).every((value) => seen.includes(value)) ? [was, now] : [];
  });
}
