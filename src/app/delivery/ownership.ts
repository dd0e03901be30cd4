/** Whose a channel is, and who may choose where it points. */
import { isIP } from "node:net";
import { bareHost } from "../../core/address/url.ts";
import { MonitorError } from "../../core/errors.ts";
import type { ChannelSpec } from "../../core/events.ts";
import { classifyAddress } from "../../net/address.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { requirePerson } from "../people/find_person.ts";
import type { ChannelEdit, OpenChannel } from "./channel_edit.ts";

/** The channel with its owner and its reach. A new one is its maker's own, if they have an account. */
export function withOwner(
  context: Context,
  tx: Reader,
  current: OpenChannel | undefined,
  edit: ChannelEdit,
  next: OpenChannel,
): OpenChannel {
  const { person } = context.caller, named = edit.owner ?? (current ? current.owner : person);
  const owner = named ? requirePerson(tx, named).name : undefined;
  if (!owner || owner !== person) context.require("manage_channels");
  if (context.may("manage_channels") || next.address === current?.address) return { ...next, owner };
  if (isPlainlyPrivate(next.address)) {
    throw new MonitorError(
      "not_allowed",
      "That server is on a private network. Give a public one, or ask an admin to set this up for you.",
    );
  }
  return { ...next, owner, public_only: true };
}

/** Refuses a name that a channel has. Names are one list, since the operator knows a channel by nothing else. */
export function refuseTaken({ caller }: Context, { name, owner }: ChannelSpec): never {
  const isAnothers = caller.person !== undefined && owner !== caller.person;
  throw new MonitorError(
    "channel_exists",
    `There is a channel named "${name}" already. ${
      isAnothers ? "It is not yours, so" : "Edit it, or"
    } choose another name.`,
  );
}

/** This only refuses early what would never be sent. Every address is judged again when it is dialled. */
function isPlainlyPrivate(address: string): boolean {
  const urls = /^telegram:/i.test(address)
    ? new URLSearchParams(address.split("?")[1]).getAll("api")
    : [address];
  return urls.some((typed) => {
    const url = URL.parse(typed.replace(/^[\w+]+:/, "http:")), host = url ? bareHost(url) : "";
    return isIP(host) ? classifyAddress(host) !== undefined : /(^|\.)localhost\.?$/.test(host);
  });
}
