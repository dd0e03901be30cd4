/** `https://` and `http://`: the inbox item as JSON, signed as Standard Webhooks specifies. */
import { Buffer } from "node:buffer";
import { createHmac } from "node:crypto";
import { usageError } from "../core/errors.ts";
import type { InboxItem } from "../core/events.ts";
import { importantFirst, topImportance } from "../core/recorded/importance.ts";
import { isoTime } from "../core/times/time.ts";
import { groupByWatch } from "./by_watch.ts";
import { noticeOf } from "./notice.ts";
import { post } from "./post.ts";
import type { Message, Sender } from "./sender.ts";

const KEY_PREFIX = "whsec_";
/** Servers commonly take 1 MB, and some drop the connection of a larger body without saying why. */
const MAX_WHOLE_BYTES = 500_000;

/** The sender for a webhook. */
export function webhook(url: URL, secret: string | undefined): Sender {
  const key = secret === undefined ? undefined : keyOf(secret);
  return {
    digest: false,
    gapMs: 0,
    send(message, transport) {
      const body = JSON.stringify(payloadOf(message));
      const timestamp = String(Math.floor(Date.now() / 1000));
      const headers: Record<string, string> = { "webhook-id": message.id, "webhook-timestamp": timestamp };
      if (key) {
        const signature = createHmac("sha256", key).update(`${message.id}.${timestamp}.${body}`);
        headers["webhook-signature"] = `v1,${signature.digest("base64")}`;
      }
      return post(transport, { url, headers, body });
    },
  };
}

function payloadOf(message: Message): object {
  const { form, items, head, at } = message;
  if (form === "single") return { ...items[0], head };
  const about = {
    kind: form,
    created_at: isoTime(at),
    excerpt: noticeOf(message).title,
    importance: items.length > 0 ? topImportance(items) : undefined,
  };
  if (form === "digest") {
    const watches = groupByWatch(items).map((group) => {
      const { monitor_name, url } = group.at(-1)!;
      return { monitor_name, url, importance: topImportance(group), seqs: group.map(({ seq }) => seq) };
    });
    return { ...about, watches, items: wholeWhileTheyFit(items), head };
  }
  return { ...about, items: items.map(briefOf), head };
}

/** The room goes to the important ones first, and the order stays. */
function wholeWhileTheyFit(items: InboxItem[]): object[] {
  let room = MAX_WHOLE_BYTES;
  const whole = new Set(
    importantFirst(items).filter((item) => (room -= Buffer.byteLength(JSON.stringify(item))) >= 0),
  );
  return items.map((item) =>
    whole.has(item) ? item : { ...briefOf(item), title: item.title, truncated: true }
  );
}

function briefOf(
  { seq, kind, monitor_name, url, app_url, created_at, importance, importance_reason, error }: InboxItem,
): object {
  return { seq, kind, monitor_name, url, app_url, created_at, importance, importance_reason, error };
}

function keyOf(secret: string): Uint8Array {
  if (!secret.startsWith(KEY_PREFIX)) return Buffer.from(secret);
  const encoded = secret.slice(KEY_PREFIX.length);
  if (/^[A-Za-z\d+/]{2,}={0,2}$/.test(encoded)) return Buffer.from(encoded, "base64");
  throw usageError(`A secret that starts with ${KEY_PREFIX} goes on with its key in base64.`);
}
