import type { Failure } from "../core/errors.ts";

/** How an attempt ended. With no `error`, the receiver has the message. */
export interface Receipt {
  /** In our own words alone, since a library's or a receiver's can repeat the address. */
  error?: Failure;
  /** The message itself was refused, so trying again would only block those behind it. */
  final?: boolean;
  /** The receiver said no, and its answer does not tell whether to this message or to any. */
  refused?: boolean;
  /** Digests of the recipients who have the message, if only others refused it. */
  reached?: string[];
  /** The pause that the receiver asked for. */
  waitMs?: number;
}
