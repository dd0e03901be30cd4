/**
 * An agent pays for the list of tools before it asks anything, so the list leaves out what is seldom needed. It stays
 * true, and the whole of it is a resource.
 */
import type { Tool as Description } from "@modelcontextprotocol/server";
import type { Watch } from "../core/watch.ts";
import type { Tool } from "./tool.ts";
import { AGENT_OPTIONS } from "./watch_input.ts";

/** An error gives these, if they are overstepped. */
const BOUNDS = ["minimum", "maximum", "minItems"];

/** The options whose name and type say enough. */
const SELF_EVIDENT: string[] = [
  "tags",
  "type",
  "paused",
  "time_zone",
  "exclude_part",
  "encoding",
  "ignore_order",
  "when_added",
  "when_removed",
  "when_stock",
  "alert_edited",
  "alert_gone",
  "only",
  "decline_consent",
  "headers",
  "user_agent",
  "language",
  "cookies",
  "conditional",
  "basic_auth",
  "allow_missing",
] satisfies (keyof Watch)[];

/** A tool as `tools/list` shows it. Of its result, only the names of the members are left. */
export function abridge(whole: Description, { listedOptions }: Tool): Description {
  const { properties = {}, required } = whole.inputSchema;
  const isListed = (key: string) =>
    !listedOptions || !(AGENT_OPTIONS as string[]).includes(key) || (listedOptions as string[]).includes(key);
  const listed = Object.entries(properties).filter(([key]) => isListed(key)).map(([key, schema]) => [
    key,
    without(schema as object, SELF_EVIDENT.includes(key) ? [...BOUNDS, "description"] : BOUNDS),
  ]);
  return {
    ...whole,
    inputSchema: {
      type: "object",
      properties: Object.fromEntries(listed),
      required,
      additionalProperties: listed.length < Object.keys(properties).length,
    },
    outputSchema: { type: "object", required: whole.outputSchema?.required },
  };
}

function without(schema: object, keywords: string[]): object {
  return Object.fromEntries(Object.entries(schema).filter(([keyword]) => !keywords.includes(keyword)));
}
