/** The coordinator's end: finding a worker with room for a job, and noticing when there is none at all. */
import { Empty, type NatsConnection } from "@nats-io/transport-node";
import { type Failure, MonitorError, toFailure } from "../../core/errors.ts";
import type { Broker } from "./broker.ts";
import { Line } from "./line.ts";
import type { Outage } from "./outage.ts";
import { MAX_REPLY_BYTES } from "./reply.ts";
import { DIALECT, type Lane, rollCall, subjectOf } from "./subjects.ts";
import { WaitingRoom } from "./waiting_room.ts";

/** Long enough for a broker or a worker to be restarted. */
const PATIENCE_MS = 10_000;
const ANSWER_MS = 2_000, ROLL_CALL_MS = 500;
/** A page that takes down every worker that it is given must not go round for ever. */
const MAX_LOSSES = 3;
const BROKER = "NATS broker";

/** The jobs that wait in one lane, and what is known of its workers. */
interface LaneState {
  room: WaitingRoom;
  askedAt: number;
  /** What was lacking at that time, if anything. */
  lack: Promise<Required<Outage> | undefined>;
  lackingSince?: number;
}

/** Has jobs done by workers. Nothing is stored: a job waits in this process, and is offered until it is taken. */
export class Dispatcher {
  #connection: Promise<NatsConnection> | undefined;
  readonly #lanes = new Map<string, LaneState>();
  readonly #news: Outage[] = [];

  constructor(private readonly broker: Broker) {}

  /** A worker's reply to an order. Throws `no_worker`, a failure of the reply, or the signal's reason. */
  async send(lane: Lane, order: Uint8Array, limitMs: number, signal: AbortSignal): Promise<Uint8Array> {
    const state = this.#lanes.getOrInsertComputed(
      subjectOf("offer", lane),
      () => ({ room: new WaitingRoom(), askedAt: -Infinity, lack: Promise.resolve(undefined) }),
    );
    for (let losses = 0; losses < MAX_LOSSES; losses++) {
      using line = await this.#findWorker(lane, state, signal);
      line.send(order);
      const reply = await within(line.receive(), limitMs, signal);
      state.room.letGo(1);
      if (reply instanceof Uint8Array) return reply;
      if (reply === "too_large") {
        throw new MonitorError(
          "too_large",
          `The worker's reply passed the limit of ${MAX_REPLY_BYTES / 2 ** 20} MiB.`,
        );
      }
    }
    throw new MonitorError(
      "worker_crashed",
      `${MAX_LOSSES} workers in a row were lost with this page in hand.`,
    );
  }

  /** What has been found missing, or found to be there, since this was last called. */
  takeNews(): Outage[] {
    return this.#news.splice(0);
  }

  close(): void {
    this.#connection?.then((nats) => nats.close()).catch(() => {});
  }

  async #findWorker(lane: Lane, state: LaneState, signal: AbortSignal): Promise<Line> {
    const { room } = state;
    for (let again = false;; again = true) {
      if (again || !room.isEmpty) await room.wait(again, signal);
      signal.throwIfAborted();
      // While it is known to be in vain, thousands of jobs must not each wait for an answer.
      const line = state.lackingSince === undefined &&
        await this.#offer(subjectOf("offer", lane)).catch(() => undefined);
      if (line) {
        // Where there was room for one, there may be for more.
        room.letGo(2);
        for (const name of [BROKER, ...namesOf(lane)]) this.#note({ name, url: this.broker.url });
        return line;
      }
      await this.#watchLane(lane, state);
    }
  }

  async #offer(subject: string): Promise<Line | undefined> {
    const nats = await this.#connected();
    const { reply } = await nats.request(subject, Empty, { timeout: ANSWER_MS });
    return reply ? new Line(nats, MAX_REPLY_BYTES, reply) : undefined;
  }

  /** Workers that are only busy are waited for as long as it takes. Throws once there have been none for too long. */
  async #watchLane(lane: Lane, state: LaneState): Promise<void> {
    if (performance.now() - state.askedAt > ROLL_CALL_MS) {
      state.askedAt = Infinity;
      state.lack = this.#lackOf(lane).then((lack) => {
        state.askedAt = performance.now();
        state.lackingSince = lack && (state.lackingSince ?? state.askedAt);
        return lack;
      });
    }
    const lack = await state.lack;
    if (!lack || performance.now() - state.lackingSince! < PATIENCE_MS) return;
    this.#note(lack);
    state.room.letGo(Infinity);
    throw MonitorError.from(lack.error);
  }

  #note(outage: Outage): void {
    const last = this.#news.findLast(({ name }) => name === outage.name);
    if (!last || !last.error !== !outage.error) this.#news.push(outage);
  }

  /** The widest thing that a lane lacks. */
  async #lackOf(lane: Lane): Promise<Required<Outage> | undefined> {
    const { url } = this.broker;
    let nats: NatsConnection;
    try {
      nats = await this.#connected();
    } catch (error) {
      return { name: BROKER, url, error: toFailure(error) };
    }
    const ask = (subject: string) =>
      nats.request(subject, Empty, { timeout: ANSWER_MS }).catch(() => undefined);
    const lanes = narrowing(lane);
    const [roll, ...here] = await Promise.all(
      [rollCall(lane.pool), ...lanes.map((one) => subjectOf("here", one))].map(ask),
    );
    if (here.at(-1)) return undefined;
    const step = here.findIndex((answer) => !answer), where = `${inPool(lane)} at ${url}`;
    const lack = (message: string, cure: Failure["cure"]) => ({
      name: namesOf(lane)[step]!,
      url,
      error: { code: "no_worker" as const, message, cure },
    });
    if (step > 0) {
      return lanes[step]!.secrecy === "secret"
        ? lack(`No worker${where} may be sent secrets, since none uses TLS or loopback.`, "use_tls_broker")
        : lack(`No worker${where} runs a browser.`, "install_chromium");
    }
    return roll && roll.string() !== DIALECT
      ? lack(
        `The workers${where} read pages as another version does, so they are not used.`,
        "match_versions",
      )
      : lack(`No worker${where} answers.`, "start_worker");
  }

  #connected(): Promise<NatsConnection> {
    const forget = () => void (this.#connection = undefined);
    if (!this.#connection) {
      this.#connection = this.broker.connect();
      this.#connection.then((nats) => nats.closed()).then(forget, forget);
    }
    return this.#connection;
  }
}

/** A lane's pool alone, and then each further thing that it asks for. */
function narrowing(lane: Lane): Lane[] {
  return [
    { ...lane, adapter: "direct", secrecy: "open" },
    ...lane.adapter === "browser" ? [{ ...lane, secrecy: "open" } as const] : [],
    ...lane.secrecy === "secret" ? [lane] : [],
  ];
}

/** What an outage of each of those is called. */
function namesOf(lane: Lane): string[] {
  return narrowing(lane).map(({ adapter, secrecy }) =>
    `${adapter === "browser" ? "Browser fetching" : "Fetching"}${
      secrecy === "secret" ? " with secrets" : ""
    }${inPool(lane)}`
  );
}

function inPool({ pool }: Lane): string {
  return pool ? ` in the pool ${pool}` : "";
}

/** A worker keeps a job's own time limits. This one is for a worker that only says that it is still there. */
async function within<T>(work: Promise<T>, ms: number, signal: AbortSignal): Promise<T> {
  const { promise, reject } = Promise.withResolvers<never>(), abandon = () => reject(signal.reason);
  const timer = setTimeout(
    () => reject(new MonitorError("timeout", "The worker never finished this page.")),
    ms,
  );
  signal.addEventListener("abort", abandon);
  try {
    signal.throwIfAborted();
    return await Promise.race([work, promise]);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abandon);
  }
}
