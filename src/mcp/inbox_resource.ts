import { ResourceNotFoundError, type Server, type Transport } from "@modelcontextprotocol/server";
import type { Context } from "../app/context.ts";
import { inboxRevision } from "../app/review/position.ts";
import { DEFAULT_MAX_CHARS } from "./bound.ts";
import { bounded } from "./toolbox.ts";
import { boundedInbox } from "./tools/inbox.ts";

/** Its entry in the list of resources. */
export const INBOX = {
  uri: "monitor://inbox",
  name: "inbox",
  description:
    "The unreviewed notifications, oldest first. Subscribe to hear of new ones. Reading never acknowledges.",
  mimeType: "application/json",
};
/** SQLite tells no other process of a commit, so a subscription looks. One look costs microseconds. */
const POLL_MS = 500;

/** The inbox as a resource. Disposing of it ends any subscription. */
export class InboxResource implements Disposable {
  readonly #newContext: () => Context;
  readonly #report: (error: Error) => void;
  #server?: Server;
  #poll?: ReturnType<typeof setInterval>;

  constructor(newContext: () => Context, report: (error: Error) => void) {
    this.#newContext = newContext;
    this.#report = report;
  }

  /** Its text. */
  read(): Promise<string> {
    return bounded(DEFAULT_MAX_CHARS, true, (room) => boundedInbox(this.#newContext(), {}, room));
  }

  /** Answers the requests to subscribe on `server`, which from now on is the one that tells of changes. */
  takeSubscriptionsOn(server: Server): void {
    this.#server = server;
    server.setRequestHandler("resources/subscribe", ({ params: { uri } }) => {
      expectInbox(uri);
      this.#watch(inboxRevision(this.#newContext()));
      return {};
    });
    server.setRequestHandler("resources/unsubscribe", ({ params: { uri } }) => {
      expectInbox(uri);
      this.#stop();
      return {};
    });
  }

  /**
   * From version 2026-07-28 a client subscribes with `subscriptions/listen`. The SDK answers that itself, tells no
   * handler, and passes our notifications only to those who listen. So watching starts when one is seen on the way in.
   */
  overhear(transport: Transport): void {
    const deliver = transport.onmessage;
    transport.onmessage = (message, extra) => {
      if ("method" in message && message.method === "subscriptions/listen") this.#watch(this.#revision());
      deliver?.(message, extra);
    };
  }

  [Symbol.dispose](): void {
    this.#stop();
  }

  #watch(seen: string | undefined): void {
    this.#poll ??= setInterval(() => {
      const revision = this.#revision();
      if (revision === undefined || revision === seen) return;
      seen = revision;
      this.#server?.sendResourceUpdated({ uri: INBOX.uri }).catch(this.#report);
    }, POLL_MS);
  }

  #stop(): void {
    clearInterval(this.#poll);
    this.#poll = undefined;
  }

  /** Nothing while the store cannot be read. */
  #revision(): string | undefined {
    try {
      return inboxRevision(this.#newContext());
    } catch (error) {
      this.#report(error as Error);
      return undefined;
    }
  }
}

function expectInbox(uri: string): void {
  if (uri !== INBOX.uri) {
    throw new ResourceNotFoundError(uri, `The only resource that changes is ${INBOX.uri}.`);
  }
}
