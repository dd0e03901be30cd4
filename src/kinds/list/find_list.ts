/**
 * Chooses a page's list: the best one on a first check, and the same one afterwards. Groups of like elements are scored
 * in `candidates.ts`, and `verdict.ts` refuses a winner that is only a box on an article or a product's page.
 */
import { holds } from "../../page/boxes.ts";
import type { Box, Outline } from "../../page/outline.ts";
import { type Candidate, candidatesOf } from "./candidates.ts";
import { containersOf, type ItemBox, regularEntries } from "./collect.ts";
import { isNotice, isVacant, noticeOfNothing } from "./emptiness.ts";
import { boxesAt, type Shape, shapeOf } from "./shape.ts";
import { withStrays } from "./strays.ts";
import { type Likelihood, verdictOn } from "./verdict.ts";

/** A list on a page. */
export interface FoundList {
  shape: Shape;
  entries: ItemBox[];
}

/** How many of the best candidates are gathered and judged before a page is said to have no list. */
const MAX_TRIED = 3;
/** A candidate far behind the best is not the page's list, even if the best is none. */
const LEAST_OF_BEST = 0.4;

/** The page's main list, with how sure that is. With `narrowed`, somebody has said that the list is here. */
export function findList(
  page: Outline,
  narrowed: boolean,
): (FoundList & { verdict: Likelihood }) | undefined {
  for (const candidate of leaders(candidatesOf(page))) {
    const found = gather(candidate, page);
    const verdict = narrowed && found.entries.length > 0
      ? "likely"
      : verdictOn(candidate, found.entries, page);
    if (verdict !== "none") return { ...found, verdict };
  }
  return undefined;
}

/** The list that had the shape `known`: where it was, emptied, or rebuilt. Nothing if it is gone. */
export function findAgain(known: Shape, page: Outline, narrowed: boolean): FoundList | undefined {
  const containers = containersOf(known, page);
  const regular = regularEntries(containers, known, page);
  if (regular.length > 1 || (regular.length === 1 && !isNotice(regular[0]!))) {
    return { shape: known, entries: withStrays(regular, containers, known, page) };
  }

  const notice = noticeOfNothing(known, page), vacant = isVacant(containers, known, page);
  const place = containers[0] ?? remainsOf(known, page);
  const strays = withStrays([], containers, known, page).filter(({ box }) =>
    !notice || box.start < notice.start
  );
  const emptied = { shape: known, entries: strays };
  // What follows "no results" is a consolation, however like the list it looks.
  if (notice && place) return emptied;

  const room = vacant || notice ? undefined : place ?? page.root;
  const rebuilt = findRebuilt(known, page, narrowed, room);
  return rebuilt ?? (strays.length > 0 || vacant || notice ? emptied : undefined);
}

/** The list after a redesign: one with the same kind of addresses, or a clear one within `room`, where the old one was. */
function findRebuilt(known: Shape, page: Outline, narrowed: boolean, room?: Box): FoundList | undefined {
  const candidates = candidatesOf(page).filter(({ members }) => {
    const { zone } = members[0]!.parent!;
    return zone === "content" || zone === known.zone;
  });
  for (const candidate of leaders(candidates)) {
    const found = gather(candidate, page), { shape, entries } = found;
    if (entries.length === 0) continue;
    const verdict = narrowed ? "clear" : verdictOn(candidate, entries, page);
    if (verdict === "none") continue;
    if (known.kind !== undefined && shape.kind === known.kind) return found;
    // A list with no links is never clear, so it is known by being in the place of one like it.
    const plain = verdict === "clear" || (known.byText && shape.byText && entries.length > 2);
    // A box of teasers that stood between the old items is still there when they have gone.
    const wasBetween = room?.name === known.at.at(-1) && entries[0]!.box.parent !== room;
    if (plain && room && holds(room, entries[0]!.box) && !wasBetween) return found;
  }
  return undefined;
}

function leaders(candidates: Candidate[]): Candidate[] {
  return candidates.slice(0, MAX_TRIED).filter(({ score }) =>
    score > 0 && score >= LEAST_OF_BEST * candidates[0]!.score
  );
}

function gather(candidate: Candidate, page: Outline): FoundList {
  const shape = shapeOf(candidate, page.base);
  const containers = containersOf(shape, page);
  return { shape, entries: withStrays(regularEntries(containers, shape, page), containers, shape, page) };
}

/** The innermost element that is left of those around the list, short of the page's body. */
export function remainsOf({ at }: Shape, outline: Outline): Box | undefined {
  for (let steps = at.length - 1; steps > 0 && at[steps - 1] !== "body"; steps--) {
    const [box] = boxesAt(at.slice(0, steps), outline);
    if (box) return box;
  }
  return undefined;
}
