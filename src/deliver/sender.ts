/** What every kind of channel is given, and what it answers. */
import type { Batch } from "../core/channel.ts";
import type { Failure } from "../core/errors.ts";
import type { InboxItem } from "../core/events.ts";
import { canonicalJson, sha256 } from "../core/hash.ts";
import type { Wire } from "./wire.ts";

/** One message. Every attempt at it is given the same members. */
export interface Message {
  id: string;
  form: Batch["form"] | "test";
  /** Oldest first; none in a test. */
  items: InboxItem[];
  /** The log's head and the time, as of the first attempt. */
  head: string;
  at: number;
}

/** How an attempt ended. With no `error`, the receiver has the message. */
export interface Receipt {
  /** In our own words alone, since a library's or a receiver's can repeat the address. */
  error?: Failure;
  /** The message itself was refused, so trying again would only block those behind it. */
  final?: boolean;
  /** The pause that the receiver asked for. */
  waitMs?: number;
}

/** A channel's address, ready for use. */
export interface Sender {
  /** One message carries all that is owed. */
  digest: boolean;
  /** The least time between two messages. */
  gapMs: number;
  /** Never throws. */
  send(message: Message, wire: Wire): Promise<Receipt>;
}

/** An id that follows from what a message is, so that even a store restored from a backup repeats it. */
export function messageId(...identity: unknown[]): string {
  return `msg_${sha256(canonicalJson(identity)).slice(0, 32)}`;
}
