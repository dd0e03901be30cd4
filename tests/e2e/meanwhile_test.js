/** Edits and damage between the steps of a check. None may leave a watch silent. */
import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { page, sleep } from "../support/site.js";
import { listPage, OLD_JOBS, watchList, watchProduct } from "../support/things.js";

e2e("a held change still alerts when its text has gone", async (monitor, site) => {
  const ways = {
    dropped: () => monitor.ok("edit", "dropped", "--keep", 0, "--confirm", 1),
    altered: () =>
      monitor.sql("UPDATE snapshots SET body = x'00' WHERE rowid = (SELECT max(rowid) FROM snapshots)"),
  };
  for (const [name, loseText] of Object.entries(ways)) {
    await monitor.ok("check", site.set(`/${name}`, page(`${name} before`)), "--name", name, "--confirm", 2);
    site.set(`/${name}`, page(`${name} after`));
    assert.deepEqual((await monitor.ok("check", name)).pending, { seen: 1, needed: 2 });
    await loseText();
    assert.equal((await monitor.ok("check", name)).status, "changed", name);
  }
});

e2e("a run leaves out the watches that are removed or paused while they wait", async (monitor, site) => {
  const { promise, resolve } = Promise.withResolvers();
  await monitor.ok("add", site.set("/slow", () => promise), "--name", "slow");
  for (const name of ["removed", "paused"]) {
    await monitor.ok("add", site.set(`/${name}`, page(name)), "--name", name);
  }
  const run = monitor.ok("run", "--per-host", 1);
  while (site.requests.length === 0) await sleep(20);
  await monitor.ok("remove", "removed");
  await monitor.ok("pause", "paused");
  resolve(page("slow"));
  const { results, skipped } = await run;
  assert.deepEqual([results.map(({ name }) => name), skipped.map(({ name }) => name)], [["slow"], [
    "removed",
    "paused",
  ]]);
  assert.equal(site.requests.length, 1);
});

e2e("a limit that a change of currency passed fires at the next price", async (monitor, site) => {
  const check = await watchProduct(
    monitor,
    site,
    "kettle",
    { price: 120 },
    "--when-price",
    "<100",
    "--keep",
    0,
  );
  const statuses = [];
  for (const price of [90, 50, 40]) statuses.push((await check({ price, currency: "USD" })).status);
  assert.deepEqual(statuses, ["changed", "changed", "changed_filtered"]);
});

e2e("a rule on stock that the page does not state is noted at once", async (monitor, site) => {
  const url = site.set(
    "/",
    `<h1>Kettle</h1><script type="application/ld+json">${
      JSON.stringify({ "@type": "Product", name: "Kettle", offers: { price: "59.90", priceCurrency: "EUR" } })
    }</script>`,
  );
  assert.equal((await monitor.ok("check", url, "--type", "product")).blind, undefined);
  assert.equal((await monitor.ok("check", url, "--when-stock", "in")).blind, true);
});

e2e("a list at a new address does not remember the old one's items", async (monitor, site) => {
  await watchList(monitor, site, "jobs");
  const others = [1, 2].map((n) => [`Other job ${n}`, `https://jobs.example/other/${n}`]);
  await monitor.ok("check", site.set("/other", listPage(others)), "--name", "jobs");
  site.set("/other", listPage([OLD_JOBS[0], ...others]));
  assert.equal((await monitor.ok("check", "jobs")).new_item_count, 1);
});
