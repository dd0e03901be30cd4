import { type Grammar, type Option, type Value, valuedGlobals } from "./grammar.ts";

/** A completion script for fish. */
export function fishScript(grammar: Grammar): string {
  const { global, commands } = grammar;
  const rules = [
    "-f",
    ...global.map(ruleOf),
    ...commands.flatMap(({ name, summary, options, operand }) => [
      `-n __monitor_in -a ${name} -d ${quote(summary)}`,
      ...[offer(operand), ...options.map(ruleOf)].map((rule) => `-n '__monitor_in ${name}' ${rule}`),
    ]),
  ];
  return `function __monitor_in --description 'Whether the line has this command, or with no argument, none yet'
    set -l words (commandline -opc)[2..]
    while string match -qr -- '^(-|help$)' "$words[1]"
        contains -- $words[1] ${valuedGlobals(grammar).join(" ")}; and set -e words[1]
        set -e words[1]
    end
    test "$words[1]" = "$argv[1]"
end
${rules.map((rule) => `complete -c monitor ${rule}`).join("\n")}`;
}

function ruleOf({ name, help, value }: Option): string {
  return `${name.replace(/^--?/, (dashes) => dashes === "--" ? "-l " : "-s ")} -d ${quote(help)}${
    value ? ` -r ${offer(value)}` : ""
  }`;
}

function offer(value: Value): string {
  return value === "file" ? "-F" : `-f -a ${quote(value.join(" "))}`;
}

/** Unlike a POSIX shell, fish reads backslashes inside single quotes. */
function quote(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}
