/** Why a line of the content that came or went, with none in its place, matters or does not. */
import { CELL_BORDER } from "../change/line_kinds.ts";
import { isHeading } from "../change/sections.ts";
import { tellsOfOutage } from "../change/sense.ts";
import type { ReasonCode } from "../core/recorded/importance.ts";
import { type Line, valueOf } from "../core/recorded/snapshot.ts";
import { amountsIn, periodsIn, withoutDates } from "../language/facts.ts";
import { mentions, wordCount } from "../language/matcher.ts";
import { plain } from "../language/plain.ts";
import { isLink } from "../quiet/noise/layout.ts";
import { isContact, isFurniture, isSentence, isStamp, isTally, namesDocument } from "./line_traits.ts";
import { stemsOf, type Wording } from "./novelty.ts";

/** A line in its own text, and the other side of the change. */
export interface Lone {
  lines: Line[];
  at: number;
  came: boolean;
  other: Wording;
  /** Whether the line at an index came or went too. */
  isLone(at: number): boolean;
  /** Whether the page has these very words in both its texts. */
  isRepeated(text: string): boolean;
  /** Whether figures tick around it. */
  ticks: boolean;
}

/** The elements that begin an entry of a list. */
export const LIST_TAGS: Set<string | undefined> = new Set<string | undefined>(["li", "ul", "ol"]);
const FORM_TAGS = new Set<string | undefined>(["button", "select", "option", "form"]);
const MAX_STATE_WORDS = 12, MIN_NEW_STEMS = 3, MAX_READ_CHARS = 5_000;

/** The reason for one such line. */
export function reasonForLone(lone: Lone): ReasonCode {
  const { lines, at, came, other } = lone, line = lines[at]!, whole = valueOf(line);
  const text = plain(whole.slice(0, MAX_READ_CHARS)), isBrief = wordCount(text) <= MAX_STATE_WORDS;
  const missing = other.missing(whole);
  if (missing === "" && isSentence(text)) return "rearranged";
  if (isBrief && !isLink(line) && mentions("soldOut", text)) return came ? "stock" : "restock";
  if (came && isBrief && !isLink(line) && tellsOfOutage(text)) return "outage";
  if ([text, missing].every((words) => amountsIn(words).length > 0) && !isLink(line)) return "amount";
  if (isFurniture(text)) return "menu";
  if (line.path === undefined && isTally(text) && !isSentence(text)) return "noise";
  if (isLink(line)) {
    // A table of contents, a second copy of a menu, or a widget's button.
    const isSpare = lone.isRepeated(line.text) || FORM_TAGS.has(line.tag);
    if (isSpare && !offersSomething(text)) return "menu";
    return came && (namesDocument(text) || isNextEdition(lines, at)) ? "document" : "link";
  }
  if (isHeading(lines, at)) return isSection(lone) ? (came ? "section_came" : "section_went") : "words";
  if (/\d/.test(text) && other.hasShapeOf(line.text) && periodsIn(missing).length === 0) return "figure";
  if (isStamp(text)) return "date";
  if (isContact(text)) return "contact";
  if (line.path !== undefined && !isSentence(text)) return "items";

  // What is left of a line that was moved and edited.
  if (wordCount(missing) < wordCount(text) / 2) {
    if (periodsIn(missing).length > 0) return "period";
    if (mentions("negation", missing)) return "denial";
    if (stemsOf(missing).size < MIN_NEW_STEMS) return "words";
  }
  const isRow = text.includes(CELL_BORDER);
  // Among counts that tick, one more row of figures is one more count.
  if (lone.ticks && /\d/.test(text) && (isRow || !isSentence(text))) return "figure";
  if (isSentence(text) && !isRow) return came ? "passage_came" : "passage_went";
  const isEntry = isRow || LIST_TAGS.has(line.tag) || lines[at + 1]?.tag === "li" || /^[-•*] /.test(text);
  return isEntry && wordCount(text) > 0 ? "member" : "words";
}

/** A heading that is set over text which was there, or over links alone, brings no section. */
function isSection({ lines, at, isLone, other }: Lone): boolean {
  const { text } = lines[at]!;
  if (other.hasShapeOf(text) && !isLone(at + 1)) return false;
  if (/\d/.test(text)) return true;
  for (let next = at + 1; isLone(next); next++) {
    if (!lines[next]!.role) return other.missing(lines[next]!.text) !== "";
  }
  return false;
}

/** Whether a link differs from the one beside it only in its date or its number. */
function isNextEdition(lines: Line[], at: number): boolean {
  const editionless = (line?: Line) =>
    line && /\d/.test(line.text) && withoutDates(plain(line.text)).replace(/[\d\s.]/g, "");
  const name = editionless(lines[at]);
  return !!name && [at - 1, at + 1].some((other) => editionless(lines[other]) === name);
}

/** One more "Add to cart" is news, though the page had others. */
function offersSomething(text: string): boolean {
  return (["buy", "notify", "trade", "itemAction", "document"] as const).some((topic) =>
    mentions(topic, text)
  );
}
