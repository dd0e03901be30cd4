import { join, resolve } from "node:path";
import { isWeb } from "../core/address/url.ts";
import { usageError } from "../core/errors.ts";

/** The operator's choices, from the global flags and the environment. No watch or caller can change them. */
export interface Settings {
  statePath?: string;
  allowHttp?: boolean;
  allowPrivate?: string[];
  allowHosts?: string[];
  caFile?: string;
  proxy?: string;
  contact?: string;
  /** The broker through which workers on other machines fetch pages, and the path of its credentials file. */
  nats?: { url: string; creds?: string };
  /** The server and the name of the language model that judges wishes. */
  modelUrl?: string;
  model?: string;
  /** The process is there for one page, and then ends. */
  onePage?: boolean;
  /** The variables that the program may read. */
  env: Readonly<Record<string, string>>;
}

/** The user's home folder. */
export function homeOf({ env }: Settings): string {
  const home = env.HOME || env.USERPROFILE;
  if (!home) throw usageError("HOME is not set, so there is no default store. Name one with --state-path.");
  return home;
}

/** Where the store is. */
export function statePathOf(settings: Settings): string {
  const { env } = settings;
  if (settings.statePath === "") throw usageError("--state-path needs a file name.");
  const chosen = settings.statePath ?? (env.MONITOR_STATE_PATH || env.DWM_STATE_PATH);
  // No shell expands the tilde in an MCP client's configuration.
  if (chosen) return resolve(chosen.replace(/^~(?=\/)/, () => homeOf(settings)));
  return resolve(
    join(env.XDG_DATA_HOME || join(homeOf(settings), ".local", "share"), "monitor", "state.sqlite3"),
  );
}

/** The noise setting of a new watch. */
export function defaultNoiseOf({ env }: Settings): "auto" | "off" {
  const value = env.MONITOR_NOISE?.trim().toLowerCase() || "off";
  if (value !== "auto" && value !== "off") {
    throw usageError(`MONITOR_NOISE must be auto or off, not "${value}".`);
  }
  return value;
}

/** The addresses at which people reach the app, parted by spaces or commas. Each is given a last slash. */
export function readPublicUrls(typed = ""): URL[] {
  return (typed.match(/[^\s,]+/g) ?? []).map((one) => {
    const url = URL.parse(one.replace(/\/*$/, "/"));
    if (!isWeb(url) || url.href !== url.origin + url.pathname || !/^(\/[\w.~-]+)*\/$/.test(url.pathname)) {
      throw usageError(
        `A public URL is an address such as https://nas.example/monitor/, and "${one}" is not.`,
      );
    }
    if (/^\/(api|assets|healthz|metrics)\//.test(url.pathname)) {
      throw usageError(
        `The server has its own use for the path of "${one}". Choose another, such as /monitor/.`,
      );
    }
    return url;
  });
}
