/** Sending what the channels are owed. The code that sends is loaded only if something is. */
import type { Failure } from "../core/errors.ts";
import { allChannels, backlogOf } from "../store/views/outbox.ts";
import type { App } from "./app.ts";

/** What one channel got. */
export interface Delivery {
  channel: string;
  /** These three count notifications, not messages. */
  sent: number;
  rejected: number;
  backlog: number;
  /** Why something was rejected, or is still owed. */
  error?: Failure;
  retry_at?: string;
  /** Another process is sending to it, and takes this backlog too. */
  busy?: true;
}

/** Part of a result. `deliveries` has the channels that were owed something. */
export interface Delivered {
  deliveries?: Delivery[];
}

/** How hard to try. */
export interface Effort {
  /** Tries a channel that is resting after a failure too. */
  force: boolean;
  /** No message is started after this long. */
  budgetMs: number;
  signal?: AbortSignal;
}

/** An MCP client waits a minute for its answer, and the fetch and a last attempt have to fit in it too. */
const BUDGET_MS = { cli: 60_000, mcp: 10_000 };

/** Delivers at the end of a check or a run. Whatever goes wrong is in the result. */
export async function deliverAfterChecks(app: App, signal?: AbortSignal): Promise<Delivered> {
  const deliveries = await deliver(app, { force: false, budgetMs: BUDGET_MS[app.caller.kind], signal });
  return deliveries.length > 0 ? { deliveries } : {};
}

/** Tries everything that is owed, now. */
export async function deliverNow(app: App, signal?: AbortSignal): Promise<Required<Delivered>> {
  return { deliveries: await deliver(app, { force: true, budgetMs: Infinity, signal }) };
}

async function deliver(app: App, effort: Effort): Promise<Delivery[]> {
  const { db } = app.store;
  const owed = allChannels(db).filter(({ id }) => backlogOf(db, id) > 0);
  if (owed.length === 0 || effort.signal?.aborted) return [];
  const { Courier } = await import("./courier.ts");
  const policy = await app.policy();
  return Promise.all(owed.map((channel) => new Courier(app, channel, effort).deliver(policy)));
}
