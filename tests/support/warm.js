/** The tests' end of the pool of warm processes, which `deno task test` keeps: see `scripts/warm/`. */
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { isPerCommand } from "../../scripts/warm/protocol.ts";
import { CA_FILE } from "./site.js";

const POOL = Deno.env.get("WARM_POOL");

/** What a process takes in once, and so is the same for all the commands that share one. */
export const SHARED_ENV = {
  PATH: `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`,
  // So that each test does not compile the program afresh.
  DENO_DIR: join(Deno.realPathSync(tmpdir()), `monitor-test-cache-${Deno.uid()}`),
  MONITOR_CA_FILE: CA_FILE,
};

/** Other authorities, and the process's own streams and descriptors. */
const NEEDS_A_PROCESS = /^(--ca-file|(\S+=)?\/(dev|proc)\/)/;

/** Whether the command asks nothing of its process that another could have changed or would notice. */
export function mayRunWarm({ args, env, stdin = "" }) {
  return Boolean(POOL) && typeof stdin === "string" &&
    !args.some((arg) => NEEDS_A_PROCESS.test(arg)) &&
    Object.entries(SHARED_ENV).every(([name, value]) => env[name] === value) &&
    Object.keys(env).every((name) => name in SHARED_ENV || isPerCommand(name));
}

/** As `monitor.spawn`. With `onOutput`, which is told of standard output, the input stays open for `write` and `end`. */
export function startWarm({ stdin = "", ...start }, onOutput) {
  const pool = connect(POOL), output = { stdout: "", stderr: "" }, first = Promise.withResolvers();
  const send = (order) => void (pool.writable && pool.write(`${JSON.stringify(order)}\n`));
  const write = (stdin) => send({ stdin }), end = () => write(null);
  send({ start });
  if (!onOutput) write(stdin), end();
  const finish = async () => {
    for await (const line of createInterface({ input: pool })) {
      const { stdout = "", stderr = "", code } = JSON.parse(line);
      if (code !== undefined) return { code, ...output };
      output.stdout += stdout;
      output.stderr += stderr;
      if (stdout) first.resolve(stdout), onOutput?.(stdout);
    }
    throw new Error(`The pool gave no exit code for: ${start.args.join(" ")}`);
  };
  const done = finish().finally(() => (first.resolve(""), pool.destroy()));
  return { kill: (signal) => send({ signal }), done, firstOutput: first.promise, write, end };
}
