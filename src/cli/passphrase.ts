import { createInterface } from "node:readline";
import { usageError } from "../core/errors.ts";
import { makeWayForTyping } from "./progress/show.ts";

/** The first line of standard input. At a terminal it is asked for, perhaps `twice`, and not shown. */
export async function readPassphrase({ twice = false } = {}): Promise<string> {
  using _typing = makeWayForTyping();
  const terminal = Deno.stdin.isTerminal(), reader = createInterface({ input: process.stdin, terminal });
  const typed = reader[Symbol.asyncIterator]();
  const ask = async (question: string): Promise<string> => {
    if (terminal) process.stderr.write(question);
    const { value = "" } = await typed.next();
    if (terminal) process.stderr.write("\n");
    return value;
  };
  try {
    const passphrase = await ask("Passphrase: ");
    if (passphrase === "") throw usageError("The backup needs a passphrase. Give it on standard input.");
    if (terminal && twice && await ask("Again: ") !== passphrase) {
      throw usageError("The two passphrases differ.");
    }
    return passphrase;
  } finally {
    reader.close();
  }
}
