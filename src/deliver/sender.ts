/** What every kind of channel is given, and what it answers. */
import type { InboxItem } from "../core/events.ts";
import type { Batch } from "../core/recorded/batches.ts";
import type { PictureFiles } from "../core/recorded/picture.ts";
import { canonicalJson, sha256 } from "../util/hash.ts";
import type { Receipt } from "./receipt.ts";
import type { Transport } from "./transport.ts";

/** One message. Every attempt at it is given the same members. */
export interface Message {
  id: string;
  form: Batch["form"] | "test";
  /** Oldest first, or by watch for a channel with digests; none in a test. */
  items: InboxItem[];
  /** The inbox in the app, if a server has one. */
  appUrl?: string;
  /** Reads the items' marked pictures, as far as they fit in so many bytes. */
  pictures?(maxBytes: number): PictureFiles;
  /** The recipients who have these items already, as receipts named them. */
  reached?: string[];
  /** The log's head and the time, as of the first attempt. */
  head: string;
  at: number;
}

/** A channel's address, ready for use. */
export interface Sender {
  /** One message carries all that is owed. */
  digest: boolean;
  /** More than this many owed at once go as one digest, since the receiver might drop them unsaid. */
  maxBurst?: number;
  /** The least time between two messages. */
  gapMs: number;
  /** Never throws. */
  send(message: Message, transport: Transport): Promise<Receipt>;
}

/** An id that follows from what a message is, so that even a store restored from a backup repeats it. */
export function messageId(...identity: unknown[]): string {
  return `msg_${sha256(canonicalJson(identity)).slice(0, 32)}`;
}
