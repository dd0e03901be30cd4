import * as z from "zod";
import { ALL_OPTIONS, OPERATOR_OPTIONS, type Watch } from "../core/watch.ts";
import { WATCH_OPTIONS } from "../core/watch_schema.ts";

const SELF_EVIDENT = [
  "type",
  "tags",
  "paused",
  "user_agent",
  "cookies",
  "encoding",
  "exclude_part",
  "basic_auth",
];

const SAVED_ONLY = ["threshold", "ignore_area", "decline_consent", "follow", "as_is"];

/** Arguments for those of some options that an agent may set. Each tool has its own words for the name and the URL. */
export function optionArguments(
  keys: readonly (keyof Watch)[] = ALL_OPTIONS,
  { described = false } = {},
): Record<string, z.ZodType> {
  const offered = keys.filter((key) => key !== "name" && key !== "url" && !OPERATOR_OPTIONS.includes(key))
    .filter((key) => described || !SAVED_ONLY.includes(key));
  return Object.fromEntries(offered.map((key) => {
    const { help } = WATCH_OPTIONS[key], schema = oneOrMany(WATCH_OPTIONS[key].schema);
    // To keep the tool list small, only one tool describes them, and only where the name and the schema say too little.
    return [
      key,
      described && !SELF_EVIDENT.includes(key) ? schema.optional().describe(help) : schema.optional(),
    ];
  }));
}

/** Models often give a list of one as the bare value. */
function oneOrMany(schema: z.ZodType): z.ZodType {
  return schema instanceof z.ZodArray
    ? z.preprocess((value) => typeof value === "string" ? [value] : value, schema)
    : schema;
}
