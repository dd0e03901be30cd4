import assert from "node:assert/strict";
import { join } from "node:path";
import { parseAtomFeed } from "feedsmith";
import { Store } from "../../src/store/store.ts";
import { e2e } from "../support/monitor.js";
import { liveAMonth } from "../support/month.js";
import { page } from "../support/site.js";
import { NEEDS_CHROMIUM, startViewer } from "../support/viewer.js";

/** One watch that shows each text in turn. */
async function show(monitor, site, name, ...texts) {
  for (const body of texts) {
    const url = site.set("/", { body, headers: { "content-type": "text/plain; charset=utf-8" } });
    await monitor.ok("check", "--name", name, "--url", url);
  }
}

const overflow = (viewer) => viewer.tab.$eval("html", (html) => html.scrollWidth - html.clientWidth);

e2e(
  "a month's report shows changes first, then health, timelines, a plot and what was silenced",
  async (monitor) => {
    await liveAMonth(monitor);
    const before = await monitor.ok("status");
    const { file, ...counts } = await monitor.ok("report", "--out", "report.html");
    assert.deepEqual(counts, { format: "html", item_count: 2, left_out: 0 });
    assert.deepEqual(await monitor.ok("status"), before);

    await using viewer = await startViewer();
    await viewer.open(file, { height: 3000 });
    const { tab, texts } = viewer;
    assert.deepEqual(await texts("h2"), ["Unreviewed", "Watches"]);
    assert.deepEqual(await texts(".tiles b"), ["2", "1", "4", "12"]);
    assert.deepEqual(await texts("article h3"), ["Laptop", "Vendor pricing"]);
    assert.deepEqual(await texts("#n3 .part del"), ["24", "monthly", "50"]);
    assert.deepEqual(await texts("#n3 .part ins"), ["29", "yearly", "100"]);
    assert.deepEqual(await texts(".ack code"), ["monitor ack --through-seq 4"]);
    assert.deepEqual(await texts(".watch .badge"), ["erring", "ok", "ok", "ok"]);
    assert.deepEqual(await texts(".activity > .meta"), [
      "30 checks · 2 failed",
      "30 checks · 2 changed",
      "30 checks · 1 changed · 5 silenced",
      "30 checks · 1 changed · 7 silenced",
    ]);
    const failedDays = await tab.$eval(
      ".timeline",
      (line) => [...line.children].flatMap((bar, day) => bar.className === "failed" ? [day] : []),
    );
    assert.deepEqual(failedDays, [11, 29]);
    assert.deepEqual(await texts(".plot figcaption"), ["1,149 low 1,149 · high 1,349"]);

    const boxes =
      async () => [await (await tab.$(".del")).boundingBox(), await (await tab.$(".ins")).boundingBox()];
    const brightness = () =>
      tab.$eval("body", (body) => parseInt(getComputedStyle(body).backgroundColor.slice(4)));
    const [left, right] = await boxes();
    assert.ok(left.y === right.y && left.x < right.x);
    assert.ok(await brightness() > 200);
    await viewer.open(file, { width: 320, height: 3000, scheme: "dark" });
    const [upper, lower] = await boxes();
    assert.ok(upper.x === lower.x && upper.y < lower.y);
    assert.ok(await brightness() < 50);
    assert.equal(await overflow(viewer), 0);

    // The Laptop's price on the first day of the period was first seen before it.
    await monitor.ok("report", "--out", file, "--since", "60h");
    await viewer.open(file);
    assert.deepEqual(await texts(".tiles b"), ["2", "1", "2", "1"]);
    assert.deepEqual(await texts(".plot figcaption"), ["1,149 low 1,149 · high 1,269"]);
  },
  NEEDS_CHROMIUM,
);

e2e("hostile text stays text in the page and the feed, and nothing is loaded", async (monitor, site) => {
  const trap = `http://127.0.0.1:${site.port}/trap`;
  const lines = [
    `<script>alert(1)</script><img src="${trap}" onerror="alert(2)">`,
    `"'></p></div></style><link rel=stylesheet href=${trap}><iframe src=${trap}></iframe>`,
    `<meta http-equiv=refresh content="0;url=${trap}"><svg onload=alert(3)> ]]> &amp; <!--`,
    "W".repeat(3000),
  ];
  const name = `<img src=${trap}>" onclick="alert(4)`;
  await show(monitor, site, name, "calm", [...lines, "\u202eoverride \x1b[2J \uffff"].join("\n"));
  const { file } = await monitor.ok("report", "--out", "report.html", "--consumer", "<b>it's</b>");
  const feed = await monitor.ok("report", "--out", "inbox.atom");
  const connections = site.connections;

  await using viewer = await startViewer();
  // Without its policy too, which would hide a fault in the escaping.
  for (const bypass of [false, true]) {
    await viewer.tab.setBypassCSP(bypass);
    await viewer.open(file, { width: 320, height: 6000 });
    assert.deepEqual(await viewer.texts("h3"), [name, name]);
    assert.deepEqual(await viewer.texts(".ins"), [...lines, "\ufffdoverride \ufffd[2J \ufffd"]);
    assert.deepEqual(
      await viewer.texts("script, img, iframe, body link, body meta, [onload], [onclick]"),
      [],
    );
    assert.equal(await overflow(viewer), 0);
  }
  const content = await viewer.tab.evaluate((xml) => {
    const parse = (text, type) => new DOMParser().parseFromString(text, type);
    const atom = parse(xml, "application/xml");
    const { body } = parse(atom.querySelector("content").textContent, "text/html");
    const tags = new Set([...body.querySelectorAll("*")].map(({ localName }) => localName));
    return { errors: atom.querySelectorAll("parsererror").length, tags: [...tags], text: body.textContent };
  }, Deno.readTextFileSync(feed.file));
  assert.partialDeepStrictEqual(content, { errors: 0 });
  assert.deepEqual(content.tags, ["p", "del", "ins"]);
  for (const line of lines) assert.ok(content.text.includes(line), line);
  assert.deepEqual(viewer.requests.filter((url) => url !== "data:,"), [`file://${file}`, `file://${file}`]);
  assert.deepEqual(viewer.complaints, []);
  assert.equal(site.connections, connections);
}, NEEDS_CHROMIUM);

e2e("a cut report says so, and offers to acknowledge only what it shows", async (monitor, site) => {
  await show(
    monitor,
    site,
    "news",
    "one",
    "two",
    "three",
    Array.from({ length: 150 }, (_, i) => i).join("\n"),
  );
  const cut = await monitor.ok("report", "--limit", 2);
  assert.partialDeepStrictEqual(cut, { item_count: 2, left_out: 1 });
  assert.match(cut.content, /leaving out 1 newer notification.*monitor ack --through-seq 2</s);

  await monitor.ok("ack", "--through-seq", 2, "--consumer", "agent");
  const { stdout } = await monitor.run("report", "--consumer", "agent");
  assert.deepEqual(stdout.match(/<article.*?>/g), ['<article class="card" id="n3">']);
  assert.match(stdout, /Part of this change is left out.*--through-seq 3 --consumer agent</s);
});

e2e("the feed lists the inbox newest first, with ids that last", async (monitor, site) => {
  await show(monitor, site, "news", "one", "two", "three");
  const { stdout } = await monitor.run("report", "--format", "atom");
  await monitor.ok("ack", "--through-seq", 2);
  assert.equal((await monitor.run("report", "--format", "atom")).stdout, stdout);
  const { items } = await monitor.ok("inbox", "--status", "all");
  const { id, entries } = parseAtomFeed(stdout);
  assert.deepEqual(
    entries.map((entry) => [entry.id, entry.updated, entry.links[0].href]),
    items.map((item) => [`${id}#${item.seq}`, item.created_at, item.url]),
  );
  assert.equal(entries.length, 2);
  assert.match((await monitor.ok("report", "--format", "atom", "--limit", 1)).content, /Leaving out 1 older/);
});

e2e(
  "a report replaces a report, but never a store or a backup, and shows no secret",
  async (monitor, site) => {
    await monitor.ok("check", site.set("/", page("text")), "--header", "Authorization: Bearer hunter2");
    await monitor.ok("backup", "copy.html");
    Deno.symlinkSync(monitor.store, join(monitor.dir, "soft.html"));
    Deno.symlinkSync(monitor.dir, join(monitor.dir, "here"));
    for (
      const out of [
        monitor.store,
        "here/state.sqlite3-wal",
        "state.sqlite3-journal",
        "soft.html",
        "copy.html",
      ]
    ) {
      assert.equal((await monitor.json("report", "--out", out)).error.code, "file_exists", out);
    }
    for (const out of [".", "absent/report.html"]) {
      assert.equal((await monitor.json("report", "--out", out)).error.code, "file_unwritable", out);
    }
    for (const flags of [["--out", ""], ["--format", "pdf"], ["--since", "2999-01-01"], ["--limit", 0]]) {
      assert.equal((await monitor.json("report", ...flags)).exit, 2, flags.join(" "));
    }
    for (const store of [monitor.store, "copy.html"]) await monitor.ok("verify", "--state-path", store);

    const file = join(monitor.dir, "report.html");
    Deno.writeTextFileSync(file, "old", { mode: 0o600 });
    assert.deepEqual(await monitor.run("report", "--out", file), { code: 0, stdout: "", stderr: "" });
    assert.match(Deno.readTextFileSync(file), /Nothing to review/);
    assert.doesNotMatch(Deno.readTextFileSync(file), /hunter2|sqlite3/);
    assert.equal(Deno.statSync(file).mode & 0o777, 0o600);
  },
);

e2e("of very many watches, those in trouble are shown and the rest are counted", async (monitor) => {
  const author = { origin: "cli:test", now: Date.now };
  const store = new Store(monitor.store, author, { create: true });
  const url = "https://127.0.0.1/", error = { code: "timeout", message: "Too slow." };
  const events = [
    ...Array.from(
      { length: 2_003 },
      (_, i) => ({
        type: "watch_added",
        watch: i + 1,
        data: { spec: { name: `w${i + 1}`, url }, by_check: false },
      }),
    ),
    { type: "failed", watch: 2_003, data: { began: Date.now(), error, counted: true } },
  ];
  await store.write(author, (tx) => tx.append(...events));
  store.close();
  const { content } = await monitor.ok("report");
  const names = [...content.matchAll(/>(w\d+)<\/h3>/g)].map(([, name]) => name);
  assert.deepEqual([names.length, names[0], names[1]], [2_000, "w2003", "w1"]);
  assert.match(content, /Leaving out 3 watches/);
});
