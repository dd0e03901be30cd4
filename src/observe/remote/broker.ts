/** The NATS server between a coordinator and its workers: where it is, how far it is trusted, and connecting to it. */
import { type ConnectionOptions, credsAuthenticator, type NatsConnection } from "@nats-io/transport-node";
import { isIP } from "node:net";
import { bareHost, percentDecode } from "../../core/address/url.ts";
import { messageOf, MonitorError, usageError } from "../../core/errors.ts";
import { addressMatches } from "../../net/address.ts";
import { verified } from "../../net/trust.ts";
import { connect } from "./transport.ts";

/** What the operator says of the broker. */
export interface BrokerSettings {
  url: string;
  /** The path of a NATS credentials file. */
  creds?: string;
  /** Further certificate authorities, as PEM text. */
  ca?: string;
}

const DEFAULT_PORT = 4222, CONNECT_MS = 5_000, PING_MS = 5_000;

/** One broker. Its connections do not mend themselves: whatever was on its way is lost with them anyway. */
export class Broker {
  /** Its address, without credentials. */
  readonly url: string;
  /** Whether nobody on the way can read what is sent. */
  readonly isPrivate: boolean;
  readonly #options: ConnectionOptions;
  /** Unless the address is a plain one. */
  readonly #tls: { host: string; ca?: string } | undefined;

  /** Throws if the settings make no sense. */
  constructor({ url: typed, creds, ca }: BrokerSettings) {
    const url = URL.parse(typed.includes("://") ? typed : `nats://${typed}`);
    if (!url?.hostname || !/^(nats|tls):$/.test(url.protocol) || url.pathname.length > 1 || url.search) {
      throw usageError(
        "--nats takes one address, such as nats://127.0.0.1:4222 or tls://nats.example.com:4222.",
      );
    }
    const server = `${url.hostname}:${url.port || DEFAULT_PORT}`, secure = url.protocol === "tls:";
    this.url = `${url.protocol}//${server}`;
    this.isPrivate = secure || isLoopback(bareHost(url));
    const user = percentDecode(url.username), pass = percentDecode(url.password);
    if ((user || pass) && !this.isPrivate) {
      throw usageError(
        `The password or token for ${this.url} would cross the network unencrypted. Use tls://.`,
      );
    }
    this.#tls = secure ? { host: bareHost(url), ca } : undefined;
    this.#options = {
      servers: server,
      name: "monitor",
      ...pass ? { user, pass } : user && { token: user },
      authenticator: creds ? credsAuthenticator(readCreds(creds)) : undefined,
      // What was judged private is this address, and no other that the server might name.
      ignoreClusterUpdates: true,
      reconnect: false,
      timeout: CONNECT_MS,
      pingInterval: PING_MS,
      noAsyncTraces: true,
    };
  }

  /** Throws `no_worker`. */
  async connect(): Promise<NatsConnection> {
    try {
      if (!this.#tls) return await connect({ ...this.#options, tls: null });
      const { host, ca } = this.#tls;
      return await verified(ca, host, (trust) => {
        const tls = { ...trust, host, rejectUnauthorized: true } as ConnectionOptions["tls"];
        return connect({ ...this.#options, tls });
      });
    } catch (error) {
      const cause = messageOf(error).replace(/^'|['.]+$/g, "");
      throw new MonitorError("no_worker", `The broker ${this.url} cannot be used: ${cause}.`, "check_broker");
    }
  }
}

function isLoopback(host: string): boolean {
  return isIP(host)
    ? ["127.0.0.0/8", "::1"].some((range) => addressMatches(host, range))
    : host.toLowerCase() === "localhost";
}

function readCreds(path: string): Uint8Array {
  let bytes: Uint8Array;
  try {
    bytes = Deno.readFileSync(path);
  } catch (error) {
    throw usageError(`The --nats-creds file ${path} cannot be read: ${messageOf(error)}`);
  }
  if (new TextDecoder().decode(bytes).includes("NKEY SEED")) return bytes;
  throw usageError(`${path} is not a NATS credentials file, which holds a user's JWT and seed.`);
}
