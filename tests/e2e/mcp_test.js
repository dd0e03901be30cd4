import { ResourceUpdatedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import assert from "node:assert/strict";
import { connect } from "../support/mcp.js";
import { e2e } from "../support/monitor.js";
import { page, startSite, until } from "../support/site.js";

e2e(
  "an agent takes a baseline, sees a change, reads and acknowledges, on a store that it shares",
  async (monitor, site) => {
    monitor.cold = true;
    const watch = { name: "w", url: site.set("/", page("a")), watch_terms: ["sale"] };
    {
      await using agent = await connect(monitor);
      assert.match(agent.client.getInstructions(), /read with .* present .* acknowledge/);
      const statusOf = async (
        answer,
      ) => (site.set("/", answer), (await agent.call("check_url", watch)).status);
      assert.equal(await statusOf(page("a")), "baseline_created");
      assert.equal(await statusOf(page("a")), "unchanged");
      assert.equal(await statusOf(page("b")), "changed_filtered");
      site.set("/", { status: 500 });
      const failed = await agent.call("check_url", watch);
      assert.deepEqual([failed.isError, failed.status, failed.error.code], [true, "failed", "http_status"]);
      assert.equal(await statusOf(page("b", "Sale")), "changed");
      assert.deepEqual(agent.errors, []);
    }
    await using agent = await connect(monitor);
    assert.deepEqual((await agent.call("list_notifications")).items, (await monitor.ok("inbox")).items);
    assert.equal((await agent.call("mark_notifications_reviewed", { through_seq: 2 })).isError, true);
    await agent.call("mark_notifications_reviewed", { through_seq: 1, consumer: "bot" });
    assert.equal((await agent.call("monitor_status")).reviewed_through_seq, 0);
    await agent.call("mark_notifications_reviewed", { through_seq: 1 });
    assert.deepEqual((await monitor.ok("inbox")).items, []);
    assert.equal((await monitor.log()).at(-1).origin, "mcp:test-agent");
  },
);

e2e(
  "an agent watches five vendors, reports the week's changes, and quietens the noisy one",
  async (monitor, site) => {
    await using agent = await connect(monitor);
    const vendors = ["a", "b", "c", "d", "noisy"];
    const prices = Object.fromEntries(vendors.map((name) => [name, 10]));
    for (const name of vendors) {
      const extra = () => name === "noisy" ? `<p>Quote ${site.requests.length}` : "";
      const url = site.set(
        `/${name}`,
        () => `<nav>Menu</nav><main><p>Pro: $${prices[name]}${extra()}</main>`,
      );
      assert.match((await agent.call("preview_url", { url, target: "main" })).text, /^Pro: \$10/);
      await agent.call("save_watch", { name, url, target: "main", tags: ["vendors"] });
    }
    const progress = [];
    await agent.call("run_watches", {}, {
      onprogress: (step) => progress.push(step),
    });
    assert.ok(progress.length > 0 && progress.every(({ total }) => total === 5));
    await agent.call("run_watches", { tags: ["vendors"] });
    prices.b = 12;
    assert.equal((await agent.call("run_watches", { all: true })).changed, 2);

    const week = await agent.call("list_notifications", { since: "7d" });
    assert.deepEqual(week.items.map(({ monitor_name }) => monitor_name).sort(), ["b", "noisy", "noisy"]);
    assert.equal((await agent.call("get_diff", { name: "b" })).diff, "@ line 1\n- Pro: $10\n+ Pro: $12");
    const { history } = await agent.call("get_history", { name: "b" });
    assert.equal((await agent.call("get_snapshot", { name: "b", at: history[1].version })).text, "Pro: $10");
    await agent.call("mark_notifications_reviewed", { through_seq: week.safe_ack_through_seq });

    assert.partialDeepStrictEqual(await agent.call("backtest_watch", { name: "noisy", ignore: ["quote"] }), {
      stays: 0,
      goes: 2,
    });
    await agent.call("save_watch", { name: "noisy", ignore: ["quote"] });
    assert.equal((await agent.call("run_watches")).changed, 0);
    prices.noisy = 9;
    await agent.call("run_watches", { names: ["noisy"] });
    assert.deepEqual((await agent.call("list_notifications")).items.map(({ added }) => added), [["Pro: $9"]]);
    await agent.call("remove_watch", { name: "d" });
    assert.equal((await agent.call("list_watches")).watches.length, 4);
  },
);

e2e(
  "results are bounded, say how to go on, and never invite acknowledging what was cut",
  async (monitor, site) => {
    await using agent = await connect(monitor);
    const text = () =>
      Array.from({ length: 900 }, (_, i) => `Visit ${site.requests.length} line "${i}" 😀 of this long page`);
    const watch = { name: "w", url: site.set("/", () => page(...text())) };
    for (let i = 0; i < 6; i++) await agent.call("check_url", watch);

    const seen = [];
    for (let more = true; more;) {
      const found = await agent.call("list_notifications");
      assert.ok(found.size <= 20_000 && found.items.length < 5);
      seen.push(...found.items.map(({ seq }) => seq));
      assert.equal(found.safe_ack_through_seq, seen.at(-1));
      assert.equal(found.cut !== undefined, more = found.has_more);
      await agent.call("mark_notifications_reviewed", { through_seq: found.safe_ack_through_seq });
    }
    assert.deepEqual(seen, [1, 2, 3, 4, 5]);

    let whole = "";
    for (let offset = 0; offset !== undefined;) {
      const part = await agent.call("get_snapshot", { name: "w", offset });
      assert.ok(part.size <= 20_000);
      [whole, offset] = [whole + part.text, part.next_offset];
    }
    assert.equal(whole, text().join("\n"));
    for (
      const [tool, args] of [
        ["list_notifications", { status: "all" }],
        ["get_history", { name: "w" }],
        ["get_diff", { name: "w" }],
        ["backtest_watch", { name: "w" }],
        ["check_url", watch],
        ["run_watches", {}],
      ]
    ) {
      const result = await agent.call(tool, { ...args, max_chars: 2000 });
      assert.ok(result.size <= 2000 && result.cut, `${tool}: ${result.size}`);
    }
  },
);

e2e("page text is marked as untrusted, and loses what cannot be seen", async (monitor, site) => {
  await using agent = await connect(monitor);
  const result = await agent.call("preview_url", {
    url: site.set("/", page("a\u202eb\u{e0041}\u{e0100}c\u200d\x1bd")),
  });
  assert.equal(result.text, "abcd");
  assert.match(result.untrusted_content, /untrusted/);
});

e2e(
  "no call widens the network policy, and a refusal neither fails nor postpones a watch",
  async (monitor, site) => {
    await using inner = await startSite({ host: "127.0.0.2" });
    await using agent = await connect(monitor);
    const watch = { name: "w", url: inner.set("/", page("a")), every: "1h", fail_after: 1 };
    assert.match(
      (await agent.call("check_url", { ...watch, allow_private: ["127.0.0.2"] })).error.message,
      /allow_private/,
    );
    assert.match((await agent.call("check_url", watch)).error.message, /Only the operator/);
    assert.deepEqual([inner.connections, site.connections], [0, 0]);
    assert.equal((await monitor.log("--type", "failed")).length, 1);
    assert.equal((await monitor.ok("status")).high_water_seq, 0);
    assert.equal((await monitor.ok("run", "--allow-private", "127.0.0.2")).checked, 1);
  },
);

e2e("an agent cannot reach a secret, set a method, a body or steps, or lower keep", async (monitor, site) => {
  const url = site.set("/", page("a")), elsewhere = site.set("/elsewhere", page("b"));
  await monitor.ok("add", url, "--name", "private", "--header", "X-Key: ${MONITOR_SECRET_KEY}");
  await monitor.ok("add", url, "--name", "posting", "--method", "POST");
  await using agent = await connect(monitor, { env: { MONITOR_SECRET_KEY: "hush" } });
  for (
    const [tool, args] of [
      ["save_watch", { name: "n", url, method: "POST" }],
      ["save_watch", { name: "n", url, body: "a" }],
      ["check_url", { name: "n", url, adapter: "browser", steps: ["click a"] }],
      ["check_url", { name: "n", url, headers: { X: "${MONITOR_SECRET_KEY}" } }],
      ["preview_url", { url: `${url}?k=\${MONITOR_SECRET_KEY}` }],
      ["save_watch", { name: "n", url: `${url}/$%7BMONITOR_SECRET_KEY%7D` }],
      ["preview_url", { url, basic_auth: "a:${MONITOR_SECRET_KEY}" }],
      ["preview_url", { url: url.replace("//", "//a:${MONITOR_SECRET_KEY}@") }],
      ["save_watch", { name: "n", url, keep: 1 }],
      ["save_watch", { name: "private", url: elsewhere }],
      ["check_url", { name: "private", url: elsewhere }],
      ["save_watch", { name: "private", unset: ["headers"] }],
      ["save_watch", { name: "private", adapter: "browser" }],
      ["save_watch", { name: "posting", url: elsewhere }],
      ["save_watch", { name: "posting", unset: ["method"] }],
    ]
  ) {
    assert.equal((await agent.call(tool, args)).error?.code, "not_allowed", JSON.stringify(args));
  }
  assert.equal(site.requests.length, 0);
  await agent.call("check_url", { name: "private", url, ignore: ["x"] });
  assert.equal(site.requests[0].headers["x-key"], "hush");
  assert.doesNotMatch(JSON.stringify(await agent.call("list_watches")), /hush|MONITOR_SECRET/);
  assert.deepEqual(agent.tools.filter(({ name }) => /channel|deliver/.test(name)), []);
});

e2e("a cancelled run keeps its results and starts no more", async (monitor, site) => {
  await using agent = await connect(monitor);
  const release = Promise.withResolvers();
  for (let i = 0; i < 6; i++) {
    await agent.call("save_watch", {
      name: `w${i}`,
      url: site.set(`/${i}`, () => release.promise.then(() => page("a"))),
    });
  }
  const cancel = new AbortController();
  const run = agent.call("run_watches", {}, { signal: cancel.signal });
  await until(() => site.requests.length === 2);
  cancel.abort();
  await assert.rejects(run);
  await agent.client.ping();
  release.resolve();
  await until(async () => (await agent.call("monitor_status")).last_run);
  assert.partialDeepStrictEqual((await agent.call("monitor_status")).last_run, {
    checked: 2,
    interrupted: true,
  });
});

e2e("a subscriber hears of a notification that another process made", async (monitor, site) => {
  const url = site.set("/", () => page(`visit ${site.requests.length}`));
  await monitor.ok("check", url);
  await using agent = await connect(monitor, { args: ["--read-only"] });
  const { resources: [{ uri }] } = await agent.client.listResources();
  const heard = [];
  agent.client.setNotificationHandler(
    ResourceUpdatedNotificationSchema,
    ({ params }) => heard.push(params.uri),
  );
  await agent.client.subscribeResource({ uri });
  await monitor.ok("check", url);
  await until(() => heard.includes(uri));
  const { contents: [{ text }] } = await agent.client.readResource({ uri });
  assert.deepEqual(JSON.parse(text).items[0].added, ["visit 2"]);
});

e2e("--read-only offers only the tools that change nothing", async (monitor) => {
  await using agent = await connect(monitor, { args: ["--read-only"] });
  assert.deepEqual(agent.tools.map(({ name }) => name).sort(), [
    "backtest_watch",
    "get_diff",
    "get_history",
    "get_snapshot",
    "list_notifications",
    "list_watches",
    "monitor_status",
    "preview_url",
  ]);
  assert.equal((await agent.call("remove_watch", { name: "w" })).error.code, "usage");
});

e2e(
  "requests that are piped in are answered before the server ends, with nothing but protocol",
  async (monitor, site) => {
    monitor.cold = true;
    const stdin = [
      {
        id: 1,
        method: "initialize",
        params: {
          protocolVersion: "2025-06-18",
          capabilities: {},
          clientInfo: { name: "pipe", version: "1" },
        },
      },
      {
        id: 2,
        method: "tools/call",
        params: { name: "check_url", arguments: { name: "w", url: site.set("/", page("a")) } },
      },
    ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
    const { code, stdout } = await monitor.run("mcp", { stdin });
    const [, answer, ...rest] = stdout.trim().split("\n").map((line) => JSON.parse(line));
    assert.deepEqual([code, answer.result.structuredContent.status, rest], [0, "baseline_created", []]);
  },
);

e2e(
  "a server that lacks a watch's secret neither fails it, postpones it nor names the variable",
  async (monitor, site) => {
    await monitor.ok(
      "add",
      site.set("/", page("a")),
      "--header",
      "X: ${MONITOR_SECRET_K}",
      "--every",
      "1h",
      "--fail-after",
      1,
    );
    await using agent = await connect(monitor);
    assert.doesNotMatch(JSON.stringify(await agent.call("run_watches")), /MONITOR_SECRET/);
    const { results } = await monitor.ok("run", { env: { MONITOR_SECRET_K: "k" } });
    assert.partialDeepStrictEqual(results, [{ status: "baseline_created", notification_seq: null }]);
  },
);

e2e("a name that an agent was shown can be given back", async (monitor, site) => {
  await monitor.ok("add", site.origin, "--name", "love \u2764\ufe0f");
  await using agent = await connect(monitor);
  const { watches: [{ name }] } = await agent.call("list_watches");
  assert.equal((await agent.call("save_watch", { name, every: "1h" })).outcome, "edited");
  await monitor.ok("remove", "love \u2764\ufe0f");
});
