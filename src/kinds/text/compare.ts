/** Lines of text: whether their change deserves an alert under a watch's rules. */
import { diffLines, type Hunk, identityOf, linesOf } from "../../change/diff.ts";
import type { Edit } from "../../change/edits.ts";
import { excerptOf, recordDiff, recordEdits } from "../../change/record_diff.ts";
import type { Hint } from "../../core/cure.ts";
import { NO_DIFF, type PlacedHunk } from "../../core/recorded/diff.ts";
import { conditionOf, describeFired, type Fired } from "../../core/recorded/fired.ts";
import { rankFor } from "../../core/recorded/importance.ts";
import { HIDDEN_MARK, type Line, type Snapshot } from "../../core/recorded/snapshot.ts";
import type { Silence, Verdict } from "../../core/recorded/verdict.ts";
import { changeTitle } from "../../core/titles.ts";
import type { Watch } from "../../core/watch.ts";
import { blindness } from "../../page/sight.ts";
import { applyMutes } from "../../quiet/mute/apply.ts";
import { isDoubtful, sortNoise } from "../../quiet/noise/sort_noise.ts";
import { Recent } from "../../rank/recent.ts";
import { rankUnkept } from "../../rank/unkept.ts";
import { fingerprint } from "../../util/hash.ts";
import type { Change, Comparison } from "../comparison.ts";
import { NO_RULE_FIRED } from "../number_rules.ts";
import { standIn } from "../stand_in.ts";
import { firedTermRules, hasConditions, termNotes, termsIn } from "./conditions.ts";
import { followedNumber } from "./followed_number.ts";
import { newsOfRanked, rankChange, stampOf, tellingHunks } from "./ranked.ts";
import { replacementNews } from "./replaced.ts";
import { courseOf, firedNumberRules, numberNotes, trackNumber } from "./text_number.ts";

/** Where another comparison of lines differs from that of plain text. */
export interface LineRules {
  ignoreOrder: boolean;
  /** The reason for a change that leaves the same lines. */
  whyNoDifference: Silence;
  /** A reason of its own to say nothing of a difference. */
  whyNoNews?(): Silence | undefined;
  /** The news in a few words, where that is not the diff's. */
  gistOf?(hunks: Hunk[], placed: PlacedHunk[]): string | undefined;
}

/** How many parts of a change `--confirm` follows. */
export const MAX_MARKS = 40;
const NO_TERM: Silence = { code: "no_watch_term", reason: "the new text contains no watch term" };

/** The comparison of everything that is read as plain lines. */
export const textComparison: Comparison = {
  blindness,
  standIn,
  start(watch, lines) {
    const followed = followedNumber(lines, watch.when_number);
    const notes = [...termNotes(watch, lines), ...numberNotes(watch.when_number, followed)];
    return { tracked: trackNumber(followed?.value), notes: notes.map((note) => `To begin with, ${note}.`) };
  },
  judge: (change) =>
    judgeLines(withVisibility(change), {
      ignoreOrder: change.watch.ignore_order,
      whyNoDifference: { code: "same_lines", reason: "only the order changed" },
    }),
};

/** A target that is shown or hidden has changed, though it reads the same. */
function withVisibility(change: Change): Change {
  const { before, after } = change;
  if (!before || before.lines[0]?.hidden === after.lines[0]?.hidden) return change;
  const marked = (text: Snapshot) => ({
    ...text,
    lines: text.lines.map((line) => line.hidden ? { ...line, text: line.text + HIDDEN_MARK } : line),
  });
  return { ...change, before: marked(before), after: marked(after) };
}

/** Weighs a change line by line. */
export function judgeLines(change: Change, rules: LineRules): Verdict {
  const { watch } = change;
  const after = change.filter(change.after.lines);
  const matchingTerms = termsIn(after, watch.watch_terms);
  const termsMissed = watch.watch_terms.length > 0 && matchingTerms.length === 0;
  const number = followedNumber(after, watch.when_number)?.value;
  const history = { recent: change.tracked.recent, rests: change.rests };
  if (!change.before) {
    const why = watch.keep === 0
      ? "this watch keeps no snapshots"
      : "the store does not hold the earlier text";
    const { reason, recent } = rankUnkept(after, history);
    return {
      silenced: termsMissed && !hasConditions(watch) ? NO_TERM : undefined,
      diff: NO_DIFF,
      excerpt: excerptOf(after),
      matchingTerms,
      notes: [`There is no diff, because ${why}.`],
      marks: [],
      fired: false,
      // With no earlier text, a rule may have come true unseen.
      rank: rankFor(hasConditions(watch) || change.after.type === "feed" ? "changed" : reason),
      tracked: { ...trackNumber(number), recent },
    };
  }

  const before = change.filter(change.before.lines);
  const { ignoreOrder } = rules;
  const hunks = diffLines(before, after, ignoreOrder);
  const past = courseOf(change.tracked, watch.when_number, before);
  const byNumber = firedNumberRules(watch.when_number, past, number);
  const fired = [...firedTermRules(watch, before, after), ...byNumber];
  const replacement = replacementNews(change, fired), isAsked = fired.length > 0 || replacement !== undefined;
  const wanted = isAsked ? hunks : wantedHunks(watch, before, after, hunks);
  const termsOn = (side: "added" | "removed") => new Set(termsIn(linesOf(hunks, side), watch.watch_terms));
  const mutes = isAsked || !termsOn("added").isSubsetOf(termsOn("removed")) ? [] : watch.mutes;
  const { heard, muted, reason: whyMuted } = applyMutes(mutes, { before, after, hunks }, wanted);
  const sorted = {
    type: change.after.type,
    before,
    after,
    hunks,
    wanted: heard,
    ignoreOrder,
    evidence: change.evidence,
    rests: change.rests,
  };
  const { real, noise, kinds, veto } = sortNoise(sorted);
  const allNoise = heard.length > 0 && real.length === 0 && !isAsked;
  const quiet = watch.noise === "auto";

  const silenced = ((): Silence | undefined => {
    if (replacement) return undefined;
    if (hunks.length === 0) return whyIgnored(watch) ?? rules.whyNoDifference;
    if (fired.length > 0) return undefined;
    if (hasConditions(watch) && matchingTerms.length === 0) return NO_RULE_FIRED;
    if (termsMissed) return NO_TERM;
    if (wanted.length === 0) return { code: "ignored", reason: `no lines were ${watch.only}` };
    if (heard.length === 0) return { code: "muted", reason: whyMuted! };
    const whyNoise = [`noise: ${kinds.join(", ")}`, whyMuted].filter(Boolean).join("; ");
    return rules.whyNoNews?.() ?? (allNoise && quiet ? { code: "noise", reason: whyNoise } : undefined);
  })();

  const shown = wanted.length === 0 ? hunks : [...quiet ? [...real, ...noise] : heard, ...muted];
  const notes = quiet && veto && !isAsked ? [`This was not taken for noise, because ${veto}.`] : [];
  const hint: Hint = {
    message: `This looks like noise (${kinds.join(", ")}).`,
    cure: ["silence_noise", watch.name],
  };
  const marked = wanted.length === 0 ? hunks : quiet ? real : heard;
  const tracked = trackNumber(number, past, byNumber.length > 0);
  const verdict = {
    silenced,
    hint: allNoise && !quiet ? hint : undefined,
    matchingTerms,
    notes,
    marks: marksOf(fired, marked),
    undoing: marksOf([], marked.map((hunk) => ({ ...hunk, added: hunk.removed, removed: hunk.added }))),
    fired: fired.length > 0 && !replacement,
    rules: replacement ? [] : fired,
    doubtful: !silenced && !isAsked && isDoubtful(sorted),
  };
  const texts = { before, after, wrapped: change.after.type === "pdf" };
  if (silenced) {
    const recent = new Recent(history).next();
    return {
      ...verdict,
      diff: recordDiff(shown, texts),
      excerpt: excerptOf(after),
      tracked: { ...tracked, recent },
    };
  }

  const terms = [...watch.watch_terms, ...fired.flatMap(wordsOfRule)];
  const ranked = rankChange(change, { ...texts, shown, real, noise, muted, terms });
  const ownGist = replacement ?? firedGist(fired, ranked.telling) ??
    rules.gistOf?.(real.length > 0 ? real : heard, tellingHunks(ranked, texts));
  const { gist, rank } = ownGist === undefined ? newsOfRanked(ranked, texts) : { ...ranked, gist: ownGist };
  return {
    ...verdict,
    news: { title: changeTitle({ monitor_name: watch.name, url: watch.url }, gist) },
    diff: recordEdits(ranked.edits, texts, stampOf(ranked)),
    excerpt: excerptOf(after, ranked.telling[0]),
    rank: replacement ? rankFor("content_gone") : fired.length > 0 ? rankFor("rule") : rank,
    tracked: { ...tracked, recent: ranked.recent },
  };
}

function wordsOfRule({ code, rule }: Fired): string[] {
  return code === "added" || code === "removed" ? [rule] : [];
}

/** What the user asked to hear of comes before whatever else changed. One line says it by itself. */
function firedGist(fired: Fired[], edits: Edit[]): string | undefined {
  const isOneLine = (["was", "now"] as const).every((side) => edits.filter((edit) => edit[side]).length <= 1);
  return fired.length > 0 && !isOneLine ? fired.map((one) => describeFired(one)).join("; ") : undefined;
}

function wantedHunks({ only }: Watch, before: Line[], after: Line[], hunks: Hunk[]): Hunk[] {
  if (!only) return hunks;
  return diffLines(before, after, true).filter((hunk) => hunk[only].length > 0)
    .map((hunk) => only === "added" ? { ...hunk, removed: [] } : { ...hunk, added: [] });
}

function whyIgnored(watch: Watch): Silence | undefined {
  const filtered = watch.ignore.length + watch.mask.length + watch.match.length > 0;
  return filtered
    ? { code: "ignored", reason: `only ignored text${watch.ignore_order ? " or the order" : ""} changed` }
    : undefined;
}

function marksOf(fired: Fired[], hunks: Hunk[]): string[] {
  if (fired.length > 0) return fired.map(conditionOf).map(fingerprint);
  // A line that was replaced stays away while its successors come and go, so they name the change if there are any.
  return hunks.flatMap(({ added, removed }) => added.length > 0 ? added : removed)
    .slice(0, MAX_MARKS).map((line) => fingerprint(identityOf(line)));
}
