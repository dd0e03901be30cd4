/** No compiled file can be made offline, so these run the bundle under the flags that `deno task compile` bakes in. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { bundle } from "../../scripts/build.ts";
import { bakedFlags } from "../../scripts/compile.ts";
import { e2e } from "../support/monitor.js";
import { attempt } from "../support/programs.js";
import { page, startSite } from "../support/site.js";
import { NEEDS_CHROMIUM } from "../support/viewer.js";

e2e("a baked host list holds whatever the flags say, and leaves the browser working", async (monitor) => {
  await using listed = await startSite({ host: "localhost", tls: false });
  await using other = await startSite({ host: "localhost", tls: false });
  const built = join(dirname(monitor.bin), "lib"), lib = join(monitor.dir, "lib");
  await (existsSync(join(built, "main.js")) ? Deno.symlink(built, lib) : bundle(lib));
  const start = ["run", "--no-config", ...bakedFlags([`localhost:${listed.port}`]), "lib/main.js"];
  const check = async (site, ...flags) => {
    const args = [
      ...start,
      "--json",
      "--allow-http",
      "--allow-private",
      "localhost",
      "check",
      site.set("/", page("text")),
      ...flags,
    ];
    return JSON.parse(
      (await attempt(Deno.execPath(), args, { cwd: monitor.dir, env: monitor.env, clearEnv: true })).stdout,
    );
  };
  for (const adapter of ["direct", "browser"]) {
    assert.partialDeepStrictEqual(await check(listed, "--adapter", adapter), { status: "baseline_created" });
    assert.partialDeepStrictEqual(await check(other, "--adapter", adapter), {
      error: { code: "policy_refused" },
    });
    assert.equal(
      (await check(other, "--adapter", adapter, "--allow-host", `localhost:${other.port}`)).status,
      "failed",
    );
  }
  assert.equal(other.connections, 0);
}, NEEDS_CHROMIUM);

Deno.test("a list that is empty or misspelt is refused, and never means every host", () => {
  for (const list of ["", ",", "https://example.com/"]) {
    assert.throws(() => bakedFlags([list]), /--allow-host/);
  }
});
