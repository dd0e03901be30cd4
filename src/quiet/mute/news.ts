/** The values that are news even where any value is muted. */
import { tellsOfOutage } from "../../change/sense.ts";
import { tellsOfState } from "../../change/state.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { namesState } from "../../language/denials.ts";
import { withoutDates } from "../../language/facts.ts";
import { mentions } from "../../language/matcher.ts";
import { holdsMoney } from "../../language/money.ts";
import { numbersIn } from "../../language/numbers.ts";
import { plain } from "../../language/plain.ts";
import type { Topic } from "../../language/topics.ts";
import { labelOf } from "./page.ts";
import { type Hole, type Part, valuesIn } from "./pattern.ts";
import { countWords } from "./values.ts";

const OFFERS: Topic[] = ["inStock", "soldOut", "awaited", "sale", "discount"];
/** Any saying may have these words, so they count only in a short value. */
const IN_FEW_WORDS: Topic[] = ["trouble", "denial", "duty", "free", "buy"];
/** A notice says when, in any language, and a saying does not. Once this is seen, every date is muted. */
const ANY_DATE = "{date}";

/** The values of either form of a line that changed and are news, as a mute's `seen` names them. */
export function newsIn(parts: Part[], was: Line, now: Line): string[] {
  const [before, after] = [valuesIn(parts, was.text), valuesIn(parts, now.text)];
  return after.flatMap(({ hole, text }, i) => {
    const values = [before[i]?.text ?? text, text];
    if (hole.is === "amount") {
      return isLess(text, values[0]!) && (isTotal(parts) || !/[1-9]/.test(text)) ? [text] : [];
    }
    if (values[0] === text) return [];
    const gainsDate = hole.is === "any text" && hasDate(text) && !hasDate(values[0]!);
    const news = values.filter((value) => isNews(hole, value, now.text)).map(labelOf);
    return gainsDate ? [...news, ANY_DATE] : news;
  });
}

/** Whether a text tells of an outage, stock, a sale or a deadline. */
export function tellsNews(whole: string): boolean {
  const text = plain(whole);
  return tellsOfOutage(text) || tellsOfState(text) || OFFERS.some((topic) => mentions(topic, text)) ||
    (mentions("deadline", text) && hasDate(text));
}

/** Whether a pattern's amount is named as a total, or stands before its goal as in "$1,200 of $5,000". */
export function isTotal(parts: Part[]): boolean {
  const at = parts.findIndex((part) => typeof part !== "string" && part.is === "amount");
  const [between, goal, rest] = parts.slice(at + 1, at + 4).map((part) =>
    typeof part === "string" ? part : "1"
  );
  const hasGoal = goal === "1" && countWords(between!) <= 2 && mentions("outOf", plain(between!)) &&
    holdsMoney(`${between}1${rest ?? ""}`);
  return hasGoal ||
    mentions("runningTotal", plain(parts.filter((part) => typeof part === "string").join(" ")));
}

/** Whether one amount, as it is written, is less than another. */
export function isLess(a: string, b: string): boolean {
  const [first = 0, second = 0] = [a, b].map((text) => numbersIn(text).next().value?.value);
  return first < second;
}

function isNews({ is }: Hole, value: string, line: string): boolean {
  if (is === "number") return value === "0" && mentions("trade", plain(line));
  if (is === "any text") return tellsNews(value);
  return is === "words" &&
    (tellsNews(value) || namesState(value) || IN_FEW_WORDS.some((topic) => mentions(topic, plain(value))));
}

function hasDate(text: string): boolean {
  return withoutDates(plain(text)) !== plain(text);
}
