/** The parts that a watch names, in any text that has parts. */
import { MonitorError } from "../../core/errors.ts";
import { type LastSeen, type SeenEnd, type SeenPart, seenPart } from "../../core/recorded/last_seen.ts";
import type { ExtractOptions } from "../options.ts";
import { findNamed, passageNames, refuseSeveralPassages } from "./find_named.ts";
import { type Followed, PartFollower } from "./follow.ts";
import { PassageFollower } from "./follow_passage.ts";
import { readToEnd } from "./guessed_end.ts";
import { describeLeftOut, leastNamed, leaveOut, type LeftOut } from "./left_out.ts";
import { outermost, PartNames } from "./names.ts";
import { contentOf, isWithin, type Part, type PartedText, partsAbove, readSpans, sampleOf } from "./part.ts";
import { ambiguous, quoted, unknown } from "./refusals.ts";
import { shareAmong, sketchOfSet } from "./sketch.ts";

/** What steers the choice of parts by name. */
export type PartOptions = Partial<
  Pick<ExtractOptions, "part" | "exclude_part" | "allow_missing" | "lastSeen" | "member">
>;

/** What the names came to. */
export interface ChosenByName {
  /** In the order of their names. Absent if all of the text is watched. */
  watched?: Part[];
  leftOut: Part[];
  lastSeen: LastSeen;
  /** The watched parts that are not there. */
  missing: SeenPart[];
  /** Remarks for a first check. */
  notes: string[];
}

/** With none of its other text left, or less than this and little in its place, it is another page. */
const LITTLE_LEFT = 0.25;
const SLIGHT_CHARS = 600;
/** Until the rest of the page has drifted further, it is not noted again, since that would take an event. */
const MOSTLY_LEFT = 0.6;

/** Throws `no_part` or `ambiguous_part` for a new name that picks out no one part, and `no_part` for a stand-in. */
export function chooseByName(text: PartedText, options: PartOptions): ChosenByName {
  const { part = [], exclude_part = [], lastSeen = {}, member, allow_missing } = options;
  const names = new PartNames(text), follower = new PartFollower(names);
  const seenNow: SeenPart[] = [], notes: string[] = [];
  let ofPassages: PassageFollower | undefined;
  const passageFollower = () => {
    const quotations = passageNames(names);
    return quotations && (ofPassages ??= new PassageFollower(quotations));
  };

  /** `within` holds the parts that a left-out one is looked for in first. */
  const choose = (words: string, left_out?: true, within: Part[] = []): Part[] => {
    const before = seenPart(lastSeen, { words, left_out });
    let found: Followed;
    if (before?.passage) found = passageFollower()?.follow(before) ?? { parts: [] };
    else if (before?.label !== undefined) found = follower.follow(before);
    else {
      const isInside = (one: Part) => within.some((outer) => one !== outer && isWithin(one, outer));
      const mayWait = Boolean(before || allow_missing || member);
      const parts = findNamed(names, words, { preferred: within.length > 0 ? isInside : undefined, mayWait });
      refuseSeveralPassages(names, words, parts);
      if (!names.areCopies(parts) && !before && !member) throw ambiguous(names, words, parts);
      if (parts.length === 0 && !mayWait) throw unknown(names, words);
      if (!left_out) found = { parts };
      else found = { parts: names.areCopies(parts) ? parts.map((one) => leastNamed(names, words, one)) : [] };
    }
    const now = found.parts[0]?.kind === "passage"
      ? passageFollower()!.remember(words, found.parts, before)
      : found.parts.length > 0
      ? follower.remember(words, found.parts)
      : { ...before ?? { words, name: words }, gone: true as const };
    const { parts, ...extent }: LeftOut & Pick<SeenPart, "end"> = left_out
      ? leaveOut(text, found.parts, now.chars, before)
      : watchedExtent(names, found.parts, before);
    if (extent.outgrown !== undefined && before?.outgrown === undefined) found.event = "grown";
    seenNow.push(withEvent({ ...now, ...extent, left_out }, before, found));
    if (now.gone) notes.push(`The page has no part ${quoted(words)} for now.`);
    else if (now.name.toLowerCase() !== words.toLowerCase()) {
      notes.push(`${quoted(words)} is the part ${quoted(now.name)}.`);
    }
    if (!left_out && found.parts[0] && sampleOf(text, found.parts[0]) === "") {
      notes.push(`The part ${quoted(now.name)} has nothing but its name for now.`);
    }
    if (left_out && parts.length > 0) notes.push(describeLeftOut(text, now.name, parts));
    return parts;
  };

  const chosen = [...new Set(part)].flatMap((words) =>
    firstOfEach(choose(words), (copy) => contentOf(text, copy))
  );
  // Two names may lead to one row.
  const watched = outermost(
    firstOfEach(chosen, (one) => readSpans(one).map(({ from, to }) => `${from}-${to}`).join()),
  );
  const leftOut = [...new Set(exclude_part)].flatMap((words) => choose(words, true, watched));
  const missing = seenNow.filter(({ gone, left_out }) => gone && !left_out);
  if (missing.length > 0) refuseOtherPage(text, lastSeen, missing[0]!);
  const page = part.length === 0 ? undefined : pageOf(text, watched, lastSeen.page);
  return {
    watched: part.length > 0 ? watched : undefined,
    leftOut,
    lastSeen: { parts: seenNow, page },
    missing,
    notes,
  };
}

function watchedExtent(names: PartNames, parts: Part[], before?: SeenPart): { parts: Part[]; end?: SeenEnd } {
  if (parts.length !== 1 || !parts[0]!.isGuessed) return { parts };
  const { part, end } = readToEnd(names, parts[0]!, before?.end);
  return { parts: [part], end };
}

/** A left-out part may come and go without a word, since nobody asked to hear of it. */
function withEvent(now: SeenPart, before: SeenPart | undefined, found: Followed): SeenPart {
  if (!before) return now;
  const cameOrWent = now.gone === before.gone || now.left_out ? undefined : now.gone ? "gone" : "back";
  const event = now.gone && before.gone
    ? undefined
    : found.event === "renamed"
    ? "renamed"
    : cameOrWent ?? found.event;
  if (!event) return { ...now, events: before.events, event: before.event, other: before.other };
  return { ...now, events: (before.events ?? 0) + 1, event, other: found.other };
}

function firstOfEach(parts: Part[], keyOf: (part: Part) => string): Part[] {
  return [...Map.groupBy(parts, keyOf).values()].map((same) => same[0]!);
}

function refuseOtherPage(text: PartedText, { page }: LastSeen, missing: SeenPart): void {
  if (!page || page.texts.length === 0) return;
  const left = shareAmong(page.texts, text.landmarks);
  const isFull = charsOf(text.landmarks) >= Math.max(page.chars / 2, SLIGHT_CHARS);
  if (left >= LITTLE_LEFT || (left > 0 && isFull)) return;
  throw new MonitorError(
    "no_part",
    `The part ${
      quoted(missing.name)
    } is not there, and nor is the rest of the page: something else came in its place.`,
  );
}

function pageOf(text: PartedText, watched: Part[], before: LastSeen["page"]): LastSeen["page"] {
  if (before && shareAmong(before.texts, text.landmarks) >= MOSTLY_LEFT) return before;
  const own = new Set(watched.flatMap(({ from, to, label }) => [label, ...text.texts.slice(from, to)]));
  const holders = new Set(watched);
  for (const part of text.parts) {
    if (partsAbove(part).some((outer) => holders.has(outer))) own.add(part.label);
  }
  const rest = text.landmarks.filter((landmark) => !own.has(landmark));
  return before && rest.length === 0 ? before : { texts: sketchOfSet(rest), chars: charsOf(rest) };
}

function charsOf(texts: string[]): number {
  return texts.reduce((sum, { length }) => sum + length, 0);
}
