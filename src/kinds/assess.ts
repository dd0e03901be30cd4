/** All the work on a page's text that a decision needs. It can be slow, so a worker does it beforehand. */
import type { Version } from "../core/events.ts";
import type { HeldBack } from "../core/recorded/group.ts";
import { raisedTo } from "../core/recorded/importance.ts";
import type { PixelDifference } from "../core/recorded/picture.ts";
import { unmatchedNotes } from "../core/recorded/signs.ts";
import { pack, type Snapshot, unpack } from "../core/recorded/snapshot.ts";
import type { Assessment, Reading, SeenItems, Verdict } from "../core/recorded/verdict.ts";
import type { ExplainingEdit } from "../core/rereading.ts";
import type { TakenWall } from "../core/taken_wall.ts";
import { fillDates } from "../core/times/dates.ts";
import { expand, type Watch } from "../core/watch.ts";
import { blindnessAt, unfilledNotes } from "../page/sight.ts";
import type { LineFilter } from "../quiet/line_filter.ts";
import { evidenceOf, type Past, volatileMarks } from "../quiet/noise/evidence.ts";
import { withLastLinks, withLinks } from "../sections/news.ts";
import type { Change } from "./comparison.ts";
import { judgeBoard } from "./group/judge_board.ts";
import { withPartNews } from "./part_news.ts";
import type { ReadText } from "./reader.ts";
import { kindOfText, watchFor } from "./registry.ts";
import type { Readings } from "./stand_in.ts";
import { judgeStandIn, untoldWall, wallAtFirst } from "./walled.ts";
import { comparisonOf } from "./workings.ts";

/** A text that is not the baseline's. Texts are the JSON of their snapshots, which is quick to send to a worker. */
export interface Difference {
  watch: Watch;
  baseline: Version;
  /** Absent if it was pruned or never kept. */
  before?: string;
  seen: Version;
  after: string;
  /** How many checks have found the baseline unchanged, up to `MAX_RESTS`. */
  rests?: number;
  /** With noise removal on: the latest texts. */
  past?: Past<string>;
  /** What a second look found; or, in a replay, what the log says of one. */
  again?: { version: Version; text: string };
  volatile?: string[];
  earlier: string[];
  items: SeenItems;
  pixels?: PixelDifference;
  edit?: ExplainingEdit;
  /** The texts have links that the watch has since been edited not to follow. */
  followsNoMore?: boolean;
  taken?: TakenWall;
  /** A list in a group: those of its new items that were told already. */
  heldBack?: HeldBack;
}

/** Looks at a text on its own. */
export function assessText(watch: Watch, filter: LineFilter, text: ReadText): Reading {
  const { type, lines, signs, product, picture, notes = [] } = text, comparison = comparisonOf(type);
  const compared = filter(lines), start = comparison.start(watchFor(watch, type), compared, text);
  const sighted = { watch, type, lines, compared, signs, product };
  const blind = blindnessAt(sighted, comparison.blindness(sighted) ?? text.blind);
  const standIn = wallAtFirst(watch, text);
  return {
    snapshot: pack(text),
    signs,
    blind,
    start: {
      ...start,
      notes: [...start.notes, ...notes, ...unmatchedNotes(signs), ...blind ? [] : unfilledNotes(sighted)],
      ...standIn && { standIn },
    },
    picture,
  };
}

/** Looks at a text beside the baseline's. */
export function assessDifference(difference: Difference, filter: LineFilter): Assessment {
  const { watch, baseline, seen, past, again, items } = difference;
  const before = difference.before === undefined ? undefined : unpack(difference.before);
  const after = unpack(difference.after);
  const readingsOf = (version: Version, text: Snapshot): Readings => {
    const asked = fillDates(watch.url, version.today), url = version.final_url ?? asked;
    const expected = difference.edit === "request" ? url : baseline.final_url ?? asked;
    return {
      watch,
      taken: difference.taken,
      before: { url: expected, type: baseline.type, signs: baseline.signs, ...before },
      after: { url, signs: version.signs ?? {}, ...text },
    };
  };
  const readings = difference.edit === "type" ? undefined : readingsOf(seen, after);
  const failure = readings && judgeStandIn(readings);
  if (failure) return { standIn: failure };
  let { volatile } = difference;
  if (again && before) {
    const text = unpack(again.text);
    const isThePage = !judgeStandIn(readingsOf(again.version, text)) &&
      again.version.final_url === seen.final_url;
    volatile = isThePage ? volatileMarks(filter(before.lines), filter(after.lines), filter(text.lines)) : [];
  }
  const earlier = difference.earlier.map(unpack), evidence = past && evidenceOf(past, filter, volatile);
  const change = {
    watch: watchFor(watch, after.type),
    filter,
    before,
    after,
    tracked: baseline,
    rests: difference.rests,
    evidence,
    earlier,
    items,
    unread: seen.signs?.unread,
    sideSigns: { before: baseline.signs?.side, after: seen.signs?.side },
    isUpgraded: baseline.extractor !== seen.extractor,
    pixels: difference.pixels,
  };
  const isOtherKind = baseline.subject !== seen.subject &&
    kindOfText(baseline.type) !== kindOfText(after.type);
  const judged = isOtherKind ? judgeAsPlainText(change) : judgeAsItsKind(change, difference);
  const told = withPartNews(judged, watch, baseline.signs?.last_seen, seen.signs?.last_seen);
  const linked = withLinks(told, before, after);
  const verdict = difference.followsNoMore ? withLastLinks(linked, watch) : linked;
  const unmatched = unmatchedNotes(seen.signs, baseline.signs ?? {});
  verdict.notes = [...unmatched, ...verdict.notes];
  if (unmatched.length > 0) verdict.rank = raisedTo(verdict.rank, "content_gone");
  if (volatile) verdict.tracked = { ...verdict.tracked, volatile };
  return { verdict, untoldWall: readings && untoldWall(readings, verdict) };
}

function judgeAsItsKind(change: Change, { heldBack }: Difference): Verdict {
  const { watch, after: { type } } = change;
  return watch.group && type === "list" ? judgeBoard(change, heldBack) : comparisonOf(type).judge(change);
}

/** A page that is now read as another kind of thing shares only its lines with the baseline, and no rule fits both. */
function judgeAsPlainText({ watch: { name, url, keep }, before, after, items }: Change): Verdict {
  const plain = ({ lines }: Snapshot): Snapshot => ({
    version: 1,
    type: "text",
    lines: lines.map(({ text }) => ({ text })),
  });
  return comparisonOf("text").judge({
    watch: expand({ name, url, keep }),
    filter: (lines) => [...lines],
    before: before && plain(before),
    after: plain(after),
    tracked: {},
    earlier: [],
    items,
  });
}
