/** The message for an action, made from the server's answer and never from what was asked. */
import type { Effect, Step } from "../../web/api/effect.ts";

/** A word about what was just done. */
export interface Toast {
  text: string;
  /** The part of `text` that says what was done, by which an undo names it. */
  did?: string;
  failed?: true;
  /** The requests that reverse it. */
  undo?: Step[];
  /** The action whose undo has failed, and can be tried again. */
  retry?: Toast;
}

const MAX_NOTES = 3;

/** A sentence about so many things. */
type Sentence = string | ((n: number) => string);

/** A sentence for what was done, and one for each reason that the endpoint can give for doing nothing. */
export type Wording<Reason extends string> = Record<"done" | Reason, Sentence>;

/** Says what an action did and did not do, and offers its undo. */
export function toastOf<Reason extends string>(
  { done, skipped, undo }: Effect<Reason>,
  wording: Wording<NoInfer<Reason>>,
): Toast {
  const outcomes = [{ reason: "done" as const, ids: done }, ...skipped].filter(({ ids }) => ids.length > 0);
  const sentences = outcomes.map(({ reason, ids }) => {
    const sentence: Sentence = wording[reason];
    return typeof sentence === "string" ? sentence : sentence(ids.length);
  });
  return { text: sentences.join(" ") || "There was nothing to do.", did: sentences[0], undo };
}

/** A toast with the first of the server's warnings, for which it stays until it is dismissed. */
export function withNotes(toast: Toast, notes: string[]): Toast {
  if (notes.length === 0) return toast;
  const more = notes.length > MAX_NOTES ? [`And ${notes.length - MAX_NOTES} more like that.`] : [];
  return { ...toast, text: [toast.text, ...notes.slice(0, MAX_NOTES), ...more].join(" "), failed: true };
}

/** One toast for two actions, with the words of the first. Its undo reverses both. */
export function together(first: Toast, second: Toast): Toast {
  return { ...first, undo: [...first.undo ?? [], ...second.undo ?? []] };
}
