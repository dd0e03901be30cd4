import { serve } from "../../mcp/server.ts";
import type { Command } from "../command.ts";
import { endProgress } from "../progress/show.ts";
import { Interrupt } from "../signals.ts";

export const command: Command = {
  usage: "[--read-only]",
  details: "It shares the store with cron. The network policy is the one given here; no tool can widen it.",
  examples: ["monitor mcp", "monitor mcp --read-only --allow-host '*.example.com'"],
  flags: { "read-only": { help: "Offer only the tools that change nothing" } },
  operands: [0, 0],
  needs: ["net", "run", "write"],
  async run(context, args) {
    endProgress();
    using interrupt = new Interrupt();
    await serve(context.runtime, { readOnly: args.on("read-only") ?? false, signal: interrupt.signal });
    return {};
  },
};
