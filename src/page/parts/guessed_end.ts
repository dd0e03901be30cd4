/**
 * Where headings are guessed, a line that comes into a section can pass for the next one's heading. So a watched
 * section goes on to the heading that ended it before, past those that are new.
 */
import type { SeenEnd } from "../../core/recorded/last_seen.ts";
import type { PartNames } from "./names.ts";
import type { Part } from "./part.ts";
import { markOf } from "./sketch.ts";

/** A section with a guessed heading as far as it is to be read, and what the next reading must know of that. */
export function readToEnd(names: PartNames, part: Part, before?: SeenEnd): { part: Part; end: SeenEnd } {
  const guessed = names.text.parts.filter(({ isGuessed }) => isGuessed), headings = guessed.length;
  const after = ({ to }: Part) => guessed.find(({ from }) => from === to);
  const labelAfter = (one: Part) => {
    const next = after(one);
    return next && markOf(names.keyOf(next));
  };
  // Sections that only changed places bring no more headings.
  const most = before ? before.passed + Math.max(0, headings - before.headings) : -1;
  let last: Part | undefined = part;
  for (let passed = 0; last && passed <= most; passed++, last = after(last)) {
    if (labelAfter(last) !== before!.next) continue;
    return {
      part: passed > 0 ? { ...part, to: last.to } : part,
      end: { next: before!.next, passed, headings },
    };
  }
  return { part, end: { next: labelAfter(part), passed: 0, headings } };
}
