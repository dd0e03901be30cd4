import type { Flag, Flags } from "./args.ts";
import type { Command } from "./command.ts";
import { COMMAND_GROUPS } from "./commands.ts";
import { GLOBAL_FLAGS } from "./global_flags.ts";
import { lines, style, table } from "./output.ts";

/** `monitor --help` */
export function generalHelp(): string {
  const groups = Object.entries(COMMAND_GROUPS).map(([heading, commands]) =>
    section(
      heading,
      table(Object.entries(commands).map(([name, [summary]]) => [name.padEnd(11), summary]), "  "),
    )
  );
  return lines(
    "monitor watches web pages, and keeps what changed in an inbox until you have reviewed it.",
    section("Usage", "  monitor COMMAND [flags]\n  monitor COMMAND --help"),
    groups,
    section("Flags for any command", flagTable(GLOBAL_FLAGS)),
    section(
      "Example",
      "  monitor check https://example.com/\n  monitor inbox\n  monitor ack --through-seq 1",
    ),
  );
}

/** `monitor COMMAND --help` */
export function commandHelp(name: string, summary: string, command: Command): string {
  return lines(
    `${summary}.`,
    section("Usage", `  monitor ${name} ${command.usage}`.trimEnd()),
    command.details && `\n${command.details}`,
    Object.keys(command.flags).length > 0 && section("Flags", flagTable(command.flags)),
    section("Examples", command.examples.map((example) => `  ${example}`).join("\n")),
    "\nmonitor --help lists the flags for any command, such as --json and --state-path.",
  );
}

function section(heading: string, body: string): string {
  return `\n${style.bold(heading)}\n${body}`;
}

function flagTable(flags: Flags): string {
  return table(Object.entries(flags).map(([name, flag]) => [spellFlag(name, flag), flag.help]), "  ");
}

/** A flag as it is typed. Dots follow one that may be repeated. */
export function spellFlag(name: string, { short, value, repeatable }: Flag): string {
  return `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}${repeatable ? "..." : ""}`;
}
