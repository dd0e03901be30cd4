/** The errors for a command or a flag that does not exist, with what was probably meant. */
import { didYouMean } from "../core/did_you_mean.ts";
import { type MonitorError, usageError } from "../core/errors.ts";
import type { UnknownFlag } from "./args.ts";
import { COMMANDS } from "./commands.ts";

const MAX_OWNERS = 4;

/** The error for a first word that is no command. */
export function unknownCommand(word: string): MonitorError {
  // An address is not repeated, since it may hold a password.
  if (/:\/\/|\w\.\w/.test(word)) {
    return usageError(
      "A command comes before the address. Did you mean monitor check URL? See monitor --help.",
    );
  }
  const guess = didYouMean(
    word,
    [...COMMANDS.keys(), "help", "version"],
    (name) => COMMANDS.has(name) ? name : `--${name}`,
  );
  return usageError(`There is no command "${word}".${guess} See monitor --help.`);
}

/** The error for a flag that `command` lacks, which names the commands that have it. That loads them all. */
export async function unknownFlag({ flag, guess }: UnknownFlag, command: string): Promise<MonitorError> {
  const owners: string[] = [];
  for (const [name, [, load]] of COMMANDS) {
    if (Object.hasOwn((await load()).command.flags, flag.slice(2))) owners.push(name);
  }
  const named = owners.length > MAX_OWNERS ? [...owners.slice(0, MAX_OWNERS), "others"] : owners;
  const fact = owners.length > 0
    ? `${flag} is a flag of ${new Intl.ListFormat("en-GB").format(named)}, but not of ${command}.`
    : `There is no flag ${flag}.`;
  return usageError(`${fact}${guess || ` See monitor ${command} --help.`}`);
}
