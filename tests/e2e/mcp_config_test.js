import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { connect } from "../support/mcp.js";
import { e2e } from "../support/monitor.js";
import { page } from "../support/site.js";

const PAGE = Deno.readTextFileSync(join(import.meta.dirname, "../../docs/reference/mcp.md"));

/** The arguments of `monitor` in each configuration of the page. */
function documented() {
  const section = PAGE.split(/^## /m).find((text) => text.startsWith("Configuration"));
  const commands = [...section.matchAll(/ -- monitor (.*)/g)].map(([, words]) => words.split(" "));
  const files = [...section.matchAll(/^```json\n(.*?)^```/gms)].map(([, json]) => JSON.parse(json));
  return [...commands, ...files.map(({ mcpServers, servers = mcpServers }) => servers.monitor.args)];
}

e2e(
  "each documented MCP configuration names its store and its hosts by flags alone",
  async (monitor, site) => {
    const url = site.set("/", page("One"));
    const configurations = documented();
    assert.equal(configurations.length, 4);
    for (const [i, [, ...args]] of configurations.entries()) {
      const HOME = join(monitor.dir, `home${i}`);
      await using agent = await connect(monitor, { args, env: { HOME } });
      const { error } = await agent.call("check_url", { name: "outside", url });
      assert.equal(error.code, "policy_refused");
      await agent.call("save_watch", { name: "inside", url: "https://example.com/" });
      assert.ok(existsSync(join(HOME, ".local/share/monitor/state.sqlite3")));
    }
    assert.deepEqual([site.connections, existsSync(monitor.store)], [0, false]);
  },
);
