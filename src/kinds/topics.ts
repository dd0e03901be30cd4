/** The watch options by kind of watch, as `--help`, the reference and the MCP server explain them. */
import type { Topic } from "../core/options/option.ts";
import { OPTIONS } from "../core/options/table.ts";
import { ALL_OPTIONS, type Watch } from "../core/watch.ts";
import { type Kind, type KindChoice, PAGE_OPTIONS, PART_OPTIONS } from "./kind.ts";
import { KINDS } from "./registry.ts";

/** The options under one heading. */
export interface OptionGroup {
  heading: string;
  /** What makes a watch of the kind that the heading is about, if it is about one. */
  chosenBy: KindChoice;
  options: (keyof Watch)[];
  /** The rules under other headings that this kind obeys too. */
  also: (keyof Watch)[];
}

/** The commonest first. */
const TOPICS: Record<Topic, [heading: string, kind?: Kind]> = {
  any: ["Any page"],
  part: ["One part of a page"],
  text: ["Which changes of text alert"],
  price: ["A price", KINDS.product],
  list: ["New items in a feed, or in a list", KINDS.list],
  section: ["A section of a site"],
  picture: ["Pictures", KINDS.picture],
  browser: ["A page that needs a browser"],
  request: ["Signing in, and the request"],
  other: ["Seldom needed"],
};

const WHERE_TO_LOOK: readonly (keyof Watch)[] = [...PAGE_OPTIONS, ...PART_OPTIONS];

/** Some options under their headings. A heading with none of them is left out. */
export function groupOptions(keys: readonly (keyof Watch)[] = ALL_OPTIONS): OptionGroup[] {
  const rareLast = [...keys.filter((key) => !OPTIONS[key].rare), ...keys.filter((key) => OPTIONS[key].rare)];
  return Object.entries(TOPICS).map(([topic, [heading, kind]]) => {
    const options = rareLast.filter((key) => OPTIONS[key].topic === topic);
    const rules = rareLast.filter((key) => kind?.options.includes(key) && !WHERE_TO_LOOK.includes(key));
    return {
      heading,
      chosenBy: kind?.chosenBy ?? {},
      options,
      also: rules.filter((key) => !options.includes(key)),
    };
  }).filter(({ options }) => options.length > 0);
}
