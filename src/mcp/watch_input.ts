import type { z } from "zod";
import { OPERATOR_OPTIONS } from "../app/mcp_limits.ts";
import type { Watch } from "../core/watch.ts";
import { type OptionInfo, WATCH_OPTIONS } from "../core/watch_schema.ts";

type Key = keyof Watch;

/** The watch options that an MCP caller may set, beside the name and the URL. */
export const AGENT_OPTIONS = (Object.keys(WATCH_OPTIONS) as Key[])
  .filter((key) => !["name", "url", ...OPERATOR_OPTIONS].includes(key));

/** Arguments for some watch options. Only one tool describes them, to keep the tool list small. */
export function optionArguments(keys: readonly Key[], described = false): Record<string, z.ZodType> {
  return Object.fromEntries(keys.map((key) => {
    const { schema, help }: OptionInfo = WATCH_OPTIONS[key];
    return [key, described ? schema.optional().describe(help) : schema.optional()];
  }));
}
