import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { page, sleep, startSite, until } from "../support/site.js";

const names = ({ results }) => results.map(({ name }) => name);
const addAll = (monitor, urls) => monitor.ok("import", "-", { stdin: urls.join("\n") });
const range = (n) => [...Array(n).keys()];

e2e(
  "a watch is added, edited, renamed, paused and removed, each as an event, and keeps its history",
  async (monitor, site) => {
    await monitor.ok("add", site.set("/a", page("a")), "--name", "w", "--tag", "t");
    assert.equal((await monitor.json("add", site.origin, "--name", "w")).error.code, "watch_exists");
    await monitor.ok("run");
    await monitor.ok("edit", "w", "--url", site.set("/b", page("b")), "--name", "moved", "--unset", "tag");
    assert.equal((await monitor.ok("run")).results[0].status, "baseline_created");
    assert.equal((await monitor.ok("history", "moved")).history.length, 2);
    await monitor.ok("pause", "moved");
    assert.equal((await monitor.ok("run", "--all")).checked, 0);
    await monitor.ok("resume", "moved");
    assert.partialDeepStrictEqual((await monitor.ok("list")).watches, [{
      name: "moved",
      url: `${site.origin}/b`,
      health: "ok",
    }]);
    assert.equal((await monitor.json("remove", "moved", "typo")).exit, 1);
    await monitor.ok("remove", "moved");
    assert.deepEqual((await monitor.ok("list")).watches, []);
    const edits = (await monitor.log("--watch", "moved")).map(({ type }) => type).filter((type) =>
      type.startsWith("watch_")
    );
    assert.deepEqual(edits, ["watch_added", "watch_edited", "watch_edited", "watch_edited", "watch_removed"]);
  },
);

e2e(
  "a run takes what is due, named, tagged or all, and is silent with nothing to tell",
  async (monitor, site) => {
    const url = site.set("/", page("a"));
    await monitor.ok("add", url, "--name", "always");
    await monitor.ok("add", url, "--name", "hourly", "--every", "1h", "--tag", "t");
    assert.deepEqual(await monitor.run("run"), { code: 0, stdout: "", stderr: "" });
    assert.deepEqual(names(await monitor.ok("run")), ["always"]);
    assert.deepEqual(names(await monitor.ok("run", "hourly")), ["hourly"]);
    assert.deepEqual(names(await monitor.ok("run", "--tag", "t")), ["hourly"]);
    assert.deepEqual(names(await monitor.ok("run", "--tag", "t", "--due")), []);
    assert.equal((await monitor.json("run", "--tag", "typo")).error.code, "unknown_tag");
    site.set("/", page("b"));
    assert.match((await monitor.run("run", "--all")).stdout, /always: changed[^]*hourly: changed[^]*\+ b/);
    assert.partialDeepStrictEqual((await monitor.ok("status")).last_run, {
      checked: 2,
      changed: 2,
      failed: 0,
    });
  },
);

e2e("a watch that no run has reached in time is overdue", async (monitor, site) => {
  await monitor.ok("add", site.origin, "--name", "w", "--every", "1ms");
  const status = await monitor.json("status", "--check");
  assert.deepEqual([status.exit, status.overdue[0].name, status.last_run_at], [1, "w", null]);
});

e2e(
  "many stable pages, checked in parallel again and again, never alert or swap texts",
  async (monitor, site) => {
    const urls = range(60).map((i) =>
      site.set(`/${i}`, () => `${page(`Page ${i}`)}<!-- ${Math.random()} -->`)
    );
    await addAll(monitor, urls);
    const runs = [];
    for (let i = 0; i < 3; i++) runs.push(await monitor.ok("run", "--per-host", 30));
    assert.deepEqual(runs.map(({ checked, changed }) => [checked, changed]), Array(3).fill([60, 0]));
    assert.equal(new Set(runs[2].results.map(({ hash }) => hash)).size, 60);
    assert.equal((await monitor.ok("snapshot", urls[41])).text, "Page 41");
  },
);

e2e("the limits on fetches at once and the delay between them are kept", async (monitor, site) => {
  let open = 0, most = 0;
  const slow = async () => {
    most = Math.max(most, ++open);
    await sleep(100);
    open--;
    return page("a");
  };
  await addAll(monitor, range(6).map((i) => site.set(`/${i}`, slow)));
  for (const [limit, ...flags] of [[2], [1, "--per-host", 6, "--concurrency", 1]]) {
    most = 0;
    await monitor.ok("run", ...flags);
    assert.ok(most <= limit, `${most} at once`);
  }
  const started = Date.now();
  await monitor.ok("run", "--per-host", 6, "--host-delay", 400);
  assert.ok(site.requests.at(-1).at - started >= 5 * 400);
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  e2e(`a stalled page holds up no other, and ${signal} keeps their results`, async (monitor, site) => {
    await addAll(monitor, [
      site.set("/stall", () => {}),
      ...range(5).map((i) => site.set(`/${i}`, page(`${i}`))),
    ]);
    const run = monitor.spawn(["run", "--json"]);
    await until(async () => (await monitor.log("--type", "baseline_created")).length === 5);
    run.kill(signal);
    const { code, stdout } = await run.done;
    assert.equal(code, signal === "SIGINT" ? 130 : 143);
    assert.partialDeepStrictEqual(JSON.parse(stdout), { checked: 5, failed: 0, interrupted: true });
  });
}

e2e(
  "an overlapping run leaves the first one's watches alone, but takes over those of a killed one",
  async (monitor, site) => {
    await addAll(monitor, [site.set("/", () => {})]);
    const first = monitor.spawn(["run"]);
    await until(() => site.requests.length === 1);
    const second = await monitor.ok("run");
    assert.deepEqual([second.checked, second.skipped.length, site.requests.length], [0, 1, 1]);
    first.kill("SIGKILL");
    await first.done;
    site.set("/", page("a"));
    assert.equal((await monitor.ok("run")).checked, 1);
  },
);

e2e("Retry-After is obeyed for that host, in this run and in later ones", async (monitor, site) => {
  await using other = await startSite();
  const busy = range(4).map((i) => site.set(`/${i}`, { status: 429, headers: { "retry-after": "999999" } }));
  await addAll(monitor, [...busy, other.set("/", page("a"))]);
  const first = await monitor.json("run", "--per-host", 1);
  assert.deepEqual([first.checked, first.failed, first.skipped.length], [2, 1, 3]);
  assert.equal((await monitor.ok("run")).skipped.length, 4);
  assert.equal((await monitor.json("check", busy[1])).error.code, "retry_later");
  assert.match((await monitor.run("run", busy[1])).stderr, /skipped: .* left alone until/);
  assert.equal(site.requests.length, 1);
  const { holds: [{ until }] } = await monitor.ok("status");
  assert.equal(Math.round((Date.parse(until) - Date.now()) / 3_600_000), 24);
});

e2e("a host that is named like a member of every object is only a host", async (monitor, site) => {
  await addAll(monitor, ["https://constructor/", site.set("/", page("a"))]);
  const { results } = await monitor.json("run", "--allow-host", "127.0.0.1");
  assert.deepEqual(results.map(({ status }) => status), ["failed", "baseline_created"]);
});
