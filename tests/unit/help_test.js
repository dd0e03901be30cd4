import assert from "node:assert/strict";
import { COMMANDS } from "../../src/cli/commands.ts";
import { command as add } from "../../src/cli/commands/add.ts";
import { command as backtest } from "../../src/cli/commands/backtest.ts";
import { commandHelp, fullHelp, generalHelp } from "../../src/cli/help.ts";
import { style } from "../../src/cli/output.ts";
import { didYouMean } from "../../src/core/did_you_mean.ts";
import { obeys } from "../../src/kinds/registry.ts";
import { groupOptions } from "../../src/kinds/topics.ts";

const [BOLD, PLAIN] = style.bold("|").split("|");
const linesOf = (help) => help.replaceAll(BOLD, "").replaceAll(PLAIN, "").split("\n");
const longest = (help) =>
  Math.max(...linesOf(help).filter((line) => !/^ {2}monitor |:\/\//.test(line)).map(({ length }) => length));

Deno.test("--help opens with a few commands, fits a screen, and names every command", () => {
  const lines = linesOf(generalHelp(80));
  assert.ok(lines.length <= 30, `${lines.length} lines`);
  assert.match(lines.slice(0, 10).join("\n"), /serve[^]*check[^]*inbox/);
  assert.deepEqual([...COMMANDS.keys()].filter((name) => !lines.join(" ").split(" ").includes(name)), []);
});

Deno.test("help is wrapped to the terminal, and breaks no quoted example", () => {
  for (const width of [60, 80, 120]) {
    for (const help of [generalHelp(width), fullHelp(width), commandHelp("add", add, width)]) {
      assert.ok(longest(help) <= width, `${longest(help)} of ${width}`);
    }
    assert.match(commandHelp("add", add, width), /'0 9-17 \* \* 1-5'/);
  }
});

Deno.test("a command's help has each of its flags once, under the kind of watch that it is for", () => {
  for (const [name, command] of Object.entries({ add, backtest })) {
    const help = commandHelp(name, command, 80);
    const listed = [...help.matchAll(/^ {2}--([a-z-]+)(?: |$)/gm)].map(([, flag]) => flag);
    assert.deepEqual(listed.toSorted(), Object.keys(command.flags).toSorted());
    assert.match(help, /A price.*\n {2}--when-price /);
  }
  assert.doesNotMatch(commandHelp("backtest", backtest, 80), /browser|--type/);
});

Deno.test("the options under a kind's heading are those that it obeys", () => {
  for (const { chosenBy, options, also } of groupOptions()) {
    assert.deepEqual([...options, ...also].filter((key) => !obeys(chosenBy, key)), []);
  }
});

Deno.test("a slip, another spelling or another program's word leads to our name", () => {
  const commands = [...COMMANDS.keys()], flags = Object.keys(add.flags);
  for (
    const [known, typed, meant] of [
      [commands, "serach", "search"],
      [commands, "LIST", "list"],
      [commands, "hist", "history"],
      [commands, "ls", "list"],
      [commands, "delete", "remove"],
      [commands, "watch", "add"],
      [flags, "--when_price", "when-price"],
      [flags, "--timezone", "time-zone"],
      [flags, "--interval", "every"],
      [flags, "--selector", "target"],
      [flags, "--stock", "when-stock"],
      [flags, "--headers", "header"],
      [flags, "--when", "when-added or when-removed or when-number"],
    ]
  ) assert.equal(didYouMean(typed, known), ` Did you mean ${meant}?`, typed);
});

Deno.test("a word that is like none of ours gets no guess", () => {
  for (const typed of ["", "x", "banana", "constructor", "a".repeat(100_000), 7]) {
    assert.equal(didYouMean(typed, [...COMMANDS.keys()]), "");
  }
});
