import { clip } from "../../util/text.ts";
import { MonitorError, usageError } from "../errors.ts";
import { replaceDates } from "../times/dates.ts";
import { unescapeReferences } from "./url_secret.ts";

const MAX_URL_CHARS = 8192;
/** `example.com/page`, `localhost:8080`, `[::1]`: a host, where a scheme was left out. */
const BARE_HOST =
  /^(?:[^\s/:@.]+(?:\.[^\s/:@.]+)+\.?|localhost|\[[\da-f:.]+\]|[\w-]+(?=:\d))(?::\d+)?(?:[/?#]|$)/i;
/** The URL parser would read `3.14` as the address 3.0.0.14. */
const SHORT_NUMBER = /^\d+(?:\.\d+){0,2}\.?(?:[:/?#]|$)/;
const DATE_MARK = "_monitor_date_", MARKED_DATE = new RegExp(`${DATE_MARK}(\\d+)_`, "g");

/** A watch's address, with any credentials taken out of it. */
export interface PageUrl {
  url: string;
  /** `user:password` */
  credentials?: string;
}

/** Whether an address could be parsed, and is HTTP or HTTPS. */
export function isWeb(url: URL | null): url is URL {
  return url?.protocol === "https:" || url?.protocol === "http:";
}

/** Reads a URL as people type it; without a scheme it is HTTPS. */
export function parsePageUrl(typed: string): PageUrl {
  const text = typed.trim();
  const shown = clip(hideCredentials(text), 200);
  if (text.length > MAX_URL_CHARS) {
    throw usageError(`The URL "${shown}" is over ${MAX_URL_CHARS} characters.`);
  }
  const bare = BARE_HOST.test(text) && !SHORT_NUMBER.test(text);
  // The URL parser would escape the braces of a date in a path, and escaped ones are sent as they are.
  const dates: string[] = [], marked = replaceDates(text, (date) => `${DATE_MARK}${dates.push(date) - 1}_`);
  const asTyped = (href: string) => href.replace(MARKED_DATE, (mark, n) => dates[n] ?? mark);
  const url = /[\t\r\n]/.test(text) ? null : URL.parse(bare ? `https://${marked}` : marked);
  if (!url) throw usageError(`"${shown}" is not a URL. Write it like https://example.com/page.`);
  if (!isWeb(url)) {
    throw new MonitorError(
      "policy_refused",
      `Refused "${shown}": only https: and http: URLs can be watched.`,
    );
  }
  if (url.hostname.includes("${")) {
    throw usageError(`"${shown}" has a reference in its host. One can stand only in the path or the query.`);
  }
  if (url.hostname.includes(DATE_MARK)) {
    throw usageError(`"${shown}" has a date in its host. One can stand only in the path or the query.`);
  }
  if (!url.username && !url.password) return { url: asTyped(unescapeReferences(url.href)) };
  const credentials = `${percentDecode(url.username)}:${percentDecode(url.password)}`;
  url.username = url.password = "";
  return { url: asTyped(unescapeReferences(url.href)), credentials: asTyped(credentials) };
}

/** Text that may be a URL, without its user name and password. */
export function hideCredentials(text: string): string {
  return text.replace(
    /^([a-z][\w+.-]*:\/\/)?[^\s:]*:\S*@/i,
    (all, scheme = "") => /\/\/[^/:]*\//.test(all) ? all : scheme,
  );
}

/** Text without the user names and passwords of the URLs in it. Unlike `hideCredentials`, it removes nothing else. */
export function stripCredentials(text: string): string {
  return text.replace(/(https?:\/\/)[^\s/?#]*@/gi, "$1");
}

/** Decodes `%XX`, and leaves a stray `%` as it is. */
export function percentDecode(text: string): string {
  return new URLSearchParams(`v=${text.replace(/[+&]/g, encodeURIComponent)}`).get("v")!;
}

/** The unit of politeness: limits and Retry-After apply to a host and port. */
export function hostOf(url: string): string {
  return new URL(url).host;
}

/** A host as sockets take it: an IPv6 address has no brackets. */
export function bareHost({ hostname }: { hostname: string }): string {
  return hostname.replace(/^\[|\]$/g, "");
}

/** The header's value for the user name and password in an address, if it has any. */
export function basicAuthOf({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${
    new TextEncoder().encode(`${percentDecode(username)}:${percentDecode(password)}`).toBase64()
  }`;
}
