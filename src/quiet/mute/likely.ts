/** Whether a reader who mutes a line likely means any value there, or only the values that were seen. */
import type { MutedValues } from "../../core/options/mute.ts";
import type { RecordedDiff } from "../../core/recorded/diff.ts";
import { namesState } from "../../language/denials.ts";
import { mentions } from "../../language/matcher.ts";
import { numbersIn } from "../../language/numbers.ts";
import { plain } from "../../language/plain.ts";
import type { Question } from "./draft.ts";
import type { Pages } from "./page.ts";
import { fit, holesOf, isOpenEnded } from "./pattern.ts";
import { countWords } from "./values.ts";

/** A line that keeps more words than these is a sentence that was edited, and no label. */
const MAX_LABEL_WORDS = 8;
const MIN_TOTAL = 1_000;
const QUOTATION = /^(?:[^:]{1,40}: )?["“„«「]/u, ATTRIBUTION = /^(?:[-–—―~] ?)?\p{Lu}[\p{L} .'’-]{1,40}$/u;

/** `nearby` are the watch's changes just before and after. In doubt it says "these", which silences less. */
export function likelyValues(question: Question, pages: Pages, nearby: RecordedDiff[]): MutedValues {
  return question.again || keepsChanging(question, pages, nearby) ? "any" : "these";
}

function keepsChanging({ was, now, parts }: Question, pages: Pages, nearby: RecordedDiff[]): boolean {
  const values = [was, now].map(({ text }) =>
    (fit(parts, text) ?? []).map(({ hole, from, to }) => ({ hole, text: text.slice(from, to) }))
  );
  const label = parts.filter((part) => typeof part === "string").join("");
  const words = values.flat().filter(({ hole }) => hole.is === "words");
  if (words.some(({ text }) => isState(text)) || mentions("status", plain(label))) return false;

  const touching = nearby.filter(({ added, removed }) =>
    added.includes(was.text) || removed.includes(now.text)
  );
  const isReturn = ({ added, removed }: RecordedDiff) =>
    added.includes(was.text) && removed.includes(now.text);
  if (touching.length > 0) return !touching.every(isReturn);

  if (holesOf(parts).some(({ is }) => is === "amount")) {
    const [from, to] = values.map((held) => held.filter(({ hole }) => hole.is === "amount"));
    return from!.every(({ text }, i) => isRunningTotal(text, to![i]!.text));
  }
  if (countWords(label) > MAX_LABEL_WORDS || !holesOf(parts).some(isOpenEnded)) return false;
  // Beside other changes, this may be the real one that came with the noise.
  return pages.after.changed.size === 1 || QUOTATION.test(now.text) || followsQuotation(now, pages);
}

/** The next state may be the one that matters. */
function isState(words: string): boolean {
  return namesState(words) || mentions("trouble", plain(words)) || mentions("denial", plain(words));
}

/** It is large, it grew a little, and neither figure ends as a price does. */
function isRunningTotal(was: string, now: string): boolean {
  const [from = 0, to = 0] = [was, now].map((text) => numbersIn(text).next().value?.value);
  const looksSet = (amount: number) => /(?:9|95|00)$/.test(String(Math.floor(amount)));
  return from >= MIN_TOTAL && to > from && to < from * 2 && !(looksSet(from) && looksSet(to));
}

/** The line of its author. */
function followsQuotation(line: Question["now"], { after }: Pages): boolean {
  const above = after.lines[after.lines.indexOf(line) - 1];
  return !!above && after.changed.has(above) && QUOTATION.test(above.text) && ATTRIBUTION.test(line.text);
}
