import { flagOf } from "../core/options/table.ts";
import type { KindChoice } from "../kinds/kind.ts";
import { groupOptions } from "../kinds/topics.ts";
import type { Flag, Flags } from "./args.ts";
import type { Command } from "./command.ts";
import { COMMAND_GROUPS, COMMANDS, FIRST_COMMANDS } from "./commands.ts";
import { GLOBAL_FLAGS } from "./global_flags.ts";
import { lines, style } from "./output.ts";
import { glossary, helpWidth, reflow, type Row, wrap } from "./wrap.ts";

const PURPOSE = "monitor watches web pages, and keeps what changed in an inbox for you.";

const summaries = (names: string[]) => names.map((name): Row => [name, COMMANDS.get(name)![0]]);

/** `monitor --help`, which fits one screen. */
export function generalHelp(width = helpWidth()): string {
  const others = Object.entries(COMMAND_GROUPS).map(([heading, commands]): Row => [
    heading,
    Object.keys(commands).filter((name) => !FIRST_COMMANDS.includes(name)).join(" "),
  ]);
  return lines(
    wrap(PURPOSE, width),
    section("Start here", glossary(summaries(FIRST_COMMANDS), width)),
    section("Example", "  monitor check https://example.com/ --auto\n  monitor run\n  monitor inbox"),
    section("More commands", glossary(others, width)),
    "",
    wrap("monitor COMMAND --help explains a command.", width),
    wrap("monitor help all explains each in a line, and the flags that they all take.", width),
  );
}

/** `monitor help all` */
export function fullHelp(width = helpWidth()): string {
  return lines(
    wrap(PURPOSE, width),
    section("Usage", "  monitor COMMAND [flags]\n  monitor COMMAND --help"),
    Object.entries(COMMAND_GROUPS).map(([heading, commands]) =>
      section(heading, glossary(summaries(Object.keys(commands)), width, [...COMMANDS.keys()]))
    ),
    section("Flags for any command", glossary(flagRows(GLOBAL_FLAGS), width)),
  );
}

/** `monitor COMMAND --help` */
export function commandHelp(name: string, command: Command, width = helpWidth()): string {
  const { usage, details, examples, flags } = command;
  const terms = flagRows(flags).map(([term]) => term);
  const repeats = Object.values(flags).some(({ repeatable }) => repeatable);
  return lines(
    wrap(`${COMMANDS.get(name)![0]}.`, width),
    section("Usage", wrap(usage, width, `  monitor ${name} `).trimEnd()),
    details && `\n${reflow(details, width)}`,
    section("Examples", examples.map((example) => `  ${example}`).join("\n")),
    flagSections(flags).map(([heading, rows]) => section(heading, glossary(rows, width, terms))),
    "",
    repeats && wrap("A flag with ... may be repeated.", width),
    wrap("monitor help all lists the flags for any command, such as --json.", width),
  );
}

/** A command's own flags, and then its watch options by kind of watch. */
function flagSections({ unset, ...flags }: Flags): [heading: string, rows: Row[]][] {
  const own = flagRows(Object.fromEntries(Object.entries(flags).filter(([, { option }]) => !option)));
  const sections: [string, Row[]][] = own.length > 0 ? [["Flags", own]] : [];
  const groups = groupOptions(Object.values(flags).flatMap(({ option }) => option ?? []));
  for (const { heading, chosenBy, options, also } of groups) {
    const rows = options.map(flagOf).map((name) => flagRow(name, flags[name]!));
    if (also.length > 0) rows.push(["Also", also.map((key) => `--${flagOf(key)}`).join(", ")]);
    const choice = flags.type && spellChoice(chosenBy);
    sections.push([choice ? `${heading} (${choice})` : heading, rows]);
  }
  if (unset) {
    sections.push(["Taking an option back", [flagRow("unset", unset), [
      "--no-FLAG",
      "Turn off one that takes no value",
    ]]]);
  }
  return sections;
}

/** A flag as it is typed. Dots follow one that may be repeated. */
export function spellFlag(name: string, { short, value, repeatable }: Flag): string {
  return `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}${repeatable ? "..." : ""}`;
}

/** The flag that chooses a kind of watch. Text has none. */
export function spellChoice(choice: KindChoice): string {
  return Object.entries(choice).map(([key, value]) => `--${key} ${value}`).join(" ");
}

function section(heading: string, body: string): string {
  return `\n${style.bold(heading)}\n${body}`;
}

function flagRows(flags: Flags): Row[] {
  return Object.entries(flags).map(([name, flag]) => flagRow(name, flag));
}

function flagRow(name: string, flag: Flag): Row {
  return [spellFlag(name, flag), flag.help];
}
