/**
 * Lines that this watch has seen come and go before. A status or a notice does that too, so history alone never
 * silences one: it has to be a menu's link, or always to have travelled with a widget.
 */
import type { RecordedDiff } from "../recorded_diff.ts";
import type { Line } from "../snapshot.ts";
import { hasDiscount, hasFact } from "./facts.ts";
import { type Findings, type Sides, unexplained } from "./sides.ts";
import { lazy, plain } from "./words.ts";

const MAX_LINES = 40;
const MAX_LINE_CHARS = 120;
const MAX_LINK_CHARS = 40;
const MIN_TRIPS_TOGETHER = 2;

/** Adds the flickering lines to `found`, but only if they are all that is left to explain. */
export function findFlicker(sides: Sides, found: Findings, history: () => RecordedDiff[]): void {
  const [gone, come] = sides.map((side) => unexplained(side, found).map((at) => side.lines[at]!)) as [
    Line[],
    Line[],
  ];
  // One line in place of another is a value that changed.
  if ((gone.length === 0) === (come.length === 0)) return;
  const [lines, side] = gone.length > 0 ? [gone, sides[0]] : [come, sides[1]];
  if (lines.length > MAX_LINES || !lines.every(saysLittle)) return;

  const widgets = new Set(
    [...side.changed].map((at) => side.lines[at]!)
      .filter((line) => found.get(line)?.some((kind) => /widget|banner|pop-up/.test(kind))).map(({ text }) =>
        text
      ),
  );
  const past = lazy(() =>
    history().flatMap(({ added, removed }) => [[added, removed], [removed, added]] as const)
  );
  const flickers = (line: Line) => {
    const link = line.role === "control" && (line.region === "nav" || line.region === "footer") &&
      line.text.length <= MAX_LINK_CHARS;
    if (!link && widgets.size === 0) return false;
    const trips = past().filter(([mine, theirs]) => mine.includes(line.text) && !theirs.includes(line.text));
    if (link) return trips.length > 0;
    return trips.length >= MIN_TRIPS_TOGETHER &&
      trips.every(([mine]) => mine.some((text) => widgets.has(text)));
  };
  if (lines.every(flickers)) { for (const line of lines) found.set(line, ["lines that come and go"]); }
}

function saysLittle({ text, region }: Line): boolean {
  if (text.length > MAX_LINE_CHARS || region === "main" || region === "notice") return false;
  return !hasFact(plain(text)) && !hasDiscount(plain(text));
}
