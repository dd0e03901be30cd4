/** Dates as people write them, respelled as ISO 8601. One that can be read in two ways is refused, with the reason. */
import { loose } from "../../language/plain.ts";
import { usageError } from "../errors.ts";

const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:t(\d\d)(\d\d)(\d\d)?(z|[+-]\d{4})?)?$/;
const CLOCK = /(?<![\d:+-])(\d\d?)(?:(:\d\d(?::\d\d)?) ?([ap]m)?| ?([ap]m))\b ?(z|[+-]\d\d:?\d\d)?/;
/** What may stand between the parts of a date, and says nothing. */
const FILLERS = /(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|at|de)\b|[年月日년월일]/g;
/** Their names come from the runtime, since every command that takes a time would otherwise load our phrase lists. */
const LOCALES = "en en-GB de fr es it pt nl sv da nb fi pl cs ru uk tr".split(" ");

/** Gives something that is no ISO time, if `typed` is no date. */
export function respellTime(typed: string): string {
  const text = loose(typed), compact = COMPACT.exec(text);
  if (compact) {
    const [, year, month, day, hour, minute, second, offset = ""] = compact;
    return `${year}-${month}-${day}${hour ? `T${hour}:${minute}${second ? `:${second}` : ""}${offset}` : ""}`;
  }
  const [clock = "", hour, rest = ":00", half, bareHalf, offset = ""] = CLOCK.exec(text) ?? [];
  const date = dateOf(typed, text.replace(clock, " ").replace(FILLERS, " ")), noon = half ?? bareHalf;
  if (!clock) return date;
  const hours = noon && Number(hour) <= 12 ? Number(hour) % 12 + (noon === "pm" ? 12 : 0) : hour!;
  return `${date}T${padded(hours)}${rest}${offset}`;
}

function dateOf(typed: string, text: string): string {
  const numbers = text.match(/\d+/g) ?? [], words = text.match(/[^\d\s,./-]+/g) ?? [];
  const year = numbers.find(({ length }) => length === 4), small = numbers.filter((one) => one !== year);
  const [first, second] = small, month = monthAmong(words);
  const iso = (...parts: (string | number)[]) => [year, ...parts.map(padded)].join("-");
  if (small.length > (month ? 1 : 2) || (words.length > 0 && !month)) return "";
  if (!year) {
    if (month || second) throw usageError(`"${typed}" has no year. Write it with one, like 2026-03-01.`);
    return "";
  }
  if (month) return iso(month, ...small);
  if (numbers[0] === year || !second || Number(second) > 12) return iso(...small);
  if (Number(first) > 12 || Number(first) === Number(second)) return iso(second, first!);
  throw usageError(
    `"${typed}" could be ${iso(second, first!)} or ${iso(first!, second)}, since the day or the month ` +
      "may come first. Write the one that you mean.",
  );
}

/** The month that the last word names. A weekday may come before it. */
function monthAmong(words: string[]): number | undefined {
  if (words.length === 0) return undefined;
  const months = placesOf(words.at(-1)!, "month", 12, (i) => Date.UTC(2000, i));
  const isWeekday = (word: string) => placesOf(word, "weekday", 7, (i) => Date.UTC(2000, 0, i)).size > 0;
  return months.size === 1 && words.slice(0, -1).every(isWeekday) ? [...months][0]! + 1 : undefined;
}

/** Which of `count` months or weekdays a word names in any language: in full or short, alone or beside a day. */
function placesOf(
  word: string,
  part: "month" | "weekday",
  count: number,
  timeOf: (i: number) => number,
): Set<number> {
  const styles = ["long", "short"].flatMap((
    length,
  ) => [{ [part]: length }, { [part]: length, day: "numeric" as const }]);
  const formats = LOCALES.flatMap((locale) =>
    styles.map((style) => new Intl.DateTimeFormat(locale, { ...style, timeZone: "UTC" }))
  );
  const isNamed = (i: number) =>
    formats.some((format) =>
      format.formatToParts(timeOf(i)).some(({ type, value }) =>
        type === part && loose(value).replace(".", "") === word
      )
    );
  return new Set(Array.from({ length: count }, (_, i) => i).filter(isNamed));
}

function padded(number: string | number): string {
  return String(number).padStart(2, "0");
}
