import { parseChoice } from "../args.ts";
import type { Command } from "../command.ts";
import { bashScript } from "../completions/bash.ts";
import { fishScript } from "../completions/fish.ts";
import { readGrammar } from "../completions/grammar.ts";
import { zshScript } from "../completions/zsh.ts";

const SHELLS = new Map([["bash", bashScript], ["zsh", zshScript], ["fish", fishScript]]);

export const command: Command = {
  usage: [...SHELLS.keys()].join("|"),
  details: "Save the script where your shell looks for completions, and again after an upgrade.",
  examples: ["monitor completions bash", "monitor completions zsh", "monitor completions fish"],
  flags: {},
  operands: [1, 1],
  needs: [],
  async run(_, { operands: [word] }, commands) {
    const shell = parseChoice(word!, "The shell", [...SHELLS.keys()]);
    const script = SHELLS.get(shell)!(await readGrammar(commands));
    return { json: { shell, script }, text: () => script };
  },
};
