/** What kind of thing a line says. These take plain text. */
import { withoutContacts, withoutDates } from "../language/facts.ts";
import { mentions, wordCount } from "../language/matcher.ts";

const SENTENCE_WORDS = 8, ENDED_SENTENCE_WORDS = 4;
const MAX_STAMP_WORDS = 20, MAX_CONTACT_WORDS = 14;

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

/** Whether it is what a site says to every visitor: a banner on cookies, an invitation, a button's label. */
export function isFurniture(text: string): boolean {
  return wordCount(text) <= SENTENCE_WORDS && (mentions("furniture", text) || mentions("helpful", text));
}
