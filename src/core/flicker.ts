/**
 * A sign that only raises a doubt, such as a "sold out" label beside a working button, may come and go with the server
 * that answers. Each of its states is told once. To be told again before the page has rested, a state must last.
 */
import type { Event } from "./events.ts";
import { MAX_RESTS } from "./limits.ts";
import type { Verdict } from "./recorded/verdict.ts";

/** The states that a page's doubtful signs have lately been in. */
export interface Flicker {
  /** Their marks, the latest first. */
  marks: string[];
  /** How many checks in a row have since seen no such change. */
  away: number;
}

const MAX_MARKS = 16;

/** What is known after one more good check. */
export function flickerAfter(flicker: Flicker | undefined, event: Event): Flicker | undefined {
  if (event.type === "baseline_created") return undefined;
  if (event.type === "change_held") return flicker && { ...flicker, away: 0 };
  const isChange = event.type === "changed" || event.type === "changed_filtered";
  const doubted = isChange && event.data.version.doubted;
  if (doubted) {
    return { marks: [...new Set([...doubted, ...flicker?.marks ?? []])].slice(0, MAX_MARKS), away: 0 };
  }
  return flicker && flicker.away + 1 < MAX_RESTS ? { ...flicker, away: flicker.away + 1 } : undefined;
}

/** Whether all that a change has to tell is a return to such states. */
export function isFlicker(flicker: Flicker | undefined, { marks, tracked }: Verdict): boolean {
  return tracked.doubted !== undefined && marks.every((mark) => flicker?.marks.includes(mark));
}
