/** The watch options as flags. */
import type { Meaning, Spelling } from "../core/options/option.ts";
import { helpOf, OPTIONS } from "../core/options/table.ts";
import { ALL_OPTIONS, flagOf, type Watch } from "../core/watch.ts";
import type { Flags } from "./args.ts";

/** For the commands that fetch a page, and so can choose by it. */
export const AUTO_FLAG: Flags[string] = {
  help: "Choose the kind of watch, and the browser if the page needs one",
};

/** The flags for some options, with `--unset`. */
export function watchFlags(keys: readonly (keyof Watch)[] = ALL_OPTIONS): Flags {
  const flags = keys.map((key) => {
    const { value, default: usual }: Meaning & Spelling = OPTIONS[key];
    // A list or a table is empty by default.
    const repeatable = typeof usual === "object";
    return [flagOf(key), { help: helpOf(key), value, repeatable, negatable: !value, option: key }];
  });
  const unset = { help: "Return an option to its default", value: "OPTION", repeatable: true };
  return { ...Object.fromEntries(flags), unset };
}
