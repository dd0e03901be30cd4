/** What a reading hands to the next, so that it can find the same things again. It goes in a version's `signs`. */

/** Hashes of a few of a text's words, the same few in any text that has them. See `page/parts/sketch.ts`. */
export type Sketch = number[];

/** What can happen to a named part, beyond a change of its text. The log holds these. */
export const PART_EVENTS = ["gone", "back", "renamed", "moved", "doubled", "replaced", "grown"] as const;
export type PartEvent = typeof PART_EVENTS[number];

/** A named part, as it last was. Its numbers are hashes, so that it holds none of the part's text. */
export interface SeenPart {
  /** The words that the watch names it by. */
  words: string;
  left_out?: true;
  /** The page's name for it. */
  name: string;
  /** Its label, and those above it that tell it from others. A part that has never come has none. */
  label?: number;
  under?: number[];
  /** The label right above it. */
  parent?: number;
  text?: Sketch;
  chars?: number;
  /** It has no text but its label, or is in a menu. */
  minor?: true;
  /** How many parts were read as this one, if several. */
  copies?: number;
  /** The texts of the other parts that have its label in its place. */
  twins?: number[];
  /** The parts that it could be taken for, and with any of them the labels before and after it. */
  rivals?: number[];
  beside?: number[];
  /** A watched section whose heading is a guess. */
  end?: SeenEnd;
  /** Left out: the kinds of block that it had at first. */
  blocks?: number[];
  /** Left out: its size before it grew too much. Until it shrinks again, it is watched. */
  outgrown?: number;
  /** It has no label, and goes by its words. `label` is then a hash of those, and `rivals` are its lookalikes' clues. */
  passage?: SeenPassage;
  gone?: true;
  /** How many events it has had, and the last: `other` is its former name, or the name of where its text went. */
  events?: number;
  event?: PartEvent;
  other?: string;
}

/** Where a section with a guessed heading last ended. See `page/parts/guessed_end.ts`. */
export interface SeenEnd {
  /** The label of the guessed heading that ended it, if one did. */
  next?: number;
  /** How many guessed headings it went on past, and how many the page had. */
  passed: number;
  headings: number;
}

/** Where a part with no label last stood. See `page/parts/follow_passage.ts`. */
export interface SeenPassage {
  tag: number;
  /** The texts around it that no lookalike had around it too. */
  clues: number[];
  /** The title of its card, if its lookalikes were in other cards. */
  owner?: number;
  /** Its neighbours on both sides, if nothing else stood between such. */
  slot?: number;
  /** It alone had the id or the class that its name ends in. */
  held?: true;
}

/** A reader gets the baseline's as `lastSeen`, and gives its own as `signs.last_seen`. */
export interface LastSeen {
  parts?: SeenPart[];
  /** The parts stand beside what the target matches, and not within it. */
  beside?: true;
  /** Of a target such as `a, b`: how many of its selectors matched nothing at the first reading. */
  first_unmatched?: number;
  /** The rest of the page, which tells a part that went from a page that did not come. */
  page?: { texts: Sketch; chars: number };
}

/** The parts to which something has happened between two readings. That is news, whatever their text. */
export function eventfulParts(before: LastSeen | undefined, after: LastSeen | undefined): SeenPart[] {
  return after?.parts?.filter((part) => (part.events ?? 0) > (seenPart(before, part)?.events ?? 0)) ?? [];
}

/** How a part that a watch names last was. */
export function seenPart(
  seen: LastSeen | undefined,
  { words, left_out }: Pick<SeenPart, "words" | "left_out">,
): SeenPart | undefined {
  return seen?.parts?.find((part) => part.words === words && part.left_out === left_out);
}
