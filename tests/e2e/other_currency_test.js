/** A product whose price comes in another currency. */
import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { watchProduct } from "../support/things.js";
import { alerted, shop, watching } from "../support/watched_pages.js";

const euros = (price) => shop({ price }), pounds = (price) => shop({ price, sign: "£" });

e2e("another currency is told once, however often it comes back", async (monitor, site) => {
  const see = await watching(monitor, site, {
    all: ["--type", "product"],
    bare: ["--type", "product", "--keep", "0"],
    limit: ["--when-price", "<30"],
    stock: ["--when-stock", "any"],
  });
  await see(euros(60));
  const moved = await see(pounds(70));
  assert.equal(alerted(moved), "all bare limit");
  assert.deepEqual([moved.all.title, moved.all.importance], [
    "Steel Kettle: €60.00 → £70.00, in another currency",
    "normal",
  ]);
  const history = [
    ...[pounds(70), euros(60), pounds(70), euros(60), pounds(70)].map((page) => [page, ""]),
    // A sale, in both.
    [euros(50), "all bare"],
    [pounds(58), "all bare"],
    [euros(50), ""],
    [pounds(58), ""],
    // A sale that is seen in one, and may be over.
    [pounds(45), "all bare"],
    [euros(50), "all bare"],
    [pounds(45), ""],
    [euros(50), ""],
  ];
  for (const [i, [page, expected]] of history.entries()) {
    assert.equal(alerted(await see(page)), expected, `${i}`);
  }
  const { stays, goes } = await monitor.ok("backtest", "all");
  assert.deepEqual([stays, goes], [5, 0]);
  await monitor.ok("verify");
});

e2e("with --confirm, another currency is told when it lasts", async (monitor, site) => {
  const see = await watching(monitor, site, { sure: ["--type", "product", "--confirm", "2"] }), told = [];
  for (const page of [euros(60), pounds(70), euros(60), pounds(70), pounds(70), pounds(70)]) {
    told.push(alerted(await see(page)));
  }
  assert.deepEqual(told, ["", "", "", "", "sure", ""]);
});

e2e("a group tells once of a shop that leaves its currency", async (monitor, site) => {
  const flags = ["--group", "kettle", "--when-price", "<50"], statuses = [];
  const cheap = await watchProduct(monitor, site, "cheap", { price: 80 }, ...flags);
  await watchProduct(monitor, site, "dear", { price: 95 }, ...flags);
  for (const [price, currency] of [[70, "GBP"], [80, "EUR"], [70, "GBP"]]) {
    statuses.push((await cheap({ price, currency })).status);
  }
  assert.deepEqual(statuses, ["changed", "changed_filtered", "changed_filtered"]);
  const { stays, goes } = await monitor.ok("backtest", "cheap");
  assert.deepEqual([stays, goes], [1, 0]);
});
