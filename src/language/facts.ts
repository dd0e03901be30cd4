/** The amounts, periods, dates and addresses that a text states. All of these take plain text. */
import { momentsIn } from "./dates.ts";
import { lazy } from "./lazy.ts";
import { anyOf, EDGE, mentions } from "./matcher.ts";
import { isMoney, signAfter, signBefore } from "./money.ts";
import { numbersIn } from "./numbers.ts";

/** A mail address, a web address, or enough digits for a telephone. */
const CONTACT =
  /[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64}){1,4}|\[email protected\]|(?:https?:\/\/|www\.)\S+|(?:\+|\(|\b0|\b(?=\d{3}[.-]\d{3}[.-]\d{4}|1-8))\d(?:[ ().-]{0,2}\d){7,13}/g;

/** One or two letters are a unit of too many other things, except in scripts where they are a word. */
const unit = lazy(() =>
  `(?![a-zа-я]{1,2}${EDGE})${
    anyOf("minute", "hour", "day", "week", "month", "year", "hourly", "daily", "weekly", "monthly", "yearly")
  }${EDGE}`
);
// One word may come between: "30 calendar days".
const period = lazy(() => new RegExp(`(\\d{1,4})\\)?(?:[ -]\\p{L}{4,12}(?= ))??[ -]?(${unit()})`, "gu"));
const leadingUnit = lazy(() => new RegExp(`^[ /-]?${unit()}`));

/** Each sum of money, as its currency and its value. */
export function amountsIn(text: string): string[] {
  return [...numbersIn(text)].filter((number) => isMoney(number, true)).map(({ before, value, after }) =>
    `${(signBefore(before, before.length) ?? signAfter(after, 0))?.sign ?? ""}${value}`
  );
}

/** Each percentage. */
export function percentagesIn(text: string): string[] {
  return text.match(/\d[\d.,]{0,12}(?= ?(?:%|per ?cent|prozent))|(?<=%)\d+/g) ?? [];
}

/** Each length of time, such as "30 days". An age, as in "3 days ago", is none. */
export function periodsIn(text: string): string[] {
  if (!/\d/.test(text)) return [];
  const rest = withoutDates(text);
  return [...rest.matchAll(period())].flatMap(({ 0: all, 1: number, 2: name, index }) => {
    const isAge = mentions("agoAfter", rest.slice(index + all.length, index + all.length + 6));
    return isAge ? [] : `${number} ${name!.slice(0, 3)}`;
  });
}

/** Whether a text begins with a unit of time. */
export function startsWithUnit(text: string): boolean {
  return leadingUnit().test(text);
}

/** A text without its dates and times of day. */
export function withoutDates(text: string): string {
  if (!/\d/.test(text)) return text;
  const moments = momentsIn(text.replace(/(?<=\d)(?:st|nd|rd|th|er)\b/g, ""));
  return text.replace(/(?:19|20)\d\d[年년](?! ?\d)/g, " ").replace(moments, " ");
}

/** A text without its mail and web addresses and telephone numbers. */
export function withoutContacts(text: string): string {
  return text.replace(CONTACT, " ");
}
