/** An item of the inbox, and marking items as done. */
import { count } from "../../util/text.ts";
import { act } from "../state/acting.ts";
import { call, type Input, type Result } from "../state/api.ts";
import { quote, type Toast, toastOf } from "../state/effects.ts";
import { consumer } from "../state/me.ts";

export type Item = Result<"GET /inbox/latest">["items"][number];

/** A dialog about one item. `onDone` is called if it has dealt with the item. */
export interface Opened {
  item: Item;
  onClose(): void;
  onDone?(): void;
}

/** Marks as done all that match and have been seen. */
export function finishAll(filter: Input<"POST /inbox/review-all">): Promise<void> {
  return act(async () =>
    doneToast(await call("POST /inbox/review-all", { ...filter, consumer: consumer.value }))
  );
}

/** Tells that items are done, or the `only` one, and offers to undo that. */
export function doneToast({ effect }: Result<"POST /inbox/review">, only?: Item): Toast {
  return toastOf(effect, {
    done: (n) => only ? `Marked as done: ${quote(only.title)}.` : `${n.toLocaleString()} marked as done.`,
    what: (n) => `marking ${only ? quote(only.title) : count(n, "item")} as done`,
    already: (n) => n > 1 ? `${n.toLocaleString()} were done already.` : "It was done already.",
  });
}
