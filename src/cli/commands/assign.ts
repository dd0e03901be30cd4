import { deliverAfterChecks } from "../../app/delivery/deliver.ts";
import { assign, type Assigned } from "../../app/review/assign.ts";
import { usageError } from "../../core/errors.ts";
import { parseSeq } from "../args.ts";
import type { Command } from "../command.ts";
import { deliveryWarnings } from "../present_delivery.ts";

export const command: Command = {
  usage: "SEQ NAME | SEQ --nobody",
  details:
    "They are told in the app, and on each channel of their own. inbox --assignee NAME lists what is theirs.",
  examples: ["monitor assign 12 ana", "monitor assign 12 --nobody"],
  flags: { nobody: { help: "Take the assignment back" } },
  operands: [1, 2],
  needs: ["net", "write"],
  async run(context, args) {
    const [seq, name = null] = args.operands;
    if ((name === null) !== (args.on("nobody") ?? false)) throw usageError("Give either a name or --nobody.");
    const assigned = await assign(context, parseSeq(seq!), name);
    const sent = assigned.channel_count > 0 ? await deliverAfterChecks(context) : {};
    return {
      json: { ...assigned, ...sent },
      text: () => sentenceOf(assigned),
      warnings: deliveryWarnings(sent),
    };
  },
};

function sentenceOf({ seq, outcome, assignee, channel_count }: Assigned): string {
  const fact = `#${seq} ${outcome === "already" ? "was already" : "is now"} assigned to ${
    assignee ?? "nobody"
  }.`;
  const isUntold = outcome === "assigned" && assignee && channel_count === 0;
  return isUntold ? `${fact} They have no channel of their own, so only the app tells them.` : fact;
}
