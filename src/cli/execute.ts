import { commandLineAdvice } from "../app/advice.ts";
import { type Caller, OPERATOR } from "../app/caller.ts";
import { Context } from "../app/context.ts";
import { Runtime } from "../app/runtime.ts";
import type { Settings } from "../app/settings.ts";
import type { Args } from "./args.ts";
import type { Command } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { print, printJson, unlessClosed } from "./output.ts";
import { showProgress } from "./progress/show.ts";

/** Runs a command with no more permissions than it needs, and prints its outcome. */
export async function execute(command: Command, args: Args): Promise<number> {
  const usual = settingsOf(args);
  const settings = command.settings?.(usual, args) ?? usual;
  if (!args.on("json") && !args.on("quiet")) showProgress();
  await using runtime = new Runtime(settings);
  for (const name of ["net", "run"] as const) {
    if (!command.needs.includes(name)) Deno.permissions.revokeSync({ name });
  }
  if (!command.needs.includes("write")) {
    runtime.onStoreOpen = () => Deno.permissions.revokeSync({ name: "write" });
  }
  const { json, text, warnings = [], unheard = [], exit = 0 } = await command.run(
    new Context(runtime, operator(settings)),
    args,
    COMMANDS,
  );
  // Whether or not anybody reads the result, the exit code and the errors stand.
  const told = !args.on("json")
    ? print(text?.() ?? "")
    : printJson(json === undefined ? [] : [JSON.stringify(json)]);
  const closed = await unlessClosed(told) === "closed";
  const errors = closed ? [...unheard, ...warnings] : args.on("json") ? [] : warnings;
  await unlessClosed(print(errors.join("\n"), Deno.stderr));
  return exit;
}

function operator(settings: Settings): Caller {
  let user: string | undefined;
  return {
    frontEnd: "cli",
    name: () => user ??= userName(settings),
    capabilities: OPERATOR,
    advise: commandLineAdvice,
    deliveryMs: 60_000,
    canWait: true,
  };
}

function settingsOf(args: Args): Settings {
  const env = Deno.env.toObject(), url = args.text("nats") ?? env.MONITOR_NATS_URL;
  return {
    statePath: args.text("state-path"),
    allowHttp: args.on("allow-http"),
    allowPrivate: args.list("allow-private"),
    allowHosts: args.list("allow-host"),
    caFile: args.text("ca-file"),
    proxy: args.text("proxy"),
    contact: args.text("contact"),
    nats: url ? { url, creds: args.text("nats-creds") ?? env.MONITOR_NATS_CREDS } : undefined,
    modelUrl: args.text("model-url") ?? env.MONITOR_MODEL_URL,
    model: args.text("model") ?? env.MONITOR_MODEL,
    env,
  };
}

/** The system's word comes first, since anybody can set USER. */
function userName({ env }: Settings): string {
  try {
    return process.getBuiltinModule("node:os").userInfo().username;
  } catch {
    // A container may run as a user who has no entry in the password file.
    return env.LOGNAME || env.USER || env.USERNAME || `uid ${Deno.uid()}`;
  }
}
