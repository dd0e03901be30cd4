/** A change as text for people. */
import { drawChange, placeHeading, placeName, type Room, sidesOf } from "../change/draw.ts";
import type { PlacedHunk, ShownDiff } from "../core/recorded/diff.ts";
import { style } from "./output.ts";

/** Where a list cuts one line of a diff. */
const MAX_LISTED_CHARS = 400;
const COLOURS = { "-": style.red, "+": style.green, "moved:": style.yellow };

/** At most `max` changed lines, under their places and folded. `more` is the command that shows what is left out. */
export function presentDiff(
  { hunks = [], truncated }: Partial<ShownDiff>,
  max: number,
  more?: string,
): string[] {
  const room = { lines: max, chars: max < Infinity ? MAX_LISTED_CHARS : Infinity, fold: true };
  const { lines, cut } = presentHunks(withLesserMarked(hunks), room);
  return cut || truncated ? [...lines, style.dim(`  … and more${more ? `: ${more}` : ""}`)] : lines;
}

/** Beside real news, the heading of a clock or a counter says that it is not the alert's cause. */
function withLesserMarked(hunks: PlacedHunk[]): PlacedHunk[] {
  if (hunks.every(({ importance }) => importance === "low")) return hunks;
  return hunks.map((hunk) => {
    if (hunk.importance !== "low") return hunk;
    const section = `${placeHeading(placeName(hunk))} (less important)`;
    return { ...hunk, section, label: undefined, column: undefined };
  });
}

/** Hunks with their changed words marked. */
export function presentHunks(hunks: PlacedHunk[], room: Room): { lines: string[]; cut: boolean } {
  const { rows, cut } = drawChange(hunks, room);
  const lines = rows.flatMap((row) => [
    ...row.place === undefined ? [] : [style.dim(`  @ ${placeHeading(row.place)}`)],
    ...sidesOf(row).map(([mark, spans]) => {
      const words = spans.map(({ text, changed }) => changed ? style.mark(text) : text);
      return COLOURS[mark](`  ${mark} ${words.join("")}`);
    }),
  ]);
  return { lines, cut };
}
