/** Whether a text says what state something is in. */
import { mentions, wordCount } from "../language/matcher.ts";
import { tellsOfOutage } from "./sense.ts";

/** A longer text is a statement. */
export const MAX_STATE_WORDS = 6;

/** Whether plain text is a few words on stock or service: "Sold out", "Status: down". */
export function tellsOfState(text: string): boolean {
  return wordCount(text) <= MAX_STATE_WORDS &&
    (tellsOfOutage(text) ||
      (["status", "inStock", "soldOut", "obtainable"] as const).some((topic) => mentions(topic, text)));
}
