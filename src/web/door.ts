/** Who may come in. A watched page is hostile, and so is any other site that is open in the reader's browser. */
import { createHash, createHmac, randomUUID, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import type { Caller } from "../app/caller.ts";
import type { Context } from "../app/context.ts";
import { DeviceCodes } from "../app/people/device_codes.ts";
import { findPerson, isAccountName } from "../app/people/find_person.ts";
import { holderOfToken } from "../app/people/own_account.ts";
import type { TrustedProxy } from "../app/people/proxy.ts";
import { Sessions } from "../app/people/sessions.ts";
import { type SignedIn, signIn } from "../app/people/sign_in.ts";
import type { Keys } from "../app/serving/token.ts";
import { bareHost, percentDecode } from "../core/address/url.ts";
import { MonitorError } from "../core/errors.ts";
import { personKey } from "../core/recorded/person.ts";
import { Guesses } from "./guesses.ts";
import { type Addresses, isLoopback, isWildcard } from "./place.ts";
import { proven, reader, READER_HEADER } from "./reader.ts";

/** What a request offers. */
export interface Credentials {
  token?: string;
  /** A session's. */
  cookie?: string;
  /** Shows that somebody has signed in with this browser before. It opens nothing. */
  mark?: string;
  /** The address that it came from. */
  from: string;
  headers: Headers;
}

/** Who has come in. */
export interface Admitted {
  caller: Caller;
  /** A sign-in proxy named them, so it is there that they sign out. */
  byProxy?: true;
}

/** A token this long cannot be guessed, so it always passes, and nobody's guesses can lock its holders out. */
export const SAFE_TOKEN_CHARS = 20;
/** Wrong guesses in a minute: by one guesser at one secret, and at one name or from one address in all. */
const MAX_WRONG = 10, MAX_WRONG_IN_ALL = 30;
/** Each costs a hash, and a known browser must not wait behind a flood of them. */
const MAX_WRONG_OF_STRANGERS = 120;

/** Each method throws if the request has to be turned away. */
export class Door {
  readonly sessions: Sessions;
  readonly codes: DeviceCodes;
  /** Apart, so that no flood of strangers' guesses fills the counters of those who have been here. */
  readonly #guesses = { token: new Guesses(), stranger: new Guesses(), known: new Guesses() };

  constructor(
    private readonly keys: Keys,
    private readonly addresses: Addresses,
    private readonly proxy?: TrustedProxy,
  ) {
    this.sessions = new Sessions(keys);
    this.codes = new DeviceCodes(this.sessions);
  }

  /** Another site can point its own name at this machine, and its scripts would then count as ours. */
  checkHost(header: string | undefined): void {
    const { host, publicUrls } = this.addresses;
    const name = /^[\w.:[\]-]+$/.test(header ?? "") ? URL.parse(`http://${header}`)?.hostname ?? "" : "";
    // The port is not compared, since a container or a tunnel changes it.
    const isOurs = isLoopback(name) || name === host ||
      publicUrls.some(({ hostname }) => hostname === name) ||
      (isWildcard(host) && isIP(bareHost({ hostname: name })) !== 0);
    if (isOurs) return;
    throw new MonitorError(
      "not_allowed",
      "This server does not answer to that name. To use it, start the server with --public-url and that address.",
    );
  }

  /** A browser sends the cookie to every port of a host, so SameSite alone would trust any local server's pages. */
  checkOrigin(headers: Headers): void {
    const origin = headers.get("origin"), site = headers.get("sec-fetch-site");
    const isOurs = origin === null || origin === `http://${headers.get("host")}` ||
      this.addresses.publicUrls.some((url) => url.origin === origin);
    if (isOurs && (site === null || site === "same-origin" || site === "none")) return;
    throw new MonitorError(
      "not_allowed",
      "The request came from another site. Behind a proxy, start the server with --public-url and the proxy's address.",
    );
  }

  /** A token that is offered must be right, whatever else is. Then the proxy's word counts, and then a session. */
  admit(context: Context, offered: Credentials): Admitted {
    const { token, cookie, from, headers } = offered;
    if (token !== undefined) {
      const own = holderOfToken(context, token);
      if (own) return { caller: proven(own.person, own.label) };
      this.checkToken(token, from);
      return { caller: tokenHolder(context, headers) };
    }
    const named = findPerson(context, this.proxyName(offered));
    if (named) return { caller: proven(named), byProxy: true };
    const session = cookie === undefined ? undefined : this.sessions.use(context, cookie);
    if (session && session.person === undefined) return { caller: tokenHolder(context, headers) };
    const person = findPerson(context, session?.person);
    if (person) return { caller: proven(person) };
    throw new MonitorError(
      "unauthorized",
      "Sign in, or send a token. The server printed a link with its own at its start.",
    );
  }

  /** Who a trusted proxy says this is. They may have no account. */
  proxyName({ headers, from }: Credentials): string | undefined {
    return this.proxy?.nameIn(headers, from);
  }

  /** Refuses all but the server's own token. */
  checkToken(token: string, from: string): void {
    const guesses = this.#guesses.token, limits = { [from]: MAX_WRONG };
    if (isSame(token, this.keys.token) && (token.length >= SAFE_TOKEN_CHARS || !guesses.isShut(limits))) {
      return;
    }
    guesses.count(limits, "tokens");
    throw new MonitorError("unauthorized", "That is not this server's token.");
  }

  /**
   * Opens a session for the right password. Behind a proxy everybody has one address, so a browser in which this
   * person has signed in before has a count of its own, and no stranger can shut it out.
   */
  async signIn(
    context: Context,
    { name, password }: { name: string; password: string },
    { mark = "", from }: Credentials,
  ): Promise<SignedIn> {
    const key = personKey(name), guess = () => signIn(context, this.sessions, name, password);
    const signedIn =
      await (isSame(mark, this.newMark(name, mark.split(".")[0]))
        ? this.#guesses.known.attempt({ [mark]: MAX_WRONG }, guess)
        : this.#guesses.stranger.attempt({
          [`both ${from} ${key}`]: MAX_WRONG,
          [`name ${key}`]: MAX_WRONG_IN_ALL,
          [`from ${from}`]: MAX_WRONG_IN_ALL,
          all: MAX_WRONG_OF_STRANGERS,
        }, guess));
    if (signedIn) return signedIn;
    throw new MonitorError("unauthorized", "The name or the password is wrong.");
  }

  /** Limits the guesses of somebody who is signed in at their own password, since a session can be stolen. */
  guessAs(name: string, guess: () => Promise<boolean>): Promise<boolean> {
    return this.#guesses.known.attempt({ [`person ${name}`]: MAX_WRONG }, guess);
  }

  /** The mark for a browser in which somebody has signed in. */
  newMark(name: string, browser: string = randomUUID()): string {
    return `${browser}.${
      createHmac("sha256", this.keys.salt).update(`${browser} ${personKey(name)}`).digest("base64url")
    }`;
  }
}

/** They go by the name that they give, unless the log has that for a person who proved it. */
function tokenHolder(context: Context, headers: Headers): Caller {
  const name = percentDecode(headers.get(READER_HEADER) ?? "").trim();
  return reader(name && !isAccountName(context, name) ? name : "");
}

function isSame(a: string, b: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(a), digest(b));
}
