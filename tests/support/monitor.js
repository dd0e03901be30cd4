import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { startSite } from "./site.js";
import { mayRunWarm, SHARED_ENV, startWarm } from "./warm.js";

export const BIN = resolve(Deno.env.get("MONITOR_BIN") ?? join(import.meta.dirname, "../../dist/monitor"));

/** The executable with a folder and a store of its own, allowed to reach 127.0.0.1 and trusting the test CA. */
export function newMonitor(extraEnv = {}) {
  const dir = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "monitor-test-" }));
  const store = join(dir, "state.sqlite3");
  const env = {
    ...SHARED_ENV,
    HOME: dir,
    MONITOR_STATE_PATH: store,
    MONITOR_ALLOW_PRIVATE: "127.0.0.1",
    ...extraEnv,
  };
  return programOn(BIN, dir, store, env);
}

function programOn(bin, dir, store, env) {
  const variables = (more) =>
    Object.fromEntries(Object.entries({ ...env, ...more }).filter(([, value]) => value !== undefined));
  const monitor = {
    bin,
    dir,
    store,
    env,
    /** Set it in a test that is about the process: each command then starts the executable. */
    cold: bin !== BIN,
    /** Another executable, with the same store and environment. */
    withProgram: (other) => programOn(other, dir, store, env),
    /** Starts it; `done` gives `{ code, stdout, stderr }`. A variable that is `undefined` is unset. */
    spawn(args, options = {}) {
      const child = new Deno.Command(bin, {
        args: args.map(String),
        cwd: dir,
        env: variables(options.env),
        clearEnv: true,
        stdin: options.stdin === undefined ? "null" : "piped",
        stdout: "piped",
        stderr: "piped",
      }).spawn();
      if (options.stdin !== undefined) new Response(options.stdin).body.pipeTo(child.stdin).catch(() => {});
      const decode = (bytes) => new TextDecoder().decode(bytes);
      const [early, whole] = child.stdout.tee();
      const all = (stream) => new Response(stream).bytes().then(decode);
      const done = Promise.all([child.status, all(whole), all(child.stderr)])
        .then(([{ code }, stdout, stderr]) => ({ code, stdout, stderr }));
      const firstOutput = early.getReader().read().then(({ value }) => decode(value));
      const kill = (signal) => {
        try {
          child.kill(signal);
        } catch {
          // It has ended already.
        }
      };
      return { pid: child.pid, kill, done, firstOutput };
    },
    /** As `spawn`, in a warm process if one will do. That has no `pid`, and is handed SIGINT and SIGTERM. */
    start(args, options = {}) {
      return monitor.startIfWarm(args, options) ?? monitor.spawn(args, options);
    },
    startIfWarm(args, { env, stdin, onOutput }) {
      const command = { args: args.map(String), cwd: dir, env: variables(env), stdin };
      return !monitor.cold && mayRunWarm(command) ? startWarm(command, onOutput) : undefined;
    },
    /** Runs it, as `start` does. A last argument that is an object holds `env` and `stdin`. */
    run(...args) {
      const options = typeof args.at(-1) === "object" ? args.pop() : {};
      return monitor.start(args, options).done;
    },
    /** Runs it with `--json`, and returns the document with the exit code as `exit`. */
    async json(...args) {
      const { code, stdout, stderr } = await monitor.run("--json", ...args);
      assert.equal(stderr, "", `standard error of ${args.join(" ")}`);
      return Object.defineProperty(JSON.parse(stdout), "exit", { value: code });
    },
    /** As `json`, and it must succeed. */
    async ok(...args) {
      const result = await monitor.json(...args);
      assert.equal(result.exit, 0, JSON.stringify(result));
      return result;
    },
    async log(...args) {
      return (await monitor.run("log", ...args)).stdout.split("\n").filter(Boolean).map((line) =>
        JSON.parse(line)
      );
    },
    /** Reaches into the store, as a tamperer or an old release would. */
    sql(statement, path = store) {
      const db = new DatabaseSync(path, { timeout: 30_000 });
      try {
        return /^\s*(select|pragma [^=]*$)/i.test(statement)
          ? db.prepare(statement).all()
          : db.exec(statement);
      } finally {
        db.close();
      }
    },
    [Symbol.dispose]: () => Deno.removeSync(dir, { recursive: true }),
  };
  return monitor;
}

/** A test that gets a monitor and an HTTPS site of its own. */
export function e2e(name, body, options = {}) {
  Deno.test({ name, ...options }, async (t) => {
    using monitor = newMonitor();
    await using site = await startSite();
    await body(monitor, site, t);
  });
}
