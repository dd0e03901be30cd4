import { spellChoice, spellFlag } from "../../src/cli/help.ts";
import { watchFlags } from "../../src/cli/watch_flags.ts";
import { defaultInWords, OPTIONS } from "../../src/core/options/table.ts";
import { ALL_OPTIONS, flagOf, OPERATOR_OPTIONS, type Watch } from "../../src/core/watch.ts";
import type { KindChoice } from "../../src/kinds/kind.ts";
import { KINDS, obeys } from "../../src/kinds/registry.ts";
import { groupOptions } from "../../src/kinds/topics.ts";
import { code, prose, table } from "./markdown.ts";

const FLAGS = watchFlags();

const flagList = (keys: (keyof Watch)[]) => keys.map((key) => code(`--${flagOf(key)}`)).join(", ");
const choice = (chosenBy: KindChoice) => spellChoice(chosenBy) && code(spellChoice(chosenBy));

/** The blocks of options.md. */
export function optionsPage(): string[] {
  return [
    "# Watch options",
    `\`add\`, \`edit\`, \`check\`, \`preview\` and \`import\` take these flags, and \`backtest\` those that are rules. "Name"
is the option's name in YAML, over MCP and in the API. [Watches](watches.md) has the exact rules.`,
    `- A flag with \`...\` may be repeated. Under its name it is a list, and \`headers\` is a map.
- A flag with no value is a switch, which \`--no-FLAG\` turns off. Under its name it is \`true\` or \`false\`.
- An option with no default is empty or off. \`--unset FLAG\` returns an option to its default.
- An agent cannot set an option marked † over MCP.`,
    ...groupOptions().flatMap(({ heading, chosenBy, options, also }) => [
      `## ${heading}`,
      ...choice(chosenBy)
        ? [
          `${choice(chosenBy)} chooses this kind.${
            also.length > 0 ? ` It also obeys ${flagList(also)}.` : ""
          }`,
        ]
        : [],
      table(["Flag", "Name", "Meaning", "Default"], options.map(row)),
    ]),
    "## What each kind obeys",
    "These options of reading and comparing are refused for a kind that does not list them.",
    table(["Kind", "Chosen by", "Obeys"], Object.entries(KINDS).reverse().map(kindRow)),
  ];
}

function row(key: keyof Watch): string[] {
  return [
    code(spellFlag(flagOf(key), FLAGS[flagOf(key)]!)),
    code(key) + (OPERATOR_OPTIONS.includes(key) ? " †" : ""),
    prose(OPTIONS[key].help),
    prose(defaultInWords(key) ?? ""),
  ];
}

function kindRow([name, { chosenBy }]: [string, { chosenBy: KindChoice }]): string[] {
  const ofSomeKinds = ALL_OPTIONS.filter((key) =>
    Object.values(KINDS).some((kind) => !obeys(kind.chosenBy, key))
  );
  const obeyed = ofSomeKinds.filter((key) => key !== "type" && obeys(chosenBy, key));
  return [name, choice(chosenBy) || "Any other watch", flagList(obeyed) || "None of them"];
}
