/** The language model that the operator has named, if any. No watch and no caller can choose it. */
import { type Failure, usageError } from "../../core/errors.ts";
import type { Watch } from "../../core/watch.ts";
import type { Endpoint } from "../../model/ask.ts";
import type { Settings } from "../settings.ts";

/** An endpoint, and the limits on its use. */
export interface Model extends Endpoint {
  /** Questions a day. */
  budget: number;
  /** How long after it was made an alert goes out unjudged. */
  waitMs: number;
}

export const DEFAULT_WAIT_SECONDS = 60;
const DEFAULT_BUDGET = 200, MAX_BUDGET = 1_000_000, MAX_WAIT_SECONDS = 3_600;

export const OVER_BUDGET: Failure = {
  code: "too_many_requests",
  message: "The model's questions for today are used up.",
  cure: "raise_model_budget",
};

/** Whether the operator has named one, rightly or not. */
export function hasModel({ modelUrl }: Settings): boolean {
  return !!modelUrl;
}

/** Reads and checks the settings. Throws the cure if there is none. */
export function requireModel({ modelUrl, model, env }: Settings): Model {
  if (!modelUrl) throw usageError("A wish needs a language model, and none is named.", "name_model");
  const url = /^https?:\/\//i.test(modelUrl) ? URL.parse(modelUrl) : null;
  if (!url) throw usageError("The model's URL is malformed.", "name_model");
  if (!model?.trim()) throw usageError("The model has a URL and no name.", "name_model");
  const base = url.pathname.replace(/(\/chat\/completions)?\/*$/, "") || "/v1";
  url.pathname = `${base}/chat/completions`;
  const key = env.MONITOR_MODEL_KEY?.trim() || undefined;
  if (key && !/^[!-~]+$/.test(key)) throw usageError("MONITOR_MODEL_KEY must be one word in ASCII.");
  const whole = (name: string, usual: number, max: number) => {
    const typed = env[name]?.trim() || String(usual);
    if (/^[1-9]\d*$/.test(typed) && Number(typed) <= max) return Number(typed);
    throw usageError(`${name} must be a whole number from 1 to ${max}.`);
  };
  return {
    url,
    name: model.trim(),
    key,
    budget: whole("MONITOR_MODEL_BUDGET", DEFAULT_BUDGET, MAX_BUDGET),
    waitMs: whole("MONITOR_MODEL_WAIT", DEFAULT_WAIT_SECONDS, MAX_WAIT_SECONDS) * 1000,
  };
}

/** Refuses a new wish that nothing would judge. One that a watch has already stays, so that any process can edit it. */
export function refuseUnheardWish(settings: Settings, next: Watch, stored: Watch | undefined): void {
  if (next.about && next.about !== stored?.about) requireModel(settings);
}
