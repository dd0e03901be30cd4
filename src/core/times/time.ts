import { MonitorError, usageError } from "../errors.ts";
import { respellTime } from "./spelled_time.ts";

type Edge = "start" | "end";

const SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR;
const UNITS: [RegExp, number][] = [
  [/^ms$/, 1],
  [/^(s|secs?|seconds?)$/, SECOND],
  [/^(m|mins?|minutes?)$/, MINUTE],
  [/^(h|hrs?|hours?)$/, HOUR],
  [/^(d|days?)$/, DAY],
  [/^(w|weeks?)$/, 7 * DAY],
];
const MAX_DURATION = 36_500 * DAY;
const ISO_TIME =
  /^(\d{4})(?:(-\d\d)(?:(-\d\d)(?:[T ](\d\d:\d\d)(?:(:\d\d)(?:(\.\d{1,3})\d*)?)? ?(Z|[+-]\d\d:?\d\d)?)?)?)?$/i;
const ZONED = /^([^[]*?) ?(?:\[(.+)\])?$/;
/** Months and years differ in length, so they are no durations. */
const CALENDAR_AGE = /^(\d{1,3}) ?(mo|months?|y|years?)$/;
const NAMED_DAYS = ["today", "yesterday"];
const NAMED_PERIOD = /^(this|last) (week|month|year)$/;
const BARE_ZONE = / (?:UTC|GMT|[a-z]+(?:\/[a-z][\w+-]*){1,2})$/i;
/** Such as CST, which is Chicago's, Havana's and Shanghai's. */
const SHORT_ZONE = /\d(?: ?[apAP][mM])? ((?!OCT|SEPT|OKT)[A-Z]{1,3}T)$/;

/** Milliseconds in `30s`, `15m`, `1h30m` or `2 days`; `undefined` for anything else. */
export function readDuration(text: string): number | undefined {
  let total = 0;
  const rest = text.toLowerCase().replace(/(\d{1,15}(?:\.\d{1,15})?) ?([a-z]+)/g, (_, amount, unit) => {
    total += Number(amount) * (UNITS.find(([name]) => name.test(unit))?.[1] ?? NaN);
    return "";
  });
  return rest.trim() === "" && total >= 1 && total <= MAX_DURATION ? Math.round(total) : undefined;
}

/** As `readDuration`, but anything else is wrong usage. */
export function parseDuration(text: string): number {
  const ms = readDuration(text);
  if (ms === undefined) throw usageError(`"${text}" is not a duration. Write it like 30s, 15m, 6h or 7d.`);
  return ms;
}

/**
 * Epoch milliseconds of a time that somebody typed: a date with or without a time, a month, a year, `yesterday`,
 * `last month`, or an age such as `7d` or `a month ago`. It is in UTC unless it has an offset, or a zone after it.
 * A year, a month, a day, a minute and a second each mean their `edge`. So "until the 3rd" includes the 3rd, and the
 * page "at 09:30" is the one that a history lists under 09:30.
 */
export function parseTime(text: string, now: number, edge: Edge = "start"): number {
  const [, whole = "", bracketed = "UTC"] = ZONED.exec(text.trim()) ?? [];
  const typed = whole.replace(BARE_ZONE, ""), zone = whole.slice(typed.length + 1) || bracketed;
  const words = typed.toLowerCase().replace(/ ago$/, "").replace(/^an? /, "1 ");
  const age = words === "now" ? 0 : readDuration(words), [, shortZone] = SHORT_ZONE.exec(typed) ?? [];
  if (age !== undefined) return now - age;
  if (shortZone) {
    throw usageError(
      `${shortZone} in "${text}" does not name one zone for certain. Write one like Europe/Berlin, or an offset like +02:00.`,
    );
  }
  try {
    const here = () => Temporal.Instant.fromEpochMilliseconds(Math.floor(now)).toZonedDateTimeISO(zone);
    const [, amount, unit] = CALENDAR_AGE.exec(words) ?? [], daysAgo = NAMED_DAYS.indexOf(words);
    if (unit) {
      return here().subtract({ [unit[0] === "y" ? "years" : "months"]: Number(amount) }).epochMilliseconds;
    }
    const [, which, period] = NAMED_PERIOD.exec(words) ?? [];
    if (period) {
      const day = here().toPlainDate().subtract({ [`${period}s`]: Number(which === "last") });
      const nth = period === "week" ? day.dayOfWeek : period === "month" ? day.day : day.dayOfYear;
      return edgeOf(day.subtract({ days: nth - 1 }).toPlainDateTime(), `${period}s`, zone, edge);
    }
    const date = daysAgo === -1 ? typed : here().toPlainDate().subtract({ days: daysAgo }).toString();
    return edgeOfIso(ISO_TIME.test(date) ? date : respellTime(date), zone, edge);
  } catch (error) {
    throw error instanceof MonitorError ? error : usageError(
      `"${text}" is not a time. Write it like 2026-03-01, 1 March 2026, 2026-03-01 09:30 Europe/Berlin, ` +
        "or 7d for a week ago.",
    );
  }
}

/** Throws unless `iso` is a time. */
function edgeOfIso(iso: string, zone: string, edge: Edge): number {
  const [, year, month, day, minute, second, fraction, offset] = ISO_TIME.exec(iso)!;
  const start = Temporal.PlainDateTime.from(
    `${year}${month ?? "-01"}${day ?? "-01"}T${minute ?? "00:00"}${second ?? ""}${fraction ?? ""}`,
  );
  const given = { milliseconds: fraction, seconds: second, minutes: minute, days: day, months: month };
  const [unit = "years"] = Object.entries(given).find(([, part]) => part) ?? [];
  return edgeOf(start, unit, offset?.replace(/z/i, "UTC") ?? zone, edge);
}

/** An hour that a clock change repeats starts at its first turn and ends at its last. */
function edgeOf(start: Temporal.PlainDateTime, unit: string, zone: string, edge: Edge): number {
  if (edge === "start") return start.toZonedDateTime(zone).epochMilliseconds;
  const last = start.add({ [unit]: 1 }).subtract({ milliseconds: 1 });
  return last.toZonedDateTime(zone, { disambiguation: "later" }).epochMilliseconds;
}

/** The form that times have in every result. */
export function isoTime(ms: number): string {
  return new Date(ms).toISOString();
}

/** The times from the start of `since` to the end of `until`, as far as those are given. */
export function parsePeriod(
  { since, until }: { since?: string; until?: string },
  now: number,
): Record<"since" | "until", number | undefined> {
  return {
    since: since === undefined ? undefined : parseTime(since, now),
    until: until === undefined ? undefined : parseTime(until, now, "end"),
  };
}
