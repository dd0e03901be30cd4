/** Trying a wish on a watch's past alerts. Nothing is recorded. */
import { showDiff } from "../../change/shown_diff.ts";
import type { Failure } from "../../core/errors.ts";
import { type Rank, showRank } from "../../core/recorded/importance.ts";
import { isModelFault, type Judged, rankAfter } from "../../core/recorded/judgement.ts";
import type { Context } from "../context.ts";
import type { BacktestStep } from "../history/backtest_step.ts";
import type { Runtime } from "../runtime.ts";
import { askModel } from "./ask_model.ts";
import { OVER_BUDGET, requireModel } from "./model.ts";

/** How many of the alerts met the wish, how many did not, and how many got no verdict. */
export interface WishCounts {
  relevant: number;
  irrelevant: number;
  unjudged: number;
}

const MAX_QUESTIONS = 20;
/** An agent's client and a browser's proxy give up after a minute. */
const REQUEST_MS = 45_000;

const NOT_TRIED: Failure = { code: "skipped", message: "One trial has room only for the newest alerts." };

/** The log does not count these, so a process that stays counts its own. */
const TRIED = new WeakMap<Runtime, { day: number; asked: number }>();

/** Gives each step that alerts its judgement and the importance after it. `steps` has the newest first, and `ranks` is by version. */
export async function tryWish(
  context: Context,
  wish: string,
  steps: BacktestStep[],
  ranks: Map<number, Rank>,
): Promise<WishCounts> {
  context.require("edit_watches", "ask the model");
  const model = requireModel(context.runtime.settings);
  const deadline = performance.now() + (context.caller.canWait ? Infinity : REQUEST_MS);
  const counts = { relevant: 0, irrelevant: 0, unjudged: 0 };
  let fault: Failure | undefined;
  const judge = async (step: BacktestStep, index: number): Promise<Judged> => {
    const waitMs = Math.min(model.waitMs, deadline - performance.now());
    if (index >= MAX_QUESTIONS || waitMs <= 0) return { unjudged: NOT_TRIED };
    if (fault) return { unjudged: fault };
    if (!takeFromBudget(context, model.budget)) return { unjudged: OVER_BUDGET };
    const { hunks = showDiff({ ...step, added: step.gist ? [step.gist] : step.added }).hunks } = step;
    return await askModel(context, model, { wish, change: { hunks, truncated: step.truncated }, waitMs });
  };
  for (const [i, step] of steps.filter(({ outcome }) => outcome === "stays" || outcome === "new").entries()) {
    const { judgement, unjudged } = await judge(step, i);
    // A model that is down would keep the reader waiting for every step. One that talks nonsense may not do so twice.
    if (unjudged && isModelFault(unjudged) && unjudged.code !== "bad_reply") fault = unjudged;
    const before = ranks.get(step.version), rank = before && judgement && rankAfter(before, judgement);
    Object.assign(step, rank && showRank(rank), {
      judgement,
      unjudged: unjudged && context.explain(unjudged),
    });
    counts[!judgement ? "unjudged" : judgement.relevant ? "relevant" : "irrelevant"]++;
  }
  return counts;
}

function takeFromBudget(context: Context, budget: number): boolean {
  const { day, asked } = context.read((tx) => tx.judgements.model(context.now()));
  const last = TRIED.get(context.runtime), tried = last?.day === day ? last.asked : 0;
  if (asked + tried >= budget) return false;
  TRIED.set(context.runtime, { day, asked: tried + 1 });
  return true;
}
