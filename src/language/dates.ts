/** Dates and times of day as pages write them, in plain form. */
import { lazy } from "./lazy.ts";
import { anyOf } from "./matcher.ts";
import { monthNames } from "./months.ts";
import { LETTER } from "./plain.ts";

/** A time of day. */
export const TIME =
  "\\d{1,2}(?:[:h]\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?|[時时시] ?\\d{1,2}[分분](?: ?\\d{1,2}[秒초])?)";
/** Nobody schedules anything to the second, but for a deadline's 23:59:59. */
export const TICKING =
  /(?:\d\d:\d\d:(?!00)|\d:\d\d:(?!00)(?=\d\d ?[ap]m))\d\d(?<!59:59)|[分분] ?\d{1,2}[秒초]/;

const NUMERIC_DATE =
  "\\d{1,4}[-./] ?\\d{1,2}[-./] ?\\d{1,4}|(?:\\d{4}[年년] ?)?\\d{1,2}[月월] ?\\d{1,2}[日일]";

function moment(words: string): RegExp {
  const number =
    `${TIME}|${NUMERIC_DATE}|(?:1\\d{9}(?:\\d{3})?|(?<!:\\d\\d, )20\\d\\d|[+-]\\d\\d:?\\d\\d)(?!\\d)`;
  const day = words &&
    `|\\d{1,2}(?:st|nd|rd|th|er)?(?=[., ]{1,2}(?:de |of )?${words})|${words}(?:\\.? \\d{1,2}(?:st|nd|rd|th)?(?![\\d:]))?`;
  const gap = `(?:[ ,.()-]{0,3}${anyOf("withDate")}(?!${LETTER})){0,3}`;
  const start = `(?<!${LETTER}|\\d)(?:(?:午[前後]|[上下]午|오[전후]) ?)?`;
  return new RegExp(`${start}(?:[ ,.()-]{0,3}?(?:${number}${day})${gap}){1,8}`, "g");
}

const inFigures = lazy(() => moment(""));
const inWords = lazy(() => moment(`${anyOf("months", "weekdays")}(?!${LETTER})`));
/** A word next to a day's or a year's number. */
const MAY_NAME_A_MONTH = new RegExp(
  `${LETTER}{3}\\.? (?:de |\\d\\d?(?:st|nd|rd|th)?,? )?20\\d\\d(?![-./]\\d)|${LETTER}{3} \\d\\d?[,. ]|day\\b|\\d\\.? ${LETTER}{3}`,
);
const monthNumbers = lazy(() => new Map(monthNames()));

const atAGlance = lazy(() =>
  new RegExp([
    "\\d[-./年]\\d\\d?[-./月]|\\d:\\d\\d|\\b(?:19|20)\\d\\d\\b|\\b\\d\\d[-/]\\d\\d\\b|\\d月\\d|\\bago\\b",
    "\\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\\.? \\d|\\d\\.? (?:Jan|Feb|Mar|Apr|Ma[iy]|Jun|Jul|Aug|Sep|O[ck]t|Nov|De[cz])",
  ].join("|"))
);

/** Whether text, as it is written, seems to hold a date or a time. Quick enough for every line of a page. */
export function holdsDate(text: string): boolean {
  return atAGlance().test(text);
}

/** A global pattern for each run of dates and times that `text` may hold. */
export function momentsIn(text: string): RegExp {
  return MAY_NAME_A_MONTH.test(text) ? inWords() : inFigures();
}

/** What such a run means if it is in UTC: with the day first, and with the month first. NaN for a date with no year. */
export function instantsOf(moment: string): [number, number] {
  const numbers = (text: string) => text.match(/\d+/g)?.map(Number) ?? [];
  const time = new RegExp(TIME).exec(moment)?.[0] ?? "";
  const [hour = 0, minute = 0, second = 0] = numbers(time);
  const hours = /[ap]\.?m\b/.test(moment) ? hour % 12 + (/p\.?m\b/.test(moment) ? 12 : 0) : hour;
  const clock = ((hours * 60 + minute) * 60 + second) * 1000;
  const date = numbers(moment.replace(time, " "));
  if (date.length === 0) return [clock, clock];
  if (date[0]! >= 1e9) return [date[0]! * 1000, date[0]!];
  const year = date.find((number) => number >= 2000) ?? NaN,
    [a = NaN, b = NaN] = date.filter((number) => number < 2000);
  const named = moment.split(/[^\p{L}]+/u).map((word) => monthNumbers().get(word)).findLast(Boolean);
  const on = (month: number, day: number) => Date.UTC(year, month - 1, day) + clock;
  return named ? [on(named, a), on(named, a)] : [on(b, a), on(a, b)];
}
