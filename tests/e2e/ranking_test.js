import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { shop, watching } from "../support/watched_pages.js";

const WEATHER = ["sunny", "light rain", "foggy", "windy", "snow", "cloudy"];
const page = (day, more = "") =>
  `<main><h1>Harbour</h1><p>Weather: ${
    WEATHER[day]
  }</p><h2>Rules</h2><p>Keep to the channel.</p>${more}</main>`;
const levels = (results) => Object.values(results).map(({ importance }) => importance).join(" ");

e2e(
  "a watch learns a restless slot with or without noise removal, and a backtest agrees",
  async (monitor, site) => {
    const see = await watching(monitor, site, {
      plain: [],
      quiet: ["--noise", "auto"],
    });
    for (const day of [0, 1, 2, 3]) await see(page(day));
    const { plain } = await see(page(4));
    assert.deepEqual([plain.status, plain.importance], ["changed", "low"]);
    assert.equal(plain.importance_reason, "this place changes at nearly every check");

    const clause = await see(page(5, "<p>Boats must leave their berths before the storm season.</p>"));
    assert.equal(levels(clause), "high high");
    assert.match(clause.plain.title, /^plain: Rules: added “Boats must leave/);

    const { steps } = await monitor.ok("backtest", "plain");
    assert.deepEqual(steps.map(({ importance }) => importance), ["high", "low", "low", "normal", "normal"]);
    assert.equal(steps[0].title, clause.plain.title);
    await monitor.ok("replay");
  },
);

e2e(
  "a watch that keeps no text learns one too, and is not low for what comes beside it",
  async (monitor, site) => {
    const see = await watching(monitor, site, { unkept: ["--keep", "0"] });
    for (const day of [0, 1, 2, 3]) await see(page(day));
    assert.equal(levels(await see(page(4))), "low");
    assert.equal(levels(await see(page(5, "<p>No mooring.</p>"))), "normal");
  },
);

e2e("checks that find no change keep a slot from counting as restless", async (monitor, site) => {
  const see = await watching(monitor, site, { plain: [] });
  for (const day of [0, 1, 1, 2, 2, 3, 3]) await see(page(day));
  assert.equal(levels(await see(page(4))), "normal");
  assert.equal((await monitor.ok("backtest", "plain")).steps[0].importance, "normal");
});

e2e("a new low, a restock and a rule are high, and a price rise is not", async (monitor, site) => {
  const see = await watching(monitor, site, { all: ["--type", "product"], ruled: ["--when-price", "any"] });
  await see(shop({ price: 100 }));
  const reasons = [];
  for (const offer of [{ price: 63 }, { price: 99 }, { price: 97 }, { price: 80 }, {}, { price: 80 }]) {
    const { all, ruled } = await see(shop(offer));
    reasons.push(`${all.importance}: ${all.importance_reason}`);
    if (ruled.status === "changed") assert.equal(ruled.importance_reason, "a rule of this watch fired");
  }
  assert.deepEqual(reasons, [
    "high: the price is the lowest yet",
    "normal: the price changed",
    "normal: the price changed",
    "high: the price fell by a tenth or more",
    "normal: the stock changed",
    "high: it is back in stock",
  ]);
});

e2e("a move that comes with a slight change passes a channel's threshold", async (monitor, site) => {
  await monitor.ok("channel", "add", "phone", site.set("/phone", "ok"), "--min-importance", "high");
  await monitor.ok("check", site.set("/old", page(0)), "--name", "harbour");
  site.set("/old", { status: 301, headers: { location: site.set("/new", page(1)) } });
  assert.equal((await monitor.json("check", "harbour")).importance, "normal");
  await monitor.ok("deliver");
  assert.match(site.requests.find(({ path }) => path === "/phone").body, /has moved/);
});
