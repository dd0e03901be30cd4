/** Looks over the set-up, and says how to mend what is wrong. It fetches no page, and creates no store. */
import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import type { NetworkPolicy } from "../../core/address/policy.ts";
import { type Failure, MonitorError, toFailure } from "../../core/errors.ts";
import { tryBrowser } from "../../observe/browser/trial.ts";
import { clip, count, shellWord } from "../../util/text.ts";
import type { Context } from "../context.ts";
import { statePathOf } from "../settings.ts";
import { listWatches, type WatchSummary } from "../watches/list_watches.ts";
import { refusedWatches } from "../watches/refused_urls.ts";
import { testModel } from "../wishes/health.ts";
import { hasModel } from "../wishes/model.ts";
import { listSegments } from "./archive.ts";
import { type Lack, readMissing } from "./missing.ts";

/** The verdict on one part. Unless it is `ok`, the message says what to do. */
export interface Finding {
  part: "store" | "secrets" | "policy" | "browser" | "model" | "watches";
  status: "ok" | "warning" | "failed";
  message: string;
  /** The error's code, if it failed. */
  code?: Failure["code"];
}

/** `ok` means that no part failed. */
export interface Diagnosis {
  ok: boolean;
  checks: Finding[];
}

type PartFinding = Omit<Finding, "part">;

/** For trying the browser while the operator's own policy is unreadable. */
const STRICTEST: NetworkPolicy = { allowHttp: false, allowPrivate: [], proxy: { bypass: [] } };

/** Examines every part, whatever became of the one before. */
export async function diagnose(context: Context): Promise<Diagnosis> {
  const watches: WatchSummary[] = [], lacks: Lack[] = [];
  const checks = [
    await examine(context, "store", () => checkStore(context, watches, lacks)),
    ...findLacking(lacks),
    await examine(
      context,
      "policy",
      async () => checkPolicy(context, await context.runtime.policy(), watches),
    ),
    await examine(context, "browser", () => checkBrowser(context, watches)),
    ...hasModel(context.runtime.settings) || watches.some(({ about }) => about)
      ? [await examine(context, "model", () => checkModel(context, watches))]
      : [],
    ...findBlind(watches),
  ];
  return { ok: checks.every(({ status }) => status !== "failed"), checks };
}

async function examine(
  context: Context,
  part: Finding["part"],
  check: () => PartFinding | Promise<PartFinding>,
): Promise<Finding> {
  try {
    return { part, ...await check() };
  } catch (error) {
    return { part, status: "failed", ...context.explain(toFailure(error)) };
  }
}

/** Adds the watches that runs check to `active`, and what the store lacks to `lacks`. */
function checkStore(context: Context, active: WatchSummary[], lacks: Lack[]): PartFinding {
  const path = statePathOf(context.runtime.settings);
  // Opening names what is wrong where a store has been.
  if (!existsSync(path) && !existsSync(`${path}-locks`)) {
    requireWritable(path);
    return { status: "ok", message: `There is none yet. The first check creates ${path}.` };
  }
  const store = context.existingStore;
  const segments = listSegments(context), away = segments.filter(({ present }) => !present);
  const head = away.length > 0 ? undefined : store.verify().head;
  requireWritable(path);
  const { watches } = listWatches(context);
  for (const watch of watches) if (!watch.paused) active.push(watch);
  lacks.push(...readMissing(context));
  if (!head) {
    const fact = `${path} was not verified: ${away.length} of ${count(segments.length, "segment")} ${
      away.length === 1 ? "is" : "are"
    } missing, from ${away[0]!.path} on. Checks do not need them.`;
    return { status: "warning", message: `${fact} ${context.caller.advise("restore_segment")}` };
  }
  const whole = `${path} is whole: ${count(watches.length, "watch", "watches")}, ${
    count(head.seq, "event")
  }.`;
  if (Deno.build.os === "windows" || (Deno.statSync(path).mode! & 0o077) === 0) {
    return { status: "ok", message: whole };
  }
  return {
    status: "warning",
    message: `${whole} Other users have access to its secrets. Run: chmod 600 ${shellWord(path)}`,
  };
}

function requireWritable(path: string): void {
  let nearest = path;
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  try {
    accessSync(nearest, constants.W_OK);
    if (nearest === path || Deno.statSync(nearest).isDirectory) return;
  } catch {
    // The advice is the same.
  }
  throw new MonitorError(
    "store_unavailable",
    `The store ${path} cannot be written, because of ${nearest}.`,
    "make_writable",
  );
}

function checkPolicy(context: Context, policy: NetworkPolicy, watches: WatchSummary[]): PartFinding {
  const { allowHttp, allowPrivate, allowHosts, ca, proxy } = policy;
  // A proxy's URL may hold a password.
  const proxies = new Set([proxy.https, proxy.http].flatMap((url) => url ? [new URL(url).host] : []));
  const summary = [
    `${allowHttp ? "HTTP and HTTPS" : "HTTPS"} to ${["public addresses", ...allowPrivate].join(", ")}`,
    allowHosts && `only the hosts ${allowHosts.join(", ")}`,
    ca && "with a further certificate authority",
    proxies.size > 0 && `through the proxy ${[...proxies].join(" and ")}`,
  ].filter(Boolean).join("; ");
  const refused = refusedWatches(policy, watches)
    .map(({ name, error }) => `"${clip(name, 80)}": ${context.explain(error).message}`);
  if (refused.length === 0) return { status: "ok", message: `${summary}.` };
  throw new MonitorError(
    "policy_refused",
    `${summary}. That shuts out ${count(refused.length, "watch", "watches")}. ${
      refused.slice(0, 3).join(" ")
    }`,
  );
}

/** The store's own finding tells of the segments. */
function findLacking(lacks: Lack[]): Finding[] {
  return lacks.filter(({ kind }) => kind !== "segments").map(({ stops_work, message }) =>
    stops_work
      ? { part: "secrets", status: "failed", code: "secret_missing", message }
      : { part: "secrets", status: "warning", message }
  );
}

async function checkModel(context: Context, watches: WatchSummary[]): Promise<PartFinding> {
  const { name, before } = await testModel(context, { hasStore: watches.length > 0 });
  if (!before?.last_error) return { status: "ok", message: `${name} gives verdicts.` };
  const past = `${count(before.failures, "change")} in a row went out unjudged: ${before.last_error.message}`;
  return { status: "warning", message: `${name} gives verdicts now, but ${past}` };
}

function findBlind(watches: WatchSummary[]): Finding[] {
  return watches.flatMap(({ name, notes }) =>
    notes
      ? [{
        part: "watches",
        status: "warning",
        message: `"${clip(name, 80)}" cannot see. ${notes.join(" ")}`,
      }]
      : []
  );
}

async function checkBrowser(context: Context, watches: WatchSummary[]): Promise<PartFinding> {
  const { env, nats } = context.runtime.settings;
  try {
    const { path, version, sandboxed } = await tryBrowser(
      await context.runtime.policy().catch(() => STRICTEST),
      env,
      context.signal,
    );
    return sandboxed ? { status: "ok", message: `${path} (${version}) runs in its sandbox.` } : {
      status: "warning",
      message: `${path} (${version}) runs, but as root it has no sandbox. Run monitor as an ordinary user.`,
    };
  } catch (error) {
    const { code, message } = context.explain(toFailure(error));
    if (code === "browser_missing" && nats) {
      return { status: "ok", message: "None is here, and workers use their own." };
    }
    const wanted = watches.some(({ adapter }) => adapter === "browser") ||
      env.MONITOR_BROWSER_EXECUTABLE_PATH || env.DWM_BROWSER_EXECUTABLE_PATH;
    if (code !== "browser_missing" || wanted) throw error;
    return { status: "warning", message: `${message} No watch needs it yet.` };
  }
}
