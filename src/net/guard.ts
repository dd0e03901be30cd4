/** The network policy, applied to URLs and to the addresses that are dialled. */
import { isIP } from "node:net";
import type { NetworkPolicy, Reach } from "../core/address/policy.ts";
import { bareHost } from "../core/address/url.ts";
import type { Cure } from "../core/cure.ts";
import { MonitorError } from "../core/errors.ts";
import { addressMatches, classifyAddress } from "./address.ts";

/** A URL's port, also where it is the scheme's own. */
export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

/** What can be judged before connecting: the scheme, the host list and an IP literal. */
export function refuseUrl(policy: NetworkPolicy, url: URL): MonitorError | undefined {
  return byBoth(policy, (reach) => urlRefusal(reach, url));
}

function urlRefusal(policy: Reach, url: URL): MonitorError | undefined {
  if (url.protocol !== "https:" && url.protocol !== "http:") {
    return refusal(`a ${url.protocol} URL: only https: and http: can be fetched, and no flag changes that`);
  }
  if (url.protocol === "http:" && !policy.allowHttp) {
    return refusal(`${url.origin}: plain HTTP is off`, "allow_http");
  }
  if (policy.allowHosts && !policy.allowHosts.some((entry) => hostMatches(url, entry))) {
    return refusal(`${url.host}: it is not on the host list`, "allow_host");
  }
  const host = bareHost(url);
  return isIP(host) ? addressRefusal(policy, host, host) : undefined;
}

/** A Host header chooses among the sites at an address, so it has to be on the host list too. */
export function refuseHostHeader(
  policy: NetworkPolicy,
  url: URL,
  host: string | undefined,
): MonitorError | undefined {
  if (host === undefined) return undefined;
  const site = URL.parse(`${url.protocol}//${host}`);
  return byBoth(policy, ({ allowHosts }) => {
    const listed = !allowHosts || (site && allowHosts.some((entry) => hostMatches(site, entry)));
    return listed ? undefined : refusal("the watch's Host header: it is not on the host list", "allow_host");
  });
}

/** Judges one address that `host` stands for. */
export function refuseAddress(
  policy: NetworkPolicy,
  host: string,
  address: string,
): MonitorError | undefined {
  return byBoth(policy, (reach) => addressRefusal(reach, host, address));
}

function addressRefusal(policy: Reach, host: string, address: string): MonitorError | undefined {
  const reason = classifyAddress(address);
  if (
    !reason || policy.allowPrivate.some((entry) => addressMatches(address, entry) || nameMatches(host, entry))
  ) {
    return undefined;
  }
  const what = host === address ? address : `${host} (${address})`;
  return refusal(`${what}: its address is in a ${reason} range`, ["allow_private", host]);
}

/** The operator's upstream proxy for a URL, if it has one. */
export function proxyFor({ proxy }: NetworkPolicy, url: URL): string | undefined {
  const bypassed = proxy.bypass.some((entry) =>
    entry === "*" || addressMatches(bareHost(url), entry) ||
    hostMatches(url, `*.${entry.replace(/^\*?\./, "")}`)
  );
  return bypassed ? undefined : url.protocol === "https:" ? proxy.https : proxy.http;
}

function byBoth(
  policy: NetworkPolicy,
  judge: (reach: Reach) => MonitorError | undefined,
): MonitorError | undefined {
  const own = judge(policy);
  if (!policy.sender) return own;
  return judge(policy.sender) ??
    (own && new MonitorError(own.code, `${own.message} That is the worker's own policy.`, own.cure));
}

function hostMatches(url: URL, entry: string): boolean {
  const [, name = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  return nameMatches(url.hostname, name) && (port === undefined || Number(port) === portOf(url));
}

/** As in Deno's own allowlist, `*.x` also matches `x`. */
function nameMatches(host: string, entry: string): boolean {
  const name = host.toLowerCase().replace(/\.$/, "");
  const wanted = entry.toLowerCase();
  return wanted.startsWith("*.") ? `.${name}`.endsWith(wanted.slice(1)) : name === wanted;
}

function refusal(what: string, cure?: Cure): MonitorError {
  return new MonitorError("policy_refused", `Refused ${what}.`, cure);
}
