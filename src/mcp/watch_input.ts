import * as z from "zod";
import { ALL_OPTIONS, OPERATOR_OPTIONS, type Watch } from "../core/watch.ts";
import { WATCH_OPTIONS } from "../core/watch_schema.ts";

/** The options that an agent may set. Each tool has its own words for the name and the URL. */
export const AGENT_OPTIONS = ALL_OPTIONS.filter((key) =>
  key !== "name" && key !== "url" && !OPERATOR_OPTIONS.includes(key)
);

/** Arguments for those of some options that an agent may set. Only `save_watch` has them described. */
export function optionArguments(
  keys: readonly (keyof Watch)[],
  { described = false } = {},
): Record<string, z.ZodType> {
  return Object.fromEntries(
    keys.filter((key) => AGENT_OPTIONS.includes(key)).map((key) => {
      const schema = oneOrMany(WATCH_OPTIONS[key].schema).optional();
      return [key, described ? schema.describe(WATCH_OPTIONS[key].help) : schema];
    }),
  );
}

/** Models often give a list of one as the bare value. */
function oneOrMany(schema: z.ZodType): z.ZodType {
  return schema instanceof z.ZodArray
    ? z.preprocess((value) => typeof value === "string" ? [value] : value, schema)
    : schema;
}
