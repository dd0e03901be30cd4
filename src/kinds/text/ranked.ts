/** A change of lines as its alert tells it: ranked, and then recorded and titled by what matters most. */
import { type Hunk, linesOf } from "../../change/diff.ts";
import { type Edit, editsOf, type Texts } from "../../change/edits.ts";
import { closeReading } from "../../change/close_reading.ts";
import { tell } from "../../change/gist.ts";
import { placeHunks } from "../../change/hunks.ts";
import { sectionReader } from "../../change/sections.ts";
import { tellsOfOutage } from "../../change/sense.ts";
import { withinReach } from "../../change/record_diff.ts";
import type { PlacedHunk } from "../../core/recorded/diff.ts";
import {
  compareImportance,
  foremost,
  PRESSING,
  type Rank,
  rankFor,
  type ReasonCode,
} from "../../core/recorded/importance.ts";
import type { RecentChanges } from "../../core/recorded/tracked.ts";
import { lazy } from "../../language/lazy.ts";
import { mentions, wordsIn } from "../../language/matcher.ts";
import { plain } from "../../language/plain.ts";
import { isStamp } from "../../rank/line_traits.ts";
import { rankEdits } from "../../rank/rank_edits.ts";
import type { Change } from "../comparison.ts";
import { termsIn } from "./conditions.ts";

/** The hunks to be shown, and what the watch's rules have made of them. */
export interface Sorted extends Texts {
  shown: Hunk[];
  real: Hunk[];
  noise: Hunk[];
  muted: Hunk[];
  /** The words that the user asked to hear of. */
  terms: string[];
}

/** What ranking makes of a change. */
export interface Ranked {
  /** In the order of the hunks, each with its importance. */
  edits: Edit[];
  /** The reason of each. */
  reasons: ReasonCode[];
  /** Those that a title may tell of, the most important first. */
  telling: Edit[];
  rank: Rank;
  recent?: RecentChanges;
}

/** A title is chosen among so many edits, and its new words are those that so much of the earlier text lacks. */
const MAX_TELLING = 300, MAX_TELLING_CHARS = 150_000, MAX_KNOWN_CHARS = 500_000;
const MAX_STAMP_CHARS = 200;

/** Ranks a change that will be told. */
export function rankChange(change: Change, sorted: Sorted): Ranked {
  const reached = withinReach(sorted.shown), unranked = editsOf(reached, sorted), real = textsIn(sorted.real);
  const noise = textsIn(sorted.noise).difference(real), muted = textsIn(sorted.muted).difference(real);
  const settled = (edit: Edit): ReasonCode | undefined => {
    const sides = [edit.was, edit.now].filter((text) => text !== undefined), lines = edit.pieces ?? sides;
    if (lines.every((text) => muted.has(text))) return "muted";
    if (!edit.moved && termsIn(sides.map((text) => ({ text })), sorted.terms).length > 0) return "rule";
    if (lines.every((text) => noise.has(text) || muted.has(text))) return "noise";
    return ownReason(change, edit);
  };
  const history = { recent: change.tracked.recent, rests: change.rests };
  const { reasons, recent } = rankEdits(unranked, sorted, history, settled);
  const edits = unranked.map((edit, i) => ({ ...edit, importance: rankFor(reasons[i]!).importance }));
  // A title tells of neither what is muted nor noise, even where that is not silenced, if it has anything else.
  const without = (...left: ReasonCode[]) => edits.filter((_, i) => !left.includes(reasons[i]!));
  const telling = [without("noise", "muted"), without("muted")].find(({ length }) => length > 0) ?? edits;
  // Of a huge change, what was not read may be anything.
  const isRead = reached === sorted.shown && reasons.length > 0;
  return {
    edits,
    reasons,
    telling: telling.toSorted((a, b) => compareImportance(a.importance, b.importance)),
    rank: rankFor(foremost(isRead ? reasons : [...reasons, "changed"])),
    recent,
  };
}

/** The edit that says when the new text was written or takes effect. It is no news alone, but it dates all the rest. */
export function stampOf({ edits, reasons }: Ranked): Edit | undefined {
  return edits.find(({ now, moved }, i) =>
    now !== undefined && now.length <= MAX_STAMP_CHARS && !moved && reasons[i] !== "muted" &&
    isStamp(plain(now))
  );
}

/** The hunks that a title is made from, in their order. */
export function tellingHunks({ edits, telling }: Ranked, texts: Texts): (PlacedHunk & { line: number })[] {
  const chosen = new Set(candidates(telling));
  return placeHunks(edits.filter((edit) => chosen.has(edit)).map((edit) => readOn(edit, texts)), texts);
}

/** The news in one line, and the rank with the reason of what that leads with. */
export function newsOfRanked(ranked: Ranked, texts: Texts): { gist: string; rank: Rank } {
  const known = lazy(() => {
    let room = MAX_KNOWN_CHARS;
    return new Set(texts.before.flatMap(({ text }) => (room -= text.length) < 0 ? [] : wordsIn(plain(text))));
  });
  const truncated = candidates(ranked.telling).length < ranked.telling.length;
  const sectionBefore = sectionReader(texts.before);
  const moves = new Map(
    ranked.edits.filter(({ moved }) => moved).map((edit) => [edit.after + 1, edit.before]),
  );
  const hunks = tellingHunks(ranked, texts).map((hunk) =>
    hunk.moved ? { ...hunk, from: sectionBefore(moves.get(hunk.line)!) } : hunk
  );
  const { gist, lead } = tell({ hunks, truncated }, closeReading((word) => !known().has(word)));
  return { gist, rank: rankOfLead(ranked, new Set(lead), texts) };
}

function rankOfLead({ edits, reasons, rank }: Ranked, lead: Set<string>, texts: Texts): Rank {
  const own = reasons.filter((_, i) => {
    const { was, now, importance } = readOn(edits[i]!, texts);
    return importance === rank.importance && lead.has(now ?? was!);
  });
  return own.length === 0 || PRESSING.includes(rank.reason) ? rank : rankFor(foremost(own));
}

/** Where lines end with the paper, a replaced line is told with the next, if its sentence runs on there unchanged. */
function readOn(edit: Edit, { before, after, wrapped }: Texts): Edit {
  const { was, now } = edit, next = after[edit.after + 1]?.text;
  if (!wrapped || !was || !now || edit.moved || edit.pieces || next !== before[edit.before + 1]?.text) {
    return edit;
  }
  return next && /^\p{Ll}/u.test(next) ? { ...edit, was: `${was} ${next}`, now: `${now} ${next}` } : edit;
}

function candidates(telling: Edit[]): Edit[] {
  let room = MAX_TELLING_CHARS;
  return telling.slice(0, MAX_TELLING).filter(({ was = "", now = "" }, i) =>
    (room -= was.length + now.length) >= 0 || i === 0
  );
}

/** A feed's entries, and a file's digest or date, are no prose, and each is news however often it comes. */
function ownReason({ after: { type } }: Change, { now }: Edit): ReasonCode | undefined {
  if (type === "binary" || type === "modified") return "changed";
  if (type !== "feed") return undefined;
  const title = plain(now?.split(" <")[0] ?? "");
  return tellsOfOutage(title) ? "outage" : mentions("breach", title) ? "breach" : "items";
}

function textsIn(hunks: Hunk[]): Set<string> {
  return new Set([...linesOf(hunks, "added"), ...linesOf(hunks, "removed")].map(({ text }) => text));
}
