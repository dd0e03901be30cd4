/** Our own options as people type them in a spreadsheet or in YAML, where every scalar arrives as text. */
import * as z from "zod";
import { squash } from "../core/did_you_mean.ts";
import { INTERVAL_WORDS } from "../core/times/timetable.ts";
import type { Watch } from "../core/watch.ts";
import { flagOf, type OptionInfo, WATCH_OPTIONS } from "../core/watch_schema.ts";
import { listOf, switchOf } from "./values.ts";

const KEYS = new Map(
  (Object.keys(WATCH_OPTIONS) as (keyof Watch)[]).flatMap((key) =>
    [[squash(key), key], [squash(flagOf(key)), key]] as const
  ),
);
/** Not `1.000` or `1,000`, which could be one or a thousand. */
const NUMBER = /^\+?\d+([.,]00?|([.,]\d+)?e[+-]?\d+)?$/;

/** The option that a label names, by its key or by its flag. */
export function optionNamed(label: string): keyof Watch | undefined {
  return KEYS.get(squash(label));
}

/** Whether an option takes several values. */
export function isList(key: keyof Watch): boolean {
  return WATCH_OPTIONS[key].schema instanceof z.ZodArray;
}

/** A value in the type of its option. One that does not fit is left as it is, for the schema to refuse. */
export function typedValue(key: keyof Watch, value: unknown): unknown {
  const { schema }: OptionInfo = WATCH_OPTIONS[key];
  if (typeof value !== "string") return value;
  const word = value.normalize("NFKC").trim().toLowerCase();
  if (schema instanceof z.ZodArray) return listOf(value);
  if (schema instanceof z.ZodBoolean) return switchOf(word) ?? value;
  if (schema instanceof z.ZodNumber) return NUMBER.test(word) ? Number(word.replace(",", ".")) : value;
  if (schema instanceof z.ZodEnum) {
    return schema.options.find((one) => `${one}`.toLowerCase() === word) ?? value;
  }
  return key === "every" && INTERVAL_WORDS.get(word) || value;
}
