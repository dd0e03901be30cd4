import { previewPage } from "../../app/preview.ts";
import type { Command } from "../command.ts";
import { Interrupt } from "../signals.ts";
import { watchFlags, watchOptionsAt } from "../watch_flags.ts";

export const command: Command = {
  usage: "URL [watch options]",
  details: "Stores nothing.",
  examples: ["monitor preview https://example.com/ --target main --ignore 'last updated'"],
  flags: watchFlags(),
  operands: [0, 1],
  needs: ["net", "run", "write"],
  failure: { status: "failed" },
  async run(app, args) {
    using _ = new Interrupt(() => app.stopObserving());
    const preview = await previewPage(app, watchOptionsAt(args));
    return {
      json: preview,
      text: () => preview.text,
      warnings: preview.final_url === preview.url ? [] : [`Redirected to ${preview.final_url}`],
    };
  },
};
