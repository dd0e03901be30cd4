/** Reading an `smtp://` or `smtps://` URL. */
import { bareHost, percentDecode } from "../core/address/url.ts";
import { usageError } from "../core/errors.ts";
import { parseQuery } from "./url_parts.ts";

/** Where to hand a mail over, and how. */
export interface MailServer {
  host: string;
  port: number;
  tls: "implicit" | "required" | "offered" | "off";
  login?: { user: string; pass: string };
}

/** Who a mail is from, and for. */
export interface Envelope {
  from: string;
  to: string[];
}

const PLAIN_PORT = 25, SUBMISSION_PORT = 587, TLS_PORT = 465;
const HOST = /^([\w.-]+|\[.*\])$/;
/** The domain may be left out, as in `root`, for a local server to fill in. */
const MAILBOX = /^[\p{L}\p{N}!#$%&'*+/=?^_`{|}~.-]{1,64}(@[\p{L}\p{N}_.-]{1,255})?$/u;

/** The server that a URL names, and the addresses in its query. */
export function parseMailUrl(
  address: string,
): { server: MailServer } & Pick<Envelope, "to"> & Partial<Envelope> {
  const url = /^smtps?:\/\//i.test(address) ? URL.parse(address) : null;
  // Only the special schemes have their hosts checked and put in ASCII.
  const host = url && URL.parse(`http://${url.hostname}`)?.hostname;
  if (!url || !host || !HOST.test(host) || url.pathname.length > 1 || url.hash || url.port === "0") {
    throw usageError(
      "Write a mail URL like smtp://user:password@host:587?to=you@example.com, with any / ? or # in the " +
        "password percent-encoded.",
    );
  }
  const { to, from, starttls } = parseQuery(url.search.slice(1), ["to", "from", "starttls"]);
  const login = url.username || url.password
    ? { user: percentDecode(url.username), pass: percentDecode(url.password) }
    : undefined;
  if (login && !(login.user && login.pass)) {
    throw usageError("A mail URL's login needs a user and a password.");
  }
  const tls = tlsOf(url.protocol === "smtps:", starttls.at(-1), login !== undefined);
  const port = Number(url.port || (tls === "implicit" ? TLS_PORT : login ? SUBMISSION_PORT : PLAIN_PORT));
  return {
    server: { host: bareHost({ hostname: host }), port, tls, login },
    to: to.flatMap((list) => list.split(",")).map(checkMailbox),
    from: from.map(checkMailbox).at(-1),
  };
}

/** A bare mail address, trimmed. */
export function checkMailbox(text: string): string {
  if (MAILBOX.test(text.trim())) return text.trim();
  throw usageError("Write a mail address like you@example.com, with no name or brackets around it.");
}

function tlsOf(implicit: boolean, starttls: string | undefined, hasLogin: boolean): MailServer["tls"] {
  if (starttls === undefined) return implicit ? "implicit" : hasLogin ? "required" : "offered";
  if (implicit || (starttls !== "required" && starttls !== "off")) {
    throw usageError("starttls= is required or off, and goes with smtp:// alone.");
  }
  if (starttls === "off" && hasLogin) {
    throw usageError("A password is never sent in clear, so starttls=off cannot go with a login.");
  }
  return starttls;
}
