/** The one description of the watch options. Defaults, flags, help, MCP arguments and import keys follow from it. */
import { ALERTING, type Alerting } from "./alerting.ts";
import { FETCHING, type Fetching } from "./fetching.ts";
import { FOLLOWING, type Following } from "./following.ts";
import { LISTING, type Listing } from "./listing.ts";
import { READING, type ReadingOptions } from "./reading.ts";

/** What to fetch, what to read from it, and when to speak. */
export interface Watch extends Listing, Fetching, ReadingOptions, Following, Alerting {}

/** Every watch option, in the order in which `--help` lists them. */
export const OPTIONS = { ...LISTING, ...FETCHING, ...READING, ...FOLLOWING, ...ALERTING };

/** The flag of an option, without its dashes. */
export function flagOf(key: keyof Watch): string {
  return OPTIONS[key].flag ?? key.replaceAll("_", "-");
}
