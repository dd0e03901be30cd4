import { isOwnOrigin } from "../../core/address/origin.ts";
import { resolveReferences } from "../../core/address/secret.ts";
import { urlSecretsOf } from "../../core/address/url_secret.ts";
import { onDay, todayFor } from "../../core/dated_request.ts";
import { MonitorError } from "../../core/errors.ts";
import { mapSecrets, type Watch } from "../../core/watch.ts";
import { type WatchState, withLanguageOf } from "../../core/watch_state.ts";
import type { FetchJob, Observation } from "../../observe/observation.ts";
import type { Context } from "../context.ts";
import { askRobots, takeTurn } from "./checker.ts";

/** A draft with its references and dates filled in. Throws `secret_missing`. */
export function asFetched(context: Context, typed: Watch): Watch {
  const resolved = mapSecrets(typed, (value) => resolveReferences(value, context.runtime.settings.env));
  return onDay(resolved, todayFor(resolved, context.now()));
}

/** Fetches the page of a watch that is not stored as it is given. Throws `secret_missing`. */
export async function observeDraft(
  context: Context,
  typed: Watch,
  job: Partial<Omit<FetchJob, "watch">>,
): Promise<Observation> {
  const { runtime, signal } = context, { env } = runtime.settings, watch = asFetched(context, typed);
  const observer = await runtime.observer();
  using _turn = await takeTurn(context, watch);
  const urlSecrets = urlSecretsOf(watch.url, env);
  return await observer.observe({ watch, urlSecrets, holds: new Map(), ...job }, signal);
}

/** Fetches as a check would: not against robots.txt or a pause that the host asked for, and with the watch's cookies. */
export async function observeAsCheck(
  context: Context,
  state: WatchState | undefined,
  watch: Watch,
  job: Pick<FetchJob, "choose" | "lastSeen">,
): Promise<Observation> {
  const { refusal } = watch.robots ? await askRobots(context, watch) : {};
  if (refusal) return { kind: "failed", error: refusal };
  const hasJar = state && watch.cookies && isOwnOrigin(state.spec.url, watch.url);
  const observation = await observeDraft(context, withLanguageOf(state, watch), {
    ...job,
    holds: context.read((tx) => tx.schedule.holdsAt(context.now())),
    jar: hasJar ? context.read((tx) => tx.secrets.jar(state.id)) : undefined,
  });
  if (context.signal.aborted && observation.kind === "failed") throw MonitorError.from(observation.error);
  return observation;
}
