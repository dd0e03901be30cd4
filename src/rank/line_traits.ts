/** What kind of thing a line says. These take plain text. */
import { withoutContacts, withoutDates } from "../language/facts.ts";
import { lazy } from "../language/lazy.ts";
import { anyOf, mentions, wordCount } from "../language/matcher.ts";

const SENTENCE_WORDS = 8, ENDED_SENTENCE_WORDS = 4;
const MAX_STAMP_WORDS = 20, MAX_CONTACT_WORDS = 14;

const furniture = lazy(() => new RegExp(`^\\P{L}*${anyOf("furniture")}\\P{L}*$`, "u"));

/** Whether it is long enough to state something, or ends as a statement does. */
export function isSentence(text: string): boolean {
  return wordCount(text) >= (/[.!;。！]["”]?$/.test(text) ? ENDED_SENTENCE_WORDS : SENTENCE_WORDS);
}

/** Whether it only says when the page was written, or since when it applies. */
export function isStamp(text: string): boolean {
  return wordCount(text) <= MAX_STAMP_WORDS && (mentions("updated", text) || mentions("inForce", text)) &&
    withoutDates(text) !== text;
}

/** Whether it only says where to write or call. */
export function isContact(text: string): boolean {
  return wordCount(text) <= MAX_CONTACT_WORDS && withoutContacts(text) !== text;
}

/** Whether a link's words are those of a file, an order or a report. */
export function namesDocument(text: string): boolean {
  return wordCount(text) > 1 && mentions("document", text);
}

/** Whether it is what a site says to every visitor, such as "Back to top". */
export function isFurniture(text: string): boolean {
  return wordCount(text) <= SENTENCE_WORDS && furniture().test(text);
}

/** Whether it gives no more than an age, or a count of views, likes or visitors. */
export function isTally(text: string): boolean {
  if (wordCount(text) > SENTENCE_WORDS || mentions("limit", text) || mentions("trade", text)) return false;
  const isAge = (mentions("updated", text) || mentions("posted", text)) &&
    (["agoAfter", "agoBefore", "namedDay"] as const).some((topic) => mentions(topic, text));
  const isCount = mentions("counted", text) || mentions("helpful", text) ||
    (mentions("people", text) && mentions("present", text));
  return isAge || (isCount && /\d/.test(text));
}
