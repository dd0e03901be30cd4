import type { SideSigns } from "./product.ts";
import type { LastSeen } from "./last_seen.ts";
import type { Unread } from "./unread.ts";

/** Where a page's content seems to be, when it is not in the page. */
export type Elsewhere =
  | { kind: "script" }
  | { kind: "frame" | "forward"; url: string };

/** What can stand between a visitor and a page. */
export const WALL_KINDS = ["block", "error", "maintenance", "sign_in", "consent", "shell"] as const;
export type WallKind = typeof WALL_KINDS[number];

/** What a response is, or may be, in the place of the page. */
export interface Wall {
  kind: WallKind;
  /** The words that gave it away. */
  says?: string;
  /** Where the fetch was led, if that is a sign too. */
  at?: string;
  /** Without this the signs are weak, and only the watch's history can tell. */
  sure?: true;
}

/** What can come in a page's place: a wall, or a page that only points to another. */
export const STAND_IN_KINDS = [...WALL_KINDS, "frame", "forward"] as const;
export type StandInKind = typeof STAND_IN_KINDS[number];

/** Whether a wall is the site's trouble, which passes, rather than something that the watch must get past. */
export function isTrouble({ kind }: Wall): boolean {
  return kind === "block" || kind === "error" || kind === "maintenance";
}

/** Facts about a response beyond its lines. It is small, plain JSON, and no part of the snapshot or its hash. */
export interface Signs {
  /** The start of the page's title. */
  title?: string;
  /** The start of its first `h1`. */
  heading?: string;
  /** It has scripts, which could fill it in. */
  scripts?: true;
  /** It asks for a password, outside its menus and dialogs, and says little else. */
  password_form?: true;
  wall?: Wall;
  /** What is watched has next to no text, and points here. */
  elsewhere?: Elsewhere;
  /** The encoding in which some of its bytes meant nothing. */
  undecoded?: string;
  /** The target matched nothing, which the watch allows. */
  target_missing?: true;
  /** Those selectors of a target such as `a, b` that match nothing, while another does. */
  unmatched?: string[];
  /** What the next reading is told of this one: where a list stood, or what a product's page and data said of its stock. */
  shape?: string;
  /** A product's side signs, which the next reading is told too. An earlier release recorded none. */
  side?: SideSigns;
  /** How the named parts were, which the next reading is told. */
  last_seen?: LastSeen;
  /** A list: the address of its next page. */
  next?: string;
  /** A list: it goes on beyond what was read. */
  unread?: Unread;
  /** The HTTPS origin that a plain HTTP watch's own server sent it on to. */
  upgraded?: string;
}

/** Remarks on the selectors of a target that match nothing. An alert gives the signs from `before` its change. */
export function unmatchedNotes(signs?: Signs, before?: Signs): string[] {
  return (signs?.unmatched ?? []).map((selector) => {
    const hasStopped = before && !before.unmatched?.includes(selector);
    const fact = hasStopped ? "has stopped matching" : "matches nothing";
    return `The target's selector ${selector} ${fact}, so only the rest of the target is watched.`;
  });
}
