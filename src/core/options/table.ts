/** The one description of the watch options. Defaults, flags, help, MCP arguments and import keys follow from it. */
import { ALERTING, type Alerting } from "./alerting.ts";
import { FETCHING, type Fetching } from "./fetching.ts";
import { FOLLOWING, type Following } from "./following.ts";
import { LISTING, type Listing } from "./listing.ts";
import type { Meaning, Spelling } from "./option.ts";
import { READING, type ReadingOptions } from "./reading.ts";

/** What to fetch, what to read from it, and when to speak. */
export interface Watch extends Listing, Fetching, ReadingOptions, Following, Alerting {}

/** Every watch option. */
export const OPTIONS = { ...LISTING, ...FETCHING, ...READING, ...FOLLOWING, ...ALERTING };

/** The flag of an option, without its dashes. */
export function flagOf(key: keyof Watch): string {
  return OPTIONS[key].flag ?? key.replaceAll("_", "-");
}

/** An option's default in words. One that is empty or off has none. */
export function defaultInWords(key: keyof Watch): string | undefined {
  const { byDefault, default: value }: Meaning & Spelling = OPTIONS[key];
  if (value === true) return "on";
  return byDefault ?? (typeof value === "string" || typeof value === "number" ? String(value) : undefined);
}

/** What an option does, with its default. */
export function helpOf(key: keyof Watch): string {
  const byDefault = defaultInWords(key);
  return `${OPTIONS[key].help}${byDefault ? ` (default: ${byDefault})` : ""}`;
}
