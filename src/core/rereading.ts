/**
 * An edit must not cost a change that the page made since the last check. So the first response after it is read twice:
 * the earlier way, to be compared with the baseline, and the new way, to be the next baseline.
 */
import { canonicalJson } from "../util/hash.ts";
import type { Seen } from "./finding.ts";
import { provesGate } from "./login.ts";
import { OPTIONS } from "./options/table.ts";
import { expand, optionsAt, pick, readingOf, RULE_OPTIONS, type Watch } from "./watch.ts";
import { isNewlyLetIn, restartOf, type WatchState } from "./watch_state.ts";

const WAY_OPTIONS = [...optionsAt("extract"), ...RULE_OPTIONS, "pages", "follow"] as const;
const REQUEST_SUBJECT = optionsAt("request").filter((key) => OPTIONS[key].subject);

/** How a response is read and weighed, whatever request it answers. It holds no secret. */
export type Way = Pick<Watch, typeof WAY_OPTIONS[number]>;

/** The way of a watch. */
export function wayOf(watch: Watch): Way {
  return pick(watch, WAY_OPTIONS);
}

/** The way in which the baseline was read, if the next response is to be read so too. */
export function earlierWay(state: WatchState): Way | undefined {
  if (restartOf(state) !== "reread") return undefined;
  const now = expand(state.spec), earlier = expand(state.baseline_spec!);
  // A header probe brings no page, and a browser takes a picture of one part only.
  if (now.compare !== "text" || earlier.compare !== "text") return undefined;
  const way = wayOf(earlier);
  return readingOf({ ...now, ...way }) === readingOf(now) ? undefined : way;
}

/**
 * Which reading of the response is compared with the baseline. Where the earlier way is gone or broken, it is the new
 * one: the user then hears what the watch says now against what it last said. A baseline that was blind said nothing.
 */
export function readingToCompare<T extends { seen: Seen }>(
  state: WatchState,
  now: T,
  earlier?: T,
): T | undefined {
  if (state.baseline!.blind?.fails) return asksAnotherWay(state) || isNewlyLetIn(state) ? undefined : earlier;
  if (isNewlyLetIn(state) && provesGate(state.baseline!, (earlier ?? now).seen.version)) return undefined;
  return earlier && !earlier.seen.version.blind?.fails ? earlier : now;
}

/** An edit that accounts for a response which looks unlike the baseline's. */
export type ExplainingEdit = "type" | "request";

/** Naming a type is how a user accepts what the page has become. Another request may rightly be led elsewhere. */
export function explainingEdit(state: WatchState): ExplainingEdit | undefined {
  if (restartOf(state) !== "reread") return undefined;
  const { type, compare } = state.baseline_spec!;
  if (state.spec.type !== type || state.spec.compare !== compare) return "type";
  return asksAnotherWay(state) ? "request" : undefined;
}

/** An earlier way under today's rules, if the edit gave it others of the same type. Either set may tell of a change. */
export function underNewRules(earlier: Watch, { spec }: WatchState): Watch | undefined {
  const now = expand(spec), rules = pick(now, RULE_OPTIONS);
  const isOther = canonicalJson(rules) !== canonicalJson(pick(earlier, RULE_OPTIONS));
  return isOther && earlier.type === now.type ? { ...earlier, ...rules } : undefined;
}

/** Another language, body or browser may rightly get another text. */
function asksAnotherWay({ spec, baseline_spec = spec }: WatchState): boolean {
  const requestOf = (watch: Watch) => canonicalJson(pick(watch, REQUEST_SUBJECT));
  return requestOf(expand(spec)) !== requestOf(expand(baseline_spec));
}
