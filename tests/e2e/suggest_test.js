import assert from "node:assert/strict";
import { dirname } from "node:path";
import { AT_ONCE, browserTest } from "../support/browser.js";
import { connect } from "../support/mcp.js";
import { e2e } from "../support/monitor.js";
import { board, framed, shop } from "../support/watched_pages.js";

const FEED = `<link rel="alternate" type="application/rss+xml" href="/feed.xml">`;
const SHELL = `<!doctype html><div id="root"></div><script src="/app.js"></script>`;
const JOBS = board([1, 2, 3, 4, 5, 6]);

/** Has a shell run each command that a preview prints, checks the watch that it adds, and gives the commands. */
async function obey(monitor, ...preview) {
  const { stdout, stderr } = await monitor.run("preview", ...preview);
  const commands = `${stdout}\n${stderr}`.match(/(?<=^ +)monitor add .*/gm) ?? [];
  const env = { PATH: `${dirname(monitor.bin)}:${monitor.env.PATH}` };
  for (const command of commands) {
    const script = `${command} --name tried >/dev/null && monitor --json run tried && monitor remove tried`;
    const ran = await monitor.withProgram("/bin/sh").run("-c", script, { env });
    assert.match(ran.stdout, /"status":"baseline_created"/, `${command}\n${ran.stdout}${ran.stderr}`);
  }
  return commands.join("\n");
}

e2e(
  "each printed command works as it stands, with the preview's options and no secret",
  async (monitor, site) => {
    site.set("/feed.xml", {
      headers: { "content-type": "application/rss+xml" },
      body: `<rss version="2.0"><channel><title>T</title><item><title>A</title></item></channel></rss>`,
    });
    const html = shop({ price: 59.9 }).replace("</head>", `${FEED}</head>`);
    const url = site.set("/kettle", ({ headers }) => headers["x-key"] === "hush" ? html : { status: 403 });
    monitor.env.MONITOR_SECRET_X_KEY = "hush";
    const given = ["--header", "X-Key: hush", "--target", "main", "--ignore", "it's", "--no-conditional"];
    const commands = await obey(monitor, `${url}?a=1&b=2`, ...given, "--find", "€59.90");
    assert.doesNotMatch(commands, /hush/);
    for (const part of [/--type product/, /feed\.xml/, /--no-conditional .*--target '?\.price/]) {
      assert
        .match(commands, part);
    }

    const api = site.set("/api", {
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ seats: "4 left", "all jobs": [{ id: 1 }, { id: 2 }] }),
    });
    assert.match(await obey(monitor, api, "--find", "4 left"), /\$\.seats.*\n.*--type list/);
  },
);

e2e("a preview that fails still says what would work", async (monitor, site) => {
  const ways = async (html, ...flags) => {
    const { exit, error, suggestions } = await monitor.json("preview", site.set("/page", html), ...flags);
    return [exit, error?.code, suggestions[0]?.options];
  };
  assert.deepEqual(await ways(SHELL), [1, "no_text", { adapter: "browser" }]);
  assert.deepEqual(await ways(SHELL, "--type", "list"), [1, "no_list", { type: "list", adapter: "browser" }]);
  assert.deepEqual(await ways(JOBS, "--when-price", "drop"), [1, "no_product", {
    type: "list",
    when_price: ["drop"],
  }]);
  assert.deepEqual(await ways(`<iframe src="/inner"></iframe>`), [1, "no_text", {
    url: `${site.origin}/inner`,
  }]);
  const seats = framed("Course", `<p id="seats">4 left</p><script></script>`);
  assert.deepEqual(await ways(seats, "--target", "#no", "--find", "4 left"), [1, "selector_no_match", {
    target: "#seats",
  }]);
  assert.deepEqual(await ways(seats, "--find", "9 left"), [0, undefined, { adapter: "browser" }]);
  assert.deepEqual(await ways(seats, "--compare", "modified"), [0, undefined, undefined]);
});

e2e("a first check as text mentions the better way, once, and changes no type", async (monitor, site) => {
  for (const [type, html] of [["product", shop({ price: 5 })], ["list", JOBS]]) {
    const url = site.set(`/${type}`, html);
    assert.match((await monitor.ok("check", url)).notes.join(), new RegExp(`Try --type ${type}`));
    const { notes, product } = await monitor.ok("check", url);
    assert.deepEqual([notes, product], [undefined, undefined]);
  }
});

e2e("a page that is too much for the other readers is still checked and previewed", async (monitor, site) => {
  const url = site.set("/many", framed("Many", `<p>Start</p>${"<i></i>".repeat(260_000)}`));
  assert.equal((await monitor.ok("check", url)).status, "baseline_created");
  assert.match((await monitor.ok("preview", url, "--find", "Start")).text, /Start/);
});

e2e(
  "an agent sets a price watch in one short call, and learns that nothing runs it",
  async (monitor, site) => {
    await using agent = await connect(monitor);
    const url = site.set("/kettle", shop({ price: 59.9 })), idle = /Nothing has been running the watches/;
    const result = await agent.call("check_url", { name: "kettle", url, when_price: ["drop"] });
    assert.equal(result.product.price, 59.9);
    assert.match(result.notes.join(), idle);
    // JSON takes well over two characters a token.
    assert.ok(result.size < 1_200, `${result.size}`);
    assert.match((await agent.call("save_watch", { name: "kettle", every: "1h" })).notes.join(), idle);

    site.set("/kettle", shop({ price: 44.9 }));
    assert.match((await monitor.json("run", "--all")).results[0].title, /€59.90 → €44.90/);
    assert.equal((await agent.call("save_watch", { name: "kettle", every: "2h" })).notes, undefined);
    const preview = await agent.call("preview_url", { url, language: "en" });
    assert.deepEqual(preview.suggestions[0].options, { language: "en", type: "product" });
    const { error } = await agent.call("preview_url", { url: site.set("/jobs", JOBS), type: "product" });
    assert.match(error.message, /Try .*type.*list/);
  },
);

browserTest("a command that is printed for a drawn page keeps the browser", async (monitor, site) => {
  const url = site.set(
    "/app",
    `<div id="app"></div><script>app.innerHTML = ${JSON.stringify(JOBS)}</script>`,
  );
  assert.match(await obey(monitor, url, ...AT_ONCE, "--target", "main"), /--adapter browser .*--type list/);
});
