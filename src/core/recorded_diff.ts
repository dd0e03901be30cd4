/** Cuts a diff and an excerpt down to what the log may hold, keeping the part that changed. */
import { Buffer } from "node:buffer";
import type { Hunk } from "./diff.ts";
import { MAX_EXCERPT_CHARS, MAX_RECORDED_DIFF_BYTES } from "./limits.ts";
import { type Line, textOf } from "./snapshot.ts";
import { clip } from "./text.ts";

/** A diff as events and inbox items carry it. */
export interface RecordedDiff {
  added: string[];
  removed: string[];
  truncated: boolean;
}

/** Stands where the earlier text is missing. */
export const NO_DIFF: RecordedDiff = { added: [], removed: [], truncated: false };

const MIN_LINE_CHARS = 250;
const LEAD_CHARS = 80;
/** Room for the member names and brackets around the lines. */
const FRAME_BYTES = 50;

/** Records as much of the hunks as fits, from the first on. */
export function recordDiff(hunks: readonly Hunk[]): RecordedDiff {
  const whole = fill(hunks, Infinity);
  if (!whole.truncated) return whole;
  // Long lines are shortened as little as lets every line fit; past that, lines are left out.
  let maxChars = MAX_RECORDED_DIFF_BYTES / 2, diff = whole;
  for (; diff.truncated && maxChars >= MIN_LINE_CHARS; maxChars = Math.floor(maxChars * 0.8)) {
    diff = fill(hunks, maxChars);
  }
  return { ...diff, truncated: true };
}

/** The text if it is short, else the part that starts at its first change. */
export function excerptOf(lines: readonly Line[], first?: Hunk): string {
  const text = textOf(lines.slice(0, MAX_EXCERPT_CHARS + 1));
  if (text.length <= MAX_EXCERPT_CHARS || !first) return clip(text, MAX_EXCERPT_CHARS);
  const from = Math.min(first.after, lines.length - 1);
  const rest = textOf(lines.slice(from, from + MAX_EXCERPT_CHARS));
  return around(rest, first.removed[0]?.text, MAX_EXCERPT_CHARS);
}

function fill(hunks: readonly Hunk[], maxChars: number): RecordedDiff {
  const diff: RecordedDiff = { added: [], removed: [], truncated: false };
  let room = MAX_RECORDED_DIFF_BYTES - FRAME_BYTES;
  for (const hunk of hunks) {
    // The sides take turns, so that a long removal cannot crowd out what was added.
    for (let i = 0; i < Math.max(hunk.added.length, hunk.removed.length); i++) {
      for (const [side, other] of [["added", "removed"], ["removed", "added"]] as const) {
        const line = hunk[side][i];
        if (!line) continue;
        const text = around(line.text, hunk[other][i]?.text, maxChars);
        room -= Buffer.byteLength(JSON.stringify(text)) + 1;
        if (room < 0) return { ...diff, truncated: true };
        diff[side].push(text);
      }
    }
  }
  return diff;
}

/** At most `max` characters of `text`, from shortly before it parts from `other`. */
function around(text: string, other: string | undefined, max: number): string {
  if (text.length <= max) return text;
  let same = 0;
  while (other !== undefined && same < text.length && text[same] === other[same]) same++;
  if (same <= LEAD_CHARS) return clip(text, max);
  return clip(`…${text.slice(same - LEAD_CHARS).replace(/^[\udc00-\udfff]/, "")}`, max);
}
