import assert from "node:assert/strict";
import { sameItemKeys } from "../../src/kinds/group/same_item.ts";
import { itemLines } from "../../src/kinds/list/item_keys.ts";
import { startWorkers } from "../simulation/product.js";
import { startGroups } from "../support/groups.js";
import { OLD_JOBS } from "../support/things.js";

const workers = startWorkers();
Deno.test.afterAll(() => workers[Symbol.asyncDispose]());

const soldOut = (price) => ({ price, soldOut: true });

/** A test with a group of shops. Each is a first offer, or that and the shop's options. */
function shopTest(name, shops, body) {
  Deno.test(name, async () => {
    await using stage = await startGroups(workers);
    for (const [shop, given] of Object.entries(shops)) {
      const [offer, options] = [given].flat();
      await stage.add(shop, offer, { group: "kettle", ...options });
    }
    await body(stage);
    await stage.product.verify();
  });
}

shopTest("only the cheapest offer in stock is news, and the alert names its shop", {
  a: 99.99,
  b: 79.99,
  c: 120,
}, async ({ run, product }) => {
  assert.deepEqual(await run({ a: 94.99 }), []);
  assert.equal(product.history("a")[0].reason, "the group's best offer is €79.99 at b");
  assert.deepEqual(await run({ c: soldOut(10) }), []);
  assert.deepEqual(await run({ a: 75 }), ["kettle: €79.99 → €75.00 (-6%) at a, lowest yet"]);
  assert.deepEqual(await run({ a: 95 }), [
    "kettle: €75.00 → €79.99 (+7%) at b, now that a has risen to €95.00",
  ]);
  assert.deepEqual(await run({ b: soldOut(79.99) }), [
    "kettle: €79.99 → €95.00 (+19%) at a, now that b is sold out",
  ]);
  assert.deepEqual(await run({ a: soldOut(95) }), ["kettle: sold out at a, and no other shop has it in EUR"]);
  assert.deepEqual(await run({ c: 90 }), ["kettle: €95.00 → €90.00 (-5%) at c, back in stock"]);
});

shopTest("a group's new low, steep fall and restock are high, and a rise or selling out is normal", {
  a: 100,
  b: soldOut(100),
}, async ({ run, product }) => {
  for (const a of [98, 140, 138, 110, soldOut(110), 120]) await run({ a });
  assert.deepEqual(product.itemsAfter(0).map((item) => `${item.importance}: ${item.importance_reason}`), [
    "high: the price is the lowest yet",
    "normal: the price changed",
    "normal: the price changed",
    "high: the price fell by a tenth or more",
    "normal: the stock changed",
    "high: it is back in stock",
  ]);
});

shopTest(
  "drops at two shops in one run are one alert, whichever is read first",
  { a: 100, b: 105 },
  async ({ run }) => {
    assert.deepEqual(await run({ a: 94.99, b: 79.99 }), ["kettle: €100.00 → €79.99 (-20%) at b, lowest yet"]);
    assert.deepEqual(await run({ a: 60, b: 70 }), ["kettle: €79.99 → €60.00 (-25%) at a, lowest yet"]);
    assert.deepEqual(await run({ b: 60 }), []);
    assert.deepEqual(await run({ a: 65 }), []);
  },
);

shopTest(
  "shops that were added at different times fall into step",
  { a: [100, { every: "3h" }] },
  async ({ run, add }) => {
    await run();
    await add("b", 105, { group: "kettle", every: "3h" });
    await run();
    assert.deepEqual(await run({ a: 94.99, b: 79.99 }), ["kettle: €100.00 → €79.99 (-20%) at b, lowest yet"]);
  },
);

shopTest(
  "checks that overlap tell a crossing once",
  { a: [100, { when_price: ["<90"] }], b: 105 },
  async (stage) => {
    stage.show("a", 85), stage.show("b", 80);
    await Promise.all(["a", "b"].map(stage.product.check));
    assert.equal(stage.alerts().length, 1);
  },
);

shopTest("a failure is no rise, and a recovery no drop", { a: 80, b: 100 }, async ({ run }) => {
  for (const a of ["down", "down", "down", "down", 80]) assert.deepEqual(await run({ a }), []);
  for (const a of ["down", "down", "down"]) await run({ a });
  assert.deepEqual(await run({ b: 95 }), ["kettle: €100.00 → €95.00 (-5%) at b"]);
  assert.deepEqual(await run({ a: 70 }), ["kettle: €80.00 → €70.00 (-13%) at a, lowest yet"]);
});

shopTest("a drop that a failing shop's old price hid is told once that shop is left out", {
  a: 80,
  b: [100, { when_price: ["<90"] }],
}, async ({ run }) => {
  assert.deepEqual(await run({ a: "down", b: 85 }), []);
  assert.deepEqual(await run({ a: 80 }), []);
  assert.deepEqual(await run({ b: 100 }), []);
  assert.deepEqual(await run({ a: "down", b: 85 }), []);
  assert.deepEqual(await run(), []);
  assert.deepEqual(await run(), ["kettle: €100.00 → €85.00 (-15%) at b"]);
  assert.deepEqual(await run(), []);
});

shopTest("such a late alert is a change of its run, with a diff", { a: 80, b: 100 }, async (stage) => {
  await stage.run({ a: "down", b: 85 });
  await stage.run();
  stage.clock.now += 3_600_000;
  const { changed, failed, results: [, { status, title, hunks }] } = await stage.product.run();
  assert.deepEqual([changed, failed, status], [1, 1, "changed"]);
  assert.match(title, /€85\.00/);
  assert.deepEqual(hunks[0].added, ["€85.00, in stock"]);
});

shopTest("adding, pausing, removing and editing shops make no change and cost none", {
  a: [100, { when_price: ["-10%"] }],
  b: 120,
}, async ({ run, add, product, show }) => {
  assert.deepEqual(await run({ a: 93 }), []);
  assert.deepEqual((await add("c", 60, { group: "Kettle" })).notes, [
    "This is the cheapest of the group's 3 shops in this currency.",
  ]);
  assert.deepEqual(await run({ c: 59 }), []);
  await product.setPaused("c", true);
  assert.deepEqual(await run(), []);
  await product.remove("c");
  await add("d", 95, { group: "kettle" });
  await product.edit("b", { url: show("elsewhere", 110) });
  await product.edit("a", { encoding: "utf-8" });
  assert.deepEqual(await run({ a: 89 }), ["kettle: €100.00 → €89.00 (-11%) at a, lowest yet"]);
  assert.deepEqual(await run(), []);
});

shopTest(
  "a watch that joins brings the change that came meanwhile",
  { a: 100 },
  async ({ run, add, product }) => {
    await add("b", 110);
    await product.edit("b", { group: "kettle" });
    assert.deepEqual(await run({ b: 90 }), ["kettle: €100.00 → €90.00 (-10%) at b, lowest yet"]);
  },
);

shopTest("a shop that came under a limit does not cost the alert of one that undercuts it", {
  a: [100, { when_price: ["<90"] }],
  b: 85,
}, async ({ run }) => {
  assert.deepEqual(await run({ b: 84 }), []);
  assert.equal((await run({ a: 80 })).length, 1);
  assert.deepEqual(await run({ b: 75 }), []);
});

shopTest("every member's rules hold, and a limit stays in its currency", {
  a: [100, { when_price: ["<90"] }],
  b: [110, { when_stock: "out" }],
  uk: { price: 95, currency: "GBP" },
}, async ({ run }) => {
  assert.deepEqual(await run({ a: 95 }), []);
  assert.deepEqual(await run({ uk: { price: 93, currency: "GBP" } }), [
    "kettle: £95.00 → £93.00 (-2%) at uk, lowest yet",
  ]);
  assert.deepEqual(await run({ b: 89 }), ["kettle: €95.00 → €89.00 (-6%) at b, lowest yet"]);
  assert.deepEqual(await run({ b: soldOut(89) }), []);
  assert.deepEqual(await run({ a: { price: null } }), [
    "kettle: sold out at a, and no other shop has it in EUR",
  ]);
});

shopTest("a shop that never showed a price is news when it has stock", {
  a: [{ price: null, currency: undefined }, { when_stock: "in" }],
  b: soldOut(50),
}, async ({ run }) => {
  assert.deepEqual(await run({ a: 60 }), ["kettle: €60.00 at a, back in stock"]);
});

shopTest("a price that waits to be confirmed is no news, and keeps a dearer one from being the lowest yet", {
  a: 100,
  b: [110, { confirm: 2 }],
}, async ({ run }) => {
  assert.deepEqual(await run({ a: 94.99, b: 79.99 }), ["kettle: €100.00 → €94.99 (-5%) at a"]);
  assert.deepEqual(await run(), ["kettle: €94.99 → €79.99 (-16%) at b, lowest yet"]);
});

shopTest("another product at one shop is told under any rule, and is no bargain", {
  a: [100, { when_price: ["lowest"] }],
  b: 110,
}, async ({ run }) => {
  assert.deepEqual(await run({ b: { name: "Spare lid", price: 5 } }), [
    "Kettle: the page now shows Spare lid (€5.00, in stock)",
  ]);
  assert.deepEqual(await run(), []);
});

shopTest("the channels of any shop's tags get the group's alert", {
  a: [100, { tags: ["kitchen"] }],
  b: [110, { keep: 0 }],
}, async ({ run, product, site }) => {
  await product.addChannel("kitchen", { address: site.set("/hook", "ok"), tags: ["kitchen"] });
  await run({ b: 90 });
  const { group, best, offers } = JSON.parse(site.requests.find(({ path }) => path === "/hook").body);
  assert.deepEqual([group, best.name, offers.map(({ price }) => price)], ["kettle", "b", [90, 100]]);
});

shopTest("a backtest tries a rule on the whole group", { a: 100, b: 80 }, async ({ run, product }) => {
  for (const changes of [{ a: 95 }, { b: 78 }, { a: 60, b: 70 }]) await run(changes);
  const outcomes = async (rules) => (await product.backtest("a", rules)).steps.map(({ outcome }) => outcome);
  assert.deepEqual(await outcomes({}), ["quiet", "stays", "stays", "quiet"]);
  assert.deepEqual(await outcomes({ when_price: ["<75"] }), ["quiet", "stays", "goes", "quiet"]);
});

const job = (link, title = "Night baker", detail = "Leeds · £28,000") => [title, link, detail, "Acme Bakery"];
const board = (...items) => [...items, ...OLD_JOBS];

/** A test with a group of lists, each with its options. */
function boardTest(name, boards, body) {
  Deno.test(name, async () => {
    await using stage = await startGroups(workers);
    for (const [one, options] of Object.entries(boards)) {
      await stage.add(one, board(), { group: "jobs", ...options });
    }
    await body(stage);
    await stage.product.verify();
  });
}

boardTest(
  "an item is told once, and the history says where",
  { a: {}, b: { keep: 0 }, c: {} },
  async (stage) => {
    const { run, product, clock } = stage, cook = job("/b/2", "Head cook");
    assert.deepEqual(
      await run({ a: board(job("/a/1")), b: board(job("/b/1"), cook), c: board(job("/c/1")) }),
      [
        "a: Night baker (new)",
        "b: Head cook (new)",
      ],
    );
    const [{ repeats: [repeat], reason_code }] = product.history("c");
    assert.deepEqual([reason_code, repeat.title, repeat.told_by, repeat.told_in], [
      "already_told",
      "Night baker",
      "a",
      1,
    ]);
    assert.equal(product.history("b")[0].repeats.length, 1);
    assert.equal((await product.backtest("c", {})).new, 0);
    await product.replay();
    assert.deepEqual(await run({ a: board(job("/a/9")) }), []);
    assert.deepEqual(product.history("a")[0].repeats.map(({ told_in }) => told_in), [1]);
    clock.now += 91 * 86_400_000;
    assert.deepEqual(await run({ a: board(job("/a/10")) }), ["a: Night baker (new)"]);
  },
);

boardTest("what a list's rules left out, or has yet to confirm, was not told", {
  a: { ignore: ["baker"] },
  b: { confirm: 2 },
  c: {},
}, async ({ run }) => {
  assert.deepEqual(await run({ a: board(job("/a/1")), b: board(job("/b/1")) }), []);
  assert.deepEqual(await run({ b: board(), c: board(job("/c/1")) }), ["c: Night baker (new)"]);
  for (const _ of [1, 2]) assert.deepEqual(await run({ b: board(job("/b/1")) }), []);
});

boardTest("an item whose price falls is told again, once", {
  a: { when_price: ["drop"] },
  b: { when_price: ["drop"] },
}, async ({ run }) => {
  const at = (price) =>
    Object.fromEntries(
      ["a", "b"].map((one) => [one, board(job(`/${one}/1`, "Steel kettle 1.7 l", `Acme · £${price}`))]),
    );
  await run(at(50));
  assert.deepEqual(await run(at(40)), ["a: Steel kettle 1.7 l (price fell from £50.00 to £40.00)"]);
  assert.equal((await run(at(30))).length, 1);
});

const kettle = (name, price) => board(job(`/${name}/1`, "Steel kettle 1.7 l", `£${price}`));
const DROPS = { a: { when_price: ["drop"] }, b: { when_price: ["drop"] } };

boardTest(
  "a drop is told if the board that had told it has risen again, or lost the item",
  DROPS,
  async ({ run }) => {
    await run({ a: kettle("a", 50), b: kettle("b", 50) });
    for (const [price, later] of [[40, kettle("a", 50)], [30, board()]]) {
      assert.equal((await run({ a: kettle("a", price) })).length, 1);
      assert.deepEqual(await run({ a: later }), []);
      assert.equal((await run({ b: kettle("b", price) })).length, 1);
    }
  },
);

boardTest(
  "an item is new again at a price that its first board has left",
  { a: { keep: 0 }, b: {} },
  async ({ run }) => {
    assert.equal((await run({ a: kettle("a", 40) })).length, 1);
    await run({ a: kettle("a", 50) });
    assert.deepEqual(await run({ b: kettle("b", 40) }), ["b: Steel kettle 1.7 l (new)"]);
  },
);

boardTest("the last word on an item that is posted again is never that it is gone", {
  a: { alert_gone: true },
  b: {},
}, async ({ run, product }) => {
  assert.deepEqual(await run({ b: board(job("/b/1")) }), ["b: Night baker (new)"]);
  assert.deepEqual(await run({ a: board(job("/a/1")) }), []);
  assert.deepEqual(await run({ a: board() }), ["a: Night baker (gone)"]);
  await product.replay();
  assert.deepEqual(await run({ a: board(job("/a/2")) }), ["a: Night baker (new)"]);
  assert.deepEqual(await run({ a: board(job("/a/3")) }), ["a: 1 new item, 1 gone"]);
  assert.deepEqual(await run({ b: board(job("/b/2")) }), []);
});

boardTest("the log has the details of only the first repeats", { a: {}, b: {} }, async ({ run, product }) => {
  const jobs = (name, length) =>
    board(...Array.from({ length }, (_, i) => job(`/${name}/${i}`, `Baker ${i}`)));
  for (const length of [40, 70]) await run({ a: jobs("a", length) });
  assert.deepEqual(await run({ b: jobs("b", 70) }), []);
  const [{ repeats, repeat_count }] = product.history("b");
  assert.deepEqual([repeats.length, repeat_count], [50, 70]);
  assert.equal((await product.backtest("b", {})).new, 0);
});

boardTest("an item is told again for a channel that has not had it", {
  a: { tags: ["ann"] },
  b: { tags: ["bob"] },
  c: { tags: ["ann", "bob"] },
}, async ({ run, product, site }) => {
  for (const name of ["ann", "bob"]) {
    await product.addChannel(name, { address: site.set(`/${name}`, "ok"), tags: [name] });
  }
  assert.equal((await run({ a: board(job("/a/1")) })).length, 1);
  assert.equal((await run({ b: board(job("/b/1")) })).length, 1);
  assert.deepEqual(await run({ c: board(job("/c/1")) }), []);
});

Deno.test("two items are the same only where that is sure", () => {
  const keysOf = (host, text, { url = `https://${host}/jobs/17`, fields = { company: "Acme" } } = {}) =>
    new Set(sameItemKeys(host, [])(itemLines([{ url, title: text.split(" | ")[0], text, fields }])[0]));
  const isSame = (a, b, options) =>
    !keysOf("a.example", a, options).isDisjointFrom(keysOf("b.example", b, options));
  const baker = "Night baker | Acme | Leeds | £28,000";
  for (
    const [a, b, same, options] of [
      [baker, "NIGHT BAKER | £28,000 · Leeds, Acme | 3 days ago | Apply now", true],
      [
        "Council agrees to reopen the old harbour bridge in May",
        "Council agrees to reopen the old harbour bridge in May",
        true,
      ],
      ["Baker | Hull", "Baker | Promoted | Hull", true, { url: "https://c.example/jobs/17" }],
      ["Baker | £10", "Baker | £12", false, { url: "https://c.example/jobs/17" }],
      [baker, baker.replace("Acme", "Globex"), false],
      [baker, baker.replace("Leeds", "York"), false],
      [baker, baker.replace("28", "29"), false],
      [baker, baker.replace("£", "€"), false],
      ["C++ developer | Acme | Leeds", "C# developer | Acme | Leeds", false],
      ["Flat in Mill Lane | Beds | 2 | Baths | 1", "Flat in Mill Lane | Beds | 1 | Baths | 2", false],
      ["Baker | Leeds", "Baker | Leeds", false],
      ...[
        ["Data engineer | Berlin, Germany", false],
        ["Senior software test engineer | Full-time | Remote", false],
        ["Accountant | Finance | London | £40,000", false],
        ["Flat in Mill Lane | 2 rooms | 74 m² | €1,150", true],
        ["Baker | Leeds | Bake our sourdough loaves before the town wakes up", true],
      ].map(([text, same]) => [text, text, same, { fields: {} }]),
    ]
  ) assert.equal(isSame(a, b, options), same, `${a} / ${b}`);
  const hiring = (slug) =>
    keysOf("a.example", "Acme Robotics is hiring", { url: `https://a.example/jobs/${slug}` });
  assert.ok(hiring("3c-design-engineer").isDisjointFrom(hiring("7y-sales-intern")));
  assert.ok(!hiring("acme-robotics-gqesn").isDisjointFrom(hiring("acme-robotics-hkrjd")));
});

Deno.test("an unmarked item is known across boards by details that its neighbours lack", () => {
  const isSame = (...texts) => {
    const [a, b] = ["a.example", "b.example"].map((host) => {
      const lines = itemLines(
        texts.map((text, i) => ({ url: `https://${host}/jobs/${i}`, title: text.split(" | ")[0], text })),
      );
      return new Set(sameItemKeys(host, lines)(lines[0]));
    });
    return !a.isDisjointFrom(b);
  };
  assert.ok(isSame("Night baker | Acme · Leeds", "Cook | The Inn · Leeds", "Driver | Globex · Hull"));
  const others = ["Recruiter | London | People", "Tester | Paris | Engineering"];
  assert.ok(!isSame("Software engineer | London | Engineering", ...others));
  assert.ok(!isSame("Software engineer | Berlin, Germany | Full-time", ...others));
});
