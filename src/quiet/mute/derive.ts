/** From one alert to the narrowest mutes that cover it. */
import { diffLines, linesOf } from "../../change/diff.ts";
import { MonitorError } from "../../core/errors.ts";
import { MAX_ALERT_LINES, MAX_ALERT_MUTES, MAX_PAGE_LINES, type Mute } from "../../core/options/mute.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import type { Watch } from "../../core/watch.ts";
import { count } from "../../util/text.ts";
import { changedLines } from "./apply.ts";
import { deriveOrder, deriveRotation } from "./derive_boxes.ts";
import { deriveLines } from "./derive_lines.ts";
import { deriveSlots, slotOf } from "./derive_slots.ts";
import { type Chooser, Draft } from "./draft.ts";
import { refuseTooMany } from "./limits.ts";
import { type Page, type Pages, pagesOf } from "./page.ts";
import { pairsOf, replacementsOf } from "./pairs.ts";
import { holesOf, parsePattern } from "./pattern.ts";

/** All of a watch's mutes after an alert, and those of them that it made. */
export type Derived = Pick<Draft, "mutes" | "made" | "choices">;

type Rules = Pick<Watch, "name" | "mutes" | "ignore_order" | "only">;

/** Fewer lines than these can be most of a small page, and still be a banner. */
const MIN_REPLACED_LINES = 4, MIN_LOST_LINES = 20;

/** The narrowest answer that lets a second mute get further than the first. */
const ONLY_IF_AGAIN: Chooser = ({ again }) => again ? "any" : "these";

/** The texts are those of notification `seq`, after the watch's line rules. Throws `cannot_mute`. */
export function deriveMutes(
  watch: Rules,
  before: Line[],
  after: Line[],
  seq: number,
  choose = ONLY_IF_AGAIN,
): Derived {
  if (Math.max(before.length, after.length) > MAX_PAGE_LINES) {
    throw tooWide(`The page has more than the limit of ${count(MAX_PAGE_LINES, "line")}`);
  }
  const pages = pagesOf(before, after, diffLines(before, after, watch.ignore_order));
  const changed = pages.before.changed.size + pages.after.changed.size;
  if (changed > MAX_ALERT_LINES) {
    throw tooWide(`It changes ${count(changed, "line")}, and the limit for a mute is ${MAX_ALERT_LINES}`);
  }
  const draft = new Draft(watch.mutes, pages, seq, choose);
  coverEdits(draft);
  const replaced = coverReplacements(draft);
  const told = watch.only && pages[watch.only === "added" ? "after" : "before"].changed;
  const isTold = (line: Line) => told?.has(line) ?? true;
  const asLines = new Set([...replaced, ...deriveLines(draft, isTold)]);
  // Lines that are now muted no longer name a place, which can move the others' places.
  deriveLines(draft, isTold);

  if (isAnotherPage(pages, asLines)) throw tooWide("Most of the page was replaced");
  if ([...draft.made.keys()].some((mute) => isAllOf(mute, after))) {
    throw new MonitorError(
      "cannot_mute",
      "That value is all that the watch reads, so it would never alert again.",
    );
  }
  if (draft.made.size > MAX_ALERT_MUTES) {
    throw tooWide(
      `It would take ${draft.made.size} mutes, and the limit for one alert is ${MAX_ALERT_MUTES}`,
    );
  }
  refuseTooMany(draft.mutes, watch.name);
  return draft;
}

/** Whether a mute lets amounts of money that nobody has seen pass in silence. */
export function freesAmounts(mute: Mute): boolean {
  if (mute.kind === "box") return mute.amounts === true;
  return mute.kind === "slot" && holesOf(parsePattern(mute.pattern) ?? []).some(({ is }) => is === "amount");
}

/** Covers what rotated, moved or took another value. */
function coverEdits(draft: Draft): void {
  const { hunks } = draft.pages;
  const texts = (side: "added" | "removed") => new Set(linesOf(hunks, side).map(({ text }) => text));
  const moved = texts("added").intersection(texts("removed"));
  const hasMoved = (line: Line) => draft.isOpen(line) && moved.has(line.text);
  const stayedPut = (lines: Line[]) => lines.filter((line) => draft.isOpen(line) && !moved.has(line.text));
  const pairs = hunks.flatMap(({ removed, added }) =>
    pairsOf(stayedPut(removed), stayedPut(added), (line) => slotOf(line, draft) !== undefined)
  );

  // Two headlines can share half of their words, so links that only resemble each other may still be teasers.
  const edits = pairs.filter(({ valuesOnly, now }) => valuesOnly || now.role !== "control");
  const edited = new Set(edits.flatMap(({ was, now }) => [was, now]));
  const inSlots = (line: Line) => edited.has(line) || line.path !== undefined;
  const { before, after } = draft.pages;
  const isLoose = (line: Line) => (before.changed.has(line) || after.changed.has(line)) && !inSlots(line);
  const lines = hunks.flatMap(changedLines);
  for (const line of lines) {
    if (draft.isOpen(line) && isLoose(line) && !moved.has(line.text)) deriveRotation(line, draft, isLoose);
  }
  for (const line of lines) if (hasMoved(line)) deriveOrder(line, draft, hasMoved);
  deriveSlots(pairs, draft);
}

/** Offers any value for what is left, where one line took another's place. Gives the lines that it covered. */
function coverReplacements(draft: Draft): Line[] {
  const open = (lines: Line[]) => lines.filter((line) => draft.isOpen(line));
  const pairs = draft.pages.hunks.flatMap(({ removed, added }) => replacementsOf(open(removed), open(added)));
  deriveSlots(pairs, draft);
  return pairs.flatMap(({ was, now }) => draft.isOpen(now) ? [] : [was, now]);
}

function isAnotherPage({ before, after }: Pages, asLines: Set<Line>): boolean {
  const loses = ({ lines }: Page, share: number, least: number) => {
    const lost = lines.filter((line) => asLines.has(line)).length;
    return lost >= Math.min(least, lines.length) && lost > lines.length * share;
  };
  return [before, after].every((page) => loses(page, 1 / 2, MIN_REPLACED_LINES)) ||
    [before, after].some((page) => page.lines.length >= MIN_LOST_LINES && loses(page, 2 / 3, MIN_LOST_LINES));
}

function isAllOf(mute: Mute, lines: Line[]): boolean {
  return mute.kind === "slot" && lines.length === 1 && mute.place !== undefined &&
    holesOf(parsePattern(mute.pattern) ?? []).length === 1;
}

function tooWide(why: string): MonitorError {
  return new MonitorError("cannot_mute", `${why}. Muting so much could hide real changes.`, "watch_less");
}
