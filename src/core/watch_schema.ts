/** The watch options with their schemas built, for whatever reads options. */
import type { z } from "zod";
import { didYouMean } from "./did_you_mean.ts";
import { usageError } from "./errors.ts";
import type { Spelling } from "./options/option.ts";
import { SCHEMAS } from "./options/schemas.ts";
import { OPTIONS } from "./options/table.ts";
import { ALL_OPTIONS, flagOf, type Watch, type WatchEdit } from "./watch.ts";

export { flagOf };

/** How an option is given. */
export type OptionInfo = Omit<Spelling, "schema"> & { schema: z.ZodType };

/** Every watch option. */
export const WATCH_OPTIONS = Object.fromEntries(
  ALL_OPTIONS.map((key) => [key, { ...OPTIONS[key], schema: OPTIONS[key].schema(SCHEMAS) } as OptionInfo]),
) as Record<keyof Watch, OptionInfo>;

/** Checks the shape of an edit from any source. Values are never quoted, since some are secrets. */
export function parseWatchEdit(input: Record<string, unknown>): WatchEdit {
  const edit: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(input)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(WATCH_OPTIONS, key)) {
      throw usageError(
        `"${key}" is not a watch option.${
          didYouMean(key, ALL_OPTIONS) || ` They are: ${ALL_OPTIONS.join(", ")}.`
        }`,
      );
    }
    const parsed = WATCH_OPTIONS[key as keyof Watch].schema.nullable().safeParse(value);
    if (!parsed.success) {
      const issue = parsed.error.issues[0]!, { message } = issue;
      const problem = message.startsWith("must")
        ? ` ${message}`
        : `: ${message.replace("key in record", "name")}`;
      const guess = issue.code === "invalid_value" ? didYouMean(value, issue.values.map(String)) : "";
      throw usageError(`The option ${flagOf(key as keyof Watch)}${problem}.${guess}`);
    }
    edit[key] = parsed.data;
  }
  return edit;
}
