/** Where browsers find the server: at which addresses, under which path, and inside whose pages. */
import type { CookieOptions } from "hono/utils/cookie";

/** Where the server is reached. */
export interface Addresses {
  /** The host that it listens on, as a URL has it. */
  host: string;
  /** The addresses of the proxies in front of it. Each ends in a slash. */
  publicUrls: readonly URL[];
  /** The origins whose pages may show the app in a frame. */
  frameOrigins: readonly string[];
}

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** Whether only this machine can reach a host. */
export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** Whether a host stands for every address of this machine. */
export function isWildcard(host: string): boolean {
  return host === "0.0.0.0" || host === "[::]";
}

/** This machine's addresses on its networks, the likeliest to be a home's or an office's first. */
export function networkHosts(interfaces: readonly Deno.NetworkInterfaceInfo[]): string[] {
  const isBridge = ({ name }: { name: string }) => Number(/^(docker|br-|veth|virbr|vmnet|vbox)/.test(name));
  return interfaces
    .filter(({ family, address }) =>
      family === "IPv4" && !isLoopback(address) && !/^169\.254\./.test(address)
    )
    .sort((a, b) => isBridge(a) - isBridge(b)).map(({ address }) => address);
}

/** The addresses of a server that listens on `port`. */
export class Place {
  /** For whoever started it. */
  readonly url: string;
  /** For other devices, the likeliest first. Empty if only this machine can reach it. */
  readonly sharedUrls: string[];

  constructor(private readonly addresses: Addresses, port: number) {
    const { host, publicUrls } = addresses, direct = (host: string) => `http://${host}:${port}/`;
    this.url = publicUrls[0]?.href ?? direct(isWildcard(host) ? "localhost" : host);
    this.sharedUrls = publicUrls.length > 0
      ? publicUrls.map(({ href }) => href)
      : (isWildcard(host) ? networkHosts(Deno.networkInterfaces()) : isLoopback(host) ? [] : [host]).map(
        direct,
      );
  }

  /** The address to write into a link that will be opened elsewhere. */
  get linkUrl(): string {
    return this.sharedUrls[0] ?? this.url;
  }

  /** An address for another device: best the one that this browser uses, which is known to work. */
  sharedUrlFor(request: Request): string | undefined {
    const used = URL.parse(request.headers.get("origin") ?? "");
    return used && !isLoopback(used.hostname) ? `${used.origin}${this.baseOf(request)}/` : this.sharedUrls[0];
  }

  /** The path under which a browser has the app, such as `/monitor`, or an empty one. */
  baseOf(request: Request): string {
    const { publicUrls } = this.addresses, host = request.headers.get("host");
    return (publicUrls.find((url) => url.host === host) ?? publicUrls[0])?.pathname.slice(0, -1) ?? "";
  }

  /** A request's path within the app. Some proxies take the base off, and some leave it on. */
  pathOf(request: Request): string {
    const base = this.baseOf(request), { pathname } = new URL(request.url);
    return `${pathname}/`.startsWith(`${base}/`) ? pathname.slice(base.length) || "/" : pathname;
  }

  /** The sources for a content policy's `frame-ancestors`. */
  get frameAncestors(): string {
    return this.addresses.frameOrigins.join(" ");
  }

  /** The scope of a sign-in's cookie. Another site's frame keeps one only over TLS, and apart from the rest. */
  cookieScope(request: Request): CookieOptions {
    const { publicUrls, frameOrigins } = this.addresses, { headers } = request;
    const secure = publicUrls.some(({ protocol, host, origin }) =>
      protocol === "https:" && (host === headers.get("host") || origin === headers.get("origin"))
    );
    const path = this.baseOf(request) || "/";
    return secure && frameOrigins.length > 0
      ? { path, secure, sameSite: "None", partitioned: true }
      : { path, secure, sameSite: "Strict" };
  }
}
