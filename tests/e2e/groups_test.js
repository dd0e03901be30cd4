import assert from "node:assert/strict";
import { appTest } from "../support/app.js";
import { connect } from "../support/mcp.js";
import { e2e } from "../support/monitor.js";
import { page } from "../support/site.js";
import { listPage, OLD_JOBS, productPage, watchList, watchProduct } from "../support/things.js";

for (const [how, answer] of [["fails", { status: 503 }], ["withdraws it", page("Our other kettles")]]) {
  e2e(`the check that takes out a shop that ${how} tells the user`, async (monitor, site) => {
    const cheap = await watchProduct(monitor, site, "cheap", { price: 80 }, "--group", "kettle");
    await watchProduct(monitor, site, "dear", { price: 95 }, "--group", "kettle");
    const standing = async () => [
      (await monitor.ok("list")).groups[0].best[0].name,
      ...(await monitor.ok("inbox")).items.map(({ monitor_name, kind }) => `${monitor_name} ${kind}`).sort(),
    ];
    site.set("/cheap", answer);
    for (let i = 0; i < 3; i++) {
      assert.deepEqual(await standing(), ["cheap"]);
      await monitor.json("check", "--name", "cheap");
    }
    assert.deepEqual(await standing(), ["dear", "cheap failing"]);
    await cheap({ price: 80 });
    assert.deepEqual(await standing(), ["cheap", "cheap failing", "cheap recovered"]);
  });
}

e2e("two processes that each find a drop tell the group's crossing once", async (monitor, site) => {
  const flags = ["--group", "kettle", "--when-price", "<90"];
  const a = await watchProduct(monitor, site, "a", { price: 100 }, ...flags);
  const b = await watchProduct(monitor, site, "b", { price: 105 }, ...flags);
  await Promise.all([a({ price: 85 }), b({ price: 80 })]);
  const { items } = await monitor.ok("inbox");
  assert.deepEqual(items.map(({ group }) => group), ["kettle"]);

  const { watches, groups: [{ best: [best] }] } = await monitor.ok("list");
  assert.deepEqual([watches.map(({ product }) => product.price), best.name], [[85, 80], "b"]);
  assert.match((await monitor.run("list")).stdout, /€85\.00, in stock +kettle[^]*the best is €80\.00 at b/);
  assert.match((await monitor.run("export")).stdout, /group: kettle/);
  const refused = await monitor.run("add", site.set("/terms", page("Terms")), "--group", "kettle");
  assert.match(
    refused.stderr,
    /group cannot go with the type auto\. It needs the type product or the type list/,
  );
  await monitor.ok("verify");
});

e2e("two processes that find one job on two boards tell it once", async (monitor, site) => {
  const names = ["a", "b"], boards = [];
  for (const name of names) boards.push(await watchList(monitor, site, name, "--group", "jobs"));
  const results = await Promise.all(
    boards.map((check, i) => check([["Night baker", `/jobs/${i}`, "Leeds", "Acme Bakery"], ...OLD_JOBS])),
  );
  assert.deepEqual(results.map(({ status }) => status).sort(), ["changed", "changed_filtered"]);
  const { name } = results.find(({ status }) => status === "changed_filtered");
  assert.match(
    (await monitor.run("history", name)).stdout,
    /Night baker \(held back: told by \w, in notification 1\)/,
  );
});

e2e("a group remembers through an archive and a replay", async (monitor, site) => {
  const flags = ["--group", "kettle", "--when-price", "lowest"], shops = [], boards = [];
  for (const name of ["a", "b"]) {
    shops.push(await watchProduct(monitor, site, `shop-${name}`, { price: 100 }, ...flags));
    boards.push(await watchList(monitor, site, name, "--group", "jobs"));
  }
  const post = (i) => boards[i]([["Night baker", `/jobs/${i}`, "Leeds", "Acme Bakery"], ...OLD_JOBS]);
  await post(0);
  for (const price of [80, 100]) await shops[0]({ price });
  await monitor.ok("archive", "--before", "2100-01-01", "--to", "old");
  await monitor.ok("replay");
  const results = [await post(1), await shops[1]({ price: 90 }), await shops[1]({ price: 70 })];
  assert.deepEqual(results.map(({ status }) => status), ["changed_filtered", "changed_filtered", "changed"]);
  await monitor.ok("verify");
});

e2e("an agent sets up a group, and reads its best offer", async (monitor, site) => {
  await using agent = await connect(monitor);
  const sell = (name, price) => site.set(`/${name}`, productPage({ price }));
  for (const [name, price] of [["a", 100], ["b", 90]]) {
    await agent.call("save_watch", { name, url: sell(name, price), type: "product", group: "kettle" });
  }
  await monitor.ok("run");
  sell("b", 120);
  await monitor.ok("run");
  const { items: [{ group, best }] } = await agent.call("list_notifications");
  assert.deepEqual([group, best.name, best.price], ["kettle", "a", 100]);
  assert.deepEqual((await agent.call("list_watches")).watches[1].group_best, [best]);
});

appTest("a kettle at three shops is set up with no syntax typed", async ({ monitor, site, app }) => {
  const sell = (shop, price) => site.set(`/${shop}/kettle`, productPage({ price }));
  await app.fill("Address of a page", sell("north", 99.99));
  await app.sees("Kettle: €99.99, in stock");
  await app.choose("Price", "The lowest yet");
  await app.press("Start watching");
  await app.press("Add another shop");
  await app.fill("Address at the other shop", site.set("/jobs", listPage(OLD_JOBS)));
  await app.press("Add this shop");
  assert.match(await app.faultOf("Address at the other shop"), /product/);
  await app.fill("Address at the other shop", sell("north", 99.99));
  await app.press("Add this shop");
  await app.sees("being watched already");
  await app.fill("Address at the other shop", sell("south", 79.99));
  await app.press("Add this shop");
  await app.sees("Kettle at 2 shops");
  await app.press("Add another shop");
  await app.fill("Address at the other shop", sell("west", 109));
  await app.press("Add this shop");
  await app.sees(/€79\.99\s+Cheapest[^]*€99\.99[^]*€109\.00/, { within: ".shops" });
  assert.equal(await app.tab.$$eval(".prices svg g", (lines) => lines.length), 3);
  await app.isSound();

  sell("north", 94.99);
  await app.press("Check now");
  await app.sees("No alert. The group's best offer is €79.99");
  sell("north", 74.99);
  await app.press("Check now");
  await app.sees(/€79\.99 → €74\.99 \(-6%\) at .*, lowest yet/);
  assert.deepEqual((await monitor.ok("inbox")).items.map(({ group }) => group), ["Kettle"]);
});
