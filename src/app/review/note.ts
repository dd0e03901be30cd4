import { usageError } from "../../core/errors.ts";
import type { Comment } from "../../core/events.ts";
import { stripInvisible } from "../../util/invisible.ts";
import type { Context } from "../context.ts";
import { requireEntry } from "./choose.ts";
import { reviewState } from "./position.ts";

/** The log keeps a note for good, and every reader of the item is shown it. */
export const MAX_NOTE_CHARS = 2_000;

/** Records what the caller says about a notification. It reviews nothing. */
export function addNote(
  context: Context,
  seq: number,
  given: string,
  consumer = context.caller.person,
): Promise<{ seq: number; comment: Comment }> {
  context.require("review");
  const text = given.replaceAll("\r\n", "\n").trim().toWellFormed();
  if (stripInvisible(text).trim() === "") throw usageError("A note needs some text.");
  if (text.length > MAX_NOTE_CHARS) {
    throw usageError(`A note has at most ${MAX_NOTE_CHARS} characters, and this one has ${text.length}.`);
  }
  return context.write((tx) => {
    requireEntry(tx, seq);
    const signed = consumer === undefined ? {} : { consumer: reviewState(tx, consumer).consumer };
    // A request whose answer was lost may come again.
    const last = tx.inbox.comments(seq).at(-1);
    if (last?.by === context.origin && last.text === text) return { seq, comment: last };
    tx.append({ type: "noted", watch: null, data: { seq, text, ...signed } });
    return { seq, comment: tx.inbox.comments(seq).at(-1)! };
  });
}
