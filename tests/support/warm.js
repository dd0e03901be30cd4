/** The tests' end of the pool of warm processes, which `deno task test` keeps: see `scripts/warm/`. */
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { CA_FILE } from "./site.js";

const POOL = Deno.env.get("WARM_POOL");

/** What a process takes in once, and so is the same for all the commands that share one. */
export const SHARED_ENV = {
  PATH: `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`,
  // So that each test does not compile the program afresh.
  DENO_DIR: join(Deno.realPathSync(tmpdir()), `monitor-test-cache-${Deno.uid()}`),
  MONITOR_CA_FILE: CA_FILE,
};

/** The variables that only our own code reads, anew for each command. */
const OWN_VARIABLE = /^(MONITOR_|HOME$)/;
/** Other authorities, the process's own streams and descriptors, and the commands that own a process. */
const NEEDS_A_PROCESS = /^(--ca-file|(\S+=)?\/(dev|proc)\/|(mcp|serve|worker)$)/;

/** Whether the command asks nothing of its process that another could have changed or would notice. */
export function mayRunWarm({ args, env, stdin = "" }) {
  return Boolean(POOL) && typeof stdin === "string" &&
    !args.some((arg) => NEEDS_A_PROCESS.test(arg)) &&
    Object.entries(SHARED_ENV).every(([name, value]) => env[name] === value) &&
    Object.keys(env).every((name) => name in SHARED_ENV || OWN_VARIABLE.test(name));
}

/** Gives `{ code, stdout, stderr }`, as a process would. */
export async function runWarm(request) {
  using client = Deno.createHttpClient({ proxy: { transport: "unix", path: POOL } });
  return await (await fetch("http://localhost/", { client, method: "POST", body: JSON.stringify(request) }))
    .json();
}
