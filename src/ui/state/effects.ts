/** The message for an action, made from the server's answer and never from what was asked. */
import { clip } from "../../util/text.ts";
import type { Effect, Step } from "../../web/api/effect.ts";

/** A word about what was just done. */
export interface Toast {
  text: string;
  failed?: true;
  undo?: Undo;
  /** An undo that has failed, and can be tried again. */
  retry?: Undo;
}

/** The way to reverse an action. */
export interface Undo {
  /** The action and what it was done to: "pausing “Kettle”". */
  what: string;
  steps: Step[];
  /** Called once it has been reversed. */
  after?(): void;
}

const MAX_NOTES = 3, MAX_NAME_CHARS = 60;

/** A sentence about so many things. */
type Sentence = string | ((n: number) => string);

/** A sentence for what was done, and one for each reason that the endpoint can give for doing nothing. `what` names it for its undo. */
export type Wording<Reason extends string> = Record<"done" | "what" | Reason, Sentence>;

/** Says what an action did and did not do, and offers its undo. */
export function toastOf<Reason extends string>(
  { done, skipped, undo }: Effect<Reason>,
  wording: Wording<NoInfer<Reason>>,
): Toast {
  const outcomes = [{ reason: "done" as const, ids: done }, ...skipped].filter(({ ids }) => ids.length > 0);
  const say = (sentence: Sentence, n: number) => typeof sentence === "string" ? sentence : sentence(n);
  return {
    text: outcomes.map(({ reason, ids }) => say(wording[reason], ids.length)).join(" ") ||
      "There was nothing to do.",
    undo: undo.length > 0 ? { what: say(wording.what, done.length), steps: undo } : undefined,
  };
}

/** A watch's name or a change's title, as a toast has it. */
export function quote(name: string): string {
  return `“${clip(name, MAX_NAME_CHARS)}”`;
}

/** A toast with the first of the server's warnings, for which it stays until it is dismissed. */
export function withNotes(toast: Toast, notes: string[]): Toast {
  if (notes.length === 0) return toast;
  const more = notes.length > MAX_NOTES ? [`And ${notes.length - MAX_NOTES} more like that.`] : [];
  return { ...toast, text: [toast.text, ...notes.slice(0, MAX_NOTES), ...more].join(" "), failed: true };
}

/** One toast for two actions, with the words of the first. Its undo reverses both. */
export function together(first: Toast, second: Toast): Toast {
  const undo = first.undo ?? second.undo, steps = [first, second].flatMap(({ undo }) => undo?.steps ?? []);
  return { ...first, undo: undo && { ...undo, steps } };
}
