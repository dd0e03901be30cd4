/** One question to a server that speaks OpenAI's chat completions. No error quotes its address or its words. */
import { setTimeout as sleep } from "node:timers/promises";
import { HIDDEN_SECRET } from "../core/address/secret.ts";
import type { Failure } from "../core/errors.ts";
import type { Judged } from "../core/recorded/judgement.ts";
import { exchange, type Reply } from "../deliver/post.ts";
import type { Transport } from "../deliver/transport.ts";
import { describeFault } from "../net/faults.ts";
import { retryAfterMs } from "../net/retry_after.ts";
import { ANSWER_SCHEMA, type Change, isWhole, messagesFor, readAnswer } from "./question.ts";

/** Where to ask, and whom. */
export interface Endpoint {
  url: URL;
  name: string;
  key?: string;
}

/** A wish, the change to hold against it, and how long the answer may take. */
export interface Question {
  wish: string;
  change: Change;
  waitMs: number;
  signal: AbortSignal;
}

/** Some servers refuse one of these: a schema, or for a reasoning model the other two. They are then asked without. */
const EXTRAS = {
  response_format: {
    type: "json_schema",
    json_schema: { name: "judgement", strict: true, schema: ANSWER_SCHEMA },
  },
  temperature: 0,
  max_tokens: 1_000,
};
const MAX_REPLY_BYTES = 256 * 1024;
const MAX_RETRIES = 2, RETRY_MS = 1_000;

const NONSENSE: Failure = {
  code: "bad_reply",
  message: "The model's answer was no verdict.",
  cure: "check_model",
};
const IN_PART: Failure = {
  code: "skipped",
  message: "The model could be shown only part of this change, and did not find it there.",
};

/** Never throws. */
export async function ask(transport: Transport, endpoint: Endpoint, question: Question): Promise<Judged> {
  const { url, name, key } = endpoint, { wish, change, waitMs } = question;
  const limit = AbortSignal.timeout(Math.ceil(waitMs)), signal = AbortSignal.any([limit, question.signal]);
  const deadline = performance.now() + waitMs;
  const send = (extras: object) => {
    const body = JSON.stringify({ model: name, messages: messagesFor(wish, change), ...extras });
    const headers = key ? { authorization: `Bearer ${key}` } : undefined;
    return exchange(transport, { url, headers, body }, signal, MAX_REPLY_BYTES);
  };
  try {
    let reply = await send(EXTRAS);
    const extras = reply.status === 400 || reply.status === 422 ? {} : EXTRAS;
    if (extras !== EXTRAS) reply = await send(extras);
    for (let retries = 0; retries < MAX_RETRIES && isPassing(reply); retries++) {
      const pauseMs = retryAfterMs(reply.header("retry-after"), Date.now()) ?? RETRY_MS;
      if (performance.now() + pauseMs >= deadline) break;
      await sleep(pauseMs, undefined, { signal });
      reply = await send(extras);
    }
    signal.throwIfAborted();
    return judgedBy(reply, endpoint, change);
  } catch (error) {
    if (question.signal.aborted) {
      return { unjudged: { code: "interrupted", message: "Asking was interrupted." } };
    }
    if (limit.aborted) {
      return {
        unjudged: { code: "timeout", message: "The model did not answer in time.", cure: "wait_for_model" },
      };
    }
    const { code } = describeFault(error, "");
    const cure = code === "tls_error" ? "trust_private_ca" : "check_model";
    return { unjudged: { code, message: "The model could not be reached.", cure } };
  }
}

/** An account with no credit gets a 429 too, which no waiting mends. */
function isPassing({ status, text }: Reply): boolean {
  return status >= 500 || (status === 429 && !text.includes("insufficient_quota"));
}

function judgedBy(reply: Reply, { name, key }: Endpoint, change: Change): Judged {
  if (reply.status >= 300) {
    const message = `The model's server answered HTTP ${reply.status}.`;
    return { unjudged: { code: "http_status", message, cure: "check_model" } };
  }
  const content = contentOf(reply),
    answer = readAnswer(key ? content.replaceAll(key, HIDDEN_SECRET) : content);
  if (!answer) return { unjudged: NONSENSE };
  return answer.relevant || isWhole(change)
    ? { judgement: { ...answer, model: name } }
    : { unjudged: IN_PART };
}

/** Empty for a refusal, a call of a tool, and whatever is no completion. */
function contentOf({ text }: Reply): string {
  try {
    const { content } = JSON.parse(text).choices[0].message;
    return typeof content === "string" ? content : "";
  } catch {
    return "";
  }
}
