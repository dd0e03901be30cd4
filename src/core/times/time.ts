import { usageError } from "../errors.ts";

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
  /^(\d{4}-\d\d)(?:(-\d\d)(?:[T ](\d\d:\d\d)(?:(:\d\d)(?:(\.\d{1,3})\d*)?)? ?(Z|[+-]\d\d:?\d\d)?)?)?$/i;
const ZONED = /^([^[]*?) ?(?:\[(.+)\])?$/;
/** Months and years differ in length, so they are no durations. */
const CALENDAR_AGE = /^(\d{1,3}) ?(mo|months?|y|years?)$/;
const NAMED_DAYS = ["today", "yesterday"];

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
 * Epoch milliseconds of a time that somebody typed: an ISO 8601 time, date or month, `today`, `yesterday`, or an age
 * such as `7d` or `a month ago`. It is in UTC unless it has an offset, or a zone after it: `2026-03-01[Europe/Berlin]`.
 * A month, a day, a minute and a second each mean their `edge`. So "until the 3rd" includes the 3rd, and the page
 * "at 09:30" is the one that a history lists under 09:30.
 */
export function parseTime(text: string, now: number, edge: "start" | "end" = "start"): number {
  const [, typed = "", zone = "UTC"] = ZONED.exec(text.trim()) ?? [];
  const words = typed.toLowerCase().replace(/ ago$/, "").replace(/^an? /, "1 "), age = readDuration(words);
  if (age !== undefined) return now - age;
  try {
    const here = () => Temporal.Instant.fromEpochMilliseconds(Math.floor(now)).toZonedDateTimeISO(zone);
    const [, amount, unit] = CALENDAR_AGE.exec(words) ?? [], daysAgo = NAMED_DAYS.indexOf(words);
    if (unit) {
      return here().subtract({ [unit[0] === "y" ? "years" : "months"]: Number(amount) }).epochMilliseconds;
    }
    const iso = daysAgo === -1 ? typed : here().toPlainDate().subtract({ days: daysAgo }).toString();
    return edgeOf(iso, zone, edge);
  } catch {
    throw usageError(
      `"${text}" is not a time. Write it like 2026-03-01, 2026-03-01T09:30Z, 2026-03-01[Europe/Berlin], ` +
        "or 7d for a week ago.",
    );
  }
}

/** Throws unless `iso` is a time. An hour that a clock change repeats starts at its first turn and ends at its last. */
function edgeOf(iso: string, zone: string, edge: "start" | "end"): number {
  const [, month, day, minute, second, fraction, offset] = ISO_TIME.exec(iso)!;
  const start = Temporal.PlainDateTime.from(
    `${month}${day ?? "-01"}T${minute ?? "00:00"}${second ?? ""}${fraction ?? ""}`,
  );
  const unit = fraction ? "milliseconds" : second ? "seconds" : minute ? "minutes" : day ? "days" : "months";
  const place = offset?.replace(/z/i, "UTC") ?? zone;
  if (edge === "start") return start.toZonedDateTime(place).epochMilliseconds;
  const last = start.add({ [unit]: 1 }).subtract({ milliseconds: 1 });
  return last.toZonedDateTime(place, { disambiguation: "later" }).epochMilliseconds;
}

/** The form that times have in every result. */
export function isoTime(ms: number): string {
  return new Date(ms).toISOString();
}
