/** The same words, set differently. */
import type { Hunk } from "../diff.ts";
import type { Line } from "../snapshot.ts";
import type { Findings } from "./sides.ts";

const MAX_CHARS = 50_000;

/** Adds to `found` the hunks that change only line breaks, the shape of quotation marks, or a link's capitals. */
export function findTypography(hunks: readonly Hunk[], found: Findings): void {
  for (const { removed, added } of hunks) {
    if (removed.length === 0 || added.length === 0) continue;
    const lines = [...removed, ...added];
    if (lines.some((line) => line.depth === undefined || found.has(line))) continue;
    if (lines.reduce((sum, { text }) => sum + text.length, 0) > MAX_CHARS) continue;
    // Capitals can matter in a code, which has digits or is one word.
    const anyCase = lines.every(({ role, text }) =>
      role === "control" && /^\D+$/.test(text) && text.includes(" ")
    );
    if (setting(removed, anyCase) !== setting(added, anyCase)) continue;
    for (const line of lines) found.set(line, ["typography"]);
  }
}

function setting(lines: Line[], anyCase: boolean): string {
  const text = lines.map((line) => line.text).join(" ").replace(/[‘’]/g, "'").replace(/[“”„]/g, '"');
  return anyCase ? text.toLowerCase() : text;
}
