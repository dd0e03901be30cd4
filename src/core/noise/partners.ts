/** Pairs each removed line with an added line that says the same. Whether their places matter is judged later. */
import type { Line } from "../snapshot.ts";

import { type Findings, type Sides, unexplained } from "./sides.ts";
import { exactText, labelAt, MASKS, type Steady } from "./steady_text.ts";
import { plain } from "./words.ts";

/** Adds the lines that have a partner to `found`: with no kind if they only moved. */
export function findPartners(
  sides: Sides,
  found: Findings,
  steady: (lines: Line[], at: number) => Steady,
): void {
  const [{ lines: before }, { lines: after }] = sides;
  const pair = (
    keyAt: (lines: Line[], at: number) => string,
    kinds: (i: number, j: number) => string[] | undefined,
  ) => {
    const removed = unexplained(sides[0], found), added = unexplained(sides[1], found);
    if (removed.length === 0 || added.length === 0) return;
    const waiting = Map.groupBy(removed.reverse(), (at) => keyAt(before, at));
    for (const j of added) {
      const i = waiting.get(keyAt(after, j))?.pop();
      const noise = i === undefined ? undefined : kinds(i, j);
      if (noise) found.set(before[i!]!, noise).set(after[j]!, noise);
    }
  };
  // Blanked text goes first, so that in a list of ages each line meets its own and not an equal one further down.
  pair((lines, at) => steady(lines, at).key, (i, j) => {
    const was = steady(before, i).blanked, is = steady(after, j).blanked;
    const kinds = [...is.keys()].filter((kind) => is.get(kind) !== was.get(kind));
    const setting = { label: labelAt(after, j), region: after[j]!.region };
    const news = MASKS.some((mask) =>
      kinds.includes(mask.kind) && mask.isNews?.(plain(before[i]!.text), plain(after[j]!.text), setting)
    );
    return news ? undefined : kinds;
  });
  pair((lines, at) => exactText(lines[at]!), () => []);
}
