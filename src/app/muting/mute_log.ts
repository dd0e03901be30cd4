/** Naming a mute, and what the log knows of it. */
import type { Mute } from "../../core/options/mute.ts";
import { isoTime } from "../../core/times/time.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Reader } from "../../store/store.ts";
import { fingerprint } from "../../util/hash.ts";

/** Who made a mute, as the event's origin has it, and when. */
export interface Maker {
  by: string;
  at: string;
}

/** A mute that a watch has or had. Its maker is unknown if that edit is archived, or very many edits ago. */
export interface LoggedMute {
  rule: Mute;
  maker?: Maker;
  /** The ids of the mutes that took its place when it was widened. */
  widenedTo?: string[];
}

const MAX_EDITS = 300;

/** It follows from what the mute covers, so it is the same in every store, and names no other once this has gone. */
export function idOfMute({ from: _, ...rule }: Mute): string {
  return `m${fingerprint(rule).slice(0, 8)}`;
}

/** The mutes that a watch has held itself, by id. A member's inherited ones are its parent's. */
export function loggedMutes({ log }: Reader, { id, member }: WatchState): Map<string, LoggedMute> {
  const types = ["watch_added", member ? "member_muted" : "watch_edited"] as const;
  const logged = new Map<string, LoggedMute>();
  let earlier: Set<string> | undefined;
  for (const event of log.recentOfWatch(id, types, MAX_EDITS).reverse()) {
    if (event.type === "watch_added") earlier = new Set();
    const rules = event.type === "member_muted"
      ? event.data.mutes
      : member
      ? []
      : event.data.spec.mutes ?? [];
    const held = new Map(rules.map((rule) => [idOfMute(rule), rule]));
    const maker = earlier && { by: event.origin, at: isoTime(event.at) };
    for (const [id, rule] of held) {
      logged.set(id, { rule, maker: earlier?.has(id) ? logged.get(id)!.maker : maker });
    }
    for (const id of earlier?.difference(held) ?? []) {
      const gone = logged.get(id)!;
      gone.widenedTo = [...held].filter(([id, rule]) => !earlier!.has(id) && descends(rule, gone.rule)).map((
        [id],
      ) => id);
    }
    earlier = new Set(held.keys());
  }
  return logged;
}

/** A mute that is widened keeps the latest notification that it came from. */
function descends({ from = [] }: Mute, earlier: Mute): boolean {
  return from.includes(earlier.from?.at(-1) ?? NaN);
}

/** Whether a mute that has gone lives on in one of those `held`, by being widened once or more. */
export function livesOn(logged: Map<string, LoggedMute>, id: string, held: string[]): boolean {
  const line = new Set([id]);
  for (const one of line) for (const wider of logged.get(one)?.widenedTo ?? []) line.add(wider);
  return held.some((one) => line.has(one));
}
