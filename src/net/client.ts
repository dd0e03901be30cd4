import type { NetworkPolicy } from "../core/address/policy.ts";
import { Connection, type HttpRequest, type HttpResponse } from "./connection.ts";
import { requiresHttp1 } from "./faults.ts";
import { refuseHostHeader, refuseUrl } from "./guard.ts";

export type { HttpResponse };

/** Each holds a file descriptor for as long as its server likes, and a process often has only 1,024. */
const MAX_IDLE_CONNECTIONS = 128;

/** The one guarded way out. Kept sockets are not judged again, so a client serves one policy for life. */
export class HttpClient {
  readonly #busy = new Set<Connection>();
  /** The one that has been idle longest comes first. */
  readonly #idle: Connection[] = [];
  /** The origins that have turned HTTP/2 down. */
  readonly #http1Only = new Set<string>();

  constructor(readonly policy: NetworkPolicy) {}

  /** Sends a request, or throws `policy_refused`. */
  async request(request: HttpRequest): Promise<HttpResponse> {
    const { url, headers, signal } = request;
    const refused = refuseUrl(this.policy, url) ?? refuseHostHeader(this.policy, url, headers.host);
    if (refused) throw refused;
    signal.throwIfAborted();
    const connection = this.#take(request);
    try {
      const response = await connection.request(request);
      response.body.once("close", () => this.#release(connection));
      return response;
    } catch (error) {
      this.#busy.delete(connection);
      connection.close();
      if (!connection.offersHttp2 || !requiresHttp1(error)) throw error;
      // The server has not acted on the request, so even a POST may go again (RFC 9113, 7).
      this.#http1Only.add(url.origin);
      return await this.request(request);
    }
  }

  /** Drops every connection. */
  async close(): Promise<void> {
    const all = [...this.#busy, ...this.#idle.splice(0)];
    this.#busy.clear();
    await Promise.all(all.map((connection) => connection.close()));
  }

  #take({ url, fresh }: HttpRequest): Connection {
    const offersHttp2 = !this.#http1Only.has(url.origin);
    const fits = (kept: Connection) => kept.site.origin === url.origin && kept.offersHttp2 === offersHttp2;
    const at = fresh ? -1 : this.#idle.findLastIndex(fits);
    const connection = at < 0 ? new Connection(this.policy, url, offersHttp2) : this.#idle.splice(at, 1)[0]!;
    this.#busy.add(connection);
    return connection;
  }

  #release(connection: Connection): void {
    if (this.#busy.delete(connection)) this.#idle.push(connection);
    if (this.#idle.length > MAX_IDLE_CONNECTIONS) this.#idle.shift()!.close();
  }
}

/** A response header's value, the last one if it was repeated. */
export function headerOf(response: HttpResponse, name: string): string | undefined {
  const value = response.headers[name];
  return Array.isArray(value) ? value.at(-1) : value;
}
