/** Whether a reader who mutes a line likely means any value there, or only the values that were seen. */
import type { MutedValues } from "../../core/options/mute.ts";
import type { RecordedDiff } from "../../core/recorded/diff.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { mentions } from "../../language/matcher.ts";
import { plain } from "../../language/plain.ts";
import type { Topic } from "../../language/topics.ts";
import type { Question } from "./draft.ts";
import { isLess, isTotal, newsIn, tellsNews } from "./news.ts";
import type { Pages } from "./page.ts";
import { holesOf, valuesIn } from "./pattern.ts";
import { countWords } from "./values.ts";

/** A line that keeps more words than these is a sentence that was edited, and no label. */
const MAX_LABEL_WORDS = 8;
const QUOTATION = /^(?:[^:]{1,40}: )?["“„«「]/u;
const NAME = String.raw`\p{Lu}[\p{L} .,'’-]{1,40}`;
const ATTRIBUTION = new RegExp(`^(?:[-–—―~] ?)?${NAME}$`, "u");
const ATTRIBUTED = new RegExp(`[.!?] ?[-–—―~] ?${NAME}$`, "u");
const TEMPERATURE = /\d ?°/;
/** Under such a label, the next value may be the one that matters, however often it changes. */
const WEIGHTY: Topic[] = [
  "status",
  "trouble",
  "trade",
  "pay",
  "launch",
  "schedule",
  "sale",
  "duty",
  "charge",
];

/** What is known of a line. */
interface Evidence extends Question {
  /** In plain form: its words that stay, or else those of the short line above it. */
  label: string;
  /** The changes around the alert in which it took a third value. */
  others: RecordedDiff[];
}

/**
 * `nearby` are the watch's changes just before and after. "Any" needs a sign that the line is of a kind that never
 * rests. Without one it says "these", since a wrong "these" costs one more alert and a wrong "any" loses one.
 */
export function likelyValues(question: Question, pages: Pages, nearby: RecordedDiff[]): MutedValues {
  if (question.again) return "any";
  const { was, now, parts } = question, { lines, changed } = pages.after;
  const above = lines[lines.indexOf(now) - 1],
    own = parts.filter((part) => typeof part === "string").join(" ");
  const hasCaption = !/\p{L}/u.test(own) && above && !changed.has(above) && isLabel(above.text);
  const others = nearby.filter(({ added, removed }) =>
    added.includes(was.text) !== removed.includes(now.text)
  );
  const evidence = { ...question, label: plain(hasCaption ? `${above.text}:` : own), others };
  if (holesOf(parts).some(({ is }) => is === "amount")) return isRunningTotal(evidence) ? "any" : "these";
  if (speaksOf(evidence, ["status", "trouble"])) return "these";
  return isAuthor(now, pages) || isSaying(evidence) || isWeather(evidence) || keepsChanging(evidence)
    ? "any"
    : "these";
}

function isAuthor(line: Line, { after: { lines, changed } }: Pages): boolean {
  const at = lines.indexOf(line), above = lines[at - 1], caption = plain(lines[at - 2]?.text ?? "");
  return !!above && changed.has(above) && ATTRIBUTION.test(line.text) &&
    (isQuotation(above) || mentions("saying", caption));
}

function isSaying(evidence: Evidence): boolean {
  const { was, now } = evidence;
  return speaksOf(evidence, ["saying"]) ||
    (isQuotation(was) && isQuotation(now) && !hasNews(evidence) && !speaksOf(evidence, WEIGHTY));
}

function isWeather(evidence: Evidence): boolean {
  const { was, now, parts, label } = evidence;
  const isSky = ({ text }: Line) =>
    valuesIn(parts, text).some((value) => countWords(value.text) <= 4 && mentions("sky", plain(value.text)));
  if (isSky(was) && isSky(now)) return isLabel(label) || speaksOf(evidence, ["weather"]);
  const isNamed = speaksOf(evidence, ["weather"]) || TEMPERATURE.test(now.text);
  return isNamed && isLabel(label) && !hasNews(evidence);
}

function keepsChanging(evidence: Evidence): boolean {
  const { others, label } = evidence;
  // Where the line was all that changed, the third value is known, and may be a state.
  const wasNews = ({ added, removed }: RecordedDiff) =>
    added.length === 1 && [...added, ...removed].some(tellsNews);
  return others.length > 0 && isLabel(label) && !speaksOf(evidence, WEIGHTY) && !hasNews(evidence) &&
    !others.some(wasNews);
}

/** A price changes as a total does, so only its name or its goal tells them apart. */
function isRunningTotal(evidence: Evidence): boolean {
  const { was, now, parts } = evidence, earlier = valuesIn(parts, was.text);
  const rose = valuesIn(parts, now.text).every(({ hole, text }, i) =>
    hole.is !== "amount" || !isLess(text, earlier[i]!.text)
  );
  return rose && isTotal(parts) && !speaksOf(evidence, ["trade", "pay", "per", "deadline"]);
}

/** A string of JSON has its quotation marks whatever it says. */
function isQuotation({ text, tag, path }: Line): boolean {
  return path === undefined && (tag === "blockquote" || QUOTATION.test(text) || ATTRIBUTED.test(text));
}

function isLabel(text: string): boolean {
  return countWords(text) <= MAX_LABEL_WORDS;
}

function hasNews({ parts, was, now }: Evidence): boolean {
  return newsIn(parts, was, now).length > 0;
}

function speaksOf({ label }: Evidence, topics: Topic[]): boolean {
  return topics.some((topic) => mentions(topic, label));
}
