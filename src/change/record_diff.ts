/** Cuts a diff and an excerpt down to what the log may hold, keeping the part that changed. */
import { Buffer } from "node:buffer";
import { MAX_EXCERPT_CHARS, MAX_RECORDED_DIFF_BYTES } from "../core/limits.ts";
import type { RecordedDiff } from "../core/recorded/diff.ts";
import { compareImportance, IMPORTANCES } from "../core/recorded/importance.ts";
import { type Line, textOf } from "../core/recorded/snapshot.ts";
import { sharedEnds } from "../util/lists.ts";
import { clip } from "../util/text.ts";
import type { Hunk } from "./diff.ts";
import { type Edit, editsOf, MAX_LINES_FOR_MOVES, type Texts } from "./edits.ts";
import { foldedPair } from "./fold.ts";
import { placeHunks } from "./hunks.ts";

type Places = NonNullable<RecordedDiff["places"]>;

const MIN_LINE_CHARS = 250;
const LEAD_CHARS = 80;
/** Room for the member names and brackets around the lines. */
const FRAME_BYTES = 50;
/** A line takes at least four bytes, so this many never fit. */
const MAX_LINES = MAX_RECORDED_DIFF_BYTES / 4;

/** Records as much of the hunks as fits, from the first on. With the `texts` that they are from, also their places. */
export function recordDiff(hunks: readonly Hunk[], texts?: Texts): RecordedDiff {
  return recordEdits(editsOf(withinReach(hunks), texts), texts);
}

/** Records the edits in their order. Where not all fit, the less important ones are left out, but never `stamp`. */
export function recordEdits(edits: Edit[], texts?: Texts, stamp?: Edit): RecordedDiff {
  const others = edits.filter((edit) => edit !== stamp);
  const turns = IMPORTANCES.flatMap((level) =>
    inTurns(others.filter(({ importance = "normal" }) => importance === level))
  );
  if (stamp) turns.unshift(stamp);
  const folded = new Map<Edit, Edit>();
  const shorten = (edit: Edit, max: number) => {
    if (Math.max(edit.was?.length ?? 0, edit.now?.length ?? 0) <= max) return edit;
    if (!folded.has(edit)) folded.set(edit, foldEdit(edit));
    const { was, now } = folded.get(edit)!;
    return { ...edit, was: was && around(was, now, max), now: now && around(now, was, max) };
  };
  let kept = fill(turns, (edit) => edit);
  const truncated = kept.size < edits.length;
  // Long lines are shortened as little as lets every line fit; past that, lines are left out.
  let max = MAX_RECORDED_DIFF_BYTES / 2;
  for (; kept.size < edits.length && max >= MIN_LINE_CHARS; max = Math.floor(max * 0.8)) {
    kept = fill(turns, (edit) => shorten(edit, max));
  }
  let recorded = edits.filter((edit) => kept.has(edit)).map((edit) => kept.get(edit)!);
  let places = texts && placesOf(recorded, texts);
  if (texts && withinRoom(places!).length < places!.length) {
    // The last lines will have no place and no level, so they must be the least important.
    recorded = recorded.toSorted((a, b) =>
      compareImportance(a.importance ?? "normal", b.importance ?? "normal")
    );
    places = withinRoom(placesOf(recorded, texts));
  }
  return {
    added: recorded.flatMap(({ now }) => now ?? []),
    removed: recorded.flatMap(({ was }) => was ?? []),
    truncated,
    ...places && recorded.length > 0 && { places },
  };
}

/** The text if it is short, else the part that starts at the edit to be shown `first`. */
export function excerptOf(lines: readonly Line[], first?: Edit): string {
  const text = textOf(lines.slice(0, MAX_EXCERPT_CHARS + 1));
  if (text.length <= MAX_EXCERPT_CHARS || !first) return clip(text, MAX_EXCERPT_CHARS);
  const from = Math.min(first.after, lines.length - 1);
  const rest = textOf(lines.slice(from, from + MAX_EXCERPT_CHARS));
  return around(rest, first.was, MAX_EXCERPT_CHARS);
}

/** Of a huge change, as many removals, additions and replacements as could be recorded, and some more. */
export function withinReach(hunks: readonly Hunk[]): readonly Hunk[] {
  const size = hunks.reduce((sum, { removed, added }) => sum + removed.length + added.length, 0);
  if (size <= MAX_LINES_FOR_MOVES) return hunks;
  const room = { removal: MAX_LINES, addition: MAX_LINES, replacement: MAX_LINES };
  const reached: Hunk[] = [];
  for (const hunk of hunks) {
    const { removed, added } = hunk;
    const kind = added.length === 0 ? "removal" : removed.length === 0 ? "addition" : "replacement";
    if (room[kind] <= 0) continue;
    // Sides that differ in length must still do so, or their lines would be paired by place.
    const first = (mine: Line[], theirs: Line[]) =>
      mine.slice(0, MAX_LINES + (mine.length > theirs.length ? 1 : 0));
    reached.push({ ...hunk, removed: first(removed, added), added: first(added, removed) });
    room[kind] -= Math.max(removed.length, added.length);
  }
  return reached;
}

/** New text and removals take turns, so that neither crowds the other out. Moves come last. */
function inTurns(edits: Edit[]): Edit[] {
  const first = (wanted: (edit: Edit) => boolean) => edits.filter(wanted).slice(0, MAX_LINES);
  const fresh = first(({ now, moved }) => now !== undefined && !moved);
  const gone = first(({ now }) => now === undefined);
  const turns = fresh.flatMap((edit, i) => gone[i] ? [edit, gone[i]] : [edit]);
  return [...turns, ...gone.slice(fresh.length), ...first(({ moved }) => moved === true)];
}

/** The edits that fit, each with the form in which it does. */
function fill(edits: Edit[], shorten: (edit: Edit) => Edit): Map<Edit, Edit> {
  const kept = new Map<Edit, Edit>();
  let room = MAX_RECORDED_DIFF_BYTES - FRAME_BYTES;
  for (const edit of edits) {
    const short = shorten(edit);
    room -= bytesOf(short.was) + bytesOf(short.now);
    if (room < 0) break;
    kept.set(edit, short);
  }
  return kept;
}

function placesOf(edits: Edit[], texts: Texts): Places {
  return placeHunks(edits, texts)
    .map(({ line: _, ...hunk }) => ({ ...hunk, removed: hunk.removed.length, added: hunk.added.length }));
}

function withinRoom(places: Places): Places {
  let room = MAX_RECORDED_DIFF_BYTES - FRAME_BYTES;
  return places.filter((place) => (room -= bytesOf(place)) >= 0);
}

function bytesOf(value: unknown): number {
  return value === undefined ? 0 : Buffer.byteLength(JSON.stringify(value)) + 1;
}

function foldEdit(edit: Edit): Edit {
  if (edit.was === undefined || edit.now === undefined || edit.moved) return edit;
  return { ...edit, ...foldedPair(edit.was, edit.now, LEAD_CHARS) };
}

/** At most `max` characters of `text`, from shortly before it parts from `other`. */
function around(text: string, other: string | undefined, max: number): string {
  if (text.length <= max) return text;
  const [same] = sharedEnds(text, other ?? "");
  if (same <= LEAD_CHARS + 1 || text === other) return clip(text, max);
  return clip(`…${text.slice(same - LEAD_CHARS).replace(/^[\udc00-\udfff]/, "")}`, max);
}
