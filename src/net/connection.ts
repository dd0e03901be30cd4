import { isIP, type Socket } from "node:net";
import type tls from "node:tls";
import type { buildConnector, Dispatcher } from "undici";
import type { NetworkPolicy } from "../core/address/policy.ts";
import { bareHost } from "../core/address/url.ts";
import { MonitorError } from "../core/errors.ts";
import { MAX_BODY_BYTES, MAX_HEADER_BYTES } from "../core/limits.ts";
import { dial, proxyHeaders, proxyRefusal, secure, tunnel } from "./dial.ts";
import { asMalformed, isVagueRefusal } from "./faults.ts";
import { portOf, proxyFor } from "./guard.ts";
import { watchHttp2, watchResets } from "./interruptions.ts";
import { verified } from "./trust.ts";
import { Client, request } from "./undici_client.ts";

/** On Deno, a TLS socket or an HTTP/2 stream that is paused when its server hangs up can lose its end. */
const NEVER_PAUSED = { highWaterMark: MAX_BODY_BYTES };

/** One request. Redirects are the caller's, so that each hop is judged. */
export interface HttpRequest {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body?: string | Uint8Array;
  /** The only time limit. */
  signal: AbortSignal;
  /** Whether to pass over kept connections, which their server may be about to end. */
  fresh?: boolean;
}

/** A response whose body is still to be read or destroyed. */
export interface HttpResponse extends Dispatcher.ResponseData {
  /** Whether a body that has just ended without an error was nevertheless broken off. */
  wasCut(): boolean;
}

/**
 * The way to one origin, for one request at a time. undici's own pools would not tell which socket carried a
 * response, and only the socket shows some of the ways in which a body is broken off.
 */
export class Connection {
  readonly #client: Client;
  readonly #closing = new AbortController();
  /** The operator's proxy, if it is sent the requests themselves. For HTTPS, or for an address that we resolved, it only makes a tunnel. */
  readonly #forwarder: string | undefined;
  #interrupted = () => false;
  #isHttp2 = false;

  /** Of `site`, only the origin counts. */
  constructor(private readonly policy: NetworkPolicy, readonly site: URL, readonly offersHttp2: boolean) {
    this.#forwarder = site.protocol === "http:" && !policy.resolvesNames ? proxyFor(policy, site) : undefined;
    this.#client = new Client(site.origin, {
      headersTimeout: 0,
      bodyTimeout: 0,
      maxHeaderSize: MAX_HEADER_BYTES,
      connect: (options, done) => {
        this.#open(options).then((socket) => done(null, this.#watch(socket)), (error) => done(error, null));
      },
    });
  }

  async request({ url, method, headers, body, signal }: HttpRequest): Promise<HttpResponse> {
    const forwarder = this.#forwarder;
    // undici obeys the signal only once it has a socket, and a handshake can stall.
    const abort = () => this.close();
    signal.addEventListener("abort", abort);
    let response: Dispatcher.ResponseData;
    try {
      response = await request(this.#client, {
        method,
        body,
        ...NEVER_PAUSED,
        path: (forwarder ? url.origin : "") + url.pathname + url.search,
        headers: forwarder ? { ...headers, ...proxyHeaders(forwarder) } : headers,
        signal,
      });
    } catch (error) {
      throw signal.aborted ? signal.reason : asMalformed(error, url.host);
    } finally {
      signal.removeEventListener("abort", abort);
    }
    // Destroying a body that nobody reads would otherwise be an uncaught error.
    response.body.on("error", () => {});
    if (forwarder && response.statusCode === 407) throw proxyRefusal(url, response.statusCode);
    const showsItsEnd = "content-length" in response.headers || "transfer-encoding" in response.headers;
    return { ...response, wasCut: showsItsEnd && !this.#isHttp2 ? () => false : this.#interrupted };
  }

  /** Drops the socket, also one that is still being made. */
  close(): Promise<void> {
    const closed = this.#client.destroy();
    this.#closing.abort();
    return closed;
  }

  async #open({ servername }: buildConnector.Options): Promise<Socket> {
    const { policy, site } = this;
    if (this.#forwarder) return (await dial(policy, site, this.#closing.signal)).socket;
    if (site.protocol === "http:") return await tunnel(policy, site, this.#closing.signal);
    try {
      return await verified(policy.ca, bareHost(site), (trust) => this.#openTls(servername, trust));
    } catch (error) {
      const flaws = isVagueRefusal(error) ? await this.#certificateFlaws(servername).catch(() => []) : [];
      if (flaws.length === 0) throw error;
      throw new MonitorError(
        "tls_error",
        `The certificate of ${site.host} is not trusted. ${flaws.join(" ")}`,
        "check_certificate",
      );
    }
  }

  /** A refused handshake shows no certificate, so this makes another. Nothing is sent over it. */
  async #certificateFlaws(servername: string | null | undefined): Promise<string[]> {
    const socket = await this.#openTls(servername, { rejectUnauthorized: false });
    const { raw } = socket.getPeerCertificate();
    socket.destroy();
    return (await import("./certificate_flaws.ts")).flawsOf(raw, bareHost(this.site), Date.now());
  }

  async #openTls(
    servername: string | null | undefined,
    trust: tls.ConnectionOptions,
  ): Promise<tls.TLSSocket> {
    const { policy, site } = this, { signal } = this.#closing;
    // No session is offered: a resumed one shows no certificate, and Deno keeps sessions before we have judged theirs.
    return await secure(await tunnel(policy, site, signal), {
      ...trust,
      host: bareHost(site),
      port: portOf(site),
      servername: servername && !isIP(servername) ? servername : undefined,
      ALPNProtocols: this.offersHttp2 ? ["http/1.1", "h2"] : ["http/1.1"],
      ...NEVER_PAUSED,
    }, signal);
  }

  #watch(socket: Socket): Socket {
    this.#isHttp2 = (socket as tls.TLSSocket).alpnProtocol === "h2";
    const direct = !proxyFor(this.policy, this.site);
    this.#interrupted = this.#isHttp2 ? watchHttp2(socket) : watchResets(socket, direct);
    return socket;
  }
}
