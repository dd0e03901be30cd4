/** The watch options that a command line gives, each of the type that its schema takes. */
import * as z from "zod";
import { didYouMean } from "../core/did_you_mean.ts";
import { usageError } from "../core/errors.ts";
import { ALL_OPTIONS, flagOf, type Watch } from "../core/watch.ts";
import { type OptionInfo, WATCH_OPTIONS } from "../core/watch_schema.ts";
import { type Args, parseInteger } from "./args.ts";

type Key = keyof Watch;

/** The options that were given, by their keys in the schema. */
export function watchOptions(args: Args, keys: readonly Key[] = ALL_OPTIONS): Record<string, unknown> {
  const options: Record<string, unknown> = {};
  for (const word of args.list("unset")?.flatMap((list) => list.split(",")) ?? []) {
    const key = keys.find((key) => key === word || flagOf(key) === word.replace(/^--/, ""));
    if (!key) {
      throw usageError(
        `--unset takes the name of a watch option, such as ignore; "${word}" is not one.${
          didYouMean(word, keys.map(flagOf))
        }`,
      );
    }
    options[key] = null;
  }
  for (const key of keys) {
    const value = valueOf(args, key);
    if (value !== undefined) options[key] = value;
  }
  return options;
}

/** As `watchOptions`, for a command whose operand is the URL. */
export function watchOptionsAt(args: Args): Record<string, unknown> {
  const options = watchOptions(args);
  const [url = options.url] = args.operands;
  if (url === undefined || (options.url ?? url) !== url) throw usageError("Give the page's URL, once.");
  return { ...options, url };
}

function valueOf(args: Args, key: Key): unknown {
  const { schema }: OptionInfo = WATCH_OPTIONS[key];
  const flag = flagOf(key);
  if (schema instanceof z.ZodBoolean) return args.on(flag);
  const text = args.text(flag);
  if (text === undefined) return undefined;
  if (schema instanceof z.ZodArray) return args.list(flag);
  if (schema instanceof z.ZodRecord) return Object.fromEntries(args.list(flag)!.map(splitHeader));
  if (schema instanceof z.ZodNumber) return parseInteger(text, `--${flag}`);
  if (schema instanceof z.ZodEnum) {
    return schema.options.find((one) => String(one).toLowerCase() === text.toLowerCase()) ?? text;
  }
  return text;
}

function splitHeader(header: string): [string, string] {
  const colon = header.indexOf(":");
  if (colon < 1) throw usageError("--header must be written as 'Name: value'.");
  return [header.slice(0, colon).trim(), header.slice(colon + 1).trim()];
}
