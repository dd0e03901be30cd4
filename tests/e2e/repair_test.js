import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { appTest } from "../support/app.js";
import { connect } from "../support/mcp.js";
import { e2e } from "../support/monitor.js";
import { buildRelease, hasHistory, RELEASES } from "../support/released.js";

const plans = (name, price, team = "Team") =>
  `<!doctype html><meta charset="utf-8"><title>Plans</title><h1>Plans</h1><p>Choose the plan that suits your work.</p><table>
  <tr><td>Solo<td class="${name}">$9<tr><td>${team}<td class="${name} team-${name}">$${price}</table>`;

async function broken(monitor, site, name = "plans", team = undefined) {
  const url = site.set("/plans", plans("price", 20, team));
  await monitor.ok(
    "check",
    url,
    `--name=${name}`,
    "--target",
    ".team-price",
    "--fail-after",
    1,
    "--every",
    "1d",
  );
  site.set("/plans", plans("amount", 25, team));
}

e2e(
  "a broken target's failure has a command that mends it, whatever the page and the name hold",
  async (monitor, site) => {
    const name = "-it's $(touch made)";
    await broken(monitor, site, name, "Team's `touch made`; $(touch made) \\");
    const { error, notification_seq } = await monitor.json("check", `--name=${name}`);
    assert.match(error.repair.sample, /\$25$/);
    const command = error.message.split("To watch that: ")[1];
    for (const args of [["status"], ["show", notification_seq]]) {
      assert.ok((await monitor.run(...args)).stdout.includes(command), args[0]);
    }
    const env = { ...monitor.env, PATH: `${dirname(monitor.bin)}:${monitor.env.PATH}`, BIN: monitor.bin };
    const script = `monitor() { "$BIN" "$@"; }; ${command}`;
    const { stdout } = await new Deno.Command("sh", { args: ["-c", script], cwd: monitor.dir, env }).output();
    assert.match(new TextDecoder().decode(stdout), /recovered[^]*against what it last said[^]*\$20[^]*\$25/);
    assert.ok(!existsSync(join(monitor.dir, "made")));
    assert.equal((await monitor.ok("check", `--name=${name}`)).status, "unchanged");
  },
);

e2e("an agent mends a broken watch in two short calls", async (monitor, site) => {
  await broken(monitor, site);
  await using agent = await connect(monitor);
  const failed = await agent.call("check_url", { name: "plans" }), { name, options } = failed.error.repair;
  assert.match(failed.error.message, /to the part "Team", which now says "Team \| \$25".*call check_url/);
  const mended = await agent.call("check_url", { name, ...options });
  assert.deepEqual([mended.status, mended.removed, mended.added], ["changed", ["$20"], ["Team | $25"]]);
  // JSON has at least two characters to a token.
  assert.ok(failed.size + mended.size < 3_000, `${failed.size} + ${mended.size}`);
});

e2e("a watch that keeps no text is offered a repair too", async (monitor, site) => {
  await monitor.ok(
    "check",
    site.set("/plans", plans("price", 20)),
    "--name=plans",
    "--target=.team-price",
    "--keep=0",
  );
  site.set("/plans", plans("amount", 25));
  assert.deepEqual((await monitor.json("check", "plans")).error.repair.options, {
    target: "body",
    part: ["Team"],
  });
});

e2e("a target that broke before the upgrade is offered a repair", async (monitor, site) => {
  const released = monitor.withProgram(await buildRelease(RELEASES[2]));
  await released.ok("check", site.set("/plans", plans("price", 20)), "--name=plans", "--target=.team-price");
  site.set("/plans", plans("price-tag", 25));
  assert.equal((await monitor.json("check", "plans")).error.repair.sample, "Team | $25");
}, { ignore: !await hasHistory(RELEASES[2]) });

appTest(
  "one click on a failure accepts its repair, and shows what the watch says now",
  async ({ monitor, app }) => {
    await app.go("/watches/1");
    await app.sees("Choose another");
    await app.isSound();
    await app.go("/changes/1");
    await app.sees('which now says "Team | $25"');
    await app.press("Watch that");
    await app.sees("against what it last said");
    assert.deepEqual(
      (await monitor.ok("list")).watches.map(({ target, part, health }) => [target, part, health]),
      [["body", ["Team"], "ok"]],
    );
    await app.go("/changes/1");
    await app.sees("which now says");
    await app.loses("Watch that");
  },
  {
    // A running server may make a new watch's first check too, and record that success after the failure.
    async before(monitor, site) {
      await broken(monitor, site);
      await monitor.json("check", "plans");
    },
  },
);
