/** What a check asks the observer for, given all that the store knows of the watch. */
import { resolveReferences } from "../../core/address/secret.ts";
import { onDay, todayFor } from "../../core/dated_request.ts";
import { MonitorError } from "../../core/errors.ts";
import type { LastSeen } from "../../core/recorded/last_seen.ts";
import { earlierWay } from "../../core/rereading.ts";
import { expand, mapSecrets, type Watch, type WatchSpec } from "../../core/watch.ts";
import { isSameAddress, restartOf, type WatchState, withLanguageOf } from "../../core/watch_state.ts";
import type { FetchJob } from "../../observe/observation.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { managerOf } from "../sections/members.ts";
import { isPlainText } from "./hints.ts";
import { lastMatchOf } from "./last_match.ts";
import { type Known, knownOf } from "./last_response.ts";
import { urlSecretsFor } from "./url_secrets.ts";

/** How a fetch differs between a run and somebody who waits for it. */
export interface FetchSettings {
  /** The rest between two requests to one host. */
  pauseMs?: number;
  /** Whether a first check looks for a better way to watch the page. */
  hints?: boolean;
}

/** A job, and what its answer is taken for if it is the last one again. */
export interface FetchPlan {
  job: FetchJob;
  known?: Known;
}

/** Throws `secret_missing`. */
export function planFetch(
  context: Context,
  tx: Reader,
  state: WatchState,
  settings: FetchSettings,
): FetchPlan {
  const watch = withLanguageOf(managerOf(tx, state), withSecrets(context, tx, expand(state.spec)));
  // A page wrote a member's address, so braces in it are only braces.
  const today = state.member ? undefined : todayFor(watch, context.now());
  const known = knownOf(tx, state, context.now());
  const isFirst = !state.baseline || restartOf(state) !== undefined;
  const { shape, side } = state.baseline?.signs ?? {}, way = earlierWay(state);
  const job: FetchJob = {
    watch: onDay(watch, today),
    today,
    urlSecrets: urlSecretsFor(context, tx, state),
    known: known?.response,
    jar: watch.cookies ? tx.secrets.jar(state.id) : undefined,
    holds: tx.schedule.holdsAt(context.now()),
    shape: isFirst ? undefined : shape,
    // An edit must not make the watch forget that the data has left the shown price.
    side: restartOf(state) === "afresh" ? undefined : side,
    earlier: way && { way, shape, side, lastSeen: state.baseline?.signs?.last_seen },
    lastSeen: lastSeenOf(state, state.spec),
    lastMatch: lastMatchOf(tx, state),
    member: state.member !== undefined,
    pauseMs: settings.pauseMs,
    suggest: settings.hints && isFirst && isPlainText(watch) ? "type" : undefined,
  };
  return { job, known };
}

/** What was last seen holds through an edit, unless that has the watch look elsewhere. */
export function lastSeenOf(
  { baseline, spec, baseline_spec = spec }: WatchState,
  now: WatchSpec,
): LastSeen | undefined {
  const looksThere = isSameAddress(baseline_spec, now) && expand(now).target === expand(baseline_spec).target;
  return looksThere ? baseline?.signs?.last_seen : undefined;
}

function withSecrets({ runtime }: Context, tx: Reader, sealed: Watch): Watch {
  return mapSecrets(sealed, (id, slot) => {
    const value = tx.secrets.get(id);
    if (value !== undefined) return resolveReferences(value, runtime.settings.env);
    throw new MonitorError(
      "secret_missing",
      `The store does not hold this watch's ${slot}.`,
      "set_watch_secret",
    );
  });
}
