/**
 * A stand-in for OpenAI's chat completions, by its API reference and its client's types: the request's members, the
 * `chat.completion` object, and the `error` object with its statuses.
 */
const KNOWN = ["model", "messages", "response_format", "temperature", "max_tokens", "max_completion_tokens"];
const json = (status, value, headers) => ({
  status,
  headers: { "content-type": "application/json", ...headers },
  body: JSON.stringify(value),
});

export const apiError = (
  status,
  { message = "No.", type = "invalid_request_error", param = null, code = null } = {},
  headers = {},
) => json(status, { error: { message, type, param, code } }, headers);

export const rateLimited = (seconds) =>
  apiError(429, { type: "requests", code: "rate_limit_exceeded" }, { "retry-after": String(seconds) });

/** A completion. `message` is its content, or the members of a message that has none. */
export const completion = (message, finish_reason = "stop") =>
  json(200, {
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 1_900_000_000,
    model: "tiny-2030-01-01",
    choices: [{
      index: 0,
      message: {
        role: "assistant",
        content: null,
        refusal: null,
        ...typeof message === "string" ? { content: message } : message,
      },
      logprobs: null,
      finish_reason,
    }],
    usage: { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 },
  });

export const verdict = (relevant, summary = "Something changed.") =>
  completion(JSON.stringify({ summary, relevant }));

/** Serves the model "tiny" on a site. `answer(request)` gives the reply to a sound request, and may be replaced. */
export function serveModel(site, answer = () => verdict(true)) {
  const key = "sk-hush-hush";
  const model = {
    answer,
    key,
    /** The bodies of the sound requests. */
    asked: [],
    env: { MONITOR_MODEL_URL: `${site.origin}/v1`, MONITOR_MODEL: "tiny", MONITOR_MODEL_KEY: key },
    settings: { modelUrl: `${site.origin}/v1`, model: "tiny", env: { MONITOR_MODEL_KEY: key } },
  };
  site.set("/v1/chat/completions", ({ method, headers, body }, response) => {
    if (method !== "POST" || headers["content-type"] !== "application/json") return apiError(400);
    if (headers.authorization !== `Bearer ${key}`) {
      return apiError(401, {
        message: `Incorrect API key provided: ${headers.authorization}`,
        code: "invalid_api_key",
      });
    }
    const request = JSON.parse(body), fault = faultOf(request);
    if (fault) return fault;
    model.asked.push(request);
    return model.answer(request, response);
  });
  return model;
}

function faultOf(request) {
  const { model, messages, response_format: format } = request;
  const unknown = Object.keys(request).find((name) => !KNOWN.includes(name));
  if (unknown) return apiError(400, { param: unknown });
  if (model !== "tiny") return apiError(404, { code: "model_not_found" });
  const isMessage = ({ role, content }) => ["system", "user"].includes(role) && typeof content === "string";
  if (!messages?.length || !messages.every(isMessage)) return apiError(400, { param: "messages" });
  if (!format) return undefined;
  // A strict schema requires each of its members, and allows no other.
  const { name, schema: { properties, required, additionalProperties } } = format.json_schema;
  const isStrict = additionalProperties === false &&
    Object.keys(properties).every((one) => required.includes(one));
  return isStrict && /^[\w-]{1,64}$/.test(name) ? undefined : apiError(400, { param: "response_format" });
}
