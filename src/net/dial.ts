/** Raw connections under the network policy. */
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import http from "node:http";
import type { Socket } from "node:net";
import tls from "node:tls";
import type { NetworkPolicy } from "../core/address/policy.ts";
import { bareHost, basicAuthOf } from "../core/address/url.ts";
import { MonitorError } from "../core/errors.ts";
import { connect, destroyOn } from "./connect.ts";
import { portOf, proxyFor, refuseAddress, refuseUrl } from "./guard.ts";
import { verified } from "./trust.ts";

/** The first leg of the way to a URL. */
export interface Leg {
  socket: Socket;
  /** Set if the socket leads to the operator's proxy: the headers that it wants. */
  proxyHeaders?: Record<string, string>;
}

/** Connects to a URL's host, or to the operator's proxy for it. Throws `policy_refused`. */
export async function dial(policy: NetworkPolicy, url: URL, signal?: AbortSignal): Promise<Leg> {
  const refused = refuseUrl(policy, url);
  if (refused) throw refused;
  const upstream = proxyFor(policy, url);
  if (!upstream) {
    const host = bareHost(url), judge = (address: string) => refuseAddress(policy, host, address);
    return { socket: await connect(host, portOf(url), { judge, signal }) };
  }
  const proxy = new URL(upstream), host = bareHost(proxy);
  const plain = () => connect(host, portOf(proxy), { signal });
  const socket = proxy.protocol === "https:"
    ? await verified(policy.ca, host, async (trust) => secure(await plain(), { host, ...trust }, signal))
    : await plain();
  return { socket, proxyHeaders: proxyHeaders(upstream) };
}

/** TLS over a connected socket, which ends with it. `signal` destroys both, then or later. */
export async function secure(
  plain: Socket,
  options: tls.ConnectionOptions,
  signal?: AbortSignal,
): Promise<tls.TLSSocket> {
  const socket = tls.connect({ ...options, socket: plain });
  socket.on("error", () => {}).on("close", () => plain.destroy());
  destroyOn(signal, socket);
  await once(socket, "secureConnect");
  return socket;
}

/** A stream of bytes to a URL's host and port, through the operator's proxy if there is one. */
export async function tunnel(policy: NetworkPolicy, url: URL, signal?: AbortSignal): Promise<Socket> {
  const resolves = policy.resolvesNames && proxyFor(policy, url);
  const path = resolves ? await judgedAuthority(policy, url) : authorityOf(url);
  const { socket, proxyHeaders } = await dial(policy, url, signal);
  if (!proxyHeaders) return socket;
  const headers = { host: path, ...proxyHeaders };
  const request = http.request({ method: "CONNECT", path, headers, createConnection: () => socket });
  const [{ statusCode }] = await once(request.end(), "connect");
  if (statusCode === 200) return socket;
  socket.destroy();
  throw proxyRefusal(url, statusCode);
}

/** `address:port` for a URL, if all of its name's addresses pass. A proxy that got the name could be told another. */
async function judgedAuthority(policy: NetworkPolicy, url: URL): Promise<string> {
  const host = bareHost(url), all = await lookup(host, { all: true });
  for (const { address } of all) {
    const refused = refuseAddress(policy, host, address);
    if (refused) throw refused;
  }
  // Not every proxy has a route for IPv6.
  const { address, family } = all.find(({ family }) => family === 4) ?? all[0]!;
  return `${family === 6 ? `[${address}]` : address}:${portOf(url)}`;
}

/** The failure for an upstream proxy that says no. */
export function proxyRefusal(url: URL, status: number): MonitorError {
  return new MonitorError(
    "proxy_error",
    `The proxy would not connect to ${url.host} (HTTP ${status}).`,
    "check_proxy",
  );
}

/** `host:port`, with the port even where it is the scheme's own. */
export function authorityOf(url: URL): string {
  return `${url.hostname}:${portOf(url)}`;
}

/** The headers that carry the login in a proxy's URL. */
export function proxyHeaders(proxy: string): Record<string, string> {
  const login = basicAuthOf(new URL(proxy));
  return login ? { "proxy-authorization": login } : {};
}
