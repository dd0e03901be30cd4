#!/usr/bin/env node
// The npm package's `monitor`: starts the bundle on the Deno that the package depends on.
const { spawn } = require("node:child_process");
const { join } = require("node:path");
const process = require("node:process");
const { isatty } = require("node:tty");
const { denoFlags, tunedCommands, v8Tuning } = require("./package.json");

function fail(error) {
  const cause = error.message.split("\n")[0];
  console.error(
    `monitor: Deno cannot start (${cause}). Reinstall with optional dependencies, on a system that Deno supports.`,
  );
  process.exit(1);
}

function start(deno, args, env) {
  // From Node 22.15, Deno takes over this process, and there is nothing to pass on.
  if (process.execve && process.platform !== "win32") process.execve(deno, [deno, ...args], env);
  const child = spawn(deno, args, { env, stdio: "inherit" }).on("error", fail);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    // A terminal sends Ctrl-C to both processes, and a second one would mean "do not finish".
    process.on(signal, () => (signal === "SIGINT" && [0, 1, 2].some(isatty)) || child.kill(signal));
  }
  child.on("exit", (code, signal) => {
    process.exitCode = code ?? 1;
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  });
}

try {
  start(
    // Not the package's own command, which passes no signal on. This also works if npm skipped its install script.
    require("deno/install_api.cjs").runInstall(),
    [
      "run",
      "--quiet",
      "--no-config",
      "--no-lock",
      ...process.argv.some((word) => tunedCommands.includes(word)) ? [v8Tuning] : [],
      ...denoFlags,
      join(__dirname, "lib", "main.js"),
      ...process.argv.slice(2),
    ],
    { ...process.env, DENO_NO_UPDATE_CHECK: "1", DENO_NO_PACKAGE_JSON: "1" },
  );
} catch (error) {
  fail(error);
}
