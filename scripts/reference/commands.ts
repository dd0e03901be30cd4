import type { Flags } from "../../src/cli/args.ts";
import type { CommandEntry } from "../../src/cli/command.ts";
import { COMMAND_GROUPS } from "../../src/cli/commands.ts";
import { GLOBAL_FLAGS } from "../../src/cli/global_flags.ts";
import { spellFlag } from "../../src/cli/help.ts";
import { code, prose, table } from "./markdown.ts";

/** The blocks of command-list.md. */
export async function commandsPage(): Promise<string[]> {
  const blocks = [
    "# Commands and flags",
    `\`monitor COMMAND --help\` says more of each command, with examples. [Commands and results](commands.md) has the
rules that they share. A flag with \`...\` may be repeated.`,
    "## Flags for any command",
    "They go before or after the command. A name in brackets is a variable that does the same.",
    flagTable(GLOBAL_FLAGS),
  ];
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    blocks.push(`## ${heading}`);
    for (const [name, entry] of Object.entries(commands)) blocks.push(...await describe(name, entry));
  }
  return blocks;
}

async function describe(name: string, [summary, load]: CommandEntry): Promise<string[]> {
  const { usage, flags } = (await load()).command;
  const own = Object.entries(flags).filter(([, { option }]) => !option);
  const takesOptions = own.length < Object.keys(flags).length;
  return [
    `### ${name}`,
    `${prose(summary)}: ${code(`monitor ${name} ${usage}`.trimEnd())}${
      takesOptions ? ". It takes [watch options](options.md)." : ""
    }`,
    ...own.length > 0 ? [flagTable(Object.fromEntries(own))] : [],
  ];
}

function flagTable(flags: Flags): string {
  return table(
    ["Flag", "Meaning"],
    Object.entries(flags).map(([name, flag]) => [code(spellFlag(name, flag)), prose(flag.help)]),
  );
}
