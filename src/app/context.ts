import { type Failure, MonitorError } from "../core/errors.ts";
import type { Author, Reader, Store, Writer } from "../store/store.ts";
import { clip } from "../util/text.ts";
import { explain } from "./advice.ts";
import { type Caller, CAPABILITIES, type Capability } from "./caller.ts";
import { GRANTS } from "./people/roles.ts";
import { vouchFor } from "./people/vouch.ts";
import type { Runtime } from "./runtime.ts";

/** Every event repeats its origin, and an unchanged observation has to stay small. */
const MAX_CALLER_CHARS = 40;

/** What lasts for one request: who makes it, and the signal that abandons it. */
export class Context implements Author {
  /** A request stays with the store that it began with, and so fails if that is restored under it. */
  #store: Store | undefined;

  constructor(
    readonly runtime: Runtime,
    readonly caller: Caller,
    readonly signal: AbortSignal = new AbortController().signal,
  ) {}

  /** Who the log says acted. */
  get origin(): string {
    const { frontEnd, person } = this.caller;
    return `${frontEnd}:${person ?? clip(this.caller.name().replace(/\p{C}/gu, ""), MAX_CALLER_CHARS)}`;
  }

  /** The store, which is created if there is none. */
  get store(): Store {
    this.require("read");
    return this.#store ??= this.runtime.openStore(this, { create: true });
  }

  /** The store, for use cases to which a new, empty one would be a wrong answer. */
  get existingStore(): Store {
    this.require("read");
    return this.#store ??= this.runtime.openStore(this, { create: false });
  }

  /** Whether a backup has taken the place of this request's store. */
  get wasRestored(): boolean {
    return this.#store?.wasRestored ?? false;
  }

  read<T>(work: (tx: Reader) => T): T {
    return this.store.read(work);
  }

  write<T>(work: (tx: Writer) => T): Promise<T> {
    return this.store.write(this, (tx) =>
      work({
        ...tx,
        append: (...drafts) => {
          for (const draft of drafts) vouchFor(this.caller, tx, draft);
          return tx.append(...drafts);
        },
      }));
  }

  now(): number {
    return this.runtime.now();
  }

  may(capability: Capability): boolean {
    return this.caller.capabilities.includes(capability);
  }

  /** Refuses a caller who has not been granted this. `what` is the part of it that they have asked for. */
  require(capability: Capability, what: string = CAPABILITIES[capability]): void {
    if (this.may(capability)) return;
    const refusal = `You may not ${what}.`;
    if (this.caller.person !== undefined && GRANTS.admin.includes(capability)) {
      throw new MonitorError("not_allowed", `${refusal} Ask an admin.`);
    }
    throw new MonitorError("not_allowed", refusal, "ask_operator");
  }

  /** Whose inbox they read. A person reads their own, whichever they name. */
  inboxOf(consumer?: string): string | undefined {
    return this.caller.person ?? consumer;
  }

  /** A failure as this caller is told it. */
  explain(failure: Failure): Failure {
    return explain(failure, this.caller.advise);
  }

  /** The same caller's request, under another signal. */
  until(signal: AbortSignal): Context {
    const context = new Context(this.runtime, this.caller, signal);
    context.#store = this.#store;
    return context;
  }
}
