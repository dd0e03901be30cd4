/** Dates and times of day as pages write them, in plain form. */
import { anyOf, lazy, LETTER, plain } from "./words.ts";

const LOCALES = "en de fr es pt it nl pl ru tr uk cs sv".split(" ");

/** A time of day. */
export const TIME =
  "\\d{1,2}(?:[:h]\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?|[時时시] ?\\d{1,2}[分분](?: ?\\d{1,2}[秒초])?)";

const NUMERIC_DATE =
  "\\d{1,4}[-./] ?\\d{1,2}[-./] ?\\d{1,4}|(?:\\d{4}[年년] ?)?\\d{1,2}[月월] ?\\d{1,2}[日일]";
/** What goes with a date without being one. */
const FILLER =
  "t, z, at, on, of, [ap]\\.?m, utc, gmt, [a-z]{1,2}[sd]t, [ce]et, mes?z, msk, uhr, um, à, de, a las, às, " +
  "alle, ore, om, uur, o, godz, r, в, г, года, 午[前後], [上下]午, 오[전후], [月火水木金土日]曜?日?, 星期., .요일";

/** Names of months and weekdays. Asking Intl takes milliseconds, so it waits for a line that has a stamp's words. */
const names = lazy(() => {
  const found = new Set<string>();
  for (const locale of LOCALES) {
    const format = new Intl.DateTimeFormat(locale, { dateStyle: "full", timeZone: "UTC" });
    // The first days of these months fall on every day of the week.
    for (let month = 0; month < 12; month++) {
      for (const { type, value } of format.formatToParts(Date.UTC(2001, month))) {
        if (type !== "month" && type !== "weekday") continue;
        const name = plain(value);
        found.add(name).add(name.slice(0, 3)).add(name.slice(0, 4));
      }
    }
  }
  return [...found].join(", ");
});

function moment(words: string): RegExp {
  const number =
    `${TIME}|${NUMERIC_DATE}|(?:1\\d{9}(?:\\d{3})?|(?<!:\\d\\d, )20\\d\\d|[+-]\\d\\d:?\\d\\d)(?!\\d)`;
  const day = words &&
    `|\\d{1,2}(?:st|nd|rd|th|er)?(?=[., ]{1,2}(?:de |of )?${words})|${words}(?:\\.? \\d{1,2}(?:st|nd|rd|th)?(?![\\d:]))?`;
  const part = `(?:${number}${day})`;
  const gap = `(?:[ ,.()-]{0,3}${anyOf(FILLER)}(?!${LETTER})){0,3}`;
  return new RegExp(
    `(?<!${LETTER}|\\d)(?:(?:午[前後]|[上下]午|오[전후]) ?)?(?:[ ,.()-]{0,3}?${part}${gap}){1,8}`,
    "g",
  );
}

const inFigures = lazy(() => moment(""));
const inWords = lazy(() => moment(`${anyOf(names())}(?!${LETTER})`));
/** A word next to a day's or a year's number. */
const MAY_NAME_A_MONTH = new RegExp(
  `${LETTER}{3}\\.? (?:de |\\d\\d?(?:st|nd|rd|th)?,? )?20\\d\\d(?![-./]\\d)|${LETTER}{3} \\d\\d?[, ]|day\\b|\\d\\.? ${LETTER}{3}`,
);

/** A global pattern for each run of dates and times that `text` may hold. */
export function momentsIn(text: string): RegExp {
  return MAY_NAME_A_MONTH.test(text) ? inWords() : inFigures();
}
