/** A worker's end: it takes jobs from a broker, as many as it has room for, and keeps nothing. */
import { Empty, type Msg, type NatsConnection } from "@nats-io/transport-node";
import { setTimeout as sleep } from "node:timers/promises";
import type { NetworkPolicy } from "../../core/address/policy.ts";
import { type Failure, messageOf } from "../../core/errors.ts";
import type { Environment } from "../browser/find_chromium.ts";
import { Observer } from "../observer.ts";
import type { Broker } from "./broker.ts";
import { encode } from "./documents.ts";
import { Line } from "./line.ts";
import { MAX_ORDER_BYTES, type Order, readOrder } from "./order.ts";
import { DIALECT, type Lane, QUEUE, rollCall, subjectOf } from "./subjects.ts";

/** What a worker offers, and to whom it says how it is doing. */
export interface Post {
  pool?: string;
  /** How many jobs of each kind it has in hand at most. */
  room: Record<Lane["adapter"], number>;
  policy: NetworkPolicy;
  env: Environment;
  onConnected(): void;
  onLost(): void;
}

const RECONNECT_MS = 500, FAREWELL_MS = 1_000;
/** Each sender's policy has an observer, since a kept socket is not judged again. */
const MAX_OBSERVERS = 16;

/** One process's work for others. */
export class RemoteWorker {
  readonly #observers = new Map<string, Observer>();
  readonly #inHand = new Map<Line, Promise<void>>();

  constructor(private readonly broker: Broker, private readonly post: Post) {}

  /** Works until `signal` is aborted. Throws if the broker cannot be used at the start; later, it waits for it. */
  async run(signal: AbortSignal): Promise<void> {
    let nats: NatsConnection | undefined = await this.broker.connect();
    while (!signal.aborted) {
      if (nats) await this.#serve(nats, signal);
      if (!await sleep(RECONNECT_MS, true, { signal }).catch(() => false)) break;
      nats = await this.broker.connect().catch(() => undefined);
    }
    await nats?.close();
    for (const observer of this.#observers.values()) observer.close();
  }

  /** Ends with the connection. Whatever is in hand then is given up, and its sender offers it again. */
  async #serve(nats: NatsConnection, signal: AbortSignal): Promise<void> {
    const { pool, room, onConnected, onLost } = this.post;
    const stopped = Promise.withResolvers<void>(), stop = () => stopped.resolve();
    signal.addEventListener("abort", stop);
    const answer = {
      callback: (error: Error | null, message: Msg) => void (!error && message.respond(DIALECT)),
    };
    // One subscription for each free place, which the broker ends with its first offer.
    const makeRoom = (lane: Lane) => {
      if (nats.isClosed() || signal.aborted) return;
      nats.subscribe(subjectOf("offer", lane), {
        queue: QUEUE,
        max: 1,
        callback: (error, offer) => {
          if (error || signal.aborted) return;
          const line = new Line(nats, MAX_ORDER_BYTES);
          offer.respond(Empty, { reply: line.inbox });
          const work = this.#work(line, lane).finally(() => {
            this.#inHand.delete(line);
            makeRoom(lane);
            line[Symbol.dispose]();
          });
          this.#inHand.set(line, work);
        },
      });
    };
    nats.subscribe(rollCall(pool), answer);
    for (const adapter of ["direct", "browser"] as const) {
      const lane: Lane = { pool, adapter, secrecy: this.broker.isPrivate ? "*" : "open" };
      if (room[adapter] > 0) nats.subscribe(subjectOf("here", lane), answer);
      for (let place = 0; place < room[adapter]; place++) makeRoom(lane);
    }
    nats.flush().then(onConnected, () => {});
    await Promise.race([nats.closed(), stopped.promise]);
    signal.removeEventListener("abort", stop);
    for (const line of this.#inHand.keys()) line[Symbol.dispose]();
    await Promise.all(this.#inHand.values());
    if (!signal.aborted) return onLost();
    // A flush is never answered once the connection has gone.
    await Promise.race([nats.flush().catch(() => {}), nats.closed(), sleep(FAREWELL_MS, 0, { ref: false })]);
  }

  async #work(line: Line, lane: Lane): Promise<void> {
    const document = await line.receive();
    if (!(document instanceof Uint8Array)) return;
    let order: Order;
    try {
      order = readOrder(document);
      if (order.job.watch.adapter !== lane.adapter) throw new Error("it was offered as another kind");
    } catch (fault) {
      const message = `The worker refused the job: ${messageOf(fault).replace(/\.$/, "")}.`;
      const error: Failure = { code: "bad_reply", message, cure: "match_versions" };
      return line.send(encode({ kind: "failed", error }));
    }
    const { task, job } = order, observer = this.#observerFor(order);
    const reply =
      await (task === "file"
        ? observer.file(job.watch, line.signal, job.holds)
        : observer.observe(job, line.signal));
    if (!line.signal.aborted) line.send(encode(reply));
  }

  #observerFor({ reach: sender, contact }: Order): Observer {
    const { policy, env } = this.post;
    // One that is forgotten ends its own threads when it has rested.
    if (this.#observers.size > MAX_OBSERVERS) this.#observers.clear();
    return this.#observers.getOrInsertComputed(
      JSON.stringify([sender, contact]),
      () => new Observer({ ...policy, sender, contact: contact ?? policy.contact }, { env }),
    );
  }
}
