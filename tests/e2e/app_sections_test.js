/** The app's part in sections, pictures and evidence. */
import assert from "node:assert/strict";
import { appTest } from "../support/app.js";
import { verifyBundle } from "../support/bundle_verifier.js";
import { png } from "../support/pictures.js";
import { page, until } from "../support/site.js";

appTest(
  "a watch is made a section in its form, and the server follows its links",
  async ({ monitor, site, app }) => {
    for (const name of ["a", "b"]) site.set(`/policy-${name}`, page(`Policy ${name} allows 30 days`));
    await monitor.ok(
      "check",
      site.set("/", page('<a href="/policy-a">First</a> <a href="/policy-b">Second</a>')),
      "--name",
      "legal",
    );
    await app.go("/watches/1/edit");
    await app.press("Linked pages and documents");
    await app.fill("Also watch links", "policy-");
    await app.press("Save");
    await app.sees("Follows 2 links");
    await until(async () => (await monitor.ok("list", "legal")).watches.every(({ hash }) => hash));
    await app.isSound();
    site.set("/policy-b", page("Policy b allows 14 days"));
    await app.press("Check now");
    await app.sees("Changed", { within: ".members" });
    await app.press(`127.0.0.1:${site.port}/policy-b`);
    await app.sees("This is a link that legal follows");
    assert.doesNotMatch(await app.text("main"), /Edit|Pause|Remove/);
    await app.isSound();
    assert.deepEqual((await monitor.ok("inbox")).items.map(({ added }) => added), [[
      "Policy b allows 14 days",
    ]]);
  },
);

appTest(
  "a change of a picture shows before and after, and its place can be left out",
  async ({ monitor, site, app }) => {
    const check = (marks) => monitor.ok("check", site.set("/map.png", png(marks)), "--compare", "pixels");
    await check([]);
    await check([[10, 10, 20, 10]]);
    await app.go("/changes/1");
    await app.sees("1% of the picture changed");
    await app.tab.waitForFunction(() =>
      [...document.images].filter(({ naturalWidth }) => naturalWidth === 200).length === 2
    );
    await app.isSound();
    await app.press("Don't tell me");
    await app.sees("10,10,20,10");
    await app.fill("Areas of the picture", "10,10,20,10");
    await app.press("Save");
    await app.sees("for everybody.", { within: ".toasts" });
    assert.equal((await check([])).status, "changed_filtered");
  },
);

appTest(
  "a button gives a bundle that verifies, and no other file passes for a picture",
  async ({ monitor, site, server, app }) => {
    const url = site.set("/terms", page("Within 30 days"));
    await monitor.ok("check", url, "--evidence");
    const downloaded = await app.catchDownloads(`${monitor.dir}/downloads`);
    await app.go("/watches/1");
    await app.press("Download evidence");
    const bundle = Deno.readFileSync(await downloaded(".zip"));
    const { key } = await monitor.ok("checkpoint");
    assert.deepEqual(await verifyBundle(bundle, key), {
      url,
      text: "Within 30 days",
    });
    const [{ id }] = monitor.sql("SELECT id FROM files");
    const response = await fetch(`${server.origin}/api/v1/pictures/${id}`, {
      headers: { authorization: `Bearer ${server.token}` },
    });
    assert.deepEqual([response.status, (await response.json()).error.code], [410, "snapshot_pruned"]);
  },
);
