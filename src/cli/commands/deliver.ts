import { deliverNow, type Delivery } from "../../app/deliver.ts";
import { count } from "../../core/text.ts";
import type { Command } from "../command.ts";
import { FAILED } from "../exit_code.ts";
import { lines } from "../output.ts";
import { deliveryWarnings } from "../present_delivery.ts";
import { Interrupt } from "../signals.ts";

export const command: Command = {
  usage: "",
  details: "check and run deliver too, but leave a channel alone for a while after a failure. This does not.",
  examples: ["monitor deliver"],
  flags: {},
  operands: [0, 0],
  needs: ["net", "write"],
  async run(app) {
    using interrupt = new Interrupt(() => {});
    const result = await deliverNow(app, interrupt.signal);
    const warnings = deliveryWarnings(result);
    return {
      json: result,
      text: () =>
        result.deliveries.length > 0 ? lines(...result.deliveries.map(present)) : "Nothing is owed.",
      warnings,
      exit: interrupt.exitCode ?? (warnings.length > 0 ? FAILED : 0),
    };
  },
};

function present({ channel, sent, busy }: Delivery): string | false {
  if (busy) return `${channel}: another process is sending to it.`;
  return sent > 0 && `${channel}: sent ${count(sent, "notification")}.`;
}
