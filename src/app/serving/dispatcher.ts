/** Sends what the channels are owed as it arises, for as long as a process lives. */
import { type ChannelState, isResting } from "../../core/recorded/channel.ts";
import { canonicalJson } from "../../util/hash.ts";
import type { Context } from "../context.ts";
import { courierFor, EARLY_DIGEST_MS } from "../delivery/deliver.ts";
import { gatherDigests } from "../delivery/digests.ts";
import type { Delivery } from "../delivery/route.ts";

/** A fault that sets no time for the next try, such as a missing secret, is logged this often. */
const REST_MS = 5 * 60_000;
const ROUND_MS = 60_000;

interface Desk {
  /** An edit ends the channel's rest. */
  spec: string;
  round?: Promise<void>;
  restUntil: number;
  /** Since when part of its backlog has waited for the checks under way. */
  heldSince?: number;
  last?: Delivery;
}

/** Gives each channel a courier whenever it is owed something, so that none holds up another. */
export class Dispatcher {
  readonly #desks = new Map<number, Desk>();

  constructor(private readonly context: Context) {}

  /** How each channel's last round went. */
  get deliveries(): Delivery[] {
    return [...this.#desks.values()].flatMap(({ last }) => last ?? []);
  }

  /** Starts a round for each channel that needs one. While `checking`, mail waits a little for more, as in a run. */
  async look(checking: boolean): Promise<void> {
    // Whatever keeps a digest from being gathered must not hold up what is owed already.
    await gatherDigests(this.context).finally(() => this.#startRounds(checking));
  }

  #startRounds(checking: boolean): void {
    const { context } = this;
    const owed = context.read(({ outbox }) => outbox.withBacklog());
    for (const [id, { round }] of this.#desks) {
      if (!round && !owed.some((channel) => channel.id === id)) this.#desks.delete(id);
    }
    for (const channel of owed) {
      const spec = canonicalJson(channel.spec);
      const desk = this.#desks.getOrInsert(channel.id, { spec, restUntil: 0 });
      const rests = isResting(channel, context.now()) ||
        (desk.spec === spec && performance.now() < desk.restUntil);
      if (desk.round || rests) continue;
      desk.spec = spec;
      desk.round = this.#send(channel, desk, checking).finally(() => desk.round = undefined);
    }
  }

  /** Waits for the rounds that are under way. */
  async settle(): Promise<void> {
    await Promise.all([...this.#desks.values()].map(({ round }) => round));
  }

  async #send(channel: ChannelState, desk: Desk, checking: boolean): Promise<void> {
    const holds = checking && performance.now() - (desk.heldSince ??= performance.now()) < EARLY_DIGEST_MS;
    if (!holds) desk.heldSince = undefined;
    const courier = await courierFor(this.context, channel);
    desk.last = await courier.deliver({ budgetMs: ROUND_MS, early: holds ? { digests: false } : undefined });
    const { error, backlog, retry_at, sent, rejected } = desk.last;
    const stuck = error && backlog > 0 && !retry_at && sent + rejected === 0;
    desk.restUntil = stuck ? performance.now() + REST_MS : 0;
  }
}
