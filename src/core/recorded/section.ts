/** A section: a watch with `follow`, and a watch of its own for each link that it leads to. Those are its members. */
import { fingerprint } from "../../util/hash.ts";
import { count } from "../../util/text.ts";
import { isOwnOrigin } from "../address/origin.ts";
import type { Hint } from "../cure.ts";
import type { Failure } from "../errors.ts";
import type { Mute } from "../options/mute.ts";
import { isCron } from "../times/timetable.ts";
import { compact, expand, optionsAt, pick, subjectOf, type Watch, type WatchSpec } from "../watch.ts";

/** A link that matches a section's patterns. */
export interface Link {
  url: string;
  title?: string;
  /** An index names it as a sitemap, so it is followed whatever the patterns say. */
  sitemap?: true;
}

/** A link that is no member yet. */
export interface Found extends Link {
  via: number;
  /** It was there at the last mapping already. */
  waited?: true;
}

/** How a member came into its section. */
export interface Membership {
  parent: number;
  /** The watch whose page had the link, and the link's words. */
  via: number;
  title?: string;
  /** The link was there before it was followed. */
  waited?: true;
}

/** What the last mapping of a section found. */
export interface SectionMap {
  /** The `followKey` that it was made under. */
  key: string;
  members: number;
  /** Every member of the first crawl has been tried, so from now on a link that comes or goes is news. */
  settled: boolean;
  /** How many matching links are not followed, for each reason. */
  left_out: Partial<Record<"count" | "depth" | "robots" | "elsewhere", number>>;
}

/** Where a section starts, and how far it goes. */
export type Reach = Pick<Watch, "url" | "follow_depth" | "follow_max" | "follow_hosts">;

const INHERITED = [
  ...optionsAt("filter", "terms", "compare", "judge"),
  ...[
    "tags",
    "every",
    "paused",
    "fail_after",
    "keep",
    "follow",
    "evidence",
    "pictures",
  ] as const,
  ...[
    "adapter",
    "pool",
    "user_agent",
    "language",
    "cookies",
    "conditional",
    "timeout",
    "wait",
    "exclude",
    "exclude_part",
    "links",
  ] as const,
];

/** A member's options, from its parent's as they are stored. It refers to the parent's secrets, and has none of its own. */
export function memberSpec(
  parent: WatchSpec,
  url: string,
  ownMutes: Mute[] = [],
  upgraded?: string,
): WatchSpec {
  const watch = expand(parent),
    { origin, href } = new URL(url),
    isShort = origin === new URL(parent.url).origin;
  return {
    ...compact({
      ...pick(watch, INHERITED),
      ...isCron(watch.every) && pick(watch, ["time_zone"]),
      ...isOwnOrigin(parent.url, url, upgraded) && pick(watch, ["headers", "basic_auth"]),
      // A browser would wait for a target that a linked page may not have.
      ...watch.adapter === "direct" && pick(watch, ["target"]),
      mutes: [...watch.mutes, ...ownMutes],
      robots: true,
    }),
    name: `${parent.name} › ${isShort ? href.slice(origin.length) : href}`,
    url,
  };
}

/** Differs whenever an edit may have changed which links a watch has or follows. */
export function followKey(spec: WatchSpec): string | undefined {
  const { follow, follow_depth, follow_max, follow_hosts } = spec;
  return follow && fingerprint([subjectOf(expand(spec)), follow, follow_depth, follow_max, follow_hosts]);
}

/** The reach that a parent's options give its section. */
export function reachOf(spec: WatchSpec): Reach {
  return pick(expand(spec), ["url", "follow_depth", "follow_max", "follow_hosts"]);
}

/** What it means that a section could not be mapped. */
export function mappingHint({ message, cure = "wait_for_mapping" }: Failure): Hint {
  return { message: `Its links could not be followed, so new ones are not watched. ${message}`, cure };
}

/** What a section leaves out. The first, if any is `grave`, keeps it from seeing what it is after. */
export function sectionHints(
  { members, left_out }: SectionMap,
  spec: WatchSpec,
): (Hint & { grave?: boolean })[] {
  const { follow_max, follow_depth } = expand(spec);
  const some = (n: number, is: string, are: string) =>
    count(n, `matching link ${is}`, `matching links ${are}`);
  const hints: (Hint & { grave?: boolean } | false | 0 | undefined)[] = [
    left_out.count && {
      message: `The section has reached its limit of ${count(follow_max, "link")}, and at least ${
        some(left_out.count, "is", "are")
      } not watched.`,
      cure: ["follow_further", "follow_max"],
      grave: true,
    },
    members === 0 && Object.keys(left_out).length === 0 &&
    { message: "No link matches, so none is watched.", cure: "correct_follow", grave: true },
    left_out.elsewhere && {
      message: `${
        some(left_out.elsewhere, "leads to another site, and is", "lead to other sites, and are")
      } not watched.`,
      cure: ["follow_further", "follow_hosts"],
      grave: members === 0,
    },
    left_out.robots && {
      message: `${some(left_out.robots, "is", "are")} not watched, since robots.txt forbids it.`,
      cure: "watch_singly",
      grave: members === 0,
    },
    left_out.depth && {
      message: `The section has reached its limit of ${count(follow_depth, "link")} in a row, and ${
        some(left_out.depth, "is", "are")
      } beyond it.`,
      cure: ["follow_further", "follow_depth"],
    },
  ];
  return hints.filter((hint) => !!hint);
}
