/** Handing one mail to a server. */
import type { Buffer } from "node:buffer";
import { once } from "node:events";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { Readable } from "node:stream";
import { connect, type Judge } from "../net/connect.ts";
import { refuseAddress } from "../net/guard.ts";
import { type Trust, verified } from "../net/trust.ts";
import { fingerprint } from "../util/hash.ts";
import { ehloName } from "./ehlo_name.ts";
import type { Envelope, MailServer } from "./mail_server.ts";
import type { Receipt } from "./receipt.ts";
import type { Message } from "./sender.ts";
import { receiptOf, type SmtpError } from "./smtp_reply.ts";
import type { Attempt, Transport } from "./transport.ts";

/** What a mail says. */
export interface Letter {
  subject: string;
  text: string;
  html?: string;
  /** The pictures that `html` shows. */
  attachments?: { filename: string; cid: string; content: Buffer }[];
}

/** A whole mail. */
export type Mail = Letter & Envelope & Pick<Message, "id" | "head" | "at" | "reached">;

/** A server may take this long to accept a mail (RFC 5321, 4.5.3.2.6). To give up sooner is to send it twice. */
const ACCEPT_SECONDS = 600;
const QUIT_MS = 1_000;

/** Sends a mail to those of its recipients who do not have it yet. Never throws. */
export function sendMail(transport: Transport, server: MailServer, whole: Mail): Promise<Receipt> {
  const { reached = [], ...mail } = whole;
  const to = mail.to.filter((address) => !reached.includes(digestOf(address)));
  if (to.length === 0) return Promise.resolve({});
  return transport.attempt(async (attempt) => {
    const judge = (address: string) => refuseAddress(transport.policy, server.host, address);
    const send = (trust: Trust) => converse(server, mail, to, trust, { ...attempt, judge });
    try {
      const refused =
        await (server.tls === "off" ? send({}) : verified(transport.policy.ca, server.host, send));
      return refused.length > 0 ? partialReceipt(mail.to, refused) : {};
    } catch (thrown) {
      const error = thrown as SmtpError;
      if (!error.responseCode) throw error;
      const othersHaveIt = to.length < mail.to.length;
      return error.rejectedErrors && othersHaveIt
        ? partialReceipt(mail.to, error.rejectedErrors)
        : receiptOf(error);
    }
  });
}

/** For a mail that all its recipients have but those who were refused. It stays owed while a refusal is temporary. */
function partialReceipt(recipients: string[], refused: SmtpError[]): Receipt {
  const passing = refused.find(({ responseCode = 0 }) => responseCode < 500);
  const { error } = receiptOf(passing ?? refused[0]!, "The other recipients have the mail.");
  const reached = recipients.filter((address) => !refused.some(({ recipient }) => recipient === address));
  return { error, final: !passing, reached: reached.map(digestOf) };
}

/** The log holds no address. */
function digestOf(address: string): string {
  return fingerprint(address.toLowerCase());
}

/** Returns the refusals of single recipients, where the others were accepted. */
async function converse(
  { host, port, tls, login }: MailServer,
  mail: Mail,
  to: string[],
  trust: Trust,
  { signal, allow, judge }: Attempt & { judge: Judge },
): Promise<SmtpError[]> {
  const refusal = isIP(host) ? judge(host) : undefined;
  if (refusal) throw refusal;
  const [{ default: Connection }, bytes] = await Promise.all([
    import("nodemailer/lib/smtp-connection"),
    compose(mail),
  ]);
  // Our own socket can be cut at any stage, and resolves its name as the system does.
  const socket = await connect(host, port, { signal, judge });
  const smtp = new Connection({
    connection: socket,
    host,
    port,
    name: ehloName(hostname(), socket.localAddress),
    secure: tls === "implicit",
    requireTLS: tls === "required",
    ignoreTLS: tls === "off",
    tls: { ...trust },
    // Longer than our own limit, which names its cause.
    socketTimeout: 2 * ACCEPT_SECONDS * 1000,
  });
  // It is read only once the server has asked for it.
  const content = Readable.from([bytes]).once("end", () => allow(ACCEPT_SECONDS));
  try {
    const refused = await new Promise<SmtpError[]>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      smtp.on("error", reject).on("end", () => reject(new Error("closed")));
      const send = () =>
        smtp.send(
          { from: mail.from, to },
          content,
          (error, info) => error ? reject(error) : resolve(info?.rejectedErrors ?? []),
        );
      smtp.connect((error) => {
        if (error) reject(error);
        else if (login) smtp.login(login, (error) => error ? reject(error) : send());
        else send();
      });
    });
    // The server has the mail, however the farewell goes.
    smtp.quit();
    await once(smtp, "end", { signal: AbortSignal.timeout(QUIT_MS) }).catch(() => {});
    return refused;
  } finally {
    smtp.close();
    socket.destroy();
  }
}

async function compose({ id, head, at, from, ...rest }: Mail): Promise<Buffer> {
  const { default: Composer } = await import("nodemailer/lib/mail-composer");
  return new Composer({
    ...rest,
    from: { name: "monitor", address: from },
    messageId: `<${id}@monitor.invalid>`,
    date: new Date(at),
    baseBoundary: id,
    // RFC 3834: no holiday reply is wanted.
    headers: { "Auto-Submitted": "auto-generated", "X-Monitor-Head": head },
  }).compile().build();
}
