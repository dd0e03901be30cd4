/** Calling the server. Each call's types come from its endpoint, so the two cannot drift apart. */
import { signal } from "@preact/signals";
import type { z } from "zod";
import type { ENDPOINTS } from "../../web/api/endpoints.ts";
import { me } from "./me.ts";
import { inMyTimes, withoutCommands } from "./plain.ts";
import { BASE } from "./root.ts";

type Api = typeof ENDPOINTS;

/** An endpoint's method and path. */
export type Key = keyof Api;
export type Input<K extends Key> = z.input<Api[K]["input"]>;
export type Result<K extends Key> = Awaited<ReturnType<Api[K]["run"]>>;
export type WatchInFull = Result<"GET /watches/{id}">;

/** What the server refused, or that it could not be reached. */
export class ApiError extends Error {
  constructor(readonly code: string, message: string, readonly field?: string) {
    super(inMyTimes(withoutCommands(message)));
  }
}

const UNREACHABLE = "The server cannot be reached. Is it still running?";

/** Set once the server has asked for its token. */
export const signedOut = signal(false);

/** Sends a request. Throws an `ApiError` unless it succeeds or is abandoned. */
export async function request(path: string, init: RequestInit): Promise<Response> {
  const headers = { "x-monitor-reader": encodeURIComponent(me.value.name.toWellFormed()), ...init.headers };
  const response = await fetch(BASE + path, { ...init, headers }).catch((error) => {
    throw init.signal?.aborted ? error : new ApiError("unreachable", UNREACHABLE);
  });
  if (response.ok) return response;
  if (response.status === 401) signedOut.value = true;
  // A proxy in front of the server has errors of its own.
  const { error } = await response.json().catch(() => ({}));
  if (error?.code) throw new ApiError(error.code, error.message, error.field);
  const refused = `The proxy in front of the server refused this, with HTTP ${response.status}.`;
  throw new ApiError("unreachable", response.status >= 500 ? UNREACHABLE : refused);
}

/** Posts to one of the routes for signing in, which are no endpoints. */
export async function post<T>(path: string, body: object): Promise<T> {
  const headers = { "content-type": "application/json" };
  return await (await request(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

/** Calls an endpoint, and gives the response as it is. `file` is the body of one that takes a file. */
function send<K extends Key>(
  key: K,
  input: Input<K>,
  { signal, file, headers }: { signal?: AbortSignal; file?: Blob; headers?: Record<string, string> } = {},
): Promise<Response> {
  const [method, pattern] = key.split(" "), rest: Record<string, unknown> = { ...input };
  const path = "/api/v1" + pattern!.replace(/\{(\w+)\}/g, (_, name) => {
    const value = rest[name];
    delete rest[name];
    return encodeURIComponent(String(value));
  });
  if ((method === "POST" || method === "PATCH") && !file) {
    return request(path, {
      method,
      signal,
      body: JSON.stringify(rest),
      headers: { "content-type": "application/json" },
    });
  }
  return request(withQuery(path, rest), { method, signal, body: file, headers });
}

/** Calls an endpoint, and gives its result. */
export async function call<K extends Key>(...args: Parameters<typeof send<K>>): Promise<Result<K>> {
  return await (await send(...args)).json();
}

/** Calls an endpoint that gives a file, and saves that. Gives what the file lacks. */
export async function download<K extends Key>(...args: Parameters<typeof send<K>>): Promise<string[]> {
  const response = await send(...args), href = URL.createObjectURL(await response.blob());
  const download = /filename="(.*)"/.exec(response.headers.get("content-disposition")!)![1];
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return decodeURIComponent(response.headers.get("x-monitor-notes") ?? "").split("\n").filter(Boolean);
}

/** A path with those of some values that are there. A list is given member by member. */
export function withQuery(path: string, values: Record<string, unknown>): string {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    [value].flat().filter((one) => one !== undefined && one !== "").map((one) => [name, String(one)])
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}

/** Anything that was thrown, as something to show. */
export function asApiError(thrown: unknown): ApiError {
  return thrown instanceof ApiError ? thrown : new ApiError("internal", `Something went wrong: ${thrown}`);
}

/** For a `catch`: throws the failure again, to be shown beside a field. */
export function putAt(field: string): (error: unknown) => never {
  return (error) => {
    const { code, message } = asApiError(error);
    throw new ApiError(code, message, field);
  };
}
