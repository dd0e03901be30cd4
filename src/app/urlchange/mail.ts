/** The mail of `urlchange`, which is owed from the run that made it until a server has taken it. */
import type { Failure } from "../../core/errors.ts";
import type { EventData, EventOf, UrlSummary } from "../../core/events.ts";
import { URLCHANGE_CHANNEL } from "../../core/recorded/channel.ts";
import { resolveAddress } from "../../deliver/address.ts";
import { type Envelope, type MailServer, parseMailUrl } from "../../deliver/mail_server.ts";
import { oneLine } from "../../deliver/rows.ts";
import { messageId } from "../../deliver/sender.ts";
import { type Letter, sendMail } from "../../deliver/smtp.ts";
import { formatHead, OWNERS, type Writer } from "../../store/store.ts";
import { count } from "../../util/text.ts";
import type { Context } from "../context.ts";
import { Courier } from "../delivery/courier.ts";
import type { Route } from "../delivery/route.ts";
import { summaryLines } from "./summary.ts";

type Finished = EventOf<"urlchange_finished">;

/** A local server's certificate is seldom one that can be verified, and this mail does not leave the machine. */
const LOCAL_SERVER = "smtp://127.0.0.1:25?starttls=off";

/** The `mail` member for the event that is appended next. */
export function mailToOwe(
  { log, secrets }: Writer,
  envelope: Envelope,
): EventData["urlchange_finished"]["mail"] {
  const head = formatHead(log.head());
  return {
    message: messageId(log.storeId(), head),
    envelope: secrets.put(OWNERS.urlchangeMail, JSON.stringify(envelope)),
    head,
  };
}

/** The server that `urlchange` hands its mail to. */
export function mailServerOf(env: Readonly<Record<string, string>>): MailServer {
  return parseMailUrl(resolveAddress(env.MONITOR_SMTP_URL || LOCAL_SERVER, env)).server;
}

/** Sends the mail that is owed, oldest first. `fallback` addresses one whose envelope the store does not hold. */
export async function sendOwedMail(
  context: Context,
  fallback: () => Envelope,
): Promise<{ sent: number; error?: Failure } | undefined> {
  if (context.read(({ outbox }) => outbox.countOwed(URLCHANGE_CHANNEL.id)) === 0) return undefined;
  const open = () => mailRoute(mailServerOf(context.runtime.settings.env), fallback);
  const courier = new Courier(context, URLCHANGE_CHANNEL, open);
  const { sent, error } = await courier.deliver({ force: true, budgetMs: Infinity });
  return { sent, error };
}

function mailRoute(server: MailServer, fallback: () => Envelope): Route {
  return {
    digest: false,
    gapMs: 0,
    prepare({ log, secrets }, _channel, batch) {
      const { at, data } = log.event(batch.notifications[0]!) as Finished;
      const { message, envelope, head } = data.mail!;
      const sealed = secrets.get(envelope);
      const addresses: Envelope = sealed ? JSON.parse(sealed) : fallback();
      const notifications = data.changed.map(({ notification }) => notification);
      return {
        batch,
        attempt: { channel: null, message, form: "digest", notifications, head },
        send: (transport) =>
          sendMail(transport, server, { ...addresses, ...letterOf(data, head), id: message, head, at }),
      };
    },
  };
}

function letterOf(summary: UrlSummary, head: string): Letter {
  const { changed, failed } = summary;
  const news = changed.length > 0 ? `${count(changed.length, "URL")} changed` : "No URL changed";
  const body = [...summaryLines(summary), "", "-- ", `monitor verify --expect-head ${head}`];
  return {
    subject: `[urlchange] ${news}${failed.length > 0 ? `, ${failed.length} failed` : ""}`,
    text: body.map((line) => `${oneLine(line)}\n`).join(""),
  };
}
