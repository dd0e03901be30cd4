/** What a product's page changes without settling its price or its stock. */
import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { buildRelease, hasHistory, RELEASES } from "../support/released.js";
import { alerted, shop, watching } from "../support/watched_pages.js";

const BADGE = '<span class="badge">Sold out</span>';

/** A page that shows `price`, and whose data says `stated`. */
function kettle({ price = 60, stated = price, currency = "EUR", availability, ...rest } = {}) {
  const offers = { price: stated, priceCurrency: currency, availability };
  const data = JSON.stringify({ "@type": "Product", name: "Steel Kettle", offers });
  return shop({ price, ...rest }).replace("</head>", `<script type="application/ld+json">${data}</script>$&`);
}

async function expectHistory(see, history) {
  for (const [page, expected, title] of history) {
    const results = await see(kettle(page));
    assert.equal(alerted(results), expected, JSON.stringify(page));
    if (title) assert.equal(results.all.title, `Steel Kettle: ${title}`);
  }
}

e2e("a sold-out label that comes or goes beside a working button is told", async (monitor, site) => {
  const see = await watching(monitor, site, {
    all: ["--type", "product"],
    bare: ["--type", "product", "--keep", "0"],
    drop: ["--when-price", "drop"],
    in: ["--when-stock", "in"],
    out: ["--when-stock", "out"],
  });
  const others =
    `<aside class="related"><h2>You may also like</h2><a href="/pot">Pot</a> €9.00 ${BADGE}</aside>`;
  await expectHistory(see, [
    [{}, ""],
    [{ more: BADGE }, "all bare out", 'a "sold out" label came, though the buy button still works'],
    [{ more: BADGE, was: 70 }, ""],
    [{ more: BADGE + BADGE }, "all bare out"],
    [{}, "all bare in", 'a "sold out" label went'],
    [{ more: others }, ""],
    [{ more: "<div hidden>Sold out</div>" }, ""],
    [{ more: "<p>Sold out</p>", price: 65 }, "all bare out"],
    [{ more: BADGE, price: 65 }, ""],
    [{ more: BADGE, price: 65, sold: true }, "all bare out", "sold out"],
    [{ more: BADGE, price: 65 }, "all bare in", "back in stock at €65.00"],
  ]);
  const { stays, goes } = await monitor.ok("backtest", "all", "--when-stock", "in");
  assert.deepEqual([stays, goes], [2, 4]);
  await monitor.ok("verify");
});

e2e(
  "a label that goes is told while stale data says sold out, once it is confirmed",
  async (monitor, site) => {
    const see = await watching(monitor, site, { in: ["--when-stock", "in", "--confirm", "2"] });
    const marked = { more: BADGE, availability: "OutOfStock" }, plain = { availability: "OutOfStock" };
    await expectHistory(see, [[marked, ""], [plain, ""], [marked, ""], [plain, ""], [plain, "in"], [
      plain,
      "",
    ]]);
  },
);

e2e(
  "a price that moves only in the page's data is told, and data that lags is not",
  async (monitor, site) => {
    const see = await watching(monitor, site, {
      all: ["--type", "product"],
      bare: ["--type", "product", "--keep", "0"],
      drop: ["--when-price", "drop"],
      in: ["--when-stock", "in"],
      limit: ["--when-price", "<50"],
    });
    await expectHistory(see, [
      [{}, ""],
      [{ stated: 55 }, "all bare drop", "€60.00 → €55.00 in the page's data, while the page shows €60.00"],
      [{ stated: 55, was: 70 }, ""],
      [{ stated: 45 }, "all bare drop limit"],
      [{}, "all bare", "€45.00 → €60.00 in the page's data, while the page shows €60.00"],
      // The data catches up.
      [{ price: 58, stated: 60 }, "all bare drop"],
      [{ price: 58 }, ""],
      // It lacks the tax.
      [{ price: 72, stated: 60 }, "all bare", "€58.00 → €72.00 (+24%)"],
      [{ price: 72, stated: 60, was: 80 }, ""],
      // It has the regular price, or follows a rate of exchange.
      [{ price: 72, stated: 90, was: 90 }, ""],
      [{ price: 72, stated: 81, currency: "USD" }, ""],
      [{ price: 72, stated: 82, currency: "USD" }, ""],
    ]);
  },
);

e2e(
  "the data's price is remembered through an edit, and while the data is missing",
  async (monitor, site) => {
    const see = await watching(monitor, site, { all: ["--type", "product"] });
    await expectHistory(see, [[{}, ""], [{ stated: 45 }, "all"]]);
    await monitor.ok("edit", "all", "--exclude", "footer");
    await expectHistory(see, [[{ stated: 45 }, ""], [{}, "all"]]);
    assert.equal(alerted(await see(shop({ price: 60 }))), "");
    await expectHistory(see, [[{ stated: 40 }, "all"]]);
    assert.match((await monitor.run("history", "all")).stdout, /€60\.00 → €40\.00 in the page's data/);
  },
);

for (const [sign, other] of [["label", { more: BADGE }], ["data price", { stated: 45 }]]) {
  e2e(
    `a ${sign} that flips at every check is told once each way, and again when it lasts`,
    async (monitor, site) => {
      const see = await watching(monitor, site, {
        all: ["--type", "product"],
        bare: ["--type", "product", "--keep", "0"],
        grouped: ["--type", "product", "--group", "kettle"],
        ruled: ["--when-stock", "out", "--when-price", "<50"],
      });
      const quiet = (...pages) => pages.map((page) => [page, ""]);
      await expectHistory(see, [
        [{}, ""],
        [other, "all bare grouped ruled"],
        [{}, "all bare grouped"],
        ...quiet(other, {}, other, {}, other, {}, other, {}, other, {}, other, other),
      ]);
      assert.deepEqual((await see(kettle(other))).all.pending, { seen: 3, needed: 4 });
      await expectHistory(see, [
        [other, "all bare grouped ruled"],
        ...quiet(other, other, other, other),
        // It has rested.
        [{}, "all bare grouped"],
        [other, "all bare grouped ruled"],
        [{}, ""],
        // A sure change never waits.
        [{ price: 40 }, "all bare grouped ruled"],
      ]);
      const { stays, goes } = await monitor.ok("backtest", "all");
      assert.deepEqual([stays, goes], [6, 0]);
      await monitor.ok("verify");
    },
  );
}

e2e("a group tells of such a change where it could touch the best offer", async (monitor, site) => {
  const shops = {};
  for (const [name, price] of [["cheap", 60], ["dear", 70]]) {
    const url = site.set(`/${name}`, kettle({ price }));
    await monitor.ok("check", url, "--name", name, "--type", "product", "--group", "kettle");
    shops[name] = async (page) => {
      site.set(`/${name}`, kettle({ price, ...page }));
      return (await monitor.ok("check", "--name", name)).status === "changed";
    };
  }
  assert.equal(await shops.dear({ more: BADGE }), false);
  assert.equal(await shops.dear({ stated: 65 }), false);
  assert.equal(await shops.dear({ stated: 55 }), true);
  assert.equal(await shops.cheap({ more: BADGE }), true);
  const { stays, goes } = await monitor.ok("backtest", "dear");
  assert.deepEqual([stays, goes], [2, 0]);
  await monitor.ok("edit", "dear", "--when-price", "<40");
  assert.equal(await shops.cheap({}), false);
  assert.equal(await shops.dear({ stated: 50 }), false);
  assert.equal(await shops.dear({ stated: 35 }), true);
  await monitor.ok("verify");
});

if (await hasHistory(RELEASES[2])) {
  e2e("a label and other data that the second release passed over are no news", async (monitor, site) => {
    const old = monitor.withProgram(await buildRelease(RELEASES[2])), page = { more: BADGE, stated: 50 };
    for (const [name, edit] of [["same", ""], ["edited", "<!-- rendered again -->"]]) {
      await old.ok("check", site.set(`/${name}`, kettle(page)), "--name", name, "--type", "product");
      site.set(`/${name}`, kettle(page) + edit);
    }
    for (const name of ["same", "edited"]) {
      assert.notEqual((await monitor.ok("check", "--name", name)).status, "changed");
      site.set(`/${name}`, kettle({ stated: 50 }));
      assert.equal((await monitor.ok("check", "--name", name)).status, "changed");
    }
  });
}
