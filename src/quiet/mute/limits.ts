import { MonitorError } from "../../core/errors.ts";
import { MAX_MUTES, MAX_MUTES_CHARS, type Mute } from "../../core/options/mute.ts";
import { count } from "../../util/text.ts";

/** Throws `cannot_mute` if the watch of this name could not hold all these. */
export function refuseTooMany(mutes: readonly Mute[], name: string): void {
  if (mutes.length <= MAX_MUTES && JSON.stringify(mutes).length <= MAX_MUTES_CHARS) return;
  const limits = `${MAX_MUTES} mutes and ${count(MAX_MUTES_CHARS, "character")} of them`;
  throw new MonitorError("cannot_mute", `A watch has at most ${limits}.`, ["unmute_some", name]);
}
