import { type Failure, toFailure } from "../../core/errors.ts";
import { Batches } from "../../core/recorded/batches.ts";
import { backOffMs, type ChannelState, isResting, URLCHANGE_CHANNEL } from "../../core/recorded/channel.ts";
import { isoTime } from "../../core/times/time.ts";
import type { Receipt } from "../../deliver/receipt.ts";
import { Transport } from "../../deliver/transport.ts";
import type { Claimant, Reader, Writer } from "../../store/store.ts";
import type { Context } from "../context.ts";
import type { Delivery, Effort, Outgoing, Route } from "./route.ts";

/** A receiver that asks for a pause this short is waited for, a few times. A longer one is left to a later run. */
const MAX_PAUSE_MS = 10_000, MAX_PAUSES = 2;

/** One round of sending. */
interface Round {
  route: Route;
  batches: Batches;
  claimant: Claimant;
  changesOnly: boolean;
}

/** Takes one channel its backlog, a message at a time and in order, until that is done or the channel fails. */
export class Courier {
  readonly #id: number;
  readonly #claim: string;
  /** Of all its rounds. */
  readonly #tally: Pick<Delivery, "channel" | "sent" | "rejected" | "backlog">;
  #rejection: Failure | undefined;

  /** `open` throws if the channel's address cannot be read. */
  constructor(
    private readonly context: Context,
    channel: ChannelState,
    private readonly open: (context: Context, channel: ChannelState) => Route,
  ) {
    this.#id = channel.id;
    this.#claim = `channel ${channel.id}`;
    this.#tally = { channel: channel.spec.name, sent: 0, rejected: 0, backlog: 0 };
  }

  /** One round. Never throws, since the result of the check before it still has to be told. */
  async deliver(effort: Effort): Promise<Delivery> {
    const { context } = this;
    try {
      using claimant = context.store.claimant();
      const claimed = await context.write((tx) => {
        this.#tally.backlog = tx.outbox.countOwed(this.#id);
        return tx.claims.take(claimant, [this.#claim]).size > 0;
      });
      if (!claimed) return { ...this.#tally, busy: true };
      await this.#drain(claimant, effort);
      return context.read((tx) => this.#report(tx));
    } catch (error) {
      return { ...this.#tally, error: context.explain(toFailure(error)) };
    }
  }

  async #drain(claimant: Claimant, { force, budgetMs, early }: Effort): Promise<void> {
    const { context } = this;
    const deadline = performance.now() + budgetMs;
    const channel = context.read((tx) => tx.outbox.channel(this.#id));
    if (!channel || (!force && isResting(channel, context.now()))) return;
    const route = await this.#openRoute(channel, early !== undefined);
    if (!route || (route.digest && early && !early.digests)) return;
    const round = {
      route,
      claimant,
      batches: new Batches(route.digest),
      changesOnly: !!early && !route.digest,
    };
    await using transport = new Transport(
      await context.runtime.policy(),
      context.signal,
      channel.spec.public_only,
    );

    let pauseMs = Math.min(route.gapMs, route.gapMs - (context.now() - (channel.tried_at ?? 0)));
    let pauses = 0;
    while (await context.write((tx) => this.#hasMore(tx, round)) && await this.#pause(pauseMs, deadline)) {
      const begun = await context.write((tx) => this.#begin(tx, round));
      if (!begun) return;
      const receipt = await begun.outgoing.send(transport, begun.at);
      const channelFailed = await context.write((tx) => this.#record(tx, round, begun.outgoing, receipt));
      const { waitMs = 0 } = receipt;
      if (!channelFailed) pauses = 0;
      else if (waitMs === 0 || waitMs > MAX_PAUSE_MS || ++pauses > MAX_PAUSES) return;
      pauseMs = Math.max(route.gapMs, waitMs);
    }
  }

  /** A failure is logged once, by the round that ends the request. */
  async #openRoute(channel: ChannelState, early: boolean): Promise<Route | undefined> {
    try {
      return this.open(this.context, channel);
    } catch (error) {
      // Nobody was asked, so there is nobody to back off from: a process that has the secret may try at once.
      const data = {
        channel: this.#id === URLCHANGE_CHANNEL.id ? null : this.#id,
        error: toFailure(error),
        final: false,
      };
      if (!early) await this.context.write((tx) => tx.append({ type: "delivery_failed", watch: null, data }));
      return undefined;
    }
  }

  /** The claim goes in the transaction that finds nothing to send, so that no later notification counts on us. */
  #hasMore(tx: Writer, round: Round): boolean {
    if (round.batches.next(tx.outbox.backlog(this.#id, round))) return true;
    tx.claims.release(round.claimant, this.#claim);
    return false;
  }

  /** Waits, unless that would pass the deadline, and says whether to go on. */
  async #pause(ms: number, deadline: number): Promise<boolean> {
    const { runtime, signal } = this.context;
    if (performance.now() + Math.max(ms, 0) > deadline) return false;
    if (ms > 0) await runtime.sleep(ms, signal).catch(() => {});
    return !signal.aborted;
  }

  /** Records an attempt at the next message, unless the channel has been changed or taken over meanwhile. */
  #begin(tx: Writer, round: Round): { outgoing: Outgoing; at: number } | undefined {
    const channel = tx.outbox.channel(this.#id);
    const batch = round.batches.next(tx.outbox.backlog(this.#id, round));
    if (!channel || !batch || !tx.claims.has(round.claimant, this.#claim)) return undefined;
    const outgoing = round.route.prepare(tx, channel, batch);
    if (!outgoing) return undefined;
    const [event] = tx.append({ type: "delivery_attempted", watch: null, data: outgoing.attempt });
    return { outgoing, at: event!.at };
  }

  /** Returns whether the fault is the channel's for certain, so that no other message is worth trying. */
  #record(tx: Writer, { batches, claimant }: Round, { batch, attempt }: Outgoing, receipt: Receipt): boolean {
    // Whoever took over from a process that was suspended has sent this message again.
    if (!tx.claims.has(claimant, this.#claim)) return true;
    const posting = { channel: attempt.channel, message: attempt.message };
    const { error, waitMs, reached } = receipt;
    if (!error) {
      tx.append({ type: "delivered", watch: null, data: posting });
      batches.accepted();
      this.#tally.sent += batch.notifications.length;
      return false;
    }
    const { failures = 0, refusal } = tx.outbox.channel(this.#id) ?? {};
    // Even a plain word on the message is doubted if another can be tried, or if it follows another refusal.
    const doubted = receipt.final && error.code === "rejected" &&
      (tx.outbox.countOwed(this.#id) > 1 || !!refusal);
    const refused = receipt.refused || doubted || undefined;
    if (refused ? batches.refused(batch) : receipt.final) {
      this.#rejection = refused ? { ...error, code: "rejected" } : error;
      this.#tally.rejected += batch.notifications.length;
      tx.append({
        type: "delivery_failed",
        watch: null,
        data: { ...posting, error: this.#rejection, final: true, reached },
      });
      return false;
    }
    const retry_at = error.code === "interrupted"
      ? undefined
      : this.context.now() + (waitMs ?? backOffMs(failures + 1));
    tx.append({
      type: "delivery_failed",
      watch: null,
      data: { ...posting, error, final: false, refused, reached, retry_at },
    });
    return !refused;
  }

  #report({ outbox }: Reader): Delivery {
    const { failures, error, retry_at } = outbox.channel(this.#id) ?? {};
    const failure = failures ? error : this.#rejection;
    return {
      ...this.#tally,
      backlog: outbox.countOwed(this.#id),
      error: failure && this.context.explain(failure),
      retry_at: failures && retry_at ? isoTime(retry_at) : undefined,
    };
  }
}
