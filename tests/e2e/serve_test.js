import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { receiver } from "../support/alerts.js";
import { startMailServer } from "../support/mail.js";
import { e2e } from "../support/monitor.js";
import { needs, which } from "../support/programs.js";
import { startServer } from "../support/served.js";
import { page, sleep, startSite, until } from "../support/site.js";

const fetchesOf = (site, path) => site.requests.filter((request) => request.path === path).length;

e2e(
  "on a new store it prints a link that works, says how often it checks, and ends cleanly",
  async (monitor) => {
    const process = monitor.spawn(["serve", "--listen", "0"]);
    const [link] = /http:\S+/.exec(await process.firstOutput);
    assert.match(link, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{32}$/);
    const answer = await fetch(link, { redirect: "manual" });
    await answer.body?.cancel();
    assert.equal(answer.status, 303);
    process.kill("SIGTERM");
    const { code, stdout, stderr } = await process.done;
    assert.deepEqual([code, stderr], [0, ""]);
    assert.match(stdout, /checked every 1h/);
    await monitor.ok("verify");
  },
);

e2e(
  "watches are checked as they fall due, whoever added them, and alerts are sent",
  async (monitor, site) => {
    const hook = receiver(site);
    await monitor.ok("channel", "add", "hook", hook.url);
    await using server = await startServer(monitor, "--every", "1s");
    await monitor.ok("add", site.set("/usual", page("Open")), "--name", "usual");
    await monitor.ok("add", site.set("/rare", page("Open")), "--name", "rare", "--every", "1d");
    await monitor.ok("add", site.set("/paused", page("Open")), "--name", "paused", "--paused");
    await until(() => fetchesOf(site, "/usual") >= 3);
    site.set("/usual", page("Closed"));
    await until(() => fetchesOf(site, "/hook") === 1);
    assert.deepEqual([fetchesOf(site, "/rare"), fetchesOf(site, "/paused")], [1, 0]);
    await server.stop();
    assert.deepEqual((await monitor.ok("inbox")).items.map(({ added }) => added), [["Closed"]]);
    assert.equal((await monitor.log("--type", "changed"))[0].origin, "web:scheduler");
    assert.equal(fetchesOf(site, "/hook"), 1);
  },
);

e2e("it keeps to the limits for a host, and leaves alone what a run has claimed", async (monitor, site) => {
  const release = Promise.withResolvers();
  let inside = 0, most = 0;
  const slow = async () => {
    most = Math.max(most, ++inside);
    await sleep(50);
    inside--;
    return page("Text");
  };
  await monitor.ok(
    "add",
    site.set("/claimed", () => release.promise.then(() => page("Text"))),
    "--name",
    "claimed",
  );
  const run = monitor.spawn(["run"]);
  await until(() => fetchesOf(site, "/claimed") === 1);
  await monitor.ok("import", "-", {
    stdin: [1, 2, 3, 4, 5, 6].map((n) => site.set(`/${n}`, slow)).join("\n"),
  });
  await using server = await startServer(monitor, "--per-host", 1);
  await until(async () =>
    (await server.ok("GET /watches")).watches.filter(({ health }) => health === "ok").length === 6
  );
  release.resolve();
  assert.equal((await run.done).code, 0);
  assert.deepEqual([most, fetchesOf(site, "/claimed")], [1, 1]);
});

e2e("a check that counts for nothing is not made again and again", async (monitor, site) => {
  await using busy = await startSite();
  const location = busy.set("/p", { status: 429, headers: { "retry-after": "3600" } });
  await monitor.json("check", location, "--name", "first", "--every", "1d");
  await monitor.ok("add", site.set("/hop", { status: 302, headers: { location } }));
  await using _server = await startServer(monitor);
  await until(() => fetchesOf(site, "/hop") > 0);
  await sleep(2_000);
  assert.deepEqual([fetchesOf(site, "/hop"), busy.requests.length], [1, 1]);
});

e2e("a kill during a fetch or a delivery loses nothing, and the link outlasts it", async (monitor, site) => {
  monitor.cold = true;
  await monitor.ok("check", site.set("/p", page("One")), "--name", "p", "--every", "1s");
  await monitor.ok("channel", "add", "hook", site.set("/hook", () => {}));
  site.set("/p", () => {});
  const first = await startServer(monitor);
  await until(() => fetchesOf(site, "/p") === 2);
  first.kill("SIGKILL");
  await first.done;
  site.set("/p", page("Two"));
  const second = await startServer(monitor);
  await until(() => fetchesOf(site, "/hook") === 1);
  second.kill("SIGKILL");
  await second.done;
  site.set("/hook", "ok");
  await using third = await startServer(monitor);
  await until(async () => (await third.ok("GET /channels")).channels[0].last_delivered_at);
  assert.equal((await third.ok("GET /inbox")).items.length, 1);
  assert.equal(third.token, first.token);
  await monitor.ok("verify");
});

e2e("SIGTERM during a fetch ends it cleanly, and counts no failure", async (monitor, site) => {
  monitor.cold = true;
  await monitor.ok("add", site.set("/p", () => {}), "--timeout", "5m");
  const server = await startServer(monitor);
  const preview = server.call("POST /preview", { url: site.set("/q", () => {}), timeout: "5m" }).catch(
    () => {},
  );
  await until(() => site.requests.length === 2);
  const { code, stderr } = await server.stop();
  await preview;
  assert.deepEqual([code, stderr, await monitor.log("--type", "failed")], [0, "", []]);
});

e2e("after a jump of the clock it catches up once, and a digest goes at its time", async (monitor, site) => {
  await using mail = await startMailServer();
  const clock = `${monitor.dir}/clock`, setClock = (offset) => Deno.writeTextFileSync(clock, offset);
  setClock("+0");
  const { stdout } = new Deno.Command(which("faketime"), {
    args: ["-m", "-f", "+0", "printenv", "LD_PRELOAD"],
  }).outputSync();
  const env = {
    LD_PRELOAD: new TextDecoder().decode(stdout).trim(),
    FAKETIME_TIMESTAMP_FILE: clock,
    FAKETIME_CACHE_DURATION: "1",
    FAKETIME_DONT_FAKE_MONOTONIC: "1",
  };
  const halfADayOn = (new Date().getUTCHours() + 12) % 24;
  await monitor.ok("channel", "add", "daily", mail.url, "--digest", `0 ${halfADayOn} * * *`);
  await monitor.ok("check", site.set("/p", page("One")), "--name", "p", "--every", "1h");
  site.set("/p", page("Two"));
  await monitor.ok("check", "p");
  await using server = await startServer(monitor, { env });
  await until(async () => (await monitor.log("--type", "run_finished")).length > 0);
  assert.deepEqual([fetchesOf(site, "/p"), mail.mails.length], [2, 0]);
  setClock("+3d");
  await until(() => fetchesOf(site, "/p") === 3 && mail.mails.length === 1);
  await sleep(2_000);
  assert.deepEqual([fetchesOf(site, "/p"), mail.mails.length], [3, 1]);
  setClock("+0");
  await until(() => fetchesOf(site, "/p") === 4);
  assert.equal((await server.raw("/healthz")).status, 200);
}, needs("faketime"));

for (const step of ["start", "be recorded"]) {
  e2e(
    `/healthz fails while a check cannot ${step}, reads still work, and it recovers`,
    async (monitor, site) => {
      const answer = Promise.withResolvers();
      const url = site.set("/p", () => answer.promise);
      await using server = await startServer(monitor);
      await until(async () => (await monitor.log("--type", "run_finished")).length > 0);
      assert.deepEqual((await server.raw("/healthz")).json(), { ok: true });
      if (step === "start") answer.resolve(page("Text"));
      await monitor.ok("add", url, "--every", "5s");
      if (step === "start") {
        await until(async () => (await monitor.log("--type", "baseline_created")).length > 0);
      } else await until(() => fetchesOf(site, "/p") === 1);

      const db = new DatabaseSync(monitor.store);
      db.exec("PRAGMA busy_timeout = 10000; BEGIN IMMEDIATE");
      answer.resolve(page("Text"));
      await until(async () => (await sleep(200), (await server.raw("/healthz")).status === 503));
      assert.equal((await server.raw("/healthz")).json().error.code, "stalled");
      assert.match((await server.ok("GET /pulse")).fault.message, /locked/);
      const fetches = fetchesOf(site, "/p");
      db.close();
      await until(async () => (await server.raw("/healthz")).status === 200);
      await until(() => fetchesOf(site, "/p") > fetches);
    },
  );
}

e2e("a store that is deleted under it ends it, with one line", async (monitor) => {
  const server = await startServer(monitor);
  for (const suffix of ["", "-wal", "-shm"]) Deno.removeSync(monitor.store + suffix);
  const { code, stdout } = await server.done;
  assert.deepEqual([code, JSON.parse(stdout.split("\n")[1]).error.code], [1, "store_replaced"]);
});

e2e("what keeps it from starting is one clear line", async (monitor, site) => {
  Deno.writeTextFileSync(`${monitor.dir}/notes.txt`, "These are notes, and no database. ".repeat(9));
  for (
    const [args, exit, cause] of [
      [["--listen", `127.0.0.1:${site.port}`], 1, /another program uses that port.*--listen/],
      [["--listen", "a b"], 2, /--listen takes/],
      [["--listen", "127.0.0.1:70000"], 2, /--listen takes/],
      [["--listen", "0", "--every", "often"], 2, /must be a duration/],
      [["--listen", "0", "--public-url", "https://example.com/?a=b"], 2, /A public URL is an address/],
      [["--listen", "0", "--public-url", "https://example.com/api"], 2, /its own use for the path/],
      [["--listen", "0", "--frame-origin", "*"], 2, /--frame-origin takes an address/],
      [["--listen", "0", "--state-path", "notes.txt"], 3, /not a monitor store/],
      [["--listen", "0", "--read-only"], 1, /no store/i],
    ]
  ) {
    const { code, stdout, stderr } = await monitor.run("serve", ...args);
    assert.deepEqual([code, stdout, stderr.split("\n").length], [exit, "", 2], stderr);
    assert.match(stderr, cause);
  }
});

e2e("/metrics and status --prometheus give the same figures", async (monitor, site) => {
  assert.equal((await monitor.run("status", "--prometheus")).code, 1);
  await monitor.ok("check", site.set("/p", page("One")), "--name", "p", "--every", "1d");
  await monitor.json("check", `${site.origin}/gone`, "--fail-after", 1, "--every", "1d");
  await monitor.ok("ack", 1, "--consumer", 'a "b"');
  await monitor.ok("channel", "add", "hook", `${site.origin}/hook`);
  await using server = await startServer(monitor, "--read-only");
  const { text, headers } = await server.raw("/metrics", {
    headers: { authorization: `Bearer ${server.token}` },
  });
  assert.match(headers["content-type"], /^text\/plain; version=0\.0\.4/);
  assert.ok(text.startsWith((await monitor.run("status", "--prometheus")).stdout));
  for (
    const line of [
      'monitor_watches{health="ok"} 1',
      'monitor_watches{health="failing"} 1',
      'monitor_notifications_unreviewed{consumer="default"} 1',
      'monitor_notifications_unreviewed{consumer="a \\"b\\""} 0',
      'monitor_channel_backlog{channel="hook"} 0',
      "monitor_stalled 0",
    ]
  ) assert.ok(text.split("\n").includes(line), line);
});
