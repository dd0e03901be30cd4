/** The months, by their names in every language. */
import { entriesOf, listsOf } from "./matcher.ts";

/** Each name, in `plain` form, with its month's number. */
export function monthNames(): [name: string, month: number][] {
  return listsOf("months").flatMap((year) =>
    entriesOf(year).flatMap((names, i) => names.split("|").map((name): [string, number] => [name, i + 1]))
  );
}
