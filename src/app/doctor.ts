/** Looks over the set-up, and says how to mend what is wrong. It fetches nothing, and creates no store. */
import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { MonitorError, toFailure } from "../core/errors.ts";
import type { NetworkPolicy } from "../core/policy.ts";
import { clip, count, shellWord } from "../core/text.ts";
import type { WatchSpec } from "../core/watch.ts";
import { refuseUrl } from "../net/guard.ts";
import { tryBrowser } from "../observe/browser/trial.ts";
import { verifyStore } from "../store/audit.ts";
import { allWatches } from "../store/views/watches.ts";
import type { App } from "./app.ts";
import { statePathOf } from "./settings.ts";

/** The verdict on one part. Unless it is `ok`, the message says what to do. */
export interface Finding {
  part: "store" | "policy" | "browser";
  status: "ok" | "warning" | "failed";
  message: string;
  /** The error's code, if it failed. */
  code?: string;
}

/** `ok` means that no part failed. */
export interface Diagnosis {
  ok: boolean;
  checks: Finding[];
}

type Verdict = Omit<Finding, "part">;

/** For trying the browser while the operator's own policy is unreadable. */
const STRICTEST: NetworkPolicy = { allowHttp: false, allowPrivate: [], proxy: { bypass: [] } };

/** Examines every part, whatever became of the one before. */
export async function diagnose(app: App, stop: AbortSignal): Promise<Diagnosis> {
  const watches: WatchSpec[] = [];
  const checks = [
    await examine("store", () => checkStore(app, watches)),
    await examine("policy", async () => checkPolicy(await app.policy(), watches)),
    await examine("browser", () => checkBrowser(app, watches, stop)),
  ];
  return { ok: checks.every(({ status }) => status !== "failed"), checks };
}

async function examine(part: Finding["part"], check: () => Verdict | Promise<Verdict>): Promise<Finding> {
  try {
    return { part, ...await check() };
  } catch (error) {
    return { part, status: "failed", ...toFailure(error) };
  }
}

/** Adds the watches that runs check to `active`. */
function checkStore(app: App, active: WatchSpec[]): Verdict {
  const path = statePathOf(app.settings);
  if (!existsSync(path)) {
    requireWritable(path);
    return { status: "ok", message: `There is none yet. The first check creates ${path}.` };
  }
  const { db } = app.existingStore;
  const { head } = verifyStore(db);
  requireWritable(path);
  const watches = allWatches(db).map(({ spec }) => spec);
  for (const watch of watches) if (!watch.paused) active.push(watch);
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
    `The store ${path} cannot be written, because of ${nearest}. Make it writable, or choose another with --state-path.`,
  );
}

function checkPolicy(policy: NetworkPolicy, watches: WatchSpec[]): Verdict {
  const { allowHttp, allowPrivate, allowHosts, ca, proxy } = policy;
  // A proxy's URL may hold a password.
  const proxies = new Set([proxy.https, proxy.http].flatMap((url) => url ? [new URL(url).host] : []));
  const summary = [
    `${allowHttp ? "HTTP and HTTPS" : "HTTPS"} to ${["public addresses", ...allowPrivate].join(", ")}`,
    allowHosts && `only the hosts ${allowHosts.join(", ")}`,
    ca && "with a further certificate authority",
    proxies.size > 0 && `through the proxy ${[...proxies].join(" and ")}`,
  ].filter(Boolean).join("; ");
  const refused = watches.flatMap(({ name, url }) => {
    const refusal = refuseUrl(policy, new URL(url));
    return refusal ? [`"${clip(name, 80)}": ${refusal.message}`] : [];
  });
  if (refused.length === 0) return { status: "ok", message: `${summary}.` };
  throw new MonitorError(
    "policy_refused",
    `${summary}. That shuts out ${count(refused.length, "watch", "watches")}. ${
      refused.slice(0, 3).join(" ")
    }`,
  );
}

async function checkBrowser(app: App, watches: WatchSpec[], stop: AbortSignal): Promise<Verdict> {
  const { env } = app.settings;
  try {
    const { path, version, sandboxed } = await tryBrowser(
      await app.policy().catch(() => STRICTEST),
      env,
      stop,
    );
    return sandboxed ? { status: "ok", message: `${path} (${version}) runs in its sandbox.` } : {
      status: "warning",
      message: `${path} (${version}) runs, but as root it has no sandbox. Run monitor as an ordinary user.`,
    };
  } catch (error) {
    const { code, message } = toFailure(error);
    const wanted = watches.some(({ adapter }) => adapter === "browser") ||
      env.MONITOR_BROWSER_EXECUTABLE_PATH || env.DWM_BROWSER_EXECUTABLE_PATH;
    if (code !== "browser_missing" || wanted) throw error;
    return { status: "warning", message: `${message} No watch needs it yet.` };
  }
}
