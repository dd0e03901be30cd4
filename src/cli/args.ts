/** Reading a command line against a table of flags. */
import { parseArgs } from "node:util";
import { didYouMean } from "../core/did_you_mean.ts";
import { MonitorError, usageError } from "../core/errors.ts";
import type { Watch } from "../core/watch.ts";

/** One flag. With no `value` it is a switch. */
export interface Flag {
  help: string;
  /** The word for its value in `--help`. */
  value?: string;
  short?: string;
  repeatable?: boolean;
  /** A switch that `--no-NAME` turns off. */
  negatable?: boolean;
  /** The watch option that it sets, which `--help` explains with the others of its kind. */
  option?: keyof Watch;
}

/** Flags by their long names. */
export type Flags = Record<string, Flag>;

/** The flags and operands that were given. A flag that takes one value has the last one given. */
export class Args {
  readonly operands: string[] = [];
  readonly #values = new Map<string, string[]>();
  readonly #switches = new Map<string, boolean>();

  constructor(argv: string[], flags: Flags) {
    for (const token of tokenize(argv, flags)) {
      if (token.kind === "positional") this.operands.push(token.value);
      if (token.kind !== "option") continue;
      const { name, rawName, value, inlineValue } = token;
      const negated = name.startsWith("no-") && flags[name.slice(3)]?.negatable === true;
      const flag = negated ? flags[name.slice(3)] : Object.hasOwn(flags, name) ? flags[name] : undefined;
      if (!flag) throw unknownAmong(flags, rawName, argv[token.index]!);
      if (!flag.value) {
        if (value !== undefined) throw usageError(`${rawName} takes no value.`);
        this.#switches.set(negated ? name.slice(3) : name, !negated);
      } else if (value === undefined || (!inlineValue && /^--[a-z]/.test(value))) {
        throw usageError(`${rawName} needs a value: ${rawName} ${flag.value}.`);
      } else this.#values.set(name, [...this.#values.get(name) ?? [], value]);
    }
  }

  has(name: string): boolean {
    return this.#switches.has(name) || this.#values.has(name);
  }

  /** A switch; `undefined` if it was not given. */
  on(name: string): boolean | undefined {
    return this.#switches.get(name);
  }

  text(name: string): string | undefined {
    return this.#values.get(name)?.at(-1);
  }

  list(name: string): string[] | undefined {
    return this.#values.get(name);
  }

  integer(name: string, min = -Infinity, max = Infinity): number | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : parseInteger(text, `--${name}`, min, max);
  }

  choice<T extends string>(name: string, choices: readonly T[]): T | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : parseChoice(text, `--${name}`, choices);
  }
}

/** A flag that is not in the table. */
export class UnknownFlag extends MonitorError {
  constructor(readonly flag: string, readonly guess: string) {
    super("usage", `There is no flag ${flag}.${guess}`);
  }
}

/** `word` is the argument that holds the flag. With one dash, as in `-name`, it was read letter by letter. */
function unknownAmong(flags: Flags, flag: string, word: string): UnknownFlag {
  const whole = word.split("=")[0]!;
  // A choice may be typed as if it were a flag: --browser for --adapter browser. But --auto is not --noise auto.
  const spellings = new Map<string, string>();
  for (const [name, { value = "" }] of Object.entries(flags)) {
    const choices = value.includes("|") ? value.split("|").filter((choice) => choice !== "auto") : [];
    for (const choice of choices) spellings.set(choice, `--${name} ${choice}`);
  }
  for (const [name, { negatable }] of Object.entries(flags)) {
    spellings.set(name, `--${name}`);
    if (negatable && whole.startsWith("--no")) spellings.set(`no-${name}`, `--no-${name}`);
  }
  const guess = didYouMean(whole, [...spellings.keys()], (name) => spellings.get(name)!);
  // What follows a single letter may be a secret, so it is repeated only if it is all a flag's name.
  return new UnknownFlag(Object.hasOwn(flags, whole.slice(1)) ? whole : flag, guess);
}

/** Splits a command line, taking a value for each of `flags` that has one. */
export function tokenize(args: string[], flags: Flags): NonNullable<ReturnType<typeof parseArgs>["tokens"]> {
  const options = Object.fromEntries(
    Object.entries(flags).map((
      [name, { value, short }],
    ) => [name, { type: value ? "string" : "boolean", ...short ? { short } : {} } as const]),
  );
  // Strict mode would refuse a value that starts with a dash, such as -10%.
  return parseArgs({ args, options, strict: false, allowPositionals: true, tokens: true }).tokens;
}

/** A whole number within bounds; `what` names it in the error. */
export function parseInteger(text: string, what: string, min = -Infinity, max = Infinity): number {
  const number = /^\s*[+-]?\d{1,15}\s*$/.test(text) ? Number(text) : NaN;
  if (number >= min && number <= max) return number;
  const bounds = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? `, ${min} or more` : "";
  throw usageError(`${what} must be a whole number${bounds}, not "${text}".`);
}

/** One of some words, in any letter case; `what` names it in the error. */
export function parseChoice<T extends string>(text: string, what: string, choices: readonly T[]): T {
  const choice = choices.find((one) => one === text.toLowerCase());
  if (choice) return choice;
  throw usageError(`${what} must be one of: ${choices.join(", ")}.${didYouMean(text, choices)}`);
}

/** A notification's number, with or without the `#` that it is shown with. */
export function parseSeq(text: string): number {
  return parseInteger(text.replace(/^#/, ""), "SEQ");
}
