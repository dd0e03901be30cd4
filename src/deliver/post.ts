/** One POST, and what its answer means for the message. */
import { Buffer } from "node:buffer";
import { basicAuthOf } from "../core/address/url.ts";
import type { HttpResponse } from "../net/client.ts";
import { retryAfterMs } from "../net/retry_after.ts";
import { VERSION } from "../util/version.ts";
import type { Receipt } from "./receipt.ts";
import type { Transport } from "./transport.ts";

/** A request. Its body is JSON unless its headers say otherwise; credentials in its URL go as basic auth. */
export interface Post {
  url: URL;
  headers?: Record<string, string>;
  /** With none, it is a GET. */
  body?: string;
}

/** A receiver's answer, with the start of its body. */
export interface Reply {
  status: number;
  text: string;
  header(name: string): string | undefined;
}

/** What a service says beyond its status. */
export interface Dialect {
  /** Its words for a fault in the channel, which may come with a 400. */
  channelFaults?: RegExp;
  /** Its words for a fault in one message. These and `channelFaults` are all of a reply that is ever quoted. */
  messageFaults?: RegExp;
  /** Why the message went nowhere, if a 2xx reply says so. Never the receiver's own free text. */
  dropped?(reply: Reply): string | undefined;
  /** The body to send at once in place of one that was refused, if the reply says how to mend it. */
  mend?(reply: Reply): string | undefined;
  /** The pause in seconds that it asks for in a way of its own. */
  pause?(reply: Reply): string | undefined;
}

/** A receiver gives these for a bad message, but also to every message if its port, a right or an option is wrong. */
const UNCLEAR_STATUSES = [400, 422];
const TOO_LARGE = 413;
const MAX_REPLY_BYTES = 16_384;

/** Sends a message, and says what the answer means for it. */
export function post(transport: Transport, request: Post, dialect: Dialect = {}): Promise<Receipt> {
  return transport.attempt(async ({ signal }) => {
    const send = (body?: string) => exchange(transport, { ...request, body }, signal);
    const reply = await send(request.body), mended = dialect.mend?.(reply);
    return receiptOf(mended === undefined ? reply : await send(mended), dialect);
  });
}

/** Sends a request. A redirect is not followed: it would carry the body to an address that nobody typed. */
export async function exchange(
  transport: Transport,
  { url, headers, body }: Post,
  signal: AbortSignal,
  maxBytes = MAX_REPLY_BYTES,
): Promise<Reply> {
  const authorization = basicAuthOf(url);
  const all = {
    ...body === undefined ? {} : { "content-type": "application/json" },
    "user-agent": `monitor/${VERSION}`,
    ...authorization && { authorization },
    ...headers,
  };
  const client = await transport.http(), method = body === undefined ? "GET" : "POST";
  const response = await client.request({ url, method, headers: all, body, signal });
  const header = (name: string) => [response.headers[name]].flat().at(-1);
  return { status: response.statusCode, header, text: await startOf(response, maxBytes) };
}

function receiptOf(reply: Reply, { channelFaults, messageFaults, dropped, pause }: Dialect): Receipt {
  const { status, text } = reply;
  const pauseMs = retryAfterMs(pause?.(reply), Date.now());
  const lost = status < 300 ? dropped?.(reply) : undefined;
  if (status < 300 && !lost) return { waitMs: pauseMs };
  const waitMs = Math.max(pauseMs ?? 0, retryAfterMs(reply.header("retry-after"), Date.now()) ?? 0) ||
    undefined;
  const answer = (words?: string) => `The receiver answered HTTP ${status}${words ? ` (${words})` : ""}`;

  const channelFault = lost ?? channelFaults?.exec(text)?.[0];
  // A receiver that says when to come back has not refused the message for good.
  const mayBeTheMessage = !channelFault && !waitMs &&
    (status === TOO_LARGE || UNCLEAR_STATUSES.includes(status));
  const messageFault = messageFaults?.exec(text)?.[0];
  if (mayBeTheMessage && (status === TOO_LARGE || messageFault)) {
    const message = `${answer(messageFault)}, which refuses the message itself.`;
    return { error: { code: "rejected", message }, final: true };
  }
  const passing = status >= 500 || status === 429 || status === 408;
  const cure = passing ? undefined : "correct_channel";
  const error = { code: "http_status", message: `${answer(channelFault)}.`, cure } as const;
  return mayBeTheMessage ? { error, refused: true } : { error, waitMs };
}

/** The status has settled the matter, so a body that breaks off or never ends changes nothing. */
async function startOf({ body }: HttpResponse, maxBytes: number): Promise<string> {
  let bytes = Buffer.alloc(0);
  try {
    for await (const chunk of body) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length > maxBytes) break;
    }
  } catch {
    // What came before the break is all that there is.
  }
  return bytes.toString();
}
