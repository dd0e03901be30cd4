/** Signing in and out. These are the only requests under /api that a stranger may make. */
import type { Context as Exchange } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import * as z from "zod";
import { Context } from "../app/context.ts";
import { DEVICE_CODE_MINUTES } from "../app/people/device_codes.ts";
import { hasAccounts } from "../app/people/find_person.ts";
import { LONGEST_SESSION_MS } from "../app/people/sessions.ts";
import { acceptInvitation, type SignedIn, whoIsInvited } from "../app/people/sign_in.ts";
import { MonitorError } from "../core/errors.ts";
import { ROLES } from "../core/recorded/person.ts";
import type { Credentials } from "./door.ts";
import type { Description } from "./endpoint.ts";
import { checked } from "./input.ts";
import { DOOR, proven } from "./reader.ts";
import { about } from "./refusal.ts";
import type { Env, Setting } from "./setting.ts";

/** An endpoint of the door's, which looks at a request's credentials itself. */
export interface DoorEndpoint<Input extends z.ZodObject = z.ZodObject> extends Description<Input> {
  run(input: z.output<Input>, c: Exchange<Env>, setting: Setting): object | Promise<object>;
}

/** Where they are. */
export const DOOR_PATH = "/api";

const TEXT = z.string().max(2_000);
const PASSWORD = z.strictObject({ name: TEXT, password: TEXT });
const PERSON = z.object({ name: z.string(), role: z.enum(ROLES) });
const NOTHING = z.strictObject({});

function atDoor<Input extends z.ZodObject>(stated: DoorEndpoint<Input>): DoorEndpoint {
  return stated;
}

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
export function doorContext({ runtime, signal }: Setting): Context {
  return new Context(runtime, DOOR, signal);
}

/** Signs a browser in with the server's own token. A person's token is for programs, and opens no session. */
export async function signInWithToken(c: Exchange<Env>, setting: Setting, token: string): Promise<void> {
  setting.door.checkToken(token, c.env.from);
  await keepSession(c, setting, { session: await setting.door.sessions.openForToken(doorContext(setting)) });
}

/** By method and path. One that has no `needs` is open to strangers. */
export const DOOR_ENDPOINTS: Record<string, DoorEndpoint> = {
  "GET /session": atDoor({
    summary: "What the sign-in screen needs to know, which is no name of any account",
    input: NOTHING,
    output: z.object({ accounts: z.boolean(), proxy_name: z.string().optional() }),
    run: (_, c, setting) => ({
      accounts: hasAccounts(doorContext(setting)),
      proxy_name: setting.door.proxyName(credentialsOf(c, setting)),
    }),
  }),
  "POST /session": atDoor({
    summary:
      "Sign in with a name and a password, or else with the server's token. It sets the session's cookie",
    input: PASSWORD.partial(),
    output: PERSON.partial(),
    async run(given, c, setting) {
      const { door } = setting, offered = credentialsOf(c, setting);
      if (Object.keys(given).length === 0) {
        if (offered.token === undefined) door.admit(doorContext(setting), offered);
        else await signInWithToken(c, setting, offered.token);
        return {};
      }
      const signedIn = await door.signIn(doorContext(setting), checked(PASSWORD, given), offered);
      await keepSession(c, setting, signedIn);
      return signedIn.person;
    },
  }),
  "DELETE /session": atDoor({
    summary: "End the session of the request's cookie",
    input: NOTHING,
    output: z.object({}),
    async run(_, c, setting) {
      await endSession(c, setting);
      deleteCookie(c, setting.cookieName, setting.place.cookieScope(c.req.raw));
      return {};
    },
  }),
  "POST /device": atDoor({
    summary: "The app's link for another device. For a session, it holds a code that signs that device in",
    needs: "read",
    input: NOTHING,
    output: z.object({ link: z.string(), minutes: z.int() }).partial(),
    run(_, c, setting) {
      const { door, place } = setting, offered = credentialsOf(c, setting);
      const { byProxy } = door.admit(doorContext(setting), offered), url = place.sharedUrlFor(c.req.raw);
      const code = url && !byProxy && door.codes.offer(doorContext(setting), offered.cookie);
      return code ? { link: `${url}pair#${code}`, minutes: DEVICE_CODE_MINUTES } : { link: url };
    },
  }),
  "POST /device/session": atDoor({
    summary: "Sign in with such a code, which works once",
    input: z.strictObject({ code: TEXT }),
    output: z.object({}),
    async run({ code }, c, setting) {
      await keepSession(c, setting, { session: await setting.door.codes.redeem(doorContext(setting), code) });
      return {};
    },
  }),
  "POST /invitation": atDoor({
    summary:
      "Set the password of whoever was invited, and sign in. With no password, it only says who that is",
    input: z.strictObject({
      invitation: TEXT.describe("The link's part after #"),
      password: TEXT.optional(),
    }),
    output: PERSON,
    async run({ invitation, password }, c, setting) {
      const person = whoIsInvited(doorContext(setting), invitation);
      if (password === undefined) return person;
      if (setting.readOnly) {
        throw new MonitorError("not_allowed", "This server is read-only, so no password can be set here.");
      }
      const context = new Context(setting.runtime, proven(person), setting.signal);
      const accept = () => acceptInvitation(context, setting.door.sessions, invitation, password);
      await keepSession(c, setting, await about("password", accept, "usage"));
      return person;
    },
  }),
};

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
  if (cookie !== undefined) await setting.door.sessions.end(doorContext(setting), cookie);
}
