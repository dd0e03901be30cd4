/** A change as results give it: hunks that say where they are. */
import type { Place, PlacedHunk } from "../core/recorded/diff.ts";
import { clip } from "../util/text.ts";
import { compareImportance } from "../core/recorded/importance.ts";
import type { Edit, Texts } from "./edits.ts";
import { columnOf, elementOf, labelOf } from "./labels.ts";
import { isBareAmount } from "./line_kinds.ts";
import { sectionReader } from "./sections.ts";

const MAX_PLACE_CHARS = 120;

/** Gathers neighbouring edits that share a place. `line` counts from 1 in the later text. */
export function placeHunks(
  edits: readonly Edit[],
  { before, after }: Texts,
): (PlacedHunk & { line: number })[] {
  const sectionBefore = sectionReader(before), sectionAfter = sectionReader(after);
  const short = (text: string | null | undefined) => text ? clip(text, MAX_PLACE_CHARS) : undefined;
  const placeOf = (edit: Edit, i: number): Place => {
    const { was, now, moved } = edit;
    const section = short(now === undefined ? sectionBefore(edit.before) : sectionAfter(edit.after)) ?? null;
    if (moved) return { section, moved };
    const element = short(now === undefined ? elementOf(before, edit.before) : elementOf(after, edit.after));
    if (element) return { section, label: element };
    if (was !== undefined && now !== undefined) {
      const words = labelOf(after, edit.after, isBareAmount(was)), above = edits[i - 1];
      // Words that have just replaced the amount above are a value themselves.
      const isValue = above?.was !== undefined && above.now === words && isBareAmount(above.was);
      const label = isValue ? undefined : short(words?.replace(/ ?:$/, ""));
      const column = short(columnOf(after, edit.after, was));
      return { section, ...label && label !== section && { label }, ...column && { column } };
    }
    // In a block that came or went as a whole, an amount's label is there to be read.
    const alone = !follows(edits[i - 1], edit) && !follows(edit, edits[i + 1]) && isBareAmount(now ?? was!);
    const label = alone &&
      short(now === undefined ? labelOf(before, edit.before) : labelOf(after, edit.after));
    return { section, ...label && label !== section && { label } };
  };
  const hunks: (PlacedHunk & { line: number })[] = [];
  edits.forEach((edit, i) => {
    const place = placeOf(edit, i), last = hunks.at(-1);
    const { was, now, importance } = edit;
    // A block that came or went is one thing. Replaced lines and entries are each their own, and a clause must stand out.
    const isOwn = now !== undefined && (was !== undefined || after[edit.after]?.entry !== undefined);
    const isApart = isOwn && last?.importance !== importance;
    const goesOn = last && follows(edits[i - 1], edit) && last.section === place.section &&
      last.label === place.label && last.column === place.column && !isApart;
    if (!goesOn) hunks.push({ line: edit.after + 1, ...place, removed: [], added: [] });
    const hunk = hunks.at(-1)!;
    if (importance && compareImportance(importance, hunk.importance ?? "low") <= 0) {
      hunk.importance = importance;
    }
    if (was !== undefined) hunk.removed.push(was);
    if (now !== undefined) hunk.added.push(now);
  });
  for (const hunk of hunks) if (hunk.importance === "normal") delete hunk.importance;
  return hunks;
}

/** Whether two edits are of one kind, and of lines that are next to each other. */
function follows(last: Edit | undefined, next: Edit | undefined): boolean {
  if (!last || !next || last.moved !== next.moved) return false;
  const goesOn = (side: "was" | "now", at: "before" | "after") =>
    next[side] === undefined
      ? last[side] === undefined
      : last[side] !== undefined && next[at] === last[at] + 1;
  return goesOn("was", "before") && goesOn("now", "after");
}
