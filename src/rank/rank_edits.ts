/** Gives each edit of a change its reason, from where it stands, what it says and what the watch has seen before. */
import type { Edit, Texts } from "../change/edits.ts";
import { isHeading, sectionReader } from "../change/sections.ts";
import { MAX_STATE_WORDS, tellsOfState } from "../change/state.ts";
import { compareWords, type Part } from "../change/word_diff.ts";
import { rankFor, type ReasonCode } from "../core/recorded/importance.ts";
import type { Line } from "../core/recorded/snapshot.ts";
import type { RecentChanges } from "../core/recorded/tracked.ts";
import { amountsIn, periodsIn } from "../language/facts.ts";
import { lazy } from "../language/lazy.ts";
import { mentions, wordCount } from "../language/matcher.ts";
import { plain } from "../language/plain.ts";
import { withoutNumbers } from "../quiet/mute/values.ts";
import { hasFact } from "../quiet/noise/facts.ts";
import { isLink, sizeOf } from "../quiet/noise/layout.ts";
import { reasonAround } from "./around.ts";
import { isSentence, isStamp } from "./line_traits.ts";
import { LIST_TAGS, reasonForLone } from "./lone_line.ts";
import { Wording } from "./novelty.ts";
import { anchorOf, type History, Recent, wordsAround } from "./recent.ts";
import { reasonForReplaced } from "./replaced_line.ts";
import { type Standing, standingsOf } from "./standing.ts";

/** What is known of an edit already: a rule asks for it, it is muted, or it is noise. */
export type Settled = (edit: Edit) => ReasonCode | undefined;

/** However often these happen, each is news. */
const ALWAYS_NEWS = new Set<ReasonCode>([
  "outage",
  "restock",
  "opened",
  "stock",
  "deadline",
  "level",
  "version",
  "document",
]);
/** How far a line is searched for states and amounts, and how much of a change is read at all. */
const MAX_READ_CHARS = 600, MAX_CHARS = 1_000_000, CHARS_AN_EDIT = 80, MAX_PARTS = 6_000;
const MAX_SAYING_CHARS = 250, MIN_TICKING = 2, MAX_SLOT_LINES = 2, MAX_MOVED_ENTRIES = 3;
/** So many counts in one change make the page a dashboard. */
const MIN_DASHBOARD_COUNTS = 6;
const MAX_LIST_LINES = 60, MAX_TAGLINE_LINES = 3, MAX_NAME_CHARS = 40;

/** The reason of each edit, and the history with this change in it. */
export function rankEdits(
  edits: Edit[],
  texts: Texts,
  history: History,
  settled: Settled,
): { reasons: ReasonCode[]; recent?: RecentChanges } {
  const known = edits.map(settled), open = edits.filter((_, i) => !known[i]);
  const recent = new Recent(history, open.filter((edit) => !edit.moved && !isTick(edit)));
  const ranker = new Ranker(open, texts, recent);
  return { reasons: edits.map((edit, i) => known[i] ?? ranker.reasonFor(edit)), recent: recent.next() };
}

/** One of the two texts. */
interface Side {
  lines: Line[];
  standings(): Standing[];
  section(at: number): string | null;
  /** Its changed lines, by index. */
  edits: Map<number, Edit>;
  wording(): Wording;
  has(text: string): boolean;
  /** Whether its content is mostly links, as on a page of headlines. */
  isOfLinks(): boolean;
}

class Ranker {
  readonly #before: Side;
  readonly #after: Side;
  readonly #counts: Map<string | null, Edit[]>;
  readonly #isDashboard: boolean;
  readonly #moves: number;
  readonly #wrapped?: boolean;
  #room = MAX_CHARS;
  #parts = 0;

  constructor(edits: Edit[], { before, after, wrapped }: Texts, private readonly recent: Recent) {
    this.#wrapped = wrapped;
    this.#before = sideOf(before, edits, "was", "before");
    this.#after = sideOf(after, edits, "now", "after");
    const counts = edits.filter(isCount);
    this.#counts = Map.groupBy(counts, ({ after }) => this.#after.section(after));
    this.#isDashboard = counts.length >= MIN_DASHBOARD_COUNTS;
    this.#moves = edits.filter(({ moved }) => moved).length;
  }

  reasonFor(edit: Edit): ReasonCode {
    const { was = "", now = "" } = edit, [side, at] = this.#placeOf(edit), line = side.lines[at];
    if (edit.rewrapped) return "rearranged";
    this.#room -= was.length + now.length + CHARS_AN_EDIT;
    if (!line || this.#room < 0) return "changed";
    // A line that left the content, or joined it, is the content's.
    const isContent = side.standings()[at] === "content" ||
      (was !== "" && this.#before.standings()[edit.before] === "content");
    if (edit.moved) return isContent ? this.#forMoved(edit, line) : "rearranged";
    if (was && now && this.#parts > MAX_PARTS) return "changed";
    // Where lines end with the paper, a number's unit may begin the next one.
    const next = this.#wrapped && !side.edits.has(at + 1) && line.text === now && side.lines[at + 1];
    const rest = next ? ` ${next.text}` : "";
    const parts = was && now ? compareWords(was + rest, now + rest) : undefined;
    this.#parts += parts?.length ?? 0;
    const own = isContent
      ? this.#inContent(edit, line, parts)
      : reasonAround(edit, line, side.standings()[at]!);
    // Whoever watches one line or one value is after its every change.
    if (line.singled || side.edits.size === side.lines.length) {
      return own === "stamp" ? "date" : own;
    }
    return this.#withHistory(edit, own, line, parts);
  }

  #forMoved(edit: Edit, line: Line): ReasonCode {
    const nameOf = (side: Side, at: number) => leadInOf(side.lines, at) ?? side.section(at);
    const from = nameOf(this.#before, edit.before), to = nameOf(this.#after, edit.after);
    if (from === to || line.role) return line.singled ? "other_section" : "rearranged";
    // An entry that leaves one list for another, as a feature does for a dearer plan. Many moves are a new layout.
    const isEntry = LIST_TAGS.has(line.tag) && this.#moves <= MAX_MOVED_ENTRIES;
    return isEntry && from && to && this.#after.has(from) && this.#before.has(to)
      ? "member"
      : "other_section";
  }

  #placeOf(edit: Edit): [Side, number] {
    return edit.now === undefined ? [this.#before, edit.before] : [this.#after, edit.after];
  }

  #inContent(edit: Edit, line: Line, parts: Part[] | undefined): ReasonCode {
    const before = this.#before, after = this.#after, [side, at] = this.#placeOf(edit);
    const isLone = (at: number) => {
      const other = side.edits.get(at);
      return other !== undefined && (other.was === undefined || other.now === undefined);
    };
    // Counts that tick in one section say nothing of a clause in another.
    const ticks = (this.#counts.get(side.section(at))?.length ?? 0) >= MIN_TICKING ||
      (this.#isDashboard && !isSentence(plain(line.text.slice(0, MAX_READ_CHARS))));
    if (parts) {
      return reasonForReplaced({
        was: edit.was!,
        now: edit.now!,
        parts,
        line,
        went: before.wording(),
        came: after.wording(),
        ticks,
        isTagline: isTagline(side, at),
      });
    }
    return reasonForLone({
      lines: side.lines,
      at,
      came: side === after,
      other: (side === after ? before : after).wording(),
      isLone,
      isRepeated: (text) => before.has(text) && after.has(text),
      ticks,
    });
  }

  #withHistory(edit: Edit, own: ReasonCode, line: Line, parts: Part[] | undefined): ReasonCode {
    const { recent } = this, { importance } = rankFor(own), isHigh = importance === "high";
    if (importance === "low") return own;
    const turns = recent.turnsOf(edit), flaps = turns > 1 && recent.isBrisk;
    if (ALWAYS_NEWS.has(own) || statesState(edit)) return flaps && isHigh && !parts ? "went_back" : own;
    const slot = this.#slotOf(edit, line, parts), isRestless = slot !== undefined && recent.stir(slot);
    // A price that is never still, or that has two values, is no surprise, but it is still the price.
    if (own === "amount") return isRestless || flaps ? "price" : own;
    if (own === "limit") return isRestless || flaps ? "figure" : own;
    if (isRestless && !isNewsInSlot(edit, isHigh) && !this.#isNotice(edit, line)) return "restless";
    // A notice that stood for long and now goes has not come back.
    if (turns === 0 || (turns === 1 && edit.now === undefined && !recent.isBrisk)) return own;
    return flaps || (!isHigh && (turns > 1 || recent.isBrisk)) ? "flicker" : "went_back";
  }

  /** A place for notices is there to be filled anew. */
  #isNotice(edit: Edit, line: Line): boolean {
    const [side, at] = this.#placeOf(edit), names = [side.section(at), side.lines[at - 1]?.text];
    return !isLink(line) && !isTick(edit) &&
      names.some((name) => name && name.length <= MAX_NAME_CHARS && mentions("notices", plain(name)));
  }

  /** What names the place of a value, or of a box of links. Text that is added to a page fills no slot. */
  #slotOf(edit: Edit, line: Line, parts: Part[] | undefined): unknown {
    const [side, at] = this.#placeOf(edit);
    if (line.path !== undefined) return parts && line.path;
    // All the figures of a table or a list are one slot, since not each of them moves every time.
    if (isTick(edit)) return ["figures", withoutNumbers(side.section(at) ?? "")];
    const anchor = anchorOf(side.lines, at, (at) => side.edits.has(at));
    if (isLink(line)) return side.isOfLinks() ? undefined : ["links", anchor];
    if (!parts) return undefined;
    // A heading over nothing but a link is a teaser's.
    if (isHeading(side.lines, at)) {
      return leadsToLink(side.lines, at) && !side.isOfLinks() ? ["teaser", anchor] : undefined;
    }
    const isBlock = [-1, 1].some((way) =>
      side.edits.has(at + way) && side.edits.has(at + way * MAX_SLOT_LINES)
    );
    // Two sayings may share a word or a full stop by chance.
    const shared = parts.filter((part) => typeof part === "string").join("");
    return isBlock
      ? undefined
      : [anchor, shared.length > edit.now!.length / 2 && isSentence(plain(shared)) && wordsAround(parts)];
  }
}

function sideOf(lines: Line[], all: Edit[], text: "was" | "now", at: "before" | "after"): Side {
  const edits = all.filter((edit) => edit[text] !== undefined && !edit.moved);
  const texts = lazy(() => new Set(lines.map((line) => line.text)));
  const standings = lazy(() => standingsOf(lines));
  return {
    lines,
    standings,
    isOfLinks: lazy(() => {
      const content = lines.filter((_, at) => standings()[at] === "content");
      return sizeOf(content.filter((line) => line.role)) > sizeOf(content) / 2;
    }),
    section: sectionReader(lines),
    edits: new Map(edits.map((edit) => [edit[at], edit])),
    wording: lazy(() => new Wording(edits.map((edit) => edit[text]!))),
    has: (text) => texts().has(text),
  };
}

/** The line over the list that a line is an entry of. Many pages name their lists in bold, or with a sentence. */
function leadInOf(lines: Line[], at: number): string | undefined {
  let first = at;
  while (first > 0 && at - first < MAX_LIST_LINES && lines[first]!.tag === "li") first--;
  const isList = lines[first]!.tag !== "li" && LIST_TAGS.has(lines[first]!.tag);
  return isList ? lines[first - 1]?.text : undefined;
}

function isTagline({ lines, standings, section }: Side, at: number): boolean {
  const title = standings().indexOf("content");
  return at - title <= MAX_TAGLINE_LINES && section(at) === lines[title]?.text && leadsToLink(lines, at);
}

function leadsToLink(lines: Line[], at: number): boolean {
  const next = lines[at + 1];
  return next !== undefined && isLink(next);
}

/** Whether only figures differ. */
function isTick({ was, now, moved }: Edit): boolean {
  return was !== undefined && now !== undefined && !moved && withoutNumbers(was) === withoutNumbers(now);
}

/** Whether they are figures that somebody counted, as far as that shows. */
function isCount(edit: Edit): boolean {
  if (!isTick(edit) || /^\d+(?:\.\d+){0,3}[.)] /.test(edit.now!)) return false;
  const text = plain(edit.now!.slice(0, MAX_READ_CHARS));
  return periodsIn(text).length === 0 && amountsIn(text).length === 0 && !isStamp(text);
}

/** A state comes back by its nature: open and closed, up and down. */
function statesState({ was = "", now = "" }: Edit): boolean {
  return [was, now].some((text) => tellsOfState(plain(text.slice(0, MAX_READ_CHARS))));
}

/** A bulletin is rewritten daily as a saying is, a count may leave zero or reach it, and what is left runs out. */
function isNewsInSlot({ was = "", now = "" }: Edit, isHigh: boolean): boolean {
  if (isHigh) return now.length > MAX_SAYING_CHARS || hasFact(plain(now));
  const zeros = (text: string) => text.match(/(?<![\d.,:])0(?![\d:]|[.,]\d)/g)?.length ?? 0;
  const text = plain(now.slice(0, MAX_READ_CHARS));
  if (wordCount(text) <= MAX_STATE_WORDS && /\d/.test(text) && mentions("trade", text)) return true;
  return zeros(now) !== zeros(was);
}
