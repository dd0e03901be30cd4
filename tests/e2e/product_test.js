import assert from "node:assert/strict";
import { AT_ONCE, browserTest } from "../support/browser.js";
import { e2e } from "../support/monitor.js";
import { alerted, board, framed, shop, watching } from "../support/watched_pages.js";

const price = (rule) => ["--when-price", rule];

e2e("each price and stock rule fires when it should, over a long history", async (monitor, site) => {
  const see = await watching(monitor, site, {
    all: ["--type", "product"],
    any: price("any"),
    drop: price("drop"),
    in: ["--when-stock", "in"],
    limit: price("<90"),
    low: price("lowest"),
    out: ["--when-stock", "out"],
    tenth: price("-10%"),
  });
  const history = [
    [{ price: 100 }, ""],
    [{ price: 100, was: 120, name: "Steel Kettle, new" }, ""],
    [{ price: 96 }, "all any drop low"],
    [{ price: 89 }, "all any drop limit low tenth", "Steel Kettle: €96.00 → €89.00 (-7%), lowest yet"],
    [{ price: 88 }, "all any drop low"],
    [{ price: 99 }, "all any", "Steel Kettle: €88.00 → €99.00 (+13%)"],
    [{ price: 70, sign: "£" }, "all any drop limit low tenth"],
    [{ price: 99 }, ""],
    [{}, "all out", "Steel Kettle: sold out"],
    [{ price: 88 }, "all any drop in limit tenth", "Steel Kettle: €99.00 → €88.00 (-11%), back in stock"],
  ];
  for (const [product, expected, title] of history) {
    const results = await see(shop(product));
    assert.equal(alerted(results), expected, JSON.stringify(product));
    if (title) assert.equal(results.all.title, title);
  }
  const { stays, goes } = await monitor.ok("backtest", "all", ...price("lowest"));
  assert.deepEqual([stays, goes], [4, 3]);
  await monitor.ok("replay");
  await monitor.ok("verify");
  assert.equal(alerted(await see(shop({ price: 87 }))), "all any drop low");
});

e2e(
  "a price that does not hold is neither told nor a low, and an edit keeps the history",
  async (monitor, site) => {
    const see = await watching(monitor, site, {
      sure: [...price("lowest"), "--confirm", "2", "--keep", "1"],
      late: price("<10"),
    });
    for (const amount of [100, 20, 100, 80]) assert.equal(alerted(await see(shop({ price: amount }))), "");
    assert.equal(alerted(await see(shop({ price: 80 }))), "sure");
    await monitor.ok("edit", "late", "--unset", "when-price", ...price("-10%"));
    assert.equal(alerted(await see(shop({ price: 81 }))), "", "a rise is no fall");
    assert.match((await see(shop({ price: 80.5 }))).late.title, /€100.00 → €80.50/);
  },
);

e2e("what stands in for a product is never a change of its price", async (monitor, site) => {
  const see = await watching(monitor, site, { kettle: price("drop") });
  await see(shop({ price: 60, name: "Acme Steel Kettle K1" }));
  const to = (path, html) => ({ status: 302, headers: { location: site.set(path, html) } });
  const challenge = `<title>Just a moment...</title><p>Checking your browser before accessing the site.</p>`;
  for (
    const [answer, code] of [
      [framed("Not available", "<p>This product is no longer available.</p>"), "no_product"],
      [to("/category", board([1, 2, 3, 4, 5, 6])), "no_product"],
      [to("/k2", shop({ price: 40, name: "Acme Steel Kettle K2" })), "not_the_page"],
      [challenge, "blocked"],
    ]
  ) assert.equal((await see(answer)).kettle.error?.code, code);
  assert.equal(alerted(await see(shop({ price: 60, name: "Acme Steel Kettle K1" }))), "");

  const { kettle } = await see(shop({ price: 20, name: "Acme Toaster" }));
  assert.equal(kettle.title, "Acme Steel Kettle K1: the page now shows Acme Toaster (€20.00, in stock)");
  assert.match((await see(shop({ price: 18, name: "Acme Toaster" }))).kettle.title, /€20.00 → €18.00/);
});

e2e("a variant that is a plain button is followed by itself", async (monitor, site) => {
  const sizes = (state) =>
    shop({ price: 30, more: `<div class="size-picker"><button>S</button><button ${state}>M</button></div>` });
  const see = await watching(monitor, site, {
    m: ["--variant", "M", "--when-stock", "in"],
    s: ["--variant", "S"],
  });
  const first = await see(sizes("disabled"));
  assert.deepEqual([first.m.product.availability, first.s.product.availability], [
    "out_of_stock",
    "in_stock",
  ]);
  const back = await see(sizes(""));
  assert.deepEqual([alerted(back), back.m.title], ["m", "Steel Kettle (M): back in stock at €30.00"]);
  const { error } = await monitor.json("preview", `${site.origin}/page`, "--variant", "XL");
  assert.match(error.message, /no variant "XL". It has "S", "M"\./);
});

browserTest("the browser follows a price that a script draws", async (monitor, site) => {
  const drawn = (price) =>
    `<!doctype html><div id="app"></div><script>app.innerHTML = ${
      JSON.stringify(shop({ price, was: 80 }))
    }</script>`;
  const see = await watching(monitor, site, { kettle: [...AT_ONCE, ...price("drop")] });
  assert.equal((await see(drawn(59.9))).kettle.product.regular_price, 80);
  assert.equal((await see(drawn(44.9))).kettle.title, "Steel Kettle: €59.90 → €44.90 (-25%), lowest yet");
});

e2e("a limit that could be one or a thousand is refused", async (monitor, site) => {
  const add = (rule) => monitor.run("add", `${site.origin}/${encodeURIComponent(rule)}`, ...price(rule));
  for (const rule of ["<1.000", ">= €1.299"]) assert.match((await add(rule)).stderr, /thousands or decimals/);
  for (const rule of ["<1000", "<1.000,00", "<1.6590", "<0.299", "<1,000"]) {
    assert.equal((await add(rule)).code, 0);
  }
});

e2e(
  "a button that starts to work is a restock beside stale data, and a bundle is followed apart",
  async (monitor, site) => {
    const offers = { "@type": "Offer", price: 59.9, priceCurrency: "EUR", availability: "OutOfStock" };
    const data = JSON.stringify({ "@type": "Product", name: "Steel Kettle", offers });
    const pageWith = (button, bundlePrice, remark = "") =>
      framed(
        "Steel Kettle",
        `<p class="price">€59.90</p>${button}<p>${remark}</p>
       <div id="bundle" class="upsell"><h2>Breakfast set</h2><p class="price">${bundlePrice}</p></div>`,
        `<script type="application/ld+json">${data}</script>`,
      );
    const see = await watching(monitor, site, {
      bundle: [...price("drop"), "--target", "#bundle"],
      kettle: ["--when-stock", "any"],
    });
    const SOLD = "<button disabled>Sold out</button>", BUY = "<button>Add to cart</button>";
    for (
      const [page, expected, title] of [
        [pageWith(SOLD, "€89.00"), ""],
        [pageWith(BUY, "€89.00"), "kettle", "Steel Kettle: back in stock at €59.90"],
        [pageWith(BUY, "€89.00", "It boils fast."), ""],
        [pageWith(BUY, "<s>€89.00</s> Free"), "bundle", "Breakfast set: €89.00 → €0.00 (-100%), lowest yet"],
        [pageWith(SOLD, "<s>€89.00</s> Free"), "kettle", "Steel Kettle: sold out"],
      ]
    ) {
      const results = await see(page);
      assert.equal(alerted(results), expected);
      if (title) assert.equal(results[expected].title, title);
    }
    await monitor.ok("verify");
  },
);
