import { commandLineAdvice } from "../../src/app/advice.ts";
import { OPERATOR } from "../../src/app/caller.ts";
import { Context } from "../../src/app/context.ts";

/** A request to `runtime` from the operator, or from a caller with other capabilities. */
export function contextFor(runtime, capabilities = OPERATOR) {
  const caller = {
    frontEnd: "cli",
    name: () => "test",
    capabilities,
    advise: commandLineAdvice,
    deliveryMs: 60_000,
    canWait: true,
  };
  return new Context(runtime, caller);
}
