/** Nobody reviews or writes in another's name. Every event that a request appends comes past here. */
import { MonitorError } from "../../core/errors.ts";
import type { Draft } from "../../core/events.ts";
import type { Reader } from "../../store/store.ts";
import type { Caller } from "../caller.ts";

/** Refuses an event in the name of a reader whom the caller may not stand for. */
export function vouchFor({ person, capabilities }: Caller, { people }: Reader, { data }: Draft): void {
  const reader = "consumer" in data ? data.consumer : undefined;
  if (reader === undefined || reader === person || capabilities.includes("stand_in")) return;
  if (person !== undefined) {
    throw new MonitorError("not_allowed", `You are signed in as ${person}, and can act only in that name.`);
  }
  const account = people.spellingOf(reader);
  if (account === undefined) return;
  throw new MonitorError(
    "not_allowed",
    `"${account}" is the name of an account. Sign in to it, or use another name.`,
  );
}
