/** Reading a call's arguments. The error for a wrong one teaches what the list of tools leaves out. */
import type * as z from "zod";
import type { Context } from "../app/context.ts";
import { refuseOperatorOptions } from "../app/watches/permissions.ts";
import { didYouMean } from "../core/did_you_mean.ts";
import { usageError } from "../core/errors.ts";
import { helpOf } from "../core/options/table.ts";
import { AGENT_OPTIONS } from "./watch_input.ts";

/** The arguments, with their defaults. Any that `input` does not name is refused. */
export function parseArguments(
  context: Context,
  input: z.ZodObject,
  given: Record<string, unknown>,
): Record<string, unknown> {
  // Many clients send null for an argument that they mean to leave out.
  const parsed = input.safeParse(
    Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)),
  );
  if (parsed.success) return parsed.data;
  refuseOperatorOptions(context, given);
  const problems = parsed.error.issues.map((issue) => describe(issue, Object.keys(input.shape), given));
  throw usageError(`${problems.join(" ")} Correct the arguments and call again.`);
}

function describe(issue: z.core.$ZodIssue, known: string[], given: Record<string, unknown>): string {
  if (issue.code === "unrecognized_keys") {
    const guesses = issue.keys.map((key) => didYouMean(key, known));
    return `${issue.message}.${
      guesses.every(Boolean) ? guesses.join("") : ` It takes: ${known.join(", ")}.`
    }`;
  }
  const key = String(issue.path[0]), option = AGENT_OPTIONS.find((one) => one === key);
  const guess = issue.code === "invalid_value" ? didYouMean(given[key], issue.values.map(String)) : "";
  return `${key}: ${issue.message}.${guess || (option ? ` Its meaning: ${helpOf(option)}.` : "")}`;
}
