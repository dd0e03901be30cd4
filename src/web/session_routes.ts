/** Signing in and out. These are the only requests under /api that a stranger may make. */
import type { Context as Exchange, Hono } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import * as z from "zod";
import { Context } from "../app/context.ts";
import { DEVICE_CODE_MINUTES, DeviceCodes } from "../app/people/device_codes.ts";
import { hasAccounts } from "../app/people/find_person.ts";
import { LONGEST_SESSION_MS } from "../app/people/sessions.ts";
import { acceptInvitation, type SignedIn, whoIsInvited } from "../app/people/sign_in.ts";
import { MonitorError } from "../core/errors.ts";
import type { Credentials } from "./door.ts";
import { checked, readJson } from "./input.ts";
import { proven, STRANGER } from "./reader.ts";
import { about } from "./refusal.ts";
import type { Env, Setting } from "./setting.ts";

const TEXT = z.string().max(2_000);
const PASSWORD = z.strictObject({ name: TEXT, password: TEXT });
const CODE = z.strictObject({ code: TEXT });
const INVITATION = z.strictObject({ invitation: TEXT, password: TEXT.optional() });

/** What a request offers at the door. */
export function credentialsOf(c: Exchange<Env>, { cookieName }: Setting): Credentials {
  return {
    token: /^Bearer +(.*)$/i.exec(c.req.header("authorization") ?? "")?.[1],
    cookie: getCookie(c, cookieName),
    mark: getCookie(c, `${cookieName}-mark`),
    from: c.env.from,
    headers: c.req.raw.headers,
  };
}

/** A request before the door has let it in. */
export function strangerAt({ runtime, signal }: Setting): Context {
  return new Context(runtime, STRANGER, signal);
}

/** Signs a browser in with the server's own token. A person's token is for programs, and opens no session. */
export async function signInWithToken(c: Exchange<Env>, setting: Setting, token: string): Promise<void> {
  setting.door.checkToken(token, c.env.from);
  await keepSession(c, setting, { session: await setting.door.sessions.openForToken(strangerAt(setting)) });
}

/** Adds the routes. */
export function sessionRoutes(app: Hono<Env>, setting: Setting): void {
  const { door, cookieName, place } = setting, codes = new DeviceCodes(door.sessions);
  // What the sign-in screen needs to know, and no name of any account.
  app.get("/api/session", (c) => {
    return c.json({
      accounts: hasAccounts(strangerAt(setting)),
      proxy_name: door.proxyName(credentialsOf(c, setting)),
    });
  });
  app.post("/api/session", async (c) => {
    const body = await readJson(c.req.raw), offered = credentialsOf(c, setting);
    if (Object.keys(body).length === 0) {
      if (offered.token === undefined) door.admit(strangerAt(setting), offered);
      else await signInWithToken(c, setting, offered.token);
      return c.json({});
    }
    const signedIn = await door.signIn(strangerAt(setting), checked(PASSWORD, { ...body }), offered);
    await keepSession(c, setting, signedIn);
    return c.json(signedIn.person);
  });
  app.delete("/api/session", async (c) => {
    await endSession(c, setting);
    deleteCookie(c, cookieName, place.cookieScope(c.req.raw));
    return c.json({});
  });
  app.post("/api/device", (c) => {
    const offered = credentialsOf(c, setting), { byProxy } = door.admit(strangerAt(setting), offered);
    const url = place.sharedUrlFor(c.req.raw);
    const code = url && !byProxy && codes.offer(strangerAt(setting), offered.cookie);
    return c.json(code ? { link: `${url}pair#${code}`, minutes: DEVICE_CODE_MINUTES } : { link: url });
  });
  app.post("/api/device/session", async (c) => {
    const { code } = checked(CODE, { ...await readJson(c.req.raw) });
    await keepSession(c, setting, { session: await codes.redeem(strangerAt(setting), code) });
    return c.json({});
  });
  // Without a password it only says whom the invitation is for.
  app.post("/api/invitation", async (c) => {
    const { invitation, password } = checked(INVITATION, { ...await readJson(c.req.raw) });
    const person = whoIsInvited(strangerAt(setting), invitation);
    if (password === undefined) return c.json(person);
    if (setting.readOnly) {
      throw new MonitorError("not_allowed", "This server is read-only, so no password can be set here.");
    }
    const context = new Context(setting.runtime, proven(person), setting.signal);
    const accept = () => acceptInvitation(context, door.sessions, invitation, password);
    await keepSession(c, setting, await about("password", accept, "usage"));
    return c.json(person);
  });
}

/** Gives the browser its new session in the place of any other, and marks it as one that its person has used. */
async function keepSession(
  c: Exchange<Env>,
  setting: Setting,
  { session, person }: Pick<SignedIn, "session"> & Partial<SignedIn>,
): Promise<void> {
  const { cookieName, door, place } = setting;
  const options = { ...place.cookieScope(c.req.raw), httpOnly: true, maxAge: LONGEST_SESSION_MS / 1000 };
  await endSession(c, setting);
  setCookie(c, cookieName, session, options);
  if (person) setCookie(c, `${cookieName}-mark`, door.newMark(person.name), options);
}

async function endSession(c: Exchange<Env>, setting: Setting): Promise<void> {
  const { cookie } = credentialsOf(c, setting);
  if (cookie !== undefined) await setting.door.sessions.end(strangerAt(setting), cookie);
}
