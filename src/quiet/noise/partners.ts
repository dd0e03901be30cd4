/** Pairs each removed line with an added line that says the same, and judges whether their places matter. */
import type { Line } from "../../core/recorded/snapshot.ts";
import { plain } from "../../language/plain.ts";
import type { NoiseEvidence } from "./evidence.ts";
import { entriesOf, reorderings } from "./reorder.ts";
import { type NoiseKind, type Side, type Sorting, unexplained } from "./sides.ts";
import { exactText, labelAt, MASKS, steadyReader } from "./steady_text.ts";

/** Finds the lines that have a partner. False if the diff hides a move that matters, so that nothing can be trusted. */
export function findPartners(sorting: Sorting, ignoreOrder: boolean, evidence?: NoiseEvidence): boolean {
  const { sides, found } = sorting, [{ lines: before }, { lines: after }] = sides;
  const steady = steadyReader();
  // Blanked text goes first, so that in a list of ages each line meets its own and not an equal one further down.
  pair(sorting, (lines, at) => steady(lines, at).key, (i, j) => {
    const was = steady(before, i).blanked, is = steady(after, j).blanked;
    const masks = MASKS.filter(({ kind }) => is.has(kind) && is.get(kind) !== was.get(kind));
    const setting = { label: labelAt(after, j), region: after[j]!.region };
    const news = masks.some((mask) => mask.isNews?.(plain(before[i]!.text), plain(after[j]!.text), setting));
    return news ? undefined : masks.map(({ kind }) => kind);
  });
  pair(sorting, (lines, at) => exactText(lines[at]!), () => []);
  if (ignoreOrder || found.size === 0) return true;

  const entries = ({ lines, changed }: Side) =>
    entriesOf(lines, (at) => changed.has(at) && !found.has(lines[at]!), (at) => steady(lines, at).key);
  // Only HTML has depths. Data is often served in no fixed order.
  const isContent = (line: Line) =>
    line.depth !== undefined && sides[0].layout().zones[before.indexOf(line)] === "content";
  for (const { lines, harmless } of reorderings(entries(sides[0]), entries(sides[1]), isContent, evidence)) {
    const listed = lines.filter((line) => found.has(line));
    if (!harmless && listed.length === 0) return false;
    for (const line of listed) {
      if (harmless) found.set(line, [...found.get(line)!, "reordered lines"]);
      else found.delete(line);
    }
  }
  return true;
}

function pair(
  sorting: Sorting,
  keyAt: (lines: Line[], at: number) => string,
  kindsOf: (i: number, j: number) => NoiseKind[] | undefined,
): void {
  const [before, after] = sorting.sides;
  const removed = unexplained(before, sorting), added = unexplained(after, sorting);
  if (removed.length === 0 || added.length === 0) return;
  const waiting = Map.groupBy(removed.reverse(), (at) => keyAt(before.lines, at));
  for (const j of added) {
    const i = waiting.get(keyAt(after.lines, j))?.pop();
    const kinds = i === undefined ? undefined : kindsOf(i, j);
    if (kinds) sorting.found.set(before.lines[i!]!, kinds).set(after.lines[j]!, kinds);
  }
}
