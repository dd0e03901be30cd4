/** What an endpoint of the API states. Its route, its checks, its OpenAPI entry and the app's types all follow. */
import * as z from "zod";
import type { Capability } from "../app/caller.ts";
import type { Context } from "../app/context.ts";
import type { Copies } from "../app/picking/copies.ts";
import type { InboxIndex } from "../app/review/inbox_index.ts";
import type { Roster } from "../app/serving/roster.ts";
import type { Bin } from "../app/watches/remove_watch.ts";
import type { Failure } from "../core/errors.ts";
import { isoTime } from "../core/times/time.ts";
import type { Door } from "./door.ts";
import type { Place } from "./place.ts";

/** What the requests to one server share. */
export interface Shared {
  readOnly: boolean;
  door: Door;
  place: Place;
  roster: Roster;
  index: InboxIndex;
  copies: Copies;
  bin: Bin;
  /** Why it is not checking or sending, if so. */
  fault(): Failure | undefined;
}

/** One request. */
export interface Call extends Shared {
  context: Context;
  /** A sign-in proxy named the caller. */
  byProxy: boolean;
  /** The body, where it is a file. */
  upload: ReadableStream<Uint8Array> | null;
  headers: Headers;
}

/** What the OpenAPI document says of one method on one path. */
export interface Description<Input extends z.ZodObject = z.ZodObject> {
  summary: string;
  /** What its use case requires of the caller. It is only told here, and the test of the roles holds it to that. */
  needs?: Capability;
  /** The members of its path, and of its JSON body. With no such body, the others are its query. */
  input: Input;
  /** The schema of its result, or the media type of the response that it makes itself. */
  output: z.ZodType | string;
  /** Its body is a file. */
  uploads?: true;
  /** It answers 201. */
  creates?: true;
}

/** One method on one path, behind the door. */
export interface Endpoint<Input extends z.ZodObject = z.ZodObject, Result = unknown>
  extends Description<Input> {
  needs: Capability;
  /** It changes nothing and fetches nothing, though it is no GET, and so a read-only server offers it. */
  harmless?: true;
  /** How many may be under way at once. */
  atOnce?: number;
  run(input: z.output<Input>, call: Call): Result | Promise<Result>;
}

/** Endpoints by their method and path, such as `GET /watches/{id}`. */
export type Endpoints = Record<string, Endpoint>;

/** Ties a result's type to its schema. */
export function endpoint<
  Shape extends z.ZodRawShape,
  Output extends z.ZodType | string,
  Result extends Output extends z.ZodType ? z.output<Output> : Response,
>(
  stated: Omit<Endpoint<z.ZodObject<Shape>, Result>, "input" | "output"> & { input: Shape; output: Output },
): Endpoint<z.ZodObject<Shape>, Result> {
  return { ...stated, input: z.strictObject(stated.input) };
}

/** The parts of an endpoint's key. */
export function routeOf(
  key: string,
  { uploads }: Description,
): { method: string; path: string; inPath: string[]; hasJson: boolean } {
  const [method, path] = key.split(" ") as [string, string];
  const inPath = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => name!);
  return { method, path, inPath, hasJson: (method === "POST" || method === "PATCH") && !uploads };
}

/** A response that is saved as a file, whose name gets the day of `now`. `notes` say what the file lacks. */
export function download(
  body: BodyInit,
  type: string,
  name: string,
  now: number,
  notes: string[] = [],
): Response {
  const dated = name.replace(".", `-${isoTime(now).slice(0, 10)}.`);
  return new Response(body, {
    headers: {
      "content-type": type,
      "content-disposition": `attachment; filename="${dated}"`,
      ...notes.length > 0 && { "x-monitor-notes": encodeURIComponent(notes.join("\n").toWellFormed()) },
    },
  });
}
