/** `ntfy+https://`: a topic on an ntfy server. */
import { Buffer } from "node:buffer";
import { usageError } from "../core/errors.ts";
import { type Importance, topImportance } from "../core/recorded/importance.ts";
import { fitRows, noticeOf, runsOf } from "./notice.ts";
import { type Dialect, post } from "./post.ts";
import type { Row } from "./rows.ts";
import type { Sender } from "./sender.ts";
import { unlink } from "./unlink.ts";

/** A message of 4,096 bytes or more becomes an attachment. */
const MAX_MESSAGE_BYTES = 4_000;
/** After a burst, a server allows a request every five seconds by default, and its 429 does not say so. */
const REFILL_SECONDS = "5";
/** Its codes for the daily bandwidth and the daily number of messages. */
const DAILY_LIMIT = /"code":\s*4290[58]\b/;
/**
 * What follows the topic in its other URLs, for subscribing or for a GET. In a POST the server takes it for the id of a
 * message to update, so each alert would replace the one before.
 */
const AFTER_TOPIC = /(?<=[\w-])\/(json|sse|raw|ws|publish|send|trigger)$/;

/** Of ntfy's five, 3 is the default, 4 vibrates at length and 2 makes no sound. */
const PRIORITIES: Partial<Record<Importance, string>> = { high: "4", low: "2" };
const PRIORITY_PARAMETER = /^(?:x-priority|priority|prio|p)$/i;

const DIALECT: Dialect = {
  channelFaults:
    /topic (invalid|name is (disallowed|not allowed))|invalid (priority|delay) parameter|e-mail notifications|calling is disabled|icon URL|actions invalid|daily (message quota|bandwidth) reached/,
  pause({ status, text, header }) {
    if (status !== 429 || header("retry-after")) return undefined;
    return DAILY_LIMIT.test(text) ? String(secondsUntilReset(Date.now())) : REFILL_SECONDS;
  },
};

/** A server resets its daily counts at midnight UTC. A minute more allows for its clock. */
function secondsUntilReset(now: number): number {
  return (new Date(now - 60_000).setUTCHours(24, 1, 0, 0) - now) / 1000;
}

/** Only a link that is an item's own stays whole, on a line to itself. */
function bodyOf(rows: Row[]): string {
  return runsOf(rows).map(({ text, link }) => unlink(text) + (link ? `\n${link}` : "")).join("\n");
}

/** The sender for ntfy. The message is plain text, and a tap on it opens its one new item, or else the watched page. */
export function ntfy(address: URL): Sender {
  const url = new URL(address);
  url.pathname = url.pathname.replace(AFTER_TOPIC, "");
  if (!/\/[\w-]{1,64}$/.test(url.pathname)) {
    throw usageError("An ntfy URL ends in its topic, as in ntfy+https://ntfy.sh/my-topic.");
  }
  // A header would overrule the priority that the address sets.
  const setsPriority = url.searchParams.keys().some((name) => PRIORITY_PARAMETER.test(name));
  return {
    digest: false,
    gapMs: 0,
    send(message, transport) {
      const notice = noticeOf(message);
      const click = notice.itemLink ?? notice.link;
      const priority = !setsPriority && PRIORITIES[topImportance(message.items)];
      const headers = {
        "content-type": "text/plain; charset=utf-8",
        title: encodedWord(notice.title),
        ...priority ? { priority } : {},
        ...click ? { click } : {},
        ...notice.appLink ? { actions: `view, See it in the app, ${notice.appLink}` } : {},
      };
      const body = bodyOf(fitRows(notice, (rows) => Buffer.byteLength(bodyOf(rows)) <= MAX_MESSAGE_BYTES));
      return post(transport, { url, headers, body }, DIALECT);
    },
  };
}

/** ntfy decodes RFC 2047 in any header, so a title that only looks encoded is encoded too. */
function encodedWord(text: string): string {
  return /[^ -~]|=\?/.test(text) ? `=?UTF-8?B?${Buffer.from(text).toString("base64")}?=` : text;
}
