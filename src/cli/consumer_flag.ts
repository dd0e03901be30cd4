import type { Flags } from "./args.ts";

/** For the commands that read or move a review cursor. */
export const CONSUMER_FLAG: Flags = {
  consumer: { value: "NAME", help: "Use this reader's own cursor, not the default one" },
};
