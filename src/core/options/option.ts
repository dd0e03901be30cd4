/** What must be said of each watch option. */
import type { z } from "zod";
import type { SCHEMAS } from "./schemas.ts";

/** Where in a check an option has its say. */
export type Stage =
  /** Nowhere: it concerns the watch's place in the list. */
  | "listing"
  /** In what is sent, and to where. */
  | "request"
  /** In how the answer is awaited. */
  | "fetch"
  /** In the text that is read from the answer. */
  | "extract"
  /** In which of its lines count. */
  | "filter"
  /** In whether the new text, on its own, is of interest. */
  | "terms"
  /** In whether its difference from the earlier text is. */
  | "compare"
  /** In what a model is asked, once the notification is made. */
  | "judge";

/** The heading under which an option is explained: see `kinds/topics.ts`. */
export type Topic =
  | "any"
  | "part"
  | "text"
  | "price"
  | "list"
  | "section"
  | "picture"
  | "browser"
  | "request"
  | "other";

/** What an option means for the rest of the program. */
export interface Meaning {
  stage: Stage;
  /**
   * Whether a new value makes it another text altogether, which takes a new baseline. Credentials and headers do
   * not: rotating a token must not swallow a change that the page made meanwhile.
   */
  subject: boolean;
  setBy: "anyone" | "operator";
  /** Stored watches leave it out, so changing it would change what old stores mean. */
  default?: unknown;
}

/** How an option is given. */
export interface Spelling {
  schema(schemas: typeof SCHEMAS): z.ZodType;
  /** Its flag, where that is not its key with dashes. */
  flag?: string;
  /** The word for its value in `--help`; a switch has none. */
  value?: string;
  topic: Topic;
  /** Few watches need it, so it comes last in its topic. */
  rare?: true;
  help: string;
  /** Its default in words, where `default` does not say it all. */
  byDefault?: string;
}

/** An option that a watch always has needs a default of its type, but for the name and the URL. */
type Default<Group, K extends keyof Group> = K extends "name" | "url" ? { default?: never }
  : undefined extends Group[K] ? { default?: never }
  : { default: Readonly<Group[K]> };

/** An entry for each member of a group of options. */
export type Described<Group> = { [K in keyof Required<Group>]: Meaning & Spelling & Default<Group, K> };

export function option<const M extends Meaning>(meaning: M, spelling: Spelling): M & Spelling {
  return { ...meaning, ...spelling };
}
