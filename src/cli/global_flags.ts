import type { Flags } from "./args.ts";

/** Accepted before or after any subcommand. */
export const GLOBAL_FLAGS: Flags = {
  json: { help: "Print one JSON document" },
  "state-path": {
    value: "FILE",
    help: "The store (MONITOR_STATE_PATH); default ~/.local/share/monitor/state.sqlite3",
  },
  "allow-http": { help: "Allow plain HTTP (MONITOR_ALLOW_HTTP=1)" },
  "allow-private": {
    value: "LIST",
    repeatable: true,
    help: "Private addresses, ranges or host names to allow (MONITOR_ALLOW_PRIVATE)",
  },
  "allow-host": {
    value: "LIST",
    repeatable: true,
    help: "Fetch from these hosts only (MONITOR_ALLOW_HOSTS)",
  },
  "ca-file": { value: "PEM", help: "Also trust this certificate authority (MONITOR_CA_FILE)" },
  proxy: { value: "URL", help: "An upstream proxy (HTTPS_PROXY, HTTP_PROXY, NO_PROXY)" },
  contact: { value: "ADDRESS", help: "Your mail address or URL, for the User-Agent (MONITOR_CONTACT)" },
  nats: { value: "URL", help: "Have workers fetch pages, through this broker (MONITOR_NATS_URL)" },
  "nats-creds": { value: "FILE", help: "The broker's credentials file (MONITOR_NATS_CREDS)" },
  "model-url": {
    value: "URL",
    help: "OpenAI-compatible API for --about (MONITOR_MODEL_URL, MONITOR_MODEL_KEY)",
  },
  model: { value: "NAME", help: "The model to ask there (MONITOR_MODEL)" },
  help: { short: "h", help: "Show help" },
  version: { help: "Show the version" },
};
