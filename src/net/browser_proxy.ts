import { EventEmitter, once } from "node:events";
import http, { type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { pipeline } from "node:stream/promises";
import type { Failure } from "../core/errors.ts";
import { MAX_HEADER_BYTES } from "../core/limits.ts";
import type { NetworkPolicy } from "../core/policy.ts";
import { authorityOf, dial, proxyRefusal, tunnel } from "./dial.ts";
import { describeFault } from "./faults.ts";

/** Word of a WebSocket can come a little after its connection. Whatever waits longer was not the page's. */
const UNASKED_MS = 3_000;
const TLS_HANDSHAKE = 0x16;
const HOP_BY_HOP = /^(connection|keep-alive|proxy-[\w-]+)$/i;

/**
 * A browser's only way out, for one visit. It dials under the network policy, and only where the page has asked
 * to go. TLS passes through it unopened, so the browser verifies certificates itself.
 */
export class BrowserProxy {
  /** Why a connection was not made, by `host:port`. To the browser every such fault looks the same. */
  readonly faults = new Map<string, Failure>();
  readonly #asked = new Set<string>();
  readonly #news = new EventEmitter().setMaxListeners(0);

  constructor(private readonly policy: NetworkPolicy) {}

  /** Starts listening on 127.0.0.1, and gives the port. */
  async listen(): Promise<number> {
    const server = http.createServer({ maxHeaderSize: MAX_HEADER_BYTES, requestTimeout: 0 });
    server.on("request", (request, response) => {
      this.#forward(request, response).catch(() => response.destroy());
    });
    server.on("connect", (request: IncomingMessage, client: Socket) => {
      client.on("error", () => {});
      this.#relay(request.url!, client).catch(() => client.destroy());
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return (server.address() as AddressInfo).port;
  }

  /** Notes that the page wants a `host:port`. The policy still has its say. */
  expect(authority: string): void {
    this.#asked.add(authority);
    this.#news.emit(authority);
  }

  async #relay(authority: string, client: Socket): Promise<void> {
    await this.#untilAsked(authority);
    // CONNECT does not tell ws: from wss:, so the scheme is judged by the first byte, before anything is dialled.
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    const first = await new Promise<Uint8Array>((resolve) =>
      client.once("data", (chunk: Uint8Array) => {
        client.pause();
        resolve(chunk);
      })
    );
    const url = new URL(`${first[0] === TLS_HANDSHAKE ? "https" : "http"}://${authority}`);
    const server = await this.#noting(url, () => tunnel(this.policy, url));
    server.write(first);
    await Promise.all([pipeline(client, server), pipeline(server, client)]);
  }

  async #forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url!);
    if (url.protocol !== "http:") throw new Error("only plain HTTP comes without a tunnel");
    await this.#untilAsked(authorityOf(url));
    const answer = await this.#noting(url, async () => {
      const { socket, proxyHeaders } = await dial(this.policy, url);
      response.on("close", () => socket.destroy());
      const onward = http.request({
        method: request.method,
        path: proxyHeaders ? url.href : url.pathname + url.search,
        headers: [...endToEnd(request), ...Object.entries(proxyHeaders ?? {}).flat()],
        maxHeaderSize: MAX_HEADER_BYTES,
        createConnection: () => socket,
      });
      request.pipe(onward.on("error", () => {}));
      const [answer] = await once(onward, "response") as [IncomingMessage];
      if (answer.statusCode === 407) throw proxyRefusal(url, answer.statusCode);
      return answer;
    });
    await pipeline(answer, response.writeHead(answer.statusCode!, endToEnd(answer)));
  }

  async #untilAsked(authority: string): Promise<void> {
    if (this.#asked.has(authority)) return;
    await once(this.#news, authority, { signal: AbortSignal.timeout(UNASKED_MS) });
  }

  async #noting<T>(url: URL, connect: () => Promise<T>): Promise<T> {
    try {
      const connected = await connect();
      this.faults.delete(authorityOf(url));
      return connected;
    } catch (error) {
      const { code, message } = describeFault(error, url.host);
      this.faults.set(authorityOf(url), { code, message });
      throw error;
    }
  }
}

/** A message's headers without those meant for a proxy, as alternating names and values. */
function endToEnd({ rawHeaders }: IncomingMessage): string[] {
  return rawHeaders.filter((_, i) => !HOP_BY_HOP.test(rawHeaders[i - i % 2]!));
}
