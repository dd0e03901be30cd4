/** A long paragraph that was split into several, or the reverse, with an edit somewhere in it. */
import type { Hunk } from "../diff.ts";
import type { Line } from "../snapshot.ts";
import type { Findings } from "./sides.ts";

/** A shorter line is recorded whole, so its edit cannot get lost. */
const MIN_CHARS = 600;

/**
 * Adds the pieces that still read the same to `found`, and returns each long line cut down to the rest. That rest is
 * real; without the cut, it could fall outside the part of the line that the log has room for.
 */
export function findResplit(hunks: readonly Hunk[], found: Findings): Map<Line, Line> {
  const shortened = new Map<Line, Line>();
  for (const { removed, added } of hunks) {
    const [[long, another], pieces] = removed.length === 1 ? [removed, added] : [added, removed];
    if (!long || another || pieces.length < 2 || long.text.length < MIN_CHARS || found.has(long)) continue;
    let rest = long.text, first = 0, last = pieces.length - 1;
    for (; first < last && rest.startsWith(`${pieces[first]!.text} `); first++) {
      rest = rest.slice(pieces[first]!.text.length + 1);
    }
    for (; last > first && rest.endsWith(` ${pieces[last]!.text}`); last--) {
      rest = rest.slice(0, -pieces[last]!.text.length - 1);
    }
    for (const piece of [...pieces.slice(0, first), ...pieces.slice(last + 1)]) {
      found.set(piece, ["typography"]);
    }
    shortened.set(long, {
      ...long,
      text: `${first > 0 ? "…" : ""}${rest}${last < pieces.length - 1 ? "…" : ""}`,
    });
  }
  return shortened;
}
