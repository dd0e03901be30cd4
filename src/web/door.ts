/** Who may come in. A watched page is hostile, and so is any other site that is open in the reader's browser. */
import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import type { Keys } from "../app/serving/token.ts";
import { MonitorError } from "../core/errors.ts";
import { type Addresses, isLoopback, isWildcard } from "./place.ts";

/** What a request offers. */
export interface Credentials {
  token?: string;
  cookie?: string;
  /** The address that it came from. */
  from: string;
}

/** A token this long cannot be guessed, so it always passes, and nobody's guesses can lock its holders out. */
export const SAFE_TOKEN_CHARS = 20;
const MAX_WRONG = 10, WRONG_MS = 60_000, MAX_GUESSERS = 10_000;

/** Each method throws if the request has to be turned away. */
export class Door {
  /** The value of a signed-in browser's cookie. It opens the door too, but does not give the token away. */
  readonly cookie: string;
  readonly #wrong = new Map<string, number>();
  #wrongSince = 0;

  constructor(private readonly keys: Keys, private readonly addresses: Addresses) {
    this.cookie = createHmac("sha256", keys.salt).update(keys.token).digest("base64url");
  }

  /** Another site can point its own name at this machine, and its scripts would then count as ours. */
  checkHost(header: string | undefined): void {
    const { host, publicUrls } = this.addresses;
    const name = /^[\w.:[\]-]+$/.test(header ?? "") ? URL.parse(`http://${header}`)?.hostname ?? "" : "";
    // The port is not compared, since a container or a tunnel changes it.
    const isOurs = isLoopback(name) || name === host ||
      publicUrls.some(({ hostname }) => hostname === name) ||
      (isWildcard(host) && isIP(name.replace(/^\[|\]$/g, "")) !== 0);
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

  /** Whether a cookie is that of a browser which has signed in. */
  knows(cookie: string | undefined): boolean {
    return cookie !== undefined && isSame(cookie, this.cookie);
  }

  /** A token that is offered must be right, whatever the cookie. */
  checkCredentials({ token, cookie, from }: Credentials): void {
    if (token === undefined) {
      if (this.knows(cookie)) return;
      throw new MonitorError(
        "unauthorized",
        "This needs the server's token. Open the link that it printed at its start.",
      );
    }
    if (performance.now() - this.#wrongSince > WRONG_MS) {
      this.#wrong.clear();
      this.#wrongSince = performance.now();
    }
    const isRight = isSame(token, this.keys.token), wrong = this.#wrong.get(from) ?? 0;
    const isShut = wrong >= MAX_WRONG || this.#wrong.size >= MAX_GUESSERS;
    if (isRight && (!isShut || token.length >= SAFE_TOKEN_CHARS)) return;
    if (isShut) {
      throw new MonitorError("too_many_requests", "There were too many wrong tokens. Wait a minute.");
    }
    this.#wrong.set(from, wrong + 1);
    throw new MonitorError("unauthorized", "That is not this server's token.");
  }
}

function isSame(a: string, b: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(a), digest(b));
}
