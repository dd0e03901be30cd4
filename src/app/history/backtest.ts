/** What would have happened under other rules: the stored observations, put through `decide` again. */
import { gistOfItem } from "../../change/title.ts";
import { decide } from "../../core/decide.ts";
import { usageError } from "../../core/errors.ts";
import { type Event, type Version, VERSION_TYPES } from "../../core/events.ts";
import { basisOf, differsFrom, type Seen, seenIn } from "../../core/finding.ts";
import { LEARNING_DEPTH, MAX_RESTS } from "../../core/limits.ts";
import { NO_DIFF } from "../../core/recorded/diff.ts";
import type { HeldBack } from "../../core/recorded/group.ts";
import { type Rank, rankOf } from "../../core/recorded/importance.ts";
import { unpack } from "../../core/recorded/snapshot.ts";
import type { ItemPast } from "../../core/recorded/verdict.ts";
import { isoTime } from "../../core/times/time.ts";
import { compact, expand, optionsAt, type WatchSpec } from "../../core/watch.ts";
import { evolve, type WatchState } from "../../core/watch_state.ts";
import { assessDifference, assessText } from "../../kinds/assess.ts";
import { choiceFor, kindOfText, KINDS } from "../../kinds/registry.ts";
import { compileLineFilter, type LineFilter } from "../../quiet/line_filter.ts";
import type { Past } from "../../quiet/noise/evidence.ts";
import type { Reader } from "../../store/store.ts";
import { withProgress } from "../../util/progress.ts";
import { type CheckResult, resultOf } from "../checking/check_result.ts";
import type { Context } from "../context.ts";
import { backtestShops } from "../groups/backtest_shops.ts";
import { shopGroupOf } from "../groups/offers.ts";
import { watchesKnownAs, type WatchRef } from "../watches/find_watch.ts";
import { checkKind, readWatchEdit } from "../watches/watch_input.ts";
import { tryWish, type WishCounts } from "../wishes/try_wish.ts";
import type { BacktestStep } from "./backtest_step.ts";
import { HISTORY_DEPTH } from "./versions.ts";

/** The options that a backtest can vary: those that need no new fetch. */
export const BACKTEST_OPTIONS = optionsAt("terms", "filter", "compare", "judge").filter((key) =>
  !choiceFor(key)?.compare
);

/** The steps, newest first, and how many had each outcome. */
export interface Backtest extends Record<BacktestStep["outcome"], number> {
  name: string;
  steps: BacktestStep[];
  /** If one was tried. */
  wish?: WishCounts;
  /** Which of the rules the page meets already. */
  notes?: string[];
}

/** A text of the page, and for how many checks in a row it was seen. */
interface Stretch {
  event: Event;
  version: Version;
  checks: number;
  notification: number | null;
  /** What its group held back. */
  heldBack?: HeldBack;
}

/** Replays a watch's history with `options` in place of its own. Changes nothing. */
export async function backtest(
  context: Context,
  name: WatchRef,
  options: Record<string, unknown>,
): Promise<Backtest> {
  const edit = await readWatchEdit(options);
  const other = Object.keys(edit).find((key) => !(BACKTEST_OPTIONS as string[]).includes(key));
  if (other) {
    throw usageError(
      `A backtest cannot vary ${other}, since snapshots hold text and not pages. Preview it instead.`,
    );
  }
  const [actual] = context.read((tx) => watchesKnownAs(tx, name));
  const spec = compact({ ...actual.spec, ...edit }) as WatchSpec;
  if (spec.compare === "pixels") throw usageError("A backtest weighs texts, and this watch compares pixels.");
  checkKind(expand(spec), edit, expand(actual.spec));
  const filter = await compileLineFilter(expand(spec), context.runtime.now);
  const edited = { ...actual, spec }, isShop = shopGroupOf(edited) !== undefined;
  if (isShop && edit.confirm !== undefined) {
    throw usageError(
      "A backtest of a group's shops goes by their confirmed offers, so it cannot vary confirm.",
    );
  }
  const { steps, ranks } = context.read((tx) => {
    const rerun = new Rerun(tx, edited, filter);
    return { steps: isShop ? backtestShops(tx, edited) : rerun.steps(), ranks: rerun.ranks };
  });
  const counts = { stays: 0, goes: 0, new: 0, quiet: 0, unknown: 0 };
  for (const { outcome } of steps) counts[outcome]++;
  steps.reverse();
  const wish = edit.about ? await tryWish(context, edit.about, steps, ranks) : undefined;
  const notes = context.read((tx) => metAlready(tx, edited, filter));
  return { name: spec.name, ...counts, wish, steps, ...notes.length > 0 && { notes } };
}

function metAlready({ snapshots }: Reader, { spec, baseline }: WatchState, filter: LineFilter): string[] {
  const text = baseline && snapshots.get(baseline.snapshot);
  return text ? assessText(expand(spec), filter, { ...text, signs: {} }).start.notes : [];
}

/** A watch that lives through its stored texts again. */
class Rerun {
  /** By version, the rank of each alert that it makes. */
  readonly ranks = new Map<number, Rank>();
  readonly #steps: BacktestStep[] = [];
  readonly #unread: WatchState;
  #state: WatchState;
  #past: Omit<Past<string>, "now"> = { texts: [], streak: 0 };
  /** What is on the list and what has left it come to the same for a verdict. */
  readonly #seenItems = new Set<string>();
  #pasts: Record<string, ItemPast> = {};
  #rests = 0;

  constructor(private readonly tx: Reader, { id, spec }: WatchState, private readonly filter: LineFilter) {
    const added = {
      type: "watch_added",
      watch: id,
      data: { spec, by_check: false },
      seq: 0,
      at: 0,
      origin: "",
    } as const;
    this.#state = this.#unread = evolve(undefined, added);
  }

  /** Oldest first. */
  steps(): BacktestStep[] {
    const { id, spec } = this.#unread;
    const stretches = stretchesOf(this.tx, id, expand(spec).confirm);
    for (const stretch of withProgress("Trying the rules", stretches, stretches.length)) this.#live(stretch);
    return this.#steps;
  }

  #live(stretch: Stretch): void {
    const { event, version, notification } = stretch;
    const step = { version: event.seq, at: isoTime(event.at), notification_seq: notification };
    const { snapshots } = this.tx, isKept = snapshots.isWanted(event.watch!, version.snapshot);
    const text = isKept ? snapshots.json(version.snapshot) : undefined;
    const wasChange = event.type !== "baseline_created" && event.type !== "baseline_refreshed";
    const { baseline } = this.#state;
    const comparable = wasChange && text !== undefined && baseline?.subject === version.subject;
    if (wasChange && !comparable) {
      const reason = baseline && text
        ? "the watch was edited to read something else"
        : "a snapshot was pruned";
      this.#steps.push({ ...step, outcome: "unknown", reason, ...NO_DIFF });
    }
    if (!comparable) this.#state = this.#unread;
    if (text === undefined) return;

    let result = this.#check(stretch, text);
    let checks = 1;
    for (; result.pending && checks < stretch.checks; checks++) result = this.#check(stretch, text);
    if (!result.pending) {
      this.#rests = Math.min(MAX_RESTS, stretch.checks - checks);
      if (this.#rests === MAX_RESTS) this.#state = { ...this.#state, flicker: undefined };
      const { texts, streak } = this.#past, older = event.type === "baseline_created" ? [] : texts;
      this.#past = {
        texts: [{ text, at: event.at }, ...older].slice(0, LEARNING_DEPTH),
        streak: stretch.checks > 1 ? 0 : streak + 1,
      };
    }
    if (!comparable) return;
    const { status, pending, added = [], removed = [], truncated = false, hunks } = result;
    const { title, importance, importance_reason } = result;
    const [told, untold] = status === "changed" ? ["stays", "new"] as const : ["goes", "quiet"] as const;
    const wentBack = status === "unchanged" && !pending;
    const reason = wentBack ? "the page went back to what it was" : result.reason ?? result.error?.message;
    this.#steps.push({
      ...step,
      outcome: notification ? told : untold,
      reason,
      gist: notification ? undefined : gistIn(result),
      added,
      removed,
      truncated,
      hunks,
      title,
      importance,
      importance_reason,
    });
  }

  #check(stretch: Stretch, text: string): CheckResult {
    const { event } = stretch;
    const state = this.#state;
    const evidence = { began: event.at, basis: basisOf(state), baselineKept: true, nextNotification: 0 };
    const decision = decide(state, { ...evidence, finding: this.#find(stretch, text) });
    const observed = decision.events[0]!;
    this.#state = evolve(state, { ...event, ...observed });
    if (event.type === "baseline_created") {
      this.#seenItems.clear();
      this.#pasts = {};
    }
    const listed = "listed" in observed.data ? observed.data.listed : undefined;
    listed?.came.forEach((key) => this.#seenItems.add(key));
    Object.assign(this.#pasts, listed?.pasts);
    for (const { type, data } of decision.events) {
      if (type === "notified" && data.kind === "changed") this.ranks.set(event.seq, rankOf(data));
    }
    return resultOf(state, decision, () => "");
  }

  #find({ version, heldBack, event: { at: now } }: Stretch, text: string): Seen {
    const { filter } = this, watch = expand(this.#state.spec);
    const { raw_hash, today, final_url, extractor, subject, signs = {} } = version;
    const seen = seenIn(assessText(watch, filter, { ...unpack(text), signs }), {
      raw_hash,
      today,
      final_url,
      extractor,
      subject,
    });
    // A list may have gained the field since, and texts from an earlier release have none.
    delete seen.start?.refusal;
    const baseline = differsFrom(this.#state, seen);
    if (!baseline) return seen;
    const assessment = assessDifference({
      watch,
      baseline,
      before: this.tx.snapshots.json(baseline.snapshot),
      seen: seen.version,
      after: text,
      rests: this.#rests,
      past: watch.noise === "auto" ? { ...this.#past, now } : undefined,
      volatile: version.volatile,
      heldBack,
      taken: this.#state.taken_wall,
      earlier: KINDS[kindOfText(seen.version.type)].looksBack
        ? this.#past.texts.slice(0, HISTORY_DEPTH).map(({ text }) => text)
        : [],
      items: { present: [], gone: [...this.#seenItems], pasts: this.#pasts },
    }, filter);
    return { ...seen, assessment: { ...assessment, against: baseline.snapshot } };
  }
}

function gistIn({ name, url, title, product }: CheckResult): string | undefined {
  return title && gistOfItem({ monitor_name: name, url, title, product });
}

function stretchesOf({ log }: Reader, watch: number, confirm: number): Stretch[] {
  const stretches: Stretch[] = [];
  const events = log.ofWatch(watch, [...VERSION_TYPES, "change_held"]).reverse();
  let baseline: Version | undefined;
  const see = (event: Event, version: Version) => {
    const last = stretches.at(-1);
    const notification = event.type === "changed" ? event.data.notification : null;
    if (last?.version.snapshot !== version.snapshot || event.type === "baseline_created") {
      stretches.push({ event, version, checks: 1, notification });
    } else Object.assign(last, { checks: last.checks + 1, notification: last.notification ?? notification });
  };
  events.forEach((event, i) => {
    see(event, event.data.version);
    if ("repeats" in event.data) {
      const { repeats, more_repeats } = event.data;
      stretches.at(-1)!.heldBack = { repeats, more_repeats };
    }
    if (event.type !== "change_held") baseline = event.data.version;
    // Only as many of the unchanged checks that followed as a confirmation and ranking could need.
    const quiet = log.ofWatch(watch, ["unchanged"], {
      limit: confirm + MAX_RESTS,
      beforeSeq: events[i + 1]?.seq,
    });
    for (const check of quiet.reverse()) if (check.seq > event.seq) see(check, baseline!);
  });
  return stretches;
}
