import { diagnose } from "../../app/audit/doctor.ts";
import type { Command } from "../command.ts";
import { exitCodeOf, FAILED } from "../exit_code.ts";
import { style, table } from "../output.ts";
import { Interrupt } from "../signals.ts";

const COLOURS = { ok: style.green, warning: style.yellow, failed: style.red };

export const command: Command = {
  usage: "",
  details:
    "Fetches no page. Exits with 1 if a part has failed, or with 3 if the store is damaged or foreign.",
  examples: ["monitor doctor", "monitor doctor --allow-private 10.0.0.0/8"],
  flags: {},
  operands: [0, 0],
  needs: ["net", "run", "write"],
  failure: { ok: false },
  async run(context) {
    using interrupt = new Interrupt();
    const { ok, checks } = await diagnose(context.until(interrupt.signal));
    const failed = checks.find(({ status }) => status === "failed");
    const error = failed && { code: failed.code!, message: failed.message };
    return {
      json: { ok, checks, error },
      text: () => table(checks.map(({ part, status, message }) => [part, COLOURS[status](status), message])),
      exit: interrupt.exitCode ?? (!error ? 0 : failed.part === "store" ? exitCodeOf(error) : FAILED),
    };
  },
};
