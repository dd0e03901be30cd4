/** `--confirm N`: whether a change has lasted long enough to be told. */
import type { EventData } from "./events.ts";
import { isFlicker } from "./flicker.ts";
import { MAX_RESTS } from "./limits.ts";
import type { Verdict } from "./recorded/verdict.ts";
import { expand } from "./watch.ts";
import { patience, type WatchState } from "./watch_state.ts";

/** What a `change_held` event says of the wait. */
export type Wait = Pick<
  EventData["change_held"],
  "seen" | "waited" | "marks" | "streaks" | "sightings" | "needed"
>;

/** A change must wait, or may be recorded. One that is told for coming back again and again names the other answer. */
export function confirmation(state: WatchState, verdict: Verdict): { wait?: Wait; other?: string[] } {
  const { held, wavering } = state, { marks, fired, silenced, movesLinks } = verdict;
  const { confirm } = expand(state.spec);
  const flickers = isFlicker(state.flicker, verdict);
  const needed = flickers ? Math.max(confirm, MAX_RESTS) : confirm;
  if (needed === 1 || marks.length === 0) return {};

  // Links are told with no alert of the page's own, and the count of sightings must start again all the same.
  const confirmed = silenced && movesLinks ? { other: [] } : {};

  // A change holds while any part of it does, so a clock beside it cannot put its alert off for ever.
  const streaks = marks.map((mark) => streakOf(mark, held) + 1);
  const streak = { seen: Math.max(...streaks), marks, streaks };
  if (streak.seen >= needed) return confirmed;

  const waited = (held?.waited ?? 0) + 1;
  // The user knows of this state already, so its coming back again and again is no news.
  if (flickers) return { wait: { ...streak, waited, needed } };

  // A line may never stand still, such as "down for 5 minutes". Staying off the baseline is a change too.
  if (!fired && waited >= patience(state)) return confirmed;
  if (silenced && !movesLinks) return { wait: { ...streak, waited } };

  const isOtherAnswer = marks.every((mark) => wavering?.other?.includes(mark));
  const sightings = (wavering?.sightings ?? 0) + (isOtherAnswer ? 0 : 1);
  return sightings >= patience(state)
    ? { other: verdict.undoing ?? [] }
    : { wait: { ...streak, waited, sightings } };
}

/** In how many checks in a row a part of the held change has been seen. Each part began at a check of its own. */
function streakOf(mark: string, held: WatchState["held"]): number {
  const at = held?.marks.indexOf(mark) ?? -1;
  return at < 0 ? 0 : held!.streaks?.[at] ?? held!.seen;
}
