/** An MCP client as a caller. A page that it has read may be steering it, so it is granted little. */
import { commandLineAdvice, partsOf } from "../app/advice.ts";
import type { Caller } from "../app/caller.ts";
import { describePlace, pageAdvice, type Spell } from "../app/page_advice.ts";
import { type Cure, type CureWith, isRepair, type PlainCure } from "../core/cure.ts";
import { OPERATOR_OPTIONS } from "../core/watch.ts";

/** The cures that an agent can apply itself. */
const OWN: Partial<Record<PlainCure | CureWith, string>> = {
  silence_noise: 'To silence such changes, call save_watch with noise "auto".',
  unmute_some: "Call list_watches, and remove some with unmute.",
  list_watches: "Call list_watches.",
  list_versions: "Call get_history.",
  list_reviewed: 'list_notifications with status "all" still lists it.',
  schedule_runs: "Call run_watches from time to time, or ask the operator to have cron call `monitor run`.",
  ask_operator: "Ask the operator to do it, or leave it as it is.",
  leave_to_cron: "Ask the operator to set it, or leave the watch to cron.",
};

/** `name` is the one that the client gave. */
export function agent(name: () => string): Caller {
  const capabilities = ["read", "review", "edit_watches"] as const;
  // A client waits a minute for its answer, and the fetch and a last attempt have to fit in it too.
  return { frontEnd: "mcp", name, capabilities, advise: agentAdvice, deliveryMs: 10_000 };
}

/** A cure for an agent. */
export function agentAdvice(cure: Cure): string {
  if (isRepair(cure)) {
    return `${describePlace(cure)} To watch that, call check_url with the name and options in repair.`;
  }
  const [name, value] = partsOf(cure);
  return OWN[name as keyof typeof OWN] ?? pageAdvice(name, value, asArgument) ??
    `Only the operator can mend this, and no argument can. Tell them: ${commandLineAdvice(cure)}`;
}

const asArgument: Spell = (option, value) => {
  if (OPERATOR_OPTIONS.includes(option)) return `${option} (which only the operator can set)`;
  return value === undefined ? option : `${option} ${JSON.stringify(value)}`;
};
