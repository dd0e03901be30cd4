import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { browserTest } from "../support/browser.js";
import { e2e } from "../support/monitor.js";

const NO_BROWSER = { env: { PATH: "/nonexistent" } };
const LINUX = { ignore: Deno.build.os !== "linux" };
const statuses = ({ checks }) => checks.map(({ part, status }) => `${part} ${status}`);

browserTest("doctor passes a sound set-up, creates no store and shows no password", async (monitor, site) => {
  const result = await monitor.ok("doctor", "--proxy", `http://u:sesame@127.0.0.1:${site.port}`);
  assert.deepEqual(statuses(result), [
    "store ok",
    "policy ok",
    `browser ${Deno.uid() === 0 ? "warning" : "ok"}`,
  ]);
  assert.match(result.checks[2].message, /Chrome\/\d+/);
  assert.doesNotMatch(JSON.stringify(result), /sesame/);
  assert.equal(existsSync(monitor.store), false);
  assert.equal(site.connections, 0);
});

e2e("a missing browser fails doctor only once a watch needs it", async (monitor, site) => {
  const { code, stdout } = await monitor.run("doctor", NO_BROWSER);
  assert.equal(code, 0);
  assert.match(stdout, /browser +warning .*apt install chromium/);
  await monitor.ok("add", site.origin, "--adapter", "browser");
  const result = await monitor.json("doctor", NO_BROWSER);
  assert.deepEqual([result.exit, result.ok, result.error.code], [1, false, "browser_missing"]);
}, LINUX);

e2e("doctor says how to mend the store and the policy", async (monitor, site) => {
  const doctor = (...args) => monitor.json("doctor", ...args, NO_BROWSER);
  await monitor.ok("add", site.origin, "--name", "shop");
  Deno.chmodSync(monitor.store, 0o644);
  const narrow = await doctor("--allow-private", "127.0.0.2");
  assert.deepEqual(statuses(narrow), ["store warning", "policy failed", "browser warning"]);
  assert.match(narrow.checks[0].message, /chmod 600/);
  assert.match(narrow.checks[1].message, /"shop".*--allow-private 127\.0\.0\.1/);

  const notes = join(monitor.dir, "notes.txt");
  Deno.writeTextFileSync(notes, "Not a store");
  const broken = await doctor("--state-path", notes, "--ca-file", notes);
  assert.deepEqual([broken.exit, ...broken.checks.map(({ code }) => code)], [
    3,
    "store_foreign",
    "usage",
    undefined,
  ]);
  assert.equal((await doctor("--state-path", join(notes, "store"))).error.code, "store_unavailable");
}, LINUX);
