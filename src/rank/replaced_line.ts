/** Why a line of the content that took another's place matters, or does not. */
import type { Difference } from "../change/insight.ts";
import { CELL_BORDER } from "../change/line_kinds.ts";
import { differencesIn, lettersOf } from "../change/sense.ts";
import type { Part } from "../change/word_diff.ts";
import { foremost, type ReasonCode } from "../core/recorded/importance.ts";
import type { Line } from "../core/recorded/snapshot.ts";
import { withoutContacts, withoutDates } from "../language/facts.ts";
import { mentions, wordCount, wordsIn } from "../language/matcher.ts";
import { plain } from "../language/plain.ts";
import { isLink } from "../quiet/noise/layout.ts";
import { isSentence, isStamp, isTally, namesDocument } from "./line_traits.ts";
import { stemsOf, type Wording } from "./novelty.ts";
import { isExchanged, isReordered } from "./word_order.ts";

/** A line that was replaced, with what else went and came. */
export interface Replaced {
  was: string;
  now: string;
  parts: Part[];
  line: Line;
  went: Wording;
  came: Wording;
  /** Whether figures tick around it. */
  ticks: boolean;
  /** Whether it stands between the page's title and a button. */
  isTagline: boolean;
}

/** So many words that carry meaning, at one place, are a statement and not a turn of phrase. */
const STATEMENT = { inserted: 3, replaced: 4, scattered: 7 };
const MIN_MOVED_WORDS = 4, MAX_SLOGAN_WORDS = 12, MAX_CELL_WORDS = 3, MAX_ADDRESS_WORDS = 25;
/** A long run of letters and digits in turn, which nobody wrote. */
const TOKEN = /^(?=(?:\D*\d+[a-z]){3})[\w=+/-]{16,200}$/;

/** The foremost reason among the line's differences. */
export function reasonForReplaced(replaced: Replaced): ReasonCode {
  const { line, parts } = replaced, was = plain(replaced.was), now = plain(replaced.now);
  const differences = differencesIn(parts), senses = new Set(differences.map(({ sense }) => sense));
  if (differences.length === 0) return "words";
  // A date's parts may differ one by one, each of which looks like something else.
  if (
    !senses.has("amount") && !senses.has("deadline") && !senses.has("version") && isStamp(was) && isStamp(now)
  ) {
    const isDateAlone = lettersOf(withoutDates(was)) === lettersOf(withoutDates(now));
    if (isDateAlone) return mentions("updated", now) ? "stamp" : "date";
  }
  const isValue = line.path !== undefined || line.singled;
  if (!isValue && isTally(was) && isTally(now)) return "noise";
  const isToken = ({ was, now }: Difference) => TOKEN.test(was) && TOKEN.test(now);
  if (!isValue && differences.every(isToken) && !mentions("identifier", now)) return "noise";
  const sorted = (text: string) => wordsIn(text).sort().join(" ");
  const isPlain = differences.every(({ was, now }) => !/[\d\p{S}]/u.test(was + now));
  if (
    isPlain && line.path === undefined && sorted(was) === sorted(now) && lettersOf(was) !== lettersOf(now)
  ) {
    // In a row or a short line, the order says which value is whose.
    if (isLink(line)) return "rearranged";
    if (!isSentence(now) || now.includes(CELL_BORDER)) return "words";
    if (isReordered(was, now)) return "rearranged";
    return isExchanged(was, now) ? "exchanged" : "words";
  }

  const stems = { was: stemsOf(was), now: stemsOf(now) };
  const isSlogan = replaced.isTagline && [was, now].every((text) => wordCount(text) <= MAX_SLOGAN_WORDS);
  let scattered = 0;
  const reasons = differences.map((difference): ReasonCode => {
    const [gone, come] = [replaced.came.missing(difference.was), replaced.went.missing(difference.now)];
    const hasMoved = gone + come === "" && wordCount(difference.was + difference.now) >= MIN_MOVED_WORDS;
    if (hasMoved && (wordCount(difference.was) === 0 || wordCount(difference.now) === 0)) return "rearranged";
    if (difference.sense === "words" && differences.some((other) => areExchanged(difference, other))) {
      return isSentence(now) && !line.role ? "exchanged" : "words";
    }
    const fact = factOf(difference, replaced, now);
    if (fact) return fact;
    if (isLink(line)) {
      return namesDocument(difference.now) && !namesDocument(difference.was) ? "document" : "link";
    }
    const own = (text: string, other: Set<string>) => stemsOf(withoutContacts(text)).difference(other).size;
    const [lost, gained] = [own(gone, stems.now), own(come, stems.was)];
    const isOneSided = Math.min(wordCount(difference.was), wordCount(difference.now)) === 0;
    const least = isOneSided ? STATEMENT.inserted : STATEMENT.replaced;
    scattered += gained;
    if (!replaced.ticks && isOtherCell(was, now)) return "cell";
    if (isSlogan || (!isSentence(was) && !isSentence(now))) return "words";
    return gained >= least ? "passage_came" : lost > least ? "passage_went" : "words";
  });
  return foremost(
    scattered >= STATEMENT.scattered && isSentence(now) && !isSlogan ? [...reasons, "passage_came"] : reasons,
  );
}

/** Either may have run together with another edit beside it. */
function areExchanged(a: Difference, b: Difference): boolean {
  return Math.abs(a.at - b.at) === 2 && b.now.includes(a.was) && b.was.includes(a.now) &&
    [a.was, a.now].every((text) => stemsOf(text).size > 0);
}

/** Whether one short cell of a row, other than its name, holds something else and not the same in other words. */
function isOtherCell(was: string, now: string): boolean {
  const old = was.split(CELL_BORDER), cells = now.split(CELL_BORDER);
  const [at, ...others] = [...cells.keys()].filter((i) => cells[i] !== old[i]);
  if (!at || others.length > 0 || old.length !== cells.length) return false;
  const isName = (cell: string) => wordCount(cell) <= MAX_CELL_WORDS && !/\d/.test(cell);
  return isName(old[at]!) && isName(cells[at]!) && stemsOf(old[at]!).isDisjointFrom(stemsOf(cells[at]!));
}

function factOf(
  { sense, was, now }: Difference,
  { line, ticks }: Replaced,
  text: string,
): ReasonCode | undefined {
  const isData = line.path !== undefined;
  switch (sense) {
    case "words":
      return undefined;
    case "typo":
    case "typography":
      // A program may read a value letter by letter, and so may whoever asks for that very value.
      return isData || line.singled || (!text.includes(" ") && !line.role) ? "words" : sense;
    case "percentage":
      // A share that was measured has decimals, or moves with other figures.
      return mentions("charge", text) || (isSentence(text) && !ticks && !/\d\d\.\d+ ?%/.test(text))
        ? "amount"
        : "figure";
    case "deadline":
      return ticks ? "date" : sense;
    case "limit":
    case "period":
      return ticks && !isSentence(text) ? "figure" : sense;
    case "figure": {
      const isPrice = isData && /price|cost|fee/.test(line.path!.toLowerCase());
      if (isPrice) return "amount";
      if (isSentence(text) && !ticks && setsLimit(withoutDates(text))) return "limit";
      // A house number, beside a mail address or a telephone.
      return wordCount(text) <= MAX_ADDRESS_WORDS && withoutContacts(text) !== text ? "contact" : "figure";
    }
    case "party":
    case "restriction":
      return line.role || !isSentence(text) ? undefined : sense;
    case "level":
      return isLink(line) ? undefined : sense;
    case "denial":
    case "duty":
    case "member":
      // In a title or on a button, these words are only another name. Among other new words, they are part of those.
      return line.role || (sense !== "member" && Math.min(wordCount(was), wordCount(now)) > 6)
        ? undefined
        : sense;
    default:
      return sense;
  }
}

/** "You must be 16", "up to 5 devices": a figure that somebody set, and not one that was counted. */
function setsLimit(text: string): boolean {
  return (["duty", "priceUpTo", "permission"] as const).some((topic) => mentions(topic, text)) &&
    !mentions("updated", text);
}
