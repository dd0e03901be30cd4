import assert from "node:assert/strict";
import { join } from "node:path";
import { fixture, put, writeDwm, zipOf } from "../support/import.js";
import { e2e, newMonitor } from "../support/monitor.js";
import { page } from "../support/site.js";

const exported = async (monitor) => (await monitor.ok("export")).watches;
const names = async (monitor) => (await exported(monitor)).map(({ name }) => name);
const filesOf = ({ dir }) => [...Deno.readDirSync(dir)].map(({ name }) => name).sort();

e2e(
  "a list's good lines go in with the given options, once, and nothing is fetched",
  async (monitor, site) => {
    const [a, b] = [site.set("/a", page("A")), site.set("/b", page("B"))];
    const stdin = `\ufeff# mine\r\n${a}\r\n\r\nnot a url\r\n ${b.replace("https://", "")} \r\n${a}\r\n`;
    const first = await monitor.run("import", "-", "--tag", "t", "--every", "1h", { stdin });
    assert.equal(first.code, 1);
    assert.equal(first.stdout, "2 watches added, 1 duplicate left out, 1 not imported.\n");
    assert.match(first.stderr, /^Not imported: line 4: /);
    assert.deepEqual(
      await exported(monitor),
      [a, b].map((url) => ({ name: url, url, tags: ["t"], every: "1h" })),
    );
    assert.equal(site.connections, 0);

    await monitor.ok("edit", a, "--name", "renamed");
    await monitor.ok("edit", b, "--url", `${b}/moved`);
    const { head } = await monitor.ok("verify");
    assert.partialDeepStrictEqual(await monitor.json("import", "-", { stdin }), { added: 0, unchanged: 2 });
    assert.equal((await monitor.ok("verify")).head, head);
  },
);

e2e("another tool's name never takes over a watch", async (monitor, site) => {
  await monitor.ok("add", site.origin, "--name", "Home");
  for (const added of [3, 0]) {
    assert.equal((await monitor.ok("import", fixture("bookmarks.html"))).added, added);
  }
  assert.deepEqual(await names(monitor), ["Home", "Home (2)", "Café", "Home (3)"]);
  assert.equal((await exported(monitor))[0].url, `${site.origin}/`);
});

e2e(
  "an imported job sends its secrets, which no output shows, and no command runs",
  async (monitor, site) => {
    const url = site.set("/", page("Price 1", "Clock 1"));
    const file = put(
      monitor,
      "urls.yaml",
      [
        `url: ${url.replace("//", "//me:SECRET1@")}\nname: ${
          url.replace("//", "//me:SECRET1@")
        }\ndata: {pw: SECRET2}\n` +
        "cookies: {id: SECRET3}\nhttps_proxy: http://u:SECRET4@proxy\nfilter: [html2text, {grepi: Clock}, {shellpipe: touch SECRET5}]",
        "command: touch SECRET6",
        "url: ftp://me:SECRET7@example.com/",
        "headers: {a: SECRET8: b",
      ].join("\n---\n"),
    );
    const outputs = [
      await monitor.run("import", file, "--dry-run"),
      await monitor.run("import", file, "--format", "list", "--dry-run"),
      await monitor.run("import", file, "--json"),
      await monitor.run("export"),
      await monitor.run("log"),
    ];
    assert.doesNotMatch(JSON.stringify([outputs, filesOf(monitor)]), /SECRET\d/);
    assert.partialDeepStrictEqual(JSON.parse(outputs[2].stdout), {
      added: 1,
      errors: [{}, {}, {}],
      notes: [{}, {}, {}],
    });

    await monitor.ok("run");
    assert.partialDeepStrictEqual(site.requests[0], {
      method: "POST",
      body: "pw=SECRET2",
      headers: { cookie: "id=SECRET3", authorization: `Basic ${btoa("me:SECRET1")}` },
    });
    site.set("/", page("Price 1", "Clock 2"));
    assert.equal((await monitor.ok("check", url)).status, "changed_filtered");
  },
);

e2e("export then import loses nothing, whatever MONITOR_NOISE says", async (monitor, site) => {
  const add = (name, ...options) => monitor.ok("add", site.origin, "--name", name, ...options);
  await add("null", "--tag", "no", "--ignore", "/a: #b/", "--when-number", "<5", "--paused", "--keep", "3");
  await add("a\u202eb", "--noise", "auto", "--header", "X-Key: SECRET1", "--body", "SECRET2");
  await add(
    "steps",
    "--adapter",
    "browser",
    "--step",
    "fill #a SECRET3",
    "--step",
    "fill #a SECRET4",
    "--wait",
    "5",
  );
  await monitor.ok("edit", "steps", "--adapter", "direct");
  const { stdout: stdin } = await monitor.run("export");
  assert.doesNotMatch(stdin, /SECRET\d/);

  using other = newMonitor({ MONITOR_NOISE: "auto" });
  const { notes } = await other.ok("import", "-", { stdin });
  assert.equal((await other.run("export")).stdout, stdin);
  assert.deepEqual(notes.map(({ message }) => /does not hold its (.*?)\. /.exec(message)[1]), [
    "header X-Key",
    "body",
    "fill #a",
    "fill #a",
  ]);
  for (const store of [monitor, other]) {
    assert.equal((await store.ok("import", "-", "--sync", { stdin })).unchanged, 3);
  }
  assert.equal((await monitor.ok("import", "-", "--sync", "--every", "1h", { stdin })).edited, 3);
  assert.equal(monitor.sql("SELECT 1 FROM secrets WHERE value LIKE '%SECRET%'").length, 4);
});

e2e(
  "--sync makes the store match a good file, and removes nothing for a bad or empty one",
  async (monitor, site) => {
    for (const name of ["a", "b"]) {
      await monitor.ok(
        "add",
        `${site.origin}/${name}`,
        "--name",
        name,
        "--every",
        "1h",
      );
    }
    const good = `watches:\n- {name: a, url: "${site.origin}/new"}\n`;
    for (
      const [name, text] of [
        ["w.yaml", ""],
        ["w.yaml", "watches:\n"],
        ["w.yaml", "watches: [\n"],
        ["w.yaml", `${good}- {name: b}`],
        ["w.yaml", `${good}- {name: a, url: "${site.origin}/twice"}`],
        ["w.txt", "# nothing\n"],
        ["w.csv", "name,url\n"],
        ["w.opml", "<opml><body>"],
      ]
    ) assert.equal((await monitor.json("import", put(monitor, name, text), "--sync")).exit, 1, text);
    assert.deepEqual(await names(monitor), ["a", "b"]);

    assert.equal((await monitor.ok("import", put(monitor, "w.yaml", good), "--sync")).removed, 1);
    assert.deepEqual(await exported(monitor), [{ name: "a", url: `${site.origin}/new` }]);
    await monitor.ok("import", put(monitor, "w.csv", `name,url\na,${site.origin}/newer`), "--sync");
    assert.partialDeepStrictEqual((await monitor.ok("list")).watches, [{
      id: 1,
      url: `${site.origin}/newer`,
    }]);
    assert.equal((await monitor.ok("import", put(monitor, "w.yaml", "watches: []"), "--sync")).removed, 1);
  },
);

e2e("--dry-run tells what the import then does, and writes nothing", async (monitor) => {
  const backup = zipOf({ "url-watches.json": { watching: { a: { url: "https://example.com/" } } } });
  const steps = [[put(monitor, "backup.zip", backup)], [fixture("watches.csv"), "--sync"]];
  const state = () => [
    filesOf(monitor),
    filesOf(monitor).map((name) =>
      name.endsWith("-locks") ? name : Deno.readFileSync(join(monitor.dir, name))
    ),
  ];
  for (const args of steps) {
    const before = state();
    const dry = await monitor.ok("import", ...args, "--dry-run");
    assert.deepEqual(state(), before);
    assert.deepEqual(await monitor.ok("import", ...args), { ...dry, dry_run: false });
  }
  assert.deepEqual(await names(monitor), ["Pricing", "News, local", "Café"]);
});

e2e(
  "a file cannot use a variable, or move a stored secret, without the operator's flag",
  async (monitor, site) => {
    await monitor.ok("add", site.origin, "--name", "api", "--header", "X-Key: hidden");
    const file = put(
      monitor,
      "w.yaml",
      `watches:
- {name: api, url: "https://example.com/"}
- {name: ref, url: "https://example.com/", headers: {X-Key: "\${MONITOR_SECRET_KEY}"}}`,
    );
    const refused = await monitor.json("import", file);
    assert.deepEqual([refused.exit, refused.added, refused.edited], [1, 0, 0]);
    for (const i of [0, 1]) assert.match(refused.errors[i].message, /--allow-secret-refs/);
    assert.partialDeepStrictEqual(await monitor.ok("import", file, "--allow-secret-refs"), {
      added: 1,
      edited: 1,
    });
  },
);

e2e("dwm's unreviewed notifications arrive once, unreviewed, with their times", async (monitor, site) => {
  const url = site.set("/", page("Sale"));
  const item = (
    day,
  ) => ["shop", url, `2026-03-0${day}T09:30:00.123456+00:00`, "a", `b${day}`, "Sale", '["sale"]'];
  const path = writeDwm(join(monitor.dir, "old.state"), {
    monitors: [["shop", url, "direct", "#unused", '["sale"]']],
    notifications: [item(1), item(2), item(3)],
    reviewed: 1,
  });
  const bytes = Deno.readFileSync(path);
  const imported = () => monitor.ok("import", "--format", "dwm", path);
  assert.partialDeepStrictEqual(await imported(), { added: 1, notifications: 2, notes: [{ name: "shop" }] });
  assert.partialDeepStrictEqual(await imported(), { added: 0, notifications: 0 });
  assert.deepEqual(Deno.readFileSync(path), bytes);
  assert.deepEqual(await exported(monitor), [{ name: "shop", url, watch_terms: ["sale"] }]);
  assert.partialDeepStrictEqual((await monitor.ok("inbox", "--watch", "shop")).items, [
    { seq: 1, created_at: "2026-03-02T09:30:00.123Z", new_hash: "b2", matching_terms: ["sale"] },
    { seq: 2, created_at: "2026-03-03T09:30:00.123Z" },
  ]);
  // As in dwm, a check that leaves the terms out drops them.
  assert.equal((await monitor.ok("check", "--name", "shop", "--url", url)).status, "baseline_created");
  assert.deepEqual(await exported(monitor), [{ name: "shop", url }]);
  assert.equal((await monitor.ok("verify")).ok, true);
  assert.match((await monitor.json("import", monitor.store)).error.message, /not a durable-web-monitor-mcp/);
});

e2e("a file that cannot be read is one clear error, and no store is made", async (monitor) => {
  for (
    const [file, cause] of [
      ["absent.txt", /cannot be read/],
      [put(monitor, "big.txt", new Uint8Array(33 * 2 ** 20)), /over 32 MiB/],
      [put(monitor, "book.xlsx", zipOf({ a: "" })), /The workbook cannot be read/],
      [put(monitor, "book.ods", zipOf({ a: "" })), /Save a workbook as .xlsx or CSV/],
      [put(monitor, "empty.txt", "# none yet\n"), /lists no addresses/],
      [put(monitor, "other.zip", zipOf({ a: "" })), /not a changedetection.io backup/],
    ]
  ) {
    const result = await monitor.json("import", file);
    assert.equal(result.exit, 1);
    assert.match(result.error.message, cause);
  }
  assert.equal((await monitor.json("export")).error.code, "store_missing");
});

e2e("urlchange's own list is neither exported, nor matched, nor removed by --sync", async (monitor, site) => {
  const url = site.set("/", {
    headers: { "last-modified": "Sun, 01 Mar 2026 09:30:00 GMT" },
    body: page("A"),
  });
  const list = put(monitor, "urls.txt", url);
  assert.equal((await monitor.run("urlchange", "-f", list, "-b", monitor.store)).code, 0);
  assert.equal(monitor.sql("SELECT 1 FROM watches").length, 1);
  assert.deepEqual(await exported(monitor), []);
  assert.partialDeepStrictEqual(await monitor.ok("import", list, "--sync"), { added: 1, removed: 0 });
  assert.equal(monitor.sql("SELECT 1 FROM watches WHERE removed = 0").length, 2);
});
