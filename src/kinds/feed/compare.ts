/** Feeds: lines that are entries, whose order says nothing and of which only a new or edited one is news. */
import { type Hunk, linesOf } from "../../change/diff.ts";
import { entryParts } from "../../change/entry_parts.ts";
import { entriesGist } from "../../change/gist.ts";
import type { PlacedHunk } from "../../core/recorded/diff.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import type { Listed, Silence, Verdict } from "../../core/recorded/verdict.ts";
import type { Watch } from "../../core/watch.ts";
import { fingerprint } from "../../util/hash.ts";
import type { Change, Comparison } from "../comparison.ts";
import { judgeLines, MAX_MARKS, textComparison } from "../text/compare.ts";
import { pairEntries, type Regenerated, regenerated } from "./entry_identity.ts";

const SAME_ENTRIES: Silence = { code: "same_lines", reason: "the feed has the same entries" };
const NO_NEWS: Silence = { code: "nothing_new", reason: "the feed has no new entries" };
const RULES = { ignoreOrder: true, whyNoDifference: SAME_ENTRIES, gistOf };

/** The comparison of feeds. */
export const feedComparison: Comparison = {
  // A feed with no entries is waiting for one.
  blindness: (reading) => reading.lines.length > 0 ? textComparison.blindness(reading) : undefined,
  standIn: textComparison.standIn,
  start(watch, lines, text) {
    const { tracked, notes } = textComparison.start(watch, lines, text);
    const listed: Listed = { came: [...keysOf(lines)], others_went: true };
    return { tracked: { ...tracked, titles: titlesOf(watch, lines) }, notes, listed };
  },
  judge(change) {
    const verdict = change.before ? judgeEntries(change, change.before.lines) : judgeLines(change, RULES);
    const titles = titlesOf(change.watch, change.after.lines);
    const same = !change.before && titles !== undefined && titles === change.tracked.titles;
    return {
      ...verdict,
      silenced: same ? SAME_ENTRIES : verdict.silenced,
      tracked: { ...verdict.tracked, titles },
      listed: listedIn(change),
    };
  },
};

function judgeEntries(change: Change, baseline: Line[]): Verdict {
  const { watch, filter } = change;
  const before = filter(baseline), after = filter(change.after.lines);
  const anew = regenerated(before, after);
  const pairs = pairEntries(before, after, anew);
  const unpaired = after.filter((line) => !pairs.has(line)), kept = new Set(pairs.values());
  const replaced = new Set(before.filter((line) => !kept.has(line)).map(({ entry }) => entry));
  const returned = returnedOf(unpaired.filter(({ entry }) => !replaced.has(entry)), after, change, anew);
  const fresh = [...new Set(unpaired).difference(new Set(returned))], hasNews = fresh.length > 0;
  // Beside a new entry, one that is back would be told a second time.
  const known = hasNews ? [...before, ...returned] : before;

  // The diff goes by ids, so it is given ids that are equal for a pair and for nothing else.
  const places = new Map(known.map((line, at) => [line, `${at}`]));
  const numbered = (lines: Line[], idOf: (line: Line) => string | undefined) => ({
    ...change.after,
    lines: lines.map((line) => ({ ...line, entry: idOf(line) ?? "new" })),
  });
  const verdict = judgeLines({
    ...change,
    before: numbered(known, (line) => places.get(line)),
    after: numbered(after, (line) => places.get(pairs.get(line) ?? line)),
    filter: (lines) => lines,
  }, { ...RULES, whyNoNews: () => watch.only || hasNews ? undefined : NO_NEWS });
  if (verdict.fired || watch.only) return verdict;
  // An entry that dropped off stays away, and must not confirm a new one that came later.
  return { ...verdict, marks: fresh.slice(0, MAX_MARKS).map((line) => fingerprint(entryParts(line).words)) };
}

/** New entries are named by their titles. */
function gistOf(hunks: Hunk[], placed: PlacedHunk[]): string | undefined {
  const urgent = new Set(placed.flatMap(({ importance, added }) => importance === "high" ? added : []));
  const entries = linesOf(hunks, "added").map(({ text }) => text)
    .sort((a, b) => Number(urgent.has(b)) - Number(urgent.has(a)));
  const edited = placed.some(({ removed, added }) => removed.length > 0 && added.length > 0);
  return entries.length > 0 && !edited ? entriesGist(entries) : undefined;
}

/** Those of `lines` that dropped off and are back, as a stale cache makes it. */
function returnedOf(lines: Line[], after: Line[], change: Change, anew: Regenerated): Line[] {
  const gone = new Set(change.items.gone);
  const unknown = new Set(lines.filter((line) => line.date === undefined || !gone.has(keyOf(line))));
  for (const earlier of change.earlier) {
    if (unknown.size === 0) break;
    for (const line of pairEntries(change.filter(earlier.lines), after, anew).keys()) unknown.delete(line);
  }
  return lines.filter((line) => !unknown.has(line));
}

/** What a feed's memory gains and loses. It is in the log, so unlike the earlier texts it outlasts `prune`. */
function listedIn({ filter, after, items }: Change): Listed {
  const keys = keysOf(filter(after.lines)), present = new Set(items.present);
  return { came: [...keys.difference(present)], went: [...present.difference(keys)] };
}

/** An entry with no date, such as "Service is down", may be meant anew when it is back after long. */
function keysOf(lines: Line[]): Set<string> {
  return new Set(lines.filter(({ date }) => date !== undefined).map(keyOf));
}

function keyOf({ entry, text, date }: Line): string {
  return fingerprint([entry, text, date]);
}

/** With no snapshot to pair entries in, the same several lines in the same order are taken for the same entries. */
function titlesOf({ keep }: Watch, lines: Line[]): string | undefined {
  const texts = lines.map(({ text }) => text);
  return keep === 0 && new Set(texts).size > 1 ? fingerprint(texts) : undefined;
}
