/** The whole difference between two stored versions of a page. */
import { diffLines, linesOf } from "../../change/diff.ts";
import { editsOf } from "../../change/edits.ts";
import { placeHunks } from "../../change/hunks.ts";
import { sectionReader } from "../../change/sections.ts";
import { MonitorError, usageError } from "../../core/errors.ts";
import type { PlacedHunk } from "../../core/recorded/diff.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { parseTime } from "../../core/times/time.ts";
import { expand } from "../../core/watch.ts";
import type { WatchState } from "../../core/watch_state.ts";
import { compileLineFilter } from "../../quiet/line_filter.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { requireEntry } from "../review/choose.ts";
import { watchesKnownAs, type WatchRef } from "../watches/find_watch.ts";
import { refOf, snapshotOf, type VersionRef } from "./history.ts";
import { sightingOf, urlOf } from "./sightings.ts";
import {
  changeBehind,
  findVersionAmong,
  firstVersion,
  isTime,
  listVersions,
  type PastVersion,
  seenAt,
  type VersionEvent,
} from "./versions.ts";

/** Which two versions: those of a notification, or of a watch. By default its latest and the one before it. */
export interface DiffQuery {
  seq?: number;
  name?: WatchRef;
  from?: string;
  to?: string;
  /** Leave out the watch's line rules. */
  raw?: boolean;
}

/** The difference between two versions, in full. */
export interface VersionDiff {
  name: string;
  /** Each has its `url` if the two were read from different addresses. */
  from: VersionRef & { url?: string };
  to: VersionRef & { url?: string };
  /** Why these may not be the two that were wanted. */
  notes?: string[];
  added: string[];
  removed: string[];
  /** The same lines by place, as a patch; `line` counts from 1 in the later text. */
  hunks: { line: number; section: string | null; removed: string[]; added: string[] }[];
}

/** A difference, and what it takes to draw it. */
export interface Compared {
  diff: VersionDiff;
  /** The hunks as a notification has them: paired, labelled, and with moves. */
  placed(): (PlacedHunk & { line: number })[];
  /** The later text, whose lines the hunks count. */
  after: Line[];
}

/** Compares two versions. */
export async function diffVersions(
  context: Context,
  query: DiffQuery,
): Promise<Compared> {
  const { watch, sides, was, now } = context.read((tx) => {
    const [state, to] = query.seq === undefined
      ? namedVersion(tx, query, context.now())
      : notifiedVersion(tx, query.seq, query);
    const from = query.from === undefined ? predecessorOf(tx, to) : firstIfLater(tx, query, context.now()) ??
      findVersionAmong(tx, watchesKnownAs(tx, query.name!), query.from, context.now());
    const sides = sidesOf(tx, from, to, query, context.now());
    return { watch: expand(state.spec), sides, was: snapshotOf(tx, from), now: snapshotOf(tx, to) };
  });
  const filter = query.raw ? (lines: Line[]) => lines : await compileLineFilter(watch, context.runtime.now);
  const before = filter(was.lines), after = filter(now.lines);
  const hunks = diffLines(
    before,
    after,
    !query.raw && (watch.ignore_order || now.lines[0]?.entry !== undefined),
  );
  const texts = (lines: Line[]) => lines.map((line) => line.text);
  const sectionBefore = sectionReader(before), sectionAfter = sectionReader(after);
  return {
    diff: {
      name: watch.name,
      ...sides,
      added: texts(linesOf(hunks, "added")),
      removed: texts(linesOf(hunks, "removed")),
      hunks: hunks.map((hunk) => ({
        line: hunk.after + 1,
        section: hunk.added.length > 0 ? sectionAfter(hunk.after) : sectionBefore(hunk.before),
        removed: texts(hunk.removed),
        added: texts(hunk.added),
      })),
    },
    placed: () => placeHunks(editsOf(hunks, { before, after }), { before, after }),
    after,
  };
}

/** The first version of all, if the comparison is from a time before it. */
function firstIfLater(tx: Reader, { name, from }: DiffQuery, now: number): PastVersion | undefined {
  if (from === undefined || !isTime(tx, from)) return undefined;
  const [first] = watchesKnownAs(tx, name!).flatMap(({ id }) => firstVersion(tx, id) ?? [])
    .sort((a, b) => seenAt(a) - seenAt(b));
  return first && seenAt(first) > parseTime(from, now, "end") ? first : undefined;
}

function sidesOf(
  tx: Reader,
  from: PastVersion,
  to: PastVersion,
  query: DiffQuery,
  now: number,
): Pick<VersionDiff, "from" | "to" | "notes"> {
  const isMoved = urlOf(tx, from) !== urlOf(tx, to);
  const sideOf = (event: PastVersion) => ({ ...refOf(event), ...isMoved && { url: urlOf(tx, event) } });
  const doubts = (side: string, event: PastVersion, which?: string) =>
    sightingOf(tx, event, which, now).notes?.map((note) => `The ${side} side: ${note}`) ?? [];
  const notes = [
    ...firstIfLater(tx, query, now)
      ? [`The page had not been read by then, so this is from its first version, of ${refOf(from).at}.`]
      : query.from === undefined
      ? []
      : doubts("earlier", from, query.from),
    ...query.seq === undefined ? doubts("later", to, query.to) : [],
  ];
  return { from: sideOf(from), to: sideOf(to), ...notes.length > 0 && { notes } };
}

/** Another monitor writes the same page in another way, so our first version is not compared with its last unasked. */
function predecessorOf(tx: Reader, event: PastVersion): PastVersion {
  const [earlier = event] = listVersions(tx, event.watch!, { limit: 1, before: event.seq });
  return earlier.type === "version_imported" && event.type !== "version_imported" ? event : earlier;
}

function namedVersion(tx: Reader, { name, to }: DiffQuery, now: number): [WatchState, PastVersion] {
  if (name === undefined) throw usageError("Give a watch's name, or a notification's number as seq.");
  const event = findVersionAmong(tx, watchesKnownAs(tx, name), to, now);
  return [tx.watches.byId(event.watch!)!, event];
}

function notifiedVersion(tx: Reader, seq: number, { name, from, to }: DiffQuery): [WatchState, VersionEvent] {
  if (from !== undefined || to !== undefined) {
    throw usageError("A notification has its own two versions, so seq goes with neither from nor to.");
  }
  const { watch, event } = requireEntry(tx, seq);
  if (name !== undefined && !watchesKnownAs(tx, name).some(({ id }) => id === watch)) {
    throw usageError(`Notification ${seq} is not about "${name}".`);
  }
  const change = changeBehind(tx, { seq, watch, event });
  if (!change) {
    throw new MonitorError(
      "unknown_version",
      `Notification ${seq} is not of a change between stored versions.`,
    );
  }
  return [tx.watches.byId(watch!)!, change];
}
