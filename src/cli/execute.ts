import { App } from "../app/app.ts";
import type { Settings } from "../app/settings.ts";
import type { Args } from "./args.ts";
import type { Command } from "./command.ts";
import { print, printJson } from "./output.ts";

/** Runs a command with no more permissions than it needs, and prints its outcome. */
export async function execute(command: Command, args: Args): Promise<number> {
  const usual = settingsOf(args);
  const settings = command.settings?.(usual, args) ?? usual;
  let user: string | undefined;
  const app = new App(settings, { kind: "cli", name: () => user ??= userName(settings) });
  for (const name of ["net", "run"] as const) {
    if (!command.needs.includes(name)) Deno.permissions.revokeSync({ name });
  }
  if (!command.needs.includes("write")) {
    app.onStoreOpen = () => Deno.permissions.revokeSync({ name: "write" });
  }
  try {
    const outcome = await command.run(app, args);
    if (!args.on("json")) {
      await print(outcome.text?.() ?? "");
      await print(outcome.warnings?.join("\n") ?? "", Deno.stderr);
    } else if (outcome.json !== undefined) await printJson([JSON.stringify(outcome.json)]);
    return outcome.exit ?? 0;
  } finally {
    await app.close();
  }
}

function settingsOf(args: Args): Settings {
  return {
    statePath: args.text("state-path"),
    allowHttp: args.on("allow-http"),
    allowPrivate: args.list("allow-private"),
    allowHosts: args.list("allow-host"),
    caFile: args.text("ca-file"),
    proxy: args.text("proxy"),
    env: Deno.env.toObject(),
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
