import type { NetworkPolicy } from "../core/address/policy.ts";
import type { Failure } from "../core/errors.ts";
import type { HttpClient } from "../net/client.ts";
import { describeFault } from "../net/faults.ts";
import type { Receipt } from "./receipt.ts";

const ATTEMPT_SECONDS = 20;

/** `describeFault` names the cause; its message names the host too, which is part of a secret here. */
const CAUSES: Record<string, string> = {
  policy_refused: "This build's network allowlist does not hold the receiver.",
  proxy_error: "The proxy would not connect to the receiver. Check the proxy, or NO_PROXY.",
  dns_error: "The receiver's host name does not resolve. Check the channel's URL.",
  tls_error: "No trusted TLS connection to the receiver could be made. ",
  connection_failed: "The receiver refused or dropped the connection. Check that it is running.",
};

/** Behind a proxy, a member's channel needs more of the network than an admin's does. */
const CAUSES_BEHIND_PROXY: Record<string, string> = {
  dns_error:
    "The receiver's host name does not resolve on this machine, which a member's channel needs even " +
    "behind a proxy. Check the channel's URL, or ask an admin to add the channel.",
  proxy_error: "The proxy would not open a tunnel (CONNECT) to the receiver's IP address, which a member's " +
    "channel needs. Use an https URL, or ask an admin to add the channel.",
};

/** The bounds of one attempt. */
export interface Attempt {
  /** Aborts at the time limit, and when the program is told to stop. */
  signal: AbortSignal;
  /** Sets the time limit anew, counting from now. */
  allow(seconds: number): void;
}

/** The way out for messages. The policy for pages does not apply to them, but its CA and its proxy do. With `publicOnly`, no private address is dialled. */
export class Transport implements AsyncDisposable {
  #client: Promise<HttpClient> | undefined;
  readonly policy: NetworkPolicy;

  constructor(
    { ca, proxy }: NetworkPolicy,
    private readonly stop?: AbortSignal,
    private readonly publicOnly = false,
  ) {
    const allowPrivate = publicOnly ? [] : ["0.0.0.0/0", "::/0"];
    this.policy = { allowHttp: true, allowPrivate, ca, proxy, resolvesNames: publicOnly };
  }

  http(): Promise<HttpClient> {
    return this.#client ??= import("../net/client.ts").then(({ HttpClient }) => new HttpClient(this.policy));
  }

  /** Runs one attempt within the time limit, and turns whatever it throws into a receipt. */
  async attempt(work: (attempt: Attempt) => Promise<Receipt>): Promise<Receipt> {
    const limit = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let ended = false, allowed = 0;
    const allow = (seconds: number) => {
      clearTimeout(timer);
      if (!ended) timer = setTimeout(() => limit.abort(), seconds * 1000);
      allowed = seconds;
    };
    allow(ATTEMPT_SECONDS);
    try {
      return await work({ signal: AbortSignal.any([limit.signal, ...this.stop ? [this.stop] : []]), allow });
    } catch (error) {
      return { error: this.#explain(error, limit.signal.aborted ? allowed : undefined) };
    } finally {
      ended = true;
      clearTimeout(timer);
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await (await this.#client)?.close();
  }

  #explain(error: unknown, timedOutAfter: number | undefined): Failure {
    if (this.stop?.aborted) return { code: "interrupted", message: "The attempt was interrupted." };
    if (timedOutAfter) {
      return { code: "timeout", message: `The receiver did not answer within ${timedOutAfter} s.` };
    }
    const { code } = describeFault(error, "");
    if (code === "policy_refused" && this.publicOnly) {
      return { code, message: "The receiver's address is private, and only an admin may send alerts there." };
    }
    const { http, https } = this.policy.proxy;
    const behindProxy = this.publicOnly && (http || https) ? CAUSES_BEHIND_PROXY[code] : undefined;
    return {
      code,
      message: behindProxy ?? CAUSES[code] ?? CAUSES.connection_failed!,
      cure: code === "tls_error" ? "trust_private_ca" : undefined,
    };
  }
}
