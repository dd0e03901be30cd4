/** What the address at which a fetch ended says about it. */
import { siteOf } from "../core/address/item_address.ts";
import type { WallKind } from "../core/recorded/signs.ts";
import { TRACKING } from "../language/tracking.ts";
import { clip } from "../util/text.ts";

const SIGN_IN_STEP =
  /^(?:(?:log|sign)[_-]?(?:in|on)|wp-login|sso|saml2?|oauth2?|auth|authorize|authenticate)$/;
const ERROR_STEP =
  /^(?:(?:error|page|product|item)[_-]?)?(?:40[34]|410|50[03]|errors?|not[_-]?found|(?:un|not[_-]?)available|discontinued|expired|maintenance)$/;
const BLOCK_STEP = /^(?:blocked|(?:access[_-]?)?denied|sorry|\w{0,8}captcha|queue|waiting[_-]?room)$/;
const CONSENT_STEP =
  /^(?:(?:cookie|privacy|collect)[_-]?)?consent$|^(?:cookie|privacy|age)[_-]?(?:wall|gate|check|verification)$/;
const WALL_STEPS: [WallKind, RegExp][] = [
  ["consent", CONSENT_STEP],
  ["sign_in", SIGN_IN_STEP],
  ["block", BLOCK_STEP],
  ["error", ERROR_STEP],
];
const FRONT_PAGE_STEP = /^(?:index|default|home)$/;
const LOCALE_STEP = /^[a-z]{2}(?:[_-][a-z]{2})?$/;

/** A redirect of the kind that leads to a wall. */
export interface Detour {
  address: string;
  /** The wall that the address names. */
  kind?: WallKind;
  /** How much it counts towards one: see `wall.ts`. */
  points: number;
}

/** The detour from `from` to `to`, if `to` names a wall or holds the way back. */
export function detourTo(to: URL, from: URL): Detour | undefined {
  if (!leadsElsewhere(from, to)) return undefined;
  const kind = wallNamedBy(from) ? undefined : wallNamedBy(to), holdsWayBack = carries(to, from);
  if (!kind && !holdsWayBack) return undefined;
  const points = (kind ? 2 : 0) + (holdsWayBack ? 2 : 0) + (isSameSite(from, to) ? 0 : 1);
  return { address: shownAddress(to), kind, points };
}

/** Whether two addresses name different pages. The scheme, `www.`, a last slash and added parameters do not. */
export function leadsElsewhere(from: URL, to: URL): boolean {
  return !isSameSite(from, to) || stepsOf(from).join("/") !== stepsOf(to).join("/") || losesQuery(from, to);
}

/** Whether two addresses have the same host, but for `www.`. */
export function isSameSite(from: URL, to: URL): boolean {
  return siteOf(from) === siteOf(to);
}

/** Whether an address is one at which people sign in. */
export function isSignInAddress(url: URL): boolean {
  return namesIn(url).some((name) => SIGN_IN_STEP.test(name));
}

/** The kind of page that `to` is, if it is one that sites send people to when `from` is not to be had. */
export function fallbackKind(from: URL, to: URL): string | undefined {
  if (isErrorAddress(to) && !isErrorAddress(from)) return "an error page";
  if (isFrontPage(to) && (!isFrontPage(from) || losesQuery(from, to))) return "a front page";
  const [old, now] = [stepsOf(from), stepsOf(to)];
  const isAbove = now.every((step, i) => step === old[i]) && (now.length < old.length || to.search === "");
  return isSameSite(from, to) && isAbove ? "a page above it" : undefined;
}

/** The last part of an address's path, which is the page's own name. */
export function lastStep(url: URL): string {
  return stepsOf(url).at(-1) ?? "";
}

/** An address for a message: without its query, which on the way to a sign-in holds tokens. */
export function shownAddress(url: URL): string {
  return clip(url.origin + url.pathname, 300);
}

function isErrorAddress(url: URL): boolean {
  return ![undefined, "sign_in"].includes(wallNamedBy(url));
}

function wallNamedBy(url: URL): WallKind | undefined {
  const names = namesIn(url);
  return WALL_STEPS.find(([, step]) => names.some((name) => step.test(name)))?.[0];
}

/** Whether a parameter of `to` is the address `from`, or its path. */
function carries(to: URL, from: URL): boolean {
  return to.searchParams.entries().some(([key, value]) => {
    const back = /^(?:https?:\/)?\/./.test(value) && !TRACKING.test(key) && URL.parse(value, from);
    return back && isSameSite(back, from) && back.pathname === from.pathname;
  });
}

function isFrontPage(url: URL): boolean {
  return stepsOf(url).every((step) => LOCALE_STEP.test(step));
}

function losesQuery(from: URL, to: URL): boolean {
  return [...from.searchParams.keys()].some((key) =>
    !TRACKING.test(key) && key !== "ref" && !to.searchParams.has(key)
  );
}

function namesIn(url: URL): string[] {
  return [url.hostname.split(".")[0]!, ...stepsOf(url)];
}

/** The parts of the path, without file extensions, session parameters or a last `index`. */
function stepsOf(url: URL): string[] {
  const steps = url.pathname.toLowerCase().split("/").filter(Boolean)
    .map((step) => step.split(";")[0]!.replace(/\.(?:html?|php|aspx?|jsp)$/, ""));
  return FRONT_PAGE_STEP.test(steps.at(-1) ?? "") ? steps.slice(0, -1) : steps;
}
