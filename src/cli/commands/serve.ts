import { readEvery } from "../../app/calendar.ts";
import { TrustedProxy } from "../../app/people/proxy.ts";
import { DEFAULT_EVERY } from "../../app/serving/service.ts";
import { readPublicUrls } from "../../app/settings.ts";
import { isWeb } from "../../core/address/url.ts";
import { usageError } from "../../core/errors.ts";
import { describeTimes } from "../../core/times/timetable.ts";
import { SAFE_TOKEN_CHARS } from "../../web/door.ts";
import { isLoopback } from "../../web/place.ts";
import type { Command } from "../command.ts";
import { LIMIT_FLAGS, limitsOf } from "../limit_flags.ts";
import { lines, print, printJson, style, unlessClosed } from "../output.ts";
import { endProgress } from "../progress/show.ts";
import { Interrupt } from "../signals.ts";

const DEFAULT_HOST = "127.0.0.1", DEFAULT_PORT = 8470;

export const command: Command = {
  usage: "[--listen HOST:PORT] [--read-only]",
  details:
    "It prints a link that signs a browser in, and needs no cron. Its token is MONITOR_TOKEN, or else one that\n" +
    "it keeps in the store. The network policy is the one given here; no request can widen it.",
  examples: [
    "monitor serve",
    "monitor serve --listen 127.0.0.1:8080 --public-url https://nas.example/monitor/",
  ],
  flags: {
    listen: {
      value: "HOST:PORT",
      help: `Where to listen (default ${DEFAULT_HOST}:${DEFAULT_PORT}); port 0 is any`,
    },
    "public-url": {
      value: "URL",
      repeatable: true,
      help: "An address at which people reach it, such as a proxy's (MONITOR_PUBLIC_URL)",
    },
    "frame-origin": { value: "URL", repeatable: true, help: "A dashboard that may show the app in a frame" },
    "trust-header": { value: "NAME", help: "The header in which a sign-in proxy names the person" },
    "trust-proxy": {
      value: "ADDRESS",
      repeatable: true,
      help: "The address or range from which that header counts",
    },
    "read-only": { help: "Only show the store: no change, no check and no delivery" },
    every: { value: "WHEN", help: `For watches that have no --every (default ${DEFAULT_EVERY})` },
    "new-token": { help: "Replace the kept token, and sign every browser out" },
    ...LIMIT_FLAGS,
  },
  operands: [0, 0],
  needs: ["net", "run", "write"],
  async run({ runtime }, args) {
    const { env } = runtime.settings, readOnly = args.on("read-only") ?? false;
    const address = readAddress(args.text("listen") ?? String(DEFAULT_PORT));
    const publicUrls = readPublicUrls(args.list("public-url")?.join(" ") ?? env.MONITOR_PUBLIC_URL);
    const frameOrigins = args.list("frame-origin")?.map(readOrigin) ?? [];
    const hasTls = publicUrls.some(({ protocol }) => protocol === "https:");
    const every = readEvery(args.text("every") ?? DEFAULT_EVERY),
      limits = limitsOf(args, runtime.settings);
    const header = args.text("trust-header"), proxies = args.list("trust-proxy");
    if (proxies && header === undefined) throw usageError("--trust-proxy goes with --trust-header.");
    const proxy = header === undefined ? undefined : new TrustedProxy(header, proxies ?? []);
    const token = env.MONITOR_TOKEN?.trim() || undefined;
    if (token && /[^\x20-\x7e]/.test(token)) {
      throw usageError(
        "MONITOR_TOKEN goes in a header, so it can hold only ASCII letters, digits and signs.",
      );
    }
    const warnings = lines(
      token !== undefined && token.length < SAFE_TOKEN_CHARS &&
        `MONITOR_TOKEN is short enough to guess. Give it ${SAFE_TOKEN_CHARS} characters or more.`,
      !isLoopback(address.host) && !hasTls &&
        "It speaks plain HTTP, so anybody on the way can read the token. Beyond this machine, put a TLS proxy in front.",
      frameOrigins.length > 0 && !hasTls &&
        "With no https: public URL, a browser stays signed in inside a frame only if the dashboard has the same host.",
    );
    const greeting = (link: string, networkLinks: string[]) =>
      lines(
        `Open ${style.bold(link)}${token ? " and give it the token in MONITOR_TOKEN." : ""}`,
        ...networkLinks.map((one) => `From another device: ${style.bold(one)}`),
        readOnly
          ? "Read-only: it changes nothing, checks nothing and sends nothing."
          : `Watches with no times of their own are checked ${describeTimes({ every })}.`,
      );
    using interrupt = new Interrupt();
    await (await import("../../web/server.ts")).serve(runtime, {
      ...{ ...address, publicUrls, frameOrigins, token, proxy, readOnly, every, limits },
      renewToken: args.on("new-token") ?? false,
      signal: interrupt.signal,
      async onListen({ url, link, networkLinks, port }) {
        endProgress();
        const told = JSON.stringify({
          url,
          link,
          network_links: networkLinks,
          port,
          read_only: readOnly,
          every,
        });
        await unlessClosed(args.on("json") ? printJson([told]) : print(greeting(link, networkLinks)));
        await unlessClosed(print(warnings, Deno.stderr));
      },
    });
    return {};
  },
};

/** `HOST:PORT`, or only one of the two. */
function readAddress(typed: string): { host: string; port: number } {
  const [, name, port = DEFAULT_PORT] = /^(?:([\w.-]*|\[[\da-f:.]+\]):)?(\d{1,5})$/i.exec(typed) ??
    /^([\w.-]+|\[[\da-f:.]+\])$/i.exec(typed) ?? [undefined, "?"];
  const host = URL.parse(`http://${name || DEFAULT_HOST}:${port}`)?.hostname;
  if (host) return { host, port: Number(port) };
  throw usageError(
    `--listen takes a host and a port, as in ${DEFAULT_HOST}:8080 or [::1]:8080, and "${typed}" is not that.`,
  );
}

/** A dashboard's address may be pasted whole, but a browser tells frames apart only by origin. */
function readOrigin(typed: string): string {
  const url = URL.parse(typed);
  if (isWeb(url) && /^[\w.-]+$/.test(url.hostname)) return url.origin;
  throw usageError(
    `--frame-origin takes an address such as https://home.example.com, and "${typed}" is not that.`,
  );
}
