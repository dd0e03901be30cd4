/** `monitor serve`: the web app and its API, and the checking and sending that cron would otherwise do. */
import type { RunLimits } from "../app/checking/pacer.ts";
import { Context } from "../app/context.ts";
import type { TrustedProxy } from "../app/people/proxy.ts";
import { Copies } from "../app/picking/copies.ts";
import { InboxIndex } from "../app/review/inbox_index.ts";
import type { Runtime } from "../app/runtime.ts";
import { noteAppUrl } from "../app/serving/address.ts";
import { Roster } from "../app/serving/roster.ts";
import { Service } from "../app/serving/service.ts";
import { keysOf } from "../app/serving/token.ts";
import { Bin } from "../app/watches/remove_watch.ts";
import { bareHost } from "../core/address/url.ts";
import { messageOf, MonitorError } from "../core/errors.ts";
import { dropSignalWarning, withClientSignal } from "./client_signal.ts";
import { Door } from "./door.ts";
import { type Addresses, isWildcard, Place } from "./place.ts";
import { SCHEDULER } from "./reader.ts";
import { routes } from "./routes.ts";

/** How to serve. */
export interface Serving extends Addresses {
  port: number;
  /** The operator's own token, in the place of the one that the store keeps. */
  token?: string;
  renewToken: boolean;
  proxy?: TrustedProxy;
  /** It then checks nothing and sends nothing either. */
  readOnly: boolean;
  /** For the watches that have no times of their own. */
  every: string;
  limits: RunLimits;
  signal: AbortSignal;
  /** Called once it answers. The links sign a browser in, unless the token is the operator's own. */
  onListen(where: { url: string; link: string; networkLinks: string[]; port: number }): unknown;
}

/** Requests that are under way get this long to end. */
const GRACE_MS = 3_000;

/** Serves until `signal` is aborted. Throws if it cannot start, or loses its store. */
export async function serve(runtime: Runtime, serving: Serving): Promise<void> {
  const { readOnly, limits } = serving, stopping = new AbortController();
  const signal = AbortSignal.any([serving.signal, stopping.signal]);
  await runtime.checkSettings();
  let application = Promise.withResolvers<ReturnType<typeof routes>>(), noticeRestore = () => {};
  // First, so that a port in use leaves the store and its token as they were.
  const server = listen(
    serving,
    (request, { remoteAddr }) =>
      withClientSignal(
        request,
        async (clientLeft) => {
          noticeRestore();
          return await (await application.promise).fetch(request, { from: remoteAddr.hostname, clientLeft });
        },
      ),
  );
  // All that it holds in memory is of one store, so after a restore it starts on that afresh.
  const serveStore = async (isFirst: boolean): Promise<"restored" | "stopped"> => {
    const restored = new AbortController(), roster = new Roster(serving.every);
    const context = new Context(runtime, SCHEDULER, AbortSignal.any([signal, restored.signal]));
    const kept = await keysOf(context, { readOnly, renew: isFirst && serving.renewToken });
    const keys = { ...kept, token: serving.token ?? kept.token };
    roster.refresh(context);
    const service = readOnly ? undefined : new Service(context, roster, limits);
    const { port } = server.addr, place = new Place(serving, port);
    if (!readOnly) await noteAppUrl(context, place.linkUrl);
    noticeRestore = () => {
      if (restored.signal.aborted || !context.wasRestored) return;
      application = Promise.withResolvers();
      restored.abort();
    };
    application.resolve(routes({
      ...{ runtime, signal, readOnly, roster, index: new InboxIndex(), copies: new Copies(), bin: new Bin() },
      place,
      door: new Door(keys, serving, serving.proxy),
      cookieName: `monitor-${port}`,
      fault: () => service?.fault,
    }));
    const linkTo = (url: string) => serving.token ? url : `${url}?token=${keys.token}`, { url } = place;
    const networkLinks = isWildcard(serving.host)
      ? place.sharedUrls.filter((one) => one !== url).map(linkTo)
      : [];
    if (isFirst) await serving.onListen({ url, port, link: linkTo(url), networkLinks });
    await (service?.run() ?? aborted(context.signal)).catch((error) => {
      noticeRestore();
      if (!restored.signal.aborted) throw error;
    });
    if (restored.signal.aborted && !signal.aborted) return "restored";
    // A public address is there again after a restart. Any other may not be, and cron's alerts would link to nothing.
    if (!readOnly && serving.publicUrls.length === 0) {
      await noteAppUrl(context.until(AbortSignal.timeout(GRACE_MS))).catch(() => {});
    }
    return "stopped";
  };
  try {
    for (let isFirst = true; await serveStore(isFirst) === "restored";) isFirst = false;
  } finally {
    stopping.abort();
    await Promise.race([server.shutdown(), aborted(AbortSignal.timeout(GRACE_MS))]);
  }
}

function listen(
  { host, port }: Serving,
  handler: Deno.ServeHandler<Deno.NetAddr>,
): Deno.HttpServer<Deno.NetAddr> {
  dropSignalWarning();
  try {
    return Deno.serve({ hostname: bareHost({ hostname: host }), port, onListen() {} }, handler);
  } catch (error) {
    const cause = error instanceof Deno.errors.AddrInUse
      ? "another program uses that port"
      : error instanceof Deno.errors.NotCapable
      ? "it is not among the hosts that this executable was built for"
      : messageOf(error);
    throw new MonitorError(
      "listen_failed",
      `Cannot listen on ${host}:${port}: ${cause}. Choose another with --listen.`,
    );
  }
}

function aborted(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) =>
    signal.aborted ? resolve(signal) : signal.addEventListener("abort", resolve)
  );
}
