/** Adding, editing, removing and testing channels. */
import { hasReference } from "../../core/address/secret.ts";
import { type Failure, MonitorError, usageError } from "../../core/errors.ts";
import type { ChannelState } from "../../core/recorded/channel.ts";
import { showAddress } from "../../deliver/shown_address.ts";
import { OWNERS, type Reader, type Writer } from "../../store/store.ts";
import type { Context } from "../context.ts";
import {
  type ChannelEdit,
  checkChannelName,
  mergeChannel,
  type OpenChannel,
  openChannel,
  readChannelEdit,
} from "./channel_edit.ts";
import {
  channelsSeenBy,
  type ChannelSummary,
  mayManage,
  summarizeChannel,
  unknownTagNote,
} from "./list_channels.ts";
import { refuseTaken, withOwner } from "./ownership.ts";
import { refuseStaleChannel } from "./revision.ts";
import { sendTest } from "./send_test.ts";

export type { ChannelEdit };

/** A channel that was saved. `note` says what could not be checked, and which tags no watch has. */
export interface SavedChannel {
  channel: ChannelSummary;
  note?: string;
}

/** Adds a channel, which is owed every notification from now on. */
export function addChannel(context: Context, name: string, edit: ChannelEdit): Promise<SavedChannel> {
  return save(context, name, edit, (tx) => {
    checkChannelName(name);
    const taken = tx.outbox.channels().find(({ spec }) => spec.name === name);
    if (taken) refuseTaken(context, taken.spec);
    if (edit.secret === "") throw usageError("--secret is empty. Give one, or leave the flag out.");
    return undefined;
  });
}

/** A channel for whoever may edit it. Its `url` has `(secret)` for each secret, which an edit can give back. */
export function showChannel(
  context: Context,
  name: string,
): { channel: ChannelSummary; url: string; revision: number } {
  context.require("own_channels");
  return context.read((tx) => {
    const state = requireChannel(context, tx, name);
    return {
      channel: summarizeChannel(context, tx, state),
      url: showAddress(openChannel(tx, state.spec).address),
      revision: state.revision,
    };
  });
}

/** Changes a channel, which keeps its backlog. It refuses to overwrite what has changed since the revision `basedOn`. */
export function editChannel(
  context: Context,
  name: string,
  edit: ChannelEdit,
  basedOn?: number,
): Promise<SavedChannel> {
  return save(context, name, edit, (tx) => requireChannel(context, tx, name), basedOn);
}

/** Removes a channel with its secrets. `dropped` counts the notifications that it was still owed. Its owner may, in any role. */
export function removeChannel(context: Context, name: string): Promise<{ removed: string; dropped: number }> {
  return context.write((tx) => {
    const { id } = requireChannel(context, tx, name);
    const dropped = tx.outbox.countOwed(id);
    dropChannel(tx, id);
    return { removed: name, dropped };
  });
}

/** Sends one message that carries no notification, and is not tried again. */
export async function testChannel(
  context: Context,
  name: string,
): Promise<{ channel: string; ok: boolean; error?: Failure }> {
  context.require("own_channels");
  const { id, spec } = await context.write((tx) => requireChannel(context, tx, name));
  const error = await sendTest(context, id, spec);
  await context.write((tx) =>
    tx.append({ type: "channel_tested", watch: null, data: { channel: id, error } })
  );
  return { channel: name, ok: !error, error: error && context.explain(error) };
}

/** Records a channel, with its secrets kept out of the log, and returns its id. */
export function storeChannel(tx: Writer, current: ChannelState | undefined, next: OpenChannel): number {
  const id = current?.id ?? tx.outbox.nextId();
  const seal = (value: string) => tx.secrets.put(OWNERS.channel(id), value);
  const spec = { ...next, address: seal(next.address), secret: next.secret && seal(next.secret) };
  tx.append({ type: current ? "channel_edited" : "channel_added", watch: null, data: { channel: id, spec } });
  tx.secrets.drop(OWNERS.channel(id), [spec.address, spec.secret ?? spec.address]);
  return id;
}

/** Records a channel's removal, and erases its secrets. */
export function dropChannel(tx: Writer, id: number): void {
  tx.append({ type: "channel_removed", watch: null, data: { channel: id } });
  tx.secrets.drop(OWNERS.channel(id));
}

async function save(
  context: Context,
  name: string,
  typed: ChannelEdit,
  find: (tx: Reader) => ChannelState | undefined,
  basedOn?: number,
): Promise<SavedChannel> {
  context.require("own_channels");
  const refers = [typed.address, typed.secret].some((value) => value && hasReference(value));
  if (refers) context.require("use_secrets");
  const edit = readChannelEdit(typed);
  return await context.write((tx) => {
    const current = find(tx);
    const before = current && openChannel(tx, current.spec);
    const { next, note } = mergeChannel(context, name, before, edit);
    const id = storeChannel(tx, current, withOwner(context, tx, before, edit, next));
    const saved = tx.outbox.channel(id)!;
    if (current && basedOn !== undefined) refuseStaleChannel(tx, current, saved, basedOn);
    const channel = summarizeChannel(context, tx, saved);
    const notes = [note, ...channel.unknown_tags?.map(unknownTagNote) ?? []];
    return { channel, note: notes.filter(Boolean).join(" ") || undefined };
  });
}

/** A channel that is the caller's to change. */
function requireChannel(context: Context, tx: Reader, name: string): ChannelState {
  checkChannelName(name);
  const found = channelsSeenBy(context, tx).find(({ spec }) => spec.name === name);
  if (!found) {
    throw new MonitorError("unknown_channel", `There is no channel named "${name}".`, "list_channels");
  }
  if (!mayManage(context, found.spec)) context.require("manage_channels");
  return found;
}
