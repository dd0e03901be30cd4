/** When a page started and stopped saying something, across every stored version of every watch. */
import { usageError } from "../../core/errors.ts";
import { isoTime } from "../../core/times/time.ts";
import { Query } from "../../language/search.ts";
import type { FoundLine, Reader } from "../../store/store.ts";
import { clip } from "../../util/text.ts";
import type { Context } from "../context.ts";
import { idsAmong, type WatchRef } from "../watches/find_watch.ts";
import { currentIndex, type IndexProgress } from "./indexing.ts";
import { readBeforeFailures } from "./sightings.ts";

/** What to look for, and in which watches. */
export interface SearchQuery {
  words: string;
  watch?: WatchRef;
  tags?: string[];
  limit?: number;
  offset?: number;
}

/** A line, and one stretch of time in which a page had it. A line that goes and comes back gives two. */
export interface Match {
  name: string;
  watch_id: number;
  /** The address that had the line. */
  url: string;
  /** The watch has another address now. */
  former_url?: true;
  line: string;
  /** Where the words start and end in `line`. */
  marks: [number, number][];
  section: string | null;
  first_seen_at: string;
  first_version: number;
  /** When the page was first seen without it. */
  gone_at: string | null;
  gone_version: number | null;
  /** The page may have had it before: this was a first look, checks had failed, or the text before it is not stored. */
  maybe_earlier?: true;
  /** Its end is not known exactly: a text around it is not stored, or the watch began to read something else. */
  end_uncertain?: true;
  /** When it was last seen, if the checks after that failed. */
  last_seen_at?: string;
  /** It ends only in that the watch moved to another address. */
  moved?: true;
  /** The monitor that first saw it, if we did not. */
  imported_from?: string;
  /** The watch has been removed, and has not looked since. */
  removed?: true;
}

/** Some matches, those that came last first. */
export interface Matches {
  matches: Match[];
  has_more: boolean;
  next_offset?: number;
  /** How many versions could not be searched, since their texts are not stored. */
  unstored_versions: number;
}

const DEFAULT_LIMIT = 50, MAX_WORDS_CHARS = 500;
const MAX_LINE_CHARS = 2_000, MAX_SECTION_CHARS = 200;

/** Finds the lines that hold all the words. `onProgress` hears of an index that has to catch up. */
export async function search(
  context: Context,
  { words, limit = DEFAULT_LIMIT, offset = 0, ...filter }: SearchQuery,
  onProgress?: IndexProgress,
): Promise<Matches> {
  if (words.length > MAX_WORDS_CHARS) throw usageError(`A search has at most ${MAX_WORDS_CHARS} characters.`);
  const query = new Query(words);
  if (query.terms.length === 0) throw usageError("A search needs at least one word.");
  const watches = context.existingStore.read((tx) => idsAmong(tx, filter));
  const index = (await currentIndex(context, { watches, onProgress }))!;
  return context.read((tx) => {
    const found = index.find(query, watches).drop(offset).take(limit + 1).toArray(),
      has_more = found.length > limit;
    return {
      matches: found.slice(0, limit).map((line) => matchOf(tx, query, line)),
      has_more,
      next_offset: has_more ? offset + limit : undefined,
      unstored_versions: index.countUnstored(watches),
    };
  });
}

function matchOf(tx: Reader, query: Query, found: FoundLine): Match {
  const { watch, url, text, section, came, went, standing } = found;
  const { spec, removed, baseline } = tx.watches.byId(watch)!, line = excerptOf(text, query);
  const blindSince = (turn?: FoundLine["came"]) =>
    turn?.source ? undefined : readBeforeFailures(tx, watch, turn?.version);
  const isSure = went?.exact ?? (standing && baseline !== undefined);
  const lastSeen = isSure ? blindSince(went) : undefined;
  return {
    name: spec.name,
    watch_id: watch,
    url,
    former_url: url !== spec.url || undefined,
    line,
    marks: query.marksIn(line),
    section: section && clip(section, MAX_SECTION_CHARS),
    first_seen_at: isoTime(came.at),
    first_version: came.version,
    gone_at: went ? isoTime(went.at) : null,
    gone_version: went?.version ?? null,
    maybe_earlier: !came.exact || blindSince(came) !== undefined || undefined,
    end_uncertain: !isSure || undefined,
    last_seen_at: lastSeen === undefined ? undefined : isoTime(lastSeen),
    moved: went?.moved || undefined,
    imported_from: came.source,
    removed: removed || undefined,
  };
}

function excerptOf(text: string, query: Query): string {
  const start = text.length > MAX_LINE_CHARS ? query.placeIn(text) - MAX_LINE_CHARS / 2 : 0;
  return clip(start > 0 ? `…${text.slice(start).toWellFormed()}` : text, MAX_LINE_CHARS);
}
