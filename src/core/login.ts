/** What a watch signs in with, and whether it needs to. */
import type { Cure } from "./cure.ts";
import type { Version } from "./events.ts";
import { secretsOf, type WatchSpec } from "./watch.ts";

/** What a page asks of a watch before it lets it in. */
export type Login = "cookie" | "password";

const LOGINS: Partial<Record<Extract<Cure, string>, Login>> = {
  sign_in: "cookie",
  check_steps: "cookie",
  browser_or_session: "cookie",
  steps_or_other_source: "cookie",
  give_login: "password",
};

const GATE_CURES: (Cure | undefined)[] = ["sign_in", "check_steps", "pass_gate", "pass_gate_by_steps"];

/** The login that would mend a failure or a blindness, if one may. */
export function loginFor(trouble: { cure?: Cure } | undefined): Login | undefined {
  return typeof trouble?.cure === "string" ? LOGINS[trouble.cure] : undefined;
}

/**
 * Whether an edit gives another login to a watch whose baseline is a gate, or may be one. A watch that has read the
 * page keeps that baseline while it is signed out, so this is never true of it, and it loses no change.
 */
export function isLetIn(baseline: Version | undefined, before: WatchSpec, after: WatchSpec): boolean {
  return GATE_CURES.includes(baseline?.blind?.cure) && String(secretsOf(before)) !== String(secretsOf(after));
}

/** Whether a baseline that only looked like a gate was one: the login has brought a page of another name. */
export function provesGate(baseline: Version, seen: Version): boolean {
  const nameOf = ({ signs }: Version) => signs?.heading ?? signs?.title;
  return !seen.blind && nameOf(seen) !== nameOf(baseline);
}

/** Whether the cookies that a site has set outlast an edit. They would override a Cookie header that was just given. */
export function keepsJar(before: WatchSpec, after: WatchSpec): boolean {
  const cookieOf = ({ headers = {} }: WatchSpec) =>
    Object.entries(headers).find(([name]) => name.toLowerCase() === "cookie")?.[1];
  return !!after.cookies && [undefined, cookieOf(before)].includes(cookieOf(after));
}
