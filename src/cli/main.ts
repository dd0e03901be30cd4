/** From a command line to an exit code. */
import { toFailure, usageError } from "../core/errors.ts";
import { VERSION } from "../util/version.ts";
import { Args, tokenize, UnknownFlag } from "./args.ts";
import { withOptionAsFlag } from "./as_flag.ts";
import type { Command } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { exitCodeOf } from "./exit_code.ts";
import { GLOBAL_FLAGS } from "./global_flags.ts";
import { print, printJson, style, unlessClosed } from "./output.ts";

/** Runs one command. Every error ends here, as one message and never a stack trace. */
export async function main(argv: string[]): Promise<number> {
  let command: Command | undefined;
  try {
    const word = tokenize(argv, GLOBAL_FLAGS).find((token) => token.kind === "positional");
    const rest = argv.filter((_, i) => i !== word?.index);
    if (word?.value === "help") return main([...rest, "--help"]);
    if (!word) return await withoutCommand(new Args(rest, GLOBAL_FLAGS));
    const [, load] = COMMANDS.get(word.value) ?? [];
    if (word.value === "all" && rest.includes("--help")) {
      return await show((await import("./help.ts")).fullHelp());
    }
    if (!load) throw (await import("./mistakes.ts")).unknownCommand(word.value);
    ({ command } = await load());
    const args = await readArgs(rest, word.value, command);
    if (args.on("version")) return await withoutCommand(args);
    if (args.on("help")) return await show((await import("./help.ts")).commandHelp(word.value, command));
    const [min, max] = command.operands;
    const usage = `Usage: monitor ${word.value} ${command.usage}`;
    if (args.operands.length < min) throw usageError(`Too few arguments. ${usage}`);
    if (args.operands.length > max) {
      throw usageError(`Too many arguments. If a value has spaces, put it in quotation marks. ${usage}`);
    }
    return await (await import("./execute.ts")).execute(command, args);
  } catch (error) {
    const { commandLineAdvice, explain } = await import("../app/advice.ts");
    const failure = explain(toFailure(error), commandLineAdvice);
    const report = () => print(`${style.red("monitor:")} ${withOptionAsFlag(failure.message)}`, Deno.stderr);
    await (argv.includes("--json")
      ? printJson([JSON.stringify({ ...command?.failure, error: failure })]).catch(report)
      : report())
      .catch(() => {});
    return command?.errorExit ?? exitCodeOf(failure);
  }
}

async function readArgs(argv: string[], name: string, { flags }: Command): Promise<Args> {
  try {
    return new Args(argv, { ...GLOBAL_FLAGS, ...flags });
  } catch (error) {
    throw error instanceof UnknownFlag
      ? await (await import("./mistakes.ts")).unknownFlag(error, name)
      : error;
  }
}

async function show(help: string): Promise<number> {
  await unlessClosed(print(help));
  return 0;
}

async function withoutCommand(args: Args): Promise<number> {
  if (args.on("version")) {
    await unlessClosed(
      args.on("json") ? printJson([JSON.stringify({ version: VERSION })]) : print(`monitor ${VERSION}`),
    );
  } else if (args.on("help")) await show((await import("./help.ts")).generalHelp());
  else throw usageError("Name a command, as in: monitor check https://example.com/. See monitor --help.");
  return 0;
}
