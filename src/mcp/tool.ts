import * as z from "zod";
import { IMPORTANCES } from "../core/recorded/importance.ts";
import type { Context } from "../app/context.ts";
import type { Watch } from "../core/watch.ts";

/** What a tool is given beside its arguments. */
export interface Call {
  /** Its signal aborts when the client cancels the call, or the server ends. */
  context: Context;
  /** Aborts only when the server ends. */
  closing: AbortSignal;
  /** The most characters that its result may have. */
  maxChars: number;
  progress(done: number, total: number): void;
}

/** One MCP tool. */
export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  description: string;
  input: Shape;
  /** Of the watch options in `input`, those that `tools/list` shows, if not all. */
  listedOptions?: (keyof Watch)[];
  /** The members that every successful result has; it may have more. */
  output: z.ZodRawShape;
  /** What it does to the store. One that can replace or use up anything `changes` it. */
  effect: "none" | "adds" | "changes";
  /** It reaches the network. */
  fetches?: boolean;
  /** Its result can hold a page's words. */
  pageText?: boolean;
  run(args: z.output<z.ZodObject<Shape>>, call: Call): object | Promise<object>;
}

/** Infers the arguments' type from `input`. */
export function defineTool<Shape extends z.ZodRawShape>(tool: Tool<Shape>): Tool {
  return tool as Tool;
}

/** The arguments that several tools share. */
export const WATCH_NAME = z.string();
export const CONSUMER = z.string().optional();
export const SINCE = z.string().optional().describe("A date, or an age like 7d");
/** A result that was cut says which offset gives the rest. */
export const OFFSET = z.int().min(0).default(0);

/** The members of a review state. */
export const REVIEW_STATE = {
  reviewed_through_seq: z.int(),
  last_reviewed_at: z.string().nullable(),
  high_water_seq: z.int(),
};

/** A list of objects, for an output schema. */
export function listOf(shape: z.ZodRawShape = {}): z.ZodType {
  return z.array(z.looseObject(shape));
}

/** The argument that chooses notifications of one level. */
export const IMPORTANCE = z.preprocess((given) => [given].flat(), z.array(z.enum(IMPORTANCES)).min(1))
  .optional();
