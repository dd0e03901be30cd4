/** A difference with the text around it, and a version's text, each a bounded page at a time. */
import { sectionReader } from "../../change/sections.ts";
import type { PlacedHunk } from "../../core/recorded/diff.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { isoTime } from "../../core/times/time.ts";
import { expand } from "../../core/watch.ts";
import { compileLineFilter } from "../../quiet/line_filter.ts";
import { clip } from "../../util/text.ts";
import type { Context } from "../context.ts";
import { watchesKnownAs, type WatchRef } from "../watches/find_watch.ts";
import { type DiffQuery, diffVersions, type VersionDiff } from "./diff_versions.ts";
import { asAskedFor, refOf, snapshotOf, type VersionRef } from "./history.ts";
import { currentIndex } from "./indexing.ts";
import { readBeforeFailures, type Sighting } from "./sightings.ts";
import { findVersion } from "./versions.ts";

/** A line of a page, without what only the rules need. */
export interface ShownLine {
  text: string;
  heading?: true;
  /** The version with which it came. */
  since?: { version: number; first_seen_at: string; maybe_earlier?: true };
}

/** Lines that stayed, from `line` on in the later text. Those between its `start` and its `end` are folded. */
export interface Stayed {
  line: number;
  start: ShownLine[];
  folded: number;
  end: ShownLine[];
}

/** A hunk, or what stayed between two. */
export type Block = { changed: PlacedHunk } | { stayed: Stayed };

/** One page of a difference. `next_offset` continues it. */
export interface DiffPage extends Pick<VersionDiff, "name" | "from" | "to" | "notes"> {
  added_count: number;
  removed_count: number;
  blocks: Block[];
  has_more: boolean;
  next_offset?: number;
}

const CONTEXT_LINES = 1, MAX_CONTEXT_CHARS = 300;
/** A fold takes a line itself. */
const MIN_FOLDED_LINES = 2;
/** A page is shown without its dates if the index needs longer than this to catch up. */
const DATING_MS = 3_000;
const LINES_A_BLOCK = 50;
const PAGE_LINES = 400, PAGE_CHARS = 200_000, MAX_LINE_CHARS = 50_000;

/** The blocks of a difference, from the one at `offset` on. */
export async function diffInContext(context: Context, query: DiffQuery, offset = 0): Promise<DiffPage> {
  const { diff: { name, from, to, notes, added, removed }, placed, after } = await diffVersions(
    context,
    query,
  );
  const all = blocksOf(placed(), after);
  const blocks = onePage(
    all.slice(offset),
    (block) => "changed" in block ? [...block.changed.removed, ...block.changed.added] : [],
  );
  const has_more = offset + blocks.length < all.length;
  return {
    ...{ name, from, to, notes, added_count: added.length, removed_count: removed.length },
    ...{ blocks, has_more, next_offset: has_more ? offset + blocks.length : undefined },
  };
}

/** Some lines of a version. With `rules` they are those that a difference counts, and with `since` they are dated. */
export async function readLines(
  context: Context,
  name: WatchRef,
  which: string | undefined,
  { offset = 0, limit = PAGE_LINES, rules = false, since = false },
): Promise<
  VersionRef & Sighting & { name: string; lines: ShownLine[]; line_count: number; has_more: boolean }
> {
  const { spec, event, snapshot, sighting } = context.read((tx) => {
    const [state] = watchesKnownAs(tx, name), event = findVersion(tx, state, which, context.now());
    const sighting = asAskedFor(tx, event, which, context.now());
    return { spec: state.spec, event, snapshot: snapshotOf(tx, event), sighting };
  });
  const all = rules
    ? (await compileLineFilter(expand(spec), context.runtime.now))(snapshot.lines)
    : snapshot.lines;
  const wanted = onePage(all.slice(offset, offset + limit), ({ text }) => [clip(text, MAX_LINE_CHARS)]);
  const index = since
    ? await currentIndex(context, { watches: [event.watch!], withinMs: DATING_MS })
    : undefined;
  const lines = context.read((tx) => {
    const blind = new Map<number, boolean>();
    const followsFailures = (version: number) =>
      blind.getOrInsertComputed(version, () => readBeforeFailures(tx, event.watch!, version) !== undefined);
    const ageOf = index?.ages(event.watch!, event.seq), sectionAt = sectionReader(all);
    return wanted.map((line, i): ShownLine => {
      const came = ageOf?.({ text: line.text, section: sectionAt(offset + i) });
      const since = came &&
        {
          version: came.version,
          first_seen_at: isoTime(came.at),
          maybe_earlier: !came.exact || (!came.source && followsFailures(came.version)) || undefined,
        };
      return { ...shown(line, MAX_LINE_CHARS), since };
    });
  });
  return {
    name: spec.name,
    ...refOf(event),
    ...sighting,
    lines,
    line_count: all.length,
    has_more: offset + lines.length < all.length,
  };
}

function blocksOf(hunks: (PlacedHunk & { line: number })[], after: Line[]): Block[] {
  const blocks: Block[] = [];
  let next = 0;
  const stayUntil = (end: number, before?: PlacedHunk) => {
    if (end <= next) return;
    const first = blocks.length > 0 ? CONTEXT_LINES : 0, isHeaded = after[end - 1]?.text === before?.section;
    // A hunk is shown under its heading, which need not stand over that again.
    const last = !before || isHeaded ? 0 : CONTEXT_LINES;
    const between = end - next - first - last, folded = between < MIN_FOLDED_LINES ? 0 : between;
    const lines = (from: number, to: number) =>
      after.slice(from, to).map((line) => shown(line, MAX_CONTEXT_CHARS));
    const start = lines(next, folded ? next + first : end);
    blocks.push({ stayed: { line: next + 1, start, folded, end: lines(next + start.length + folded, end) } });
    next = end;
  };
  for (const hunk of hunks) {
    const { line, removed, added, ...place } = hunk;
    stayUntil(line - 1, hunk);
    for (let i = 0; i < Math.max(removed.length, added.length); i += LINES_A_BLOCK) {
      const part = (texts: string[]) =>
        texts.slice(i, i + LINES_A_BLOCK).map((text) => clip(text, MAX_LINE_CHARS));
      blocks.push({ changed: { ...place, removed: part(removed), added: part(added) } });
    }
    next = Math.max(next, line - 1 + added.length);
  }
  stayUntil(after.length);
  return blocks;
}

/** The first of `all` that fit a page. It may run over by one. */
function onePage<T>(all: T[], textsOf: (one: T) => string[]): T[] {
  let lines = 0, chars = 0;
  const end = all.findIndex((one) => {
    const isFull = lines >= PAGE_LINES || chars >= PAGE_CHARS, texts = textsOf(one);
    lines += texts.length;
    chars += texts.reduce((sum, text) => sum + text.length, 0);
    return isFull;
  });
  return end === -1 ? all : all.slice(0, end);
}

function shown({ text, role }: Line, maxChars: number): ShownLine {
  return { text: clip(text, maxChars), heading: role === "heading" || undefined };
}
