/** Reading times that somebody typed. */
import { didYouMean } from "../core/did_you_mean.ts";
import { usageError } from "../core/errors.ts";
import { namesTimes } from "../core/times/cron.ts";
import { readDuration } from "../core/times/time.ts";
import { DEFAULT_ZONE, INTERVAL_WORDS } from "../core/times/timetable.ts";

const CRON_ADVICE = "a cron expression of five fields that names some time, such as '0 9-17 * * 1-5'";

/** A watch's `every` as it is stored. */
export function readEvery(typed: string): string {
  if (readDuration(typed) !== undefined) return typed;
  const every = INTERVAL_WORDS.get(typed.trim().toLowerCase()) ?? readCron(typed);
  if (every) return every;
  throw usageError(
    `The option every must be a duration such as 30s, 15m or 1d; hourly, daily or weekly; or ${CRON_ADVICE}.` +
      didYouMean(typed, [...INTERVAL_WORDS.keys()]),
  );
}

/** A channel's `digest` as it is stored. A digest has no intervals, so `daily` is cron's `@daily`. */
export function readDigest(typed: string): string {
  const word = typed.trim().toLowerCase();
  const cron = readCron(INTERVAL_WORDS.has(word) ? `@${word}` : typed);
  if (cron) return cron;
  throw usageError(`A digest's times must be hourly, daily or weekly, or ${CRON_ADVICE}.`);
}

/** A time zone's name, in its usual spelling. */
export function readZone(typed: string): string {
  try {
    return new Intl.DateTimeFormat("en", { timeZone: typed.trim() }).resolvedOptions().timeZone;
  } catch {
    throw usageError("The time zone is not known. Write it like Europe/Berlin, America/New_York or UTC.");
  }
}

/**
 * The zone to store with some times, where none means UTC. Unless one is `given`, stored times keep theirs and new ones
 * take this machine's. One that is given as empty is UTC.
 */
export function zoneAfter(
  given: string | null | undefined,
  stored?: { time_zone?: string },
): string | undefined {
  if (given === undefined) return stored ? stored.time_zone : machineZone();
  // An export names UTC, and reading it back is no edit.
  const isAsStored = given === DEFAULT_ZONE && stored !== undefined && stored.time_zone === undefined;
  return isAsStored ? undefined : given || undefined;
}

/** Nothing, if it is UTC or if `TZ` names no zone. */
function machineZone(): string | undefined {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return timeZone === DEFAULT_ZONE || timeZone === "Etc/Unknown" ? undefined : timeZone;
}

function readCron(typed: string): string | undefined {
  const cron = typed.trim().split(/\s+/).join(" ");
  return namesTimes(cron) ? cron : undefined;
}
