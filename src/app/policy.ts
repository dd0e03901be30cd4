import { isIP } from "node:net";
import type { NetworkPolicy } from "../core/address/policy.ts";
import { isWeb } from "../core/address/url.ts";
import { messageOf, usageError } from "../core/errors.ts";
import { addAuthorities } from "../net/authorities.ts";
import type { Settings } from "./settings.ts";

const HOST_NAME = /^(\*\.)?[\w-]+(\.[\w-]+)*$/;

/** Reads and checks the network policy, and trusts its authorities. A flag takes the place of its environment variable. */
export function policyOf(settings: Settings): NetworkPolicy {
  const { env } = settings;
  const hosts = settings.allowHosts ?? (env.MONITOR_ALLOW_HOSTS ? [env.MONITOR_ALLOW_HOSTS] : undefined);
  const caFile = settings.caFile ?? env.MONITOR_CA_FILE;
  const allowHosts = hosts && split(hosts).map(checkHost);
  if (allowHosts?.length === 0) throw usageError("--allow-host needs at least one host.");
  return {
    allowHttp: settings.allowHttp ?? /^(1|true|yes)$/i.test(env.MONITOR_ALLOW_HTTP ?? ""),
    allowPrivate: split(settings.allowPrivate ?? [env.MONITOR_ALLOW_PRIVATE ?? ""]).map(checkPrivate),
    allowHosts,
    contact: checkContact(settings.contact ?? env.MONITOR_CONTACT),
    ca: caFile ? trustCaFile(caFile) : undefined,
    proxy: {
      https: checkProxy(settings.proxy ?? (env.HTTPS_PROXY || env.https_proxy)),
      http: checkProxy(settings.proxy ?? (env.HTTP_PROXY || env.http_proxy)),
      bypass: split([env.NO_PROXY || env.no_proxy || ""]),
    },
  };
}

function split(lists: string[]): string[] {
  return lists.flatMap((list) => list.toLowerCase().split(/[\s,]+/)).filter(Boolean);
}

function checkPrivate(typed: string): string {
  const entry = typed.replace(/^\[(.*)\]$/, "$1");
  const [, address = "", bits = "0"] = /^([^/]+)(?:\/(\d+))?$/.exec(entry) ?? [];
  const family = isIP(address);
  if (family ? Number(bits) <= (family === 4 ? 32 : 128) : HOST_NAME.test(entry) && /[a-z]/.test(entry)) {
    return entry;
  }
  throw usageError(
    `"${typed}" in --allow-private is not an address, a CIDR range or a host name. It takes no port.`,
  );
}

function checkHost(typed: string): string {
  const [, wildcard = "", host = "", port = ""] =
    /^(\*\.)?(\[.*\]|[^:/@*]+)(:\d+)?$/.exec(isIP(typed) === 6 ? `[${typed}]` : typed) ?? [];
  const name = URL.parse(`http://${host}${port}`)?.hostname;
  if (name && (name.startsWith("[") || HOST_NAME.test(name))) return wildcard + name + port;
  throw usageError(`"${typed}" in --allow-host is not of the form host, host:port or *.host.`);
}

/** It stands in a header's comment, which a bracket would end. */
function checkContact(typed = ""): string | undefined {
  const contact = typed.trim();
  if (/^[ -~]{0,200}$/.test(contact) && !/[()\\]/.test(contact)) return contact || undefined;
  throw usageError(
    "The contact (--contact or MONITOR_CONTACT) is a mail address or a URL: up to 200 ASCII characters, " +
      "with no round brackets or backslashes.",
  );
}

function checkProxy(typed: string | undefined): string | undefined {
  if (!typed) return undefined;
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed}`);
  if (isWeb(url)) return url.href;
  throw usageError("The proxy (--proxy, HTTPS_PROXY or HTTP_PROXY) must be a URL like http://host:3128.");
}

function trustCaFile(path: string): string {
  let pem: string;
  try {
    pem = Deno.readTextFileSync(path);
    addAuthorities(path, pem);
  } catch (error) {
    throw usageError(`The --ca-file ${path} cannot be read: ${messageOf(error)}`);
  }
  if (!pem.includes("-----BEGIN CERTIFICATE-----")) {
    throw usageError(`The --ca-file ${path} holds no PEM certificate.`);
  }
  return pem;
}
