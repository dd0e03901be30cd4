import { Buffer } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { TLS } from "./site.js";

/** An error with which a hook of the server refuses something. */
export const refusal = (responseCode, message) => Object.assign(new Error(message), { responseCode });

/**
 * A loopback SMTP server that offers STARTTLS, unless smtp-server's `options` say otherwise. `down` makes it drop
 * every connection. `onRecipient(address)` and `onMail(mail)` may wait, and may return a refusal.
 */
export async function startMailServer(options = {}) {
  const server = new SMTPServer({
    ...TLS,
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth({ username, password }, { secure }, done) {
      inbox.logins.push({ username, password, secure });
      done(password === "wrong" ? refusal(535, `No entry for ${username}`) : null, { user: username });
    },
    onRcptTo: ({ address }, _, done) => done(inbox.onRecipient(address)),
    async onData(stream, { envelope, secure }, done) {
      // A sender that is stopped may hang up halfway.
      const bytes = await buffer(stream).catch(() => undefined);
      if (!bytes) return;
      const mail = {
        ...parseMail(bytes.toString("latin1")),
        from: envelope.mailFrom.address,
        to: envelope.rcptTo.map(({ address }) => address),
        secure,
      };
      inbox.offered.push(mail);
      const error = await inbox.onMail(mail);
      if (!error) inbox.mails.push(mail);
      done(error);
    },
    ...options,
  });
  server.on("error", () => {});
  server.server.prependListener("connection", (socket) => inbox.down && socket.destroy());
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const host = `127.0.0.1:${server.server.address().port}`;
  const inbox = {
    host,
    url: `smtp://${host}?to=reader@example.org&from=monitor@example.org`,
    down: false,
    /** The mails that were accepted, and all that were offered. */
    mails: [],
    offered: [],
    logins: [],
    onRecipient() {},
    onMail() {},
    [Symbol.asyncDispose]: () => new Promise((resolve) => server.close(resolve)),
  };
  return inbox;
}

/** A mail's headers, and its `text` and `html`. */
function parseMail(raw) {
  const split = raw.indexOf("\r\n\r\n");
  const headers = Object.fromEntries(
    raw.slice(0, split).replace(/\r\n[ \t]/g, " ").split("\r\n").map((line) => {
      const [, name, value] = /^([^:]+):\s*(.*)$/.exec(line);
      return [name.toLowerCase(), value];
    }),
  );
  const body = raw.slice(split + 4);
  const boundary = /boundary="(.*?)"/.exec(headers["content-type"])?.[1];
  if (boundary) {
    const parts = body.split(`--${boundary}`).slice(1, -1).map((part) => parseMail(part.slice(2)));
    return { ...Object.assign({}, ...parts), headers, raw };
  }
  const encoding = headers["content-transfer-encoding"];
  const unquoted = encoding === "quoted-printable"
    ? body.replaceAll("=\r\n", "").replace(
      /=([\dA-F]{2})/g,
      (_, hex) => String.fromCharCode(parseInt(hex, 16)),
    )
    : body;
  const content = Buffer.from(unquoted, encoding === "base64" ? "base64" : "latin1").toString();
  return {
    headers,
    raw,
    [/html/.test(headers["content-type"]) ? "html" : "text"]: content.replaceAll("\r\n", "\n"),
  };
}
