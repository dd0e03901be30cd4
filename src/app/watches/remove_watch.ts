/** Removing watches, and undoing that. A removed watch keeps its history and its notifications, but not its secrets. */
import { MonitorError, usageError } from "../../core/errors.ts";
import { secretsOf } from "../../core/watch.ts";
import type { WatchState } from "../../core/watch_state.ts";
import { OWNERS, type Writer } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { dropMember, refuseMember, restoreMembers } from "../sections/members.ts";
import { requireWatch, watchesKnownAs, type WatchRef } from "./find_watch.ts";

const UNDO_MS = 10 * 60_000;

/** The secrets of watches that were just removed, by id. They are in memory alone, so that a slip can be undone whole. */
export class Bin {
  readonly #secrets = new Map<string, string>();

  keep(id: string, value: string): void {
    this.#secrets.set(id, value);
    Deno.unrefTimer(setTimeout(() => this.#secrets.delete(id), UNDO_MS));
  }

  get(id: string): string | undefined {
    return this.#secrets.get(id);
  }
}

/** Removes watches, all of them or none, and gives their names. */
export function removeWatches(context: Context, names: WatchRef[], bin?: Bin): Promise<string[]> {
  context.require("edit_watches");
  return context.write((tx) =>
    [...new Set(names)].map((name) => removeWatch(tx, requireWatch(tx, name), bin))
  );
}

/** Removes a watch with its secrets, and gives its name. */
export function removeWatch(tx: Writer, state: WatchState, bin?: Bin): string {
  const { id, spec } = state;
  refuseMember(tx, state);
  for (const [, secret] of secretsOf(spec)) {
    const value = tx.secrets.get(secret);
    if (value !== undefined) bin?.keep(secret, value);
  }
  tx.append({ type: "watch_removed", watch: id, data: {} });
  tx.secrets.drop(OWNERS.watch(id));
  tx.secrets.dropJar(id);
  tx.responses.drop(id);
  for (const member of tx.sections.membersOf(id)) dropMember(tx, member.id);
  return spec.name;
}

/** Brings removed watches back as they were, all of them or none. Their next checks tell what changed meanwhile. */
export function restoreWatches(
  context: Context,
  names: WatchRef[],
  bin?: Bin,
): Promise<{ restored: string[]; notes: string[] }> {
  context.require("edit_watches");
  return context.write((tx) => {
    const notes: string[] = [];
    const restored = [...new Set(names)].map((name) => {
      const [state] = watchesKnownAs(tx, name);
      notes.push(...restoreWatch(context, tx, state, bin));
      return state.spec.name;
    });
    return { restored, notes };
  });
}

/** Brings one back, and gives a remark for each secret that it no longer has. */
export function restoreWatch(context: Context, tx: Writer, state: WatchState, bin?: Bin): string[] {
  const { id, spec, removed } = state;
  refuseMember(tx, state);
  if (!removed) throw usageError(`The watch "${spec.name}" has not been removed.`);
  if (tx.watches.byName(spec.name)) {
    throw new MonitorError(
      "watch_exists",
      `Another watch is named "${spec.name}" now. Rename that one first.`,
    );
  }
  tx.append({ type: "watch_restored", watch: id, data: {} });
  restoreMembers(tx, id);
  return secretsOf(spec).flatMap(([slot, secret]) => {
    const value = bin?.get(secret);
    if (value === undefined) {
      return `The ${slot} of "${spec.name}" was erased. ${context.caller.advise("set_watch_secret")}`;
    }
    tx.secrets.putBack(secret, OWNERS.watch(id), value);
    return [];
  });
}
