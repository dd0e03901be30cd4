/** Reading a request's path, query and body into an endpoint's input. Values are never quoted, since some are secrets. */
import * as z from "zod";
import { MonitorError, usageError } from "../core/errors.ts";
import { isObject, jsonOf } from "../util/json.ts";
import { clip } from "../util/text.ts";
import { LABELS } from "./labels.ts";
import { Refusal } from "./refusal.ts";

/** Room for a watch's request body, which may have a million characters. */
const MAX_JSON_BYTES = 2 * 2 ** 20;

/** A body that fails once it has passed a size. */
export function limited(
  body: ReadableStream<Uint8Array> | null,
  maxBytes: number,
): ReadableStream<Uint8Array> {
  let size = 0;
  return (body ?? new Blob().stream()).pipeThrough(
    new TransformStream({
      transform(chunk, controller) {
        if ((size += chunk.length) <= maxBytes) return controller.enqueue(chunk);
        throw new MonitorError(
          "file_too_large",
          `The request is over the limit of ${maxBytes / 2 ** 20} MiB.`,
        );
      },
    }),
    // Cancelling would close the connection before the refusal is sent.
    { preventCancel: true },
  );
}

/** The object in a request's body. None is an empty one. */
export async function readJson(request: Request): Promise<object> {
  const text = await new Response(limited(request.body, MAX_JSON_BYTES)).text();
  if (text === "") return {};
  if (!/^application\/json\b/i.test(request.headers.get("content-type") ?? "")) {
    throw new Refusal(usageError("The body must be JSON, with the header Content-Type: application/json."), {
      status: 415,
    });
  }
  const value = jsonOf(text);
  if (isObject(value)) return value;
  throw usageError("The body is not a JSON object.");
}

/** A path's or a query's texts as the values that the schema is after. */
export function fromTexts(
  { shape }: z.ZodObject,
  texts: Record<string, string[] | undefined>,
): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(texts).map(([key, all = []]) => {
      const given = shape[key],
        schema = given instanceof z.ZodOptional ? given.unwrap() : given,
        text = all.at(-1)!;
      if (schema instanceof z.ZodArray) return [key, all];
      if (schema instanceof z.ZodNumber && /^-?\d+$/.test(text)) return [key, Number(text)];
      return [key, schema instanceof z.ZodBoolean && /^(true|false)$/.test(text) ? text === "true" : text];
    }),
  );
}

/** The input, or a refusal that names the first member which is wrong. */
export function checked<Schema extends z.ZodObject>(
  schema: Schema,
  given: Record<string, unknown>,
): z.output<Schema> {
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  const issue = error.issues[0]!;
  if (issue.code === "unrecognized_keys" && issue.path.length === 0) {
    const field = clip(issue.keys[0]!, 100), known = Object.keys(schema.shape).join(", ") || "nothing";
    throw new Refusal(usageError(`"${field}" is not known here. This takes: ${known}.`), { field });
  }
  const field = String(issue.path[0]), label = `“${LABELS[field as keyof typeof LABELS] ?? field}”`;
  const problem = given[field] === undefined
    ? " is missing"
    : `${issue.message.startsWith("must") ? " " : ": "}${issue.message.replace("key in record", "name")}`;
  throw new Refusal(usageError(`${label}${problem}.`), { field });
}
