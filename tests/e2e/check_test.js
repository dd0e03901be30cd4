import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { pdf } from "../support/pdf.js";
import { page } from "../support/site.js";

e2e("watch terms filter a change, and the baseline still moves", async (monitor, site) => {
  const url = site.set("/", page("Nothing yet"));
  const check = () =>
    monitor.ok("check", "--name", "w", "--url", url, "--watch-term", "TICKETS", "--watch-term", "tour");
  await check();
  site.set("/", page("Still nothing"));
  assert.partialDeepStrictEqual(await check(), {
    status: "changed_filtered",
    notification_seq: null,
    matching_terms: [],
  });
  site.set("/", page("Tickets on sale"));
  assert.partialDeepStrictEqual(await check(), {
    status: "changed",
    matching_terms: ["TICKETS"],
    removed: ["Still nothing"],
  });
});

e2e("an error, an empty page and a challenge are failures that keep the baseline", async (monitor, site) => {
  const url = site.set("/", page("Good"));
  await monitor.ok("check", url, "--fail-after", 9);
  const challenge = (id) => `<title>Just a moment...</title><p>Ray ID: ${id}`;
  for (
    const [answer, code] of [
      [{ status: 500, body: page("Oops") }, "http_status"],
      ["", "no_text"],
      [{ status: 403, body: challenge(1) }, "blocked"],
      [challenge(2), "blocked"],
    ]
  ) {
    site.set("/", answer);
    const result = await monitor.json("check", url);
    assert.deepEqual([result.exit, result.status, result.error.code], [1, "failed", code]);
  }
  site.set("/", page("Good"));
  assert.equal((await monitor.ok("check", url)).status, "unchanged");
  assert.equal((await monitor.ok("status")).high_water_seq, 0);
});

e2e(
  "an element that vanishes and returns makes one failing and one recovered notice",
  async (monitor, site) => {
    await monitor.ok(
      "check",
      site.set("/", "<p id=x>Here"),
      "--name",
      "w",
      "--target",
      "#x",
      "--fail-after",
      2,
    );
    site.set("/", "<p>Gone");
    for (let i = 0; i < 3; i++) assert.equal((await monitor.json("run")).exit, 1);
    const status = await monitor.json("status", "--check");
    assert.deepEqual([status.exit, status.failing[0].name, status.failing[0].error.code], [
      1,
      "w",
      "selector_no_match",
    ]);
    site.set("/", "<p id=x>Here");
    assert.match((await monitor.run("run")).stdout, /recovered/);
    assert.deepEqual((await monitor.ok("inbox")).items.map(({ kind }) => kind), ["failing", "recovered"]);
    await monitor.ok("status", "--check");
  },
);

e2e(
  "check forgets a left-out target only on a watch that nothing else has defined",
  async (monitor, site) => {
    const url = site.set("/", "<h1>a</h1><p>b");
    const targetAfter = async (...args) => {
      await monitor.ok(...args);
      return (await monitor.ok("list")).watches[0].target;
    };
    const check = ["check", "--name", "w", "--url", url];
    assert.equal(await targetAfter(...check, "--target", "h1"), "h1");
    assert.equal(await targetAfter("check", "w"), "h1");
    assert.equal(await targetAfter(...check), "body");
    await monitor.ok("edit", "w", "--target", "p");
    assert.equal(await targetAfter(...check), "p");
  },
);

e2e(
  "validators are echoed, saved only on success, and dropped when the selector changes",
  async (monitor, site) => {
    const modified = "Thu, 01 Jan 2026 00:00:00 GMT";
    const serve = (etag, body) =>
      site.set(
        "/",
        ({ headers }) =>
          headers["if-none-match"] === etag
            ? { status: 304 }
            : { headers: { etag, "last-modified": modified }, body },
      );
    const sent = () => site.requests.at(-1).headers;
    const first = await monitor.ok(
      "check",
      serve('W/"1"', "<h1>a</h1><p>b"),
      "--name",
      "w",
      "--target",
      "h1",
    );
    assert.partialDeepStrictEqual(await monitor.ok("check", "w"), { status: "unchanged", hash: first.hash });
    assert.deepEqual([sent()["if-none-match"], sent()["if-modified-since"]], ['W/"1"', modified]);

    await monitor.ok("edit", "w", "--target", "p");
    const rebased = await monitor.ok("check", "w");
    assert.deepEqual([rebased.status, sent()["if-none-match"]], ["baseline_created", undefined]);
    assert.notEqual(rebased.hash, first.hash);

    serve('"2"', "<h1>no paragraph</h1>");
    for (let i = 0; i < 2; i++) {
      assert.equal((await monitor.json("check", "w")).status, "failed");
    }
    assert.equal(sent()["if-none-match"], 'W/"1"');
  },
);

e2e("a 304 counts as holding under --confirm", async (monitor, site) => {
  await monitor.ok("check", site.set("/", page("a")), "--name", "w", "--confirm", 2);
  site.set(
    "/",
    ({ headers }) =>
      headers["if-none-match"] ? { status: 304 } : { headers: { etag: '"b"' }, body: page("b") },
  );
  assert.partialDeepStrictEqual(await monitor.ok("check", "w"), {
    status: "unchanged",
    pending: { seen: 1, needed: 2 },
  });
  assert.partialDeepStrictEqual(await monitor.ok("check", "w"), {
    status: "changed",
    added: ["b"],
    removed: ["a"],
  });
  assert.equal(site.requests.at(-1).headers["if-none-match"], '"b"');
});

e2e("preview shows what would be compared, and stores nothing", async (monitor, site) => {
  const url = site.set("/", page("Keep", "9 views"));
  assert.equal((await monitor.run("preview", url, "--ignore", "views")).stdout, "Keep\n");
  const { hash } = await monitor.ok("preview", url);
  assert.throws(() => Deno.statSync(monitor.store), Deno.errors.NotFound);
  assert.equal((await monitor.ok("check", url)).hash, hash);
});

e2e("a page's control characters never reach the terminal", async (monitor, site) => {
  const url = site.set("/", page("a"));
  await monitor.ok("check", url);
  site.set("/", page("b \x1b]0;title\x07 \x1b[2J \x9b1m \u202eevil"));
  for (
    const args of [["check", url], ["inbox"], ["inbox", "--json"], ["preview", url], ["diff", url], ["log"]]
  ) {
    const { stdout } = await monitor.run(...args);
    assert.match(stdout, /title/);
    assert.doesNotMatch(stdout.replaceAll("\n", ""), /[\p{Cc}\u202e]/u, args[0]);
  }
});

e2e("every content type and selector language works in the built program", async (monitor, site) => {
  const typed = (type, body) => ({ headers: { "content-type": type }, body });
  const feed = (...ids) =>
    `<rss><channel><title>F</title>${
      ids.map((id) => `<item><guid>${id}</guid><title>Post ${id}</title><link>/${id}</link></item>`).join("")
    }</channel></rss>`;
  const cases = {
    json: [
      typed("application/json", '{"a":1,"b":{"c":2}}'),
      typed("application/json", '{ "b":{"c":3}, "a":2 }'),
      "$.b.c: 3",
      "--target",
      "$.b",
    ],
    feed: [typed("text/xml", feed(1)), typed("text/xml", feed(2, 1)), `Post 2 <${site.origin}/2>`],
    xml: [
      typed("text/xml", "<u><loc>1</loc></u>"),
      typed("text/xml", "<u><loc>2</loc></u>"),
      "/u/loc: 2",
      "--target",
      "//loc",
    ],
    pdf: [typed("application/pdf", pdf("Fee 1")), typed("application/pdf", pdf("Fee 2")), "Fee 2"],
    regex: [page("a 1"), page("b 2"), "b", "--mask", "/[0-9]/"],
    missing: [page("a"), "<p id=buy>Buy", "Buy", "--target", "#buy", "--allow-missing"],
  };
  for (const [name, [before, , , ...options]] of Object.entries(cases)) {
    await monitor.ok("add", site.set(`/${name}`, before), "--name", name, ...options);
  }
  await monitor.ok("run");
  for (const [name, [, after]] of Object.entries(cases)) site.set(`/${name}`, after);
  const { results } = await monitor.ok("run");
  assert.deepEqual(results.map(({ added }) => added), Object.values(cases).map(([, , line]) => [line]));
});
