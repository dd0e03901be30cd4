/** How the program is started, whichever way it is built. */

/** The modules that run as workers, which no import names. */
export const WORKERS = [
  "src/observe/fetch_worker.ts",
  "src/observe/parse_worker.ts",
  "src/observe/proxy_worker.ts",
  "src/store/job_worker.ts",
  "src/cli/progress/worker.ts",
];

/** The variables that the program can read. Any other reads as unset. */
const VARIABLES = [
  ["MONITOR_*", "DWM_*", "HOME", "USERPROFILE", "XDG_DATA_HOME", "LOGNAME", "USER", "USERNAME"],
  ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy"],
  // Set for a moment, to hand --ca-file to Deno.
  ["DENO_CERT"],
  // Whether a console on Windows shows colours.
  ["WT_SESSION"],
  // To find Chromium, and to hand on to it.
  ["PATH", "Path", "LOCALAPPDATA", "ProgramFiles", "ProgramFiles(x86)", "SystemRoot"],
  ["TZ", "LD_LIBRARY_PATH", "FONTCONFIG_FILE", "CHROME_DEVEL_SANDBOX"],
].flat();

/**
 * V8's settings for the commands that keep workers. The top compiler tier costs more than it saves, since each worker
 * pays again; the other two keep the sum of the heaps small. Any V8 flag voids the code that Deno has precompiled,
 * which slows start-up, so a launcher passes this only when an argument is one of `TUNED_COMMANDS`.
 */
export const V8_TUNING = "--v8-flags=--no-turbofan,--max-semi-space-size=4,--heap-growing-percent=40";
export const TUNED_COMMANDS = ["run", "mcp", "serve", "worker"];

/** Deno's flags, each of which a compiled file obeys too. `hosts` is a network allowlist that nothing at run time can widen. */
export function denoFlags(hosts?: string): string[] {
  return [
    "--no-prompt",
    "--unstable-worker-options",
    "--allow-read",
    "--allow-write",
    "--allow-run",
    // Port 0 lets the browser's proxy listen, and allows no connection.
    hosts ? `--allow-net=${hosts},127.0.0.1:0` : "--allow-net",
    `--allow-env=${VARIABLES.join(",")}`,
    "--ignore-env",
    "--allow-sys=uid,gid,userInfo,hostname,networkInterfaces",
  ];
}

/** The project's folder. */
export const ROOT: string = `${import.meta.dirname}/..`;

/** Runs Deno in the project's folder, and exits if it fails. */
export async function deno(args: string[], env: Record<string, string> = {}): Promise<void> {
  const { code } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT, env }).spawn().status;
  if (code !== 0) Deno.exit(code);
}
