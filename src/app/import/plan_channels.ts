/** What an import would do to the channels. Nothing here writes. */
import { hasReference, HIDDEN_SECRET } from "../../core/address/secret.ts";
import { MonitorError, usageError } from "../../core/errors.ts";
import type { ChannelState } from "../../core/recorded/channel.ts";
import type { ChannelEntry, Remark } from "../../importers/reading.ts";
import type { Reader } from "../../store/store.ts";
import { canonicalJson } from "../../util/hash.ts";
import { count } from "../../util/text.ts";
import type { Context } from "../context.ts";
import {
  type ChannelEdit,
  checkChannelName,
  mergeChannel,
  type OpenChannel,
  openChannel,
  readChannelEdit,
} from "../delivery/channel_edit.ts";
import { exportedSecret } from "../delivery/export_channels.ts";
import { unknownTagNote, unknownTags } from "../delivery/list_channels.ts";

/** An entry whose parts are valid, each on its own, or else why not. */
export type ChannelCandidate = Pick<Remark, "where" | "name"> & { edit: ChannelEdit; error?: string };

/** What becomes of a file's channels. */
export interface ChannelPlan {
  saves: { current?: ChannelState; next: OpenChannel; outcome: "added" | "edited" | "unchanged" }[];
  removals: ChannelState[];
  errors: Remark[];
  notes: Remark[];
}

/** The operator's choices, and what the rest of the file comes to. */
export interface ChannelRules {
  sync: boolean;
  /** The operator lets this file say where alerts go. */
  trusted: boolean;
  watchesHaveErrors: boolean;
  /** The watches as they will be. */
  watches: { tags?: string[] }[];
}

const UNSET: ChannelEdit = { secret: "", tags: [], digest: "", min_importance: "", heartbeat: false };
const TRUST = "If you trust the file with your alerts and secrets, pass --allow-secret-refs.";

/** Validates every entry. A bad one does not stop the rest. With `sync`, what an entry leaves out is unset. */
export function checkChannels(entries: ChannelEntry[], sync: boolean): ChannelCandidate[] {
  return entries.map(({ where, error, fields: { name = "", url, ...options } }) => {
    const candidate: ChannelCandidate = { where, edit: {} };
    try {
      if (!name) throw usageError(error ?? "It has no name.");
      checkChannelName(name);
      candidate.name = name;
      const edit = readChannelEdit({ ...sync ? UNSET : {}, ...options, address: url });
      return { ...candidate, error, edit };
    } catch (fault) {
      return { ...candidate, error: usageMessage(fault) };
    }
  });
}

/** Plans against `tx`, or against nothing if there is no store yet. */
export function planChannels(
  context: Context,
  tx: Reader | undefined,
  candidates: ChannelCandidate[],
  rules: ChannelRules,
): ChannelPlan {
  const plan: ChannelPlan = { saves: [], removals: [], errors: [], notes: [] };
  const unmentioned = new Map(tx?.outbox.channelsOf(undefined).map((state) => [state.spec.name, state]));
  const personal = new Set<string | undefined>(
    tx?.outbox.channels().flatMap(({ spec }) => spec.owner ? spec.name : []),
  );
  const seen = new Set<string | undefined>();
  for (const { where, name, edit, error } of candidates) {
    const current = name === undefined ? undefined : unmentioned.get(name);
    if (current) unmentioned.delete(current.spec.name);
    try {
      if (error) throw usageError(error);
      if (seen.has(name)) throw usageError("An earlier channel has this name. Rename one.");
      if (personal.has(name)) throw usageError("Somebody's own channel has this name. Rename this one.");
      seen.add(name);
      const before = current && openChannel(tx!, current.spec);
      const { save, notes } = planChannel(context, name!, before, edit, rules);
      if (save) plan.saves.push({ ...save, current });
      plan.notes.push(...notes.map((message) => ({ where, name, message })));
    } catch (fault) {
      plan.errors.push({ where, name, message: usageMessage(fault) });
    }
  }
  // An entry that did not go in may be the very one that stands for a stored channel, or was to take its place.
  const isWhole = !rules.watchesHaveErrors && plan.saves.length === candidates.length;
  if (rules.sync && tx) planRemovals(tx, plan, [...unmentioned.values()], { ...rules, isWhole });
  return plan;
}

function planChannel(
  context: Context,
  name: string,
  before: OpenChannel | undefined,
  written: ChannelEdit,
  { trusted, watches }: ChannelRules,
): { save?: ChannelPlan["saves"][number]; notes: string[] } {
  const edit = { ...written };
  for (const key of ["address", "secret"] as const) {
    if (edit[key] !== HIDDEN_SECRET) continue;
    edit[key] = before?.[key];
    if (!edit[key]) {
      return { notes: [`The store does not hold its ${key}, so it was left out. Use monitor channel.`] };
    }
  }
  const { next, note } = mergeChannel(context, name, before, edit);
  const notes = unknownTags(next.tags, watches).map(unknownTagNote);
  // The kind depends on which variables are set here.
  const same = before && canonicalJson({ ...before, kind: "" }) === canonicalJson({ ...next, kind: "" });
  if (same) return { save: { next, outcome: "unchanged" }, notes };

  const inClear = [written.address, written.secret].filter((value) =>
    value && exportedSecret(value) !== value
  );
  if (!trusted) {
    // A script that moves watches by export and import has never needed the flag, and must not begin to fail.
    if (inClear.length === 0) {
      return { notes: [`This channel was not ${before ? "changed" : "added"}. ${TRUST}`] };
    }
    throw usageError(`It would send alerts to an address of the file's choosing. ${TRUST}`);
  }
  if (note) notes.push(note);
  if (inClear.some((value) => !hasReference(value!))) {
    notes.push(
      "Whoever reads the file can read its URL or its secret. Write a reference: ${MONITOR_SECRET_...}.",
    );
  }
  return { save: { next, outcome: before ? "edited" : "added" }, notes };
}

function planRemovals(
  tx: Reader,
  plan: ChannelPlan,
  unmentioned: ChannelState[],
  rules: { trusted: boolean; isWhole: boolean },
): void {
  for (const state of unmentioned) {
    const kept = (why: string) => ({
      where: "the file",
      name: state.spec.name,
      message: `This channel is not listed, but was kept. ${why}`,
    });
    const owed = tx.outbox.countOwed(state.id) + state.rejected;
    if (!rules.trusted) plan.notes.push(kept(TRUST));
    else if (!rules.isWhole) plan.notes.push(kept("Not all of the file went in."));
    else if (owed === 0) plan.removals.push(state);
    else {
      const cure = "Use monitor deliver --digests --rejected, or else monitor channel remove.";
      plan.errors.push(kept(`It has yet to get ${count(owed, "notification")}. ${cure}`));
    }
  }
}

function usageMessage(fault: unknown): string {
  if (fault instanceof MonitorError && fault.code === "usage") return fault.message;
  throw fault;
}
