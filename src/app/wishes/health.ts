/** Whether wishes are being judged. */
import { type Failure, MonitorError } from "../../core/errors.ts";
import { isoTime } from "../../core/times/time.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { askModel } from "./ask_model.ts";
import { requireModel } from "./model.ts";

/** The model's recent past, as results show it. */
export interface ModelHealth {
  asked_today: number;
  last_judged_at: string | null;
  /** Changes in a row that went out unjudged. */
  failures: number;
  /** They are enough to call for somebody. */
  failing: boolean;
  last_error: (Failure & { at: string }) | null;
}

const FAIL_AFTER = 3;

const TEST = {
  wish: "changes to the price",
  change: { hunks: [{ section: null, removed: ["Price: $10"], added: ["Price: $12"] }], truncated: false },
};

/** Nothing, unless a watch has a wish. */
export function modelHealth(context: Context, tx: Reader): ModelHealth | undefined {
  if (!tx.watches.hasWish()) return undefined;
  const { asked, judged_at, failures, error } = tx.judgements.model(context.now());
  return {
    asked_today: asked,
    last_judged_at: judged_at ? isoTime(judged_at) : null,
    failures,
    failing: failures >= FAIL_AFTER,
    last_error: error ? { ...context.explain(error), at: isoTime(error.at) } : null,
  };
}

/** As `modelHealth`, but only if it is failing. A working model costs no look at the watches. */
export function failingModel(context: Context, tx: Reader): ModelHealth | undefined {
  return tx.judgements.model(context.now()).failures >= FAIL_AFTER ? modelHealth(context, tx) : undefined;
}

/**
 * Asks about a change that is made up, and throws why there was no verdict. One ends a run of failures, which would
 * otherwise last until a page next changed. Returns the model's name, and its health before.
 */
export async function testModel(
  context: Context,
  { hasStore }: { hasStore: boolean },
): Promise<{ name: string; before?: ModelHealth }> {
  const model = requireModel(context.runtime.settings);
  const { unjudged } = await askModel(context, model, { ...TEST, waitMs: model.waitMs });
  if (unjudged) throw MonitorError.from(unjudged);
  if (!hasStore) return { name: model.name };
  const before = await context.write((tx) => {
    const health = modelHealth(context, tx), { failures } = tx.judgements.model(context.now());
    if (failures > 0) tx.append({ type: "model_recovered", watch: null, data: {} });
    return health;
  });
  return { name: model.name, before };
}
