/** What a search has found, in the words of every front end. */
import { count } from "../util/text.ts";

/** How long a line has stood. */
interface Stretch {
  first_seen_at: string;
  gone_at: string | null;
  maybe_earlier?: boolean;
  end_uncertain?: boolean;
  last_seen_at?: string;
  former_url?: boolean;
  moved?: boolean;
  removed?: boolean;
}

/** "3 Mar or earlier", with each time as `when` writes it. */
export function cameWords(
  line: Pick<Stretch, "first_seen_at" | "maybe_earlier">,
  when: (at: string) => string,
): string {
  return `${when(line.first_seen_at)}${line.maybe_earlier ? " or earlier" : ""}`;
}

/** "gone 5 Mar", or "still there". */
export function wentWords(
  { gone_at, end_uncertain, last_seen_at, former_url, moved, removed }: Stretch,
  when: (at: string) => string,
): string {
  if (gone_at && moved) return `last seen before the watch moved, ${when(gone_at)}`;
  if (last_seen_at) {
    return `last seen ${when(last_seen_at)}, before checks failed${
      gone_at ? `; gone by ${when(gone_at)}` : ""
    }`;
  }
  if (gone_at) return `${end_uncertain ? "not in the text of" : "gone"} ${when(gone_at)}`;
  if (end_uncertain) return "in the last text that is stored";
  if (former_url) return "there before the watch moved";
  return removed ? "there when the watch was removed" : "still there";
}

/** What a search that has found nothing may have passed over. */
export const HOW_WORDS_MATCH = "Words are found by their start, and not inside or at the end of longer ones.";

/** Says what a search could not see, if anything. */
export function unsearchedNote({ unstored_versions: n }: { unstored_versions: number }): string | undefined {
  return n === 0 ? undefined : `Not searched: ${count(n, "version")} whose text was pruned or never kept.`;
}

/** A line in pieces, of which every second one is marked. */
export function markedParts({ line, marks }: { line: string; marks: number[][] }): string[] {
  const cuts = [0, ...marks.flat()];
  return cuts.map((cut, i) => line.slice(cut, cuts[i + 1]));
}
