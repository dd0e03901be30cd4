/** `smtp://` and `smtps://`: one digest of all that is owed. */
import { Buffer } from "node:buffer";
import { usageError } from "../core/errors.ts";
import { markedIn } from "../core/recorded/picture.ts";
import { digestOf, digestText } from "./digest.ts";
import { contentId, digestHtml } from "./digest_html.ts";
import { parseMailUrl } from "./mail_server.ts";
import type { Sender } from "./sender.ts";
import { sendMail } from "./smtp.ts";

/** The sender for mail. */
export function mail(address: string): Sender {
  const { server, to, from = to[0] } = parseMailUrl(address);
  if (to.length === 0 || !from) throw usageError("A mail URL needs a recipient: add ?to=you@example.com.");
  return {
    digest: true,
    gapMs: 0,
    send(message, transport) {
      const { id, head, at, reached } = message;
      const digest = digestOf(message);
      const letter = { subject: digest.subject, text: digestText(digest), html: digestHtml(digest) };
      const marked = new Map(
        digest.shown.flatMap(({ pictures }) => markedIn(pictures, digest.pictures)).map((
          one,
        ) => [one.hash, one]),
      );
      const attachments = [...marked.values()].map(({ caption, hash, bytes }) => (
        { filename: `${caption.toLowerCase()}.png`, cid: contentId(hash), content: Buffer.from(bytes) }
      ));
      return sendMail(transport, server, { id, head, at, reached, from, to, ...letter, attachments });
    },
  };
}
