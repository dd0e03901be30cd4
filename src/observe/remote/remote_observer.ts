import type { NetworkPolicy } from "../../core/address/policy.ts";
import { interruption, messageOf, MonitorError, toFailure } from "../../core/errors.ts";
import { parseDuration } from "../../core/times/time.ts";
import { secretsOf, type Watch } from "../../core/watch.ts";
import { refuseUrl } from "../../net/guard.ts";
import type { FetchedFile } from "../../suggest/picking/page_copy.ts";
import type { Failed, FetchJob, Observation } from "../observation.ts";
import { Observer } from "../observer.ts";
import { Broker, type BrokerSettings } from "./broker.ts";
import { Dispatcher } from "./dispatcher.ts";
import { type Order, writeOrder } from "./order.ts";
import type { Outage } from "./outage.ts";
import { readFetched, readObservation } from "./reply.ts";

/** For a page that waits to be parsed behind all the others that its worker has in hand. */
const SLACK_MS = 5 * 60_000;

/** Has workers on other machines fetch and read pages. Comparing stays here, with the history that it needs. */
export class RemoteObserver extends Observer {
  readonly #broker: Broker;
  readonly #dispatcher: Dispatcher;

  constructor(policy: NetworkPolicy, broker: BrokerSettings) {
    super(policy);
    this.#broker = new Broker({ ...broker, ca: policy.ca });
    this.#dispatcher = new Dispatcher(this.#broker);
  }

  override prepareFor(): void {}

  override observe(job: FetchJob, signal: AbortSignal): Promise<Observation> {
    return this.#order("observe", job, signal, (reply) => readObservation(reply, job.known));
  }

  override file(
    watch: Watch,
    signal: AbortSignal,
    holds: FetchJob["holds"] = new Map(),
  ): Promise<FetchedFile | Failed> {
    return this.#order("file", { watch, holds }, signal, readFetched);
  }

  override takeOutages(): Outage[] {
    return this.#dispatcher.takeNews();
  }

  override close(): void {
    this.#dispatcher.close();
    super.close();
  }

  async #order<T>(
    task: Order["task"],
    job: FetchJob,
    signal: AbortSignal,
    read: (reply: Uint8Array) => T,
  ): Promise<T | Failed> {
    const { watch } = job, { pool, adapter } = watch;
    const hasSecrets = secretsOf(watch).length > 0 || job.urlSecrets?.length;
    const secrecy = watch.cookies || hasSecrets ? "secret" : "open";
    try {
      const refused = refuseUrl(this.policy, new URL(watch.url));
      if (refused) throw refused;
      if (secrecy === "secret" && !this.#broker.isPrivate) {
        const message = `Refused to send this watch's secrets or cookies to ${this.#broker.url} unencrypted.`;
        throw new MonitorError("policy_refused", message, "use_tls_broker");
      }
      // A browser may hand a page over to a direct fetch, and that back again.
      const limitMs = watch.pages * (3 * parseDuration(watch.timeout) + (job.pauseMs ?? 0)) + SLACK_MS;
      const order = writeOrder({ task, job, reach: this.policy, contact: this.policy.contact });
      const reply = await this.#dispatcher.send({ pool, adapter, secrecy }, order, limitMs, signal);
      try {
        return read(reply);
      } catch (error) {
        throw new MonitorError(
          "bad_reply",
          `The worker's reply was refused: ${messageOf(error)}.`,
          "match_versions",
        );
      }
    } catch (error) {
      return { kind: "failed", error: toFailure(signal.aborted ? interruption() : error) };
    }
  }
}
