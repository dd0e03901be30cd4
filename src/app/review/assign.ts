/** Asking one person to look at a notification. */
import { usageError } from "../../core/errors.ts";
import type { Context } from "../context.ts";
import { requirePerson } from "../people/find_person.ts";
import { GRANTS } from "../people/roles.ts";
import { requireEntry } from "./choose.ts";

/** Whose an item is now, and whose it was. */
export interface Assigned {
  seq: number;
  outcome: "assigned" | "already" | "changed";
  assignee: string | null;
  was: string | null;
  /** How many of the assignee's own channels are now owed word of it. */
  channel_count: number;
}

/**
 * Assigns an item, or with `null` takes it back. With `was`, only if it is still that person's, so that nobody undoes
 * a colleague's choice unseen. Repeating it tells nobody again, unless the assignee has reviewed the item since.
 */
export function assign(
  context: Context,
  seq: number,
  to: string | null,
  was?: string | null,
): Promise<Assigned> {
  context.require("review");
  return context.write((tx): Assigned => {
    requireEntry(tx, seq);
    const person = to === null ? undefined : requirePerson(tx, to), assignee = person?.name ?? null;
    if (person && !GRANTS[person.role].includes("review")) {
      throw usageError(`${assignee} is a ${person.role}, and cannot review. Choose somebody else.`);
    }
    const present = tx.people.assigneeOf(seq),
      left = { seq, assignee: present, was: present, channel_count: 0 };
    if (present === assignee && (!assignee || tx.people.openTo(assignee).includes(seq))) {
      return { ...left, outcome: "already" };
    }
    if (was !== undefined && was !== present) return { ...left, outcome: "changed" };
    tx.append({ type: "assigned", watch: null, data: { seq, assignee } });
    const channel_count = assignee ? tx.outbox.channelsToTell(assignee).length : 0;
    return { seq, outcome: "assigned", assignee, was: present, channel_count };
  });
}
