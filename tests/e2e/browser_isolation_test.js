import assert from "node:assert/strict";
import { join } from "node:path";
import {
  AT_ONCE,
  BROWSER,
  browserProcesses,
  browserTest,
  CHROMIUM,
  leftovers,
  processes,
  scripted,
} from "../support/browser.js";
import { e2e } from "../support/monitor.js";
import { page, until } from "../support/site.js";

/** Starts a check of a page that never ends, and waits until its script is running. */
async function startEndless(monitor, site, ...options) {
  site.requests.length = 0;
  const url = site.set(
    "/",
    `<p>Text</p><script>const ping = new XMLHttpRequest(); ping.open("GET", "/ping", false); ping.send(); for (;;);</script>`,
  );
  const check = monitor.spawn(["--json", "check", url, ...BROWSER, ...options]);
  await until(() => site.requests.length === 2);
  const started = browserProcesses(monitor);
  assert.ok(started.length > 2);
  const main = started.find(({ pid, group, args }) =>
    pid === group && args.includes("--remote-debugging-pipe")
  );
  // A defunct process has lost its arguments, but not its group.
  const survivors =
    () => [...processes().filter(({ group }) => group === main.pid), ...browserProcesses(monitor)];
  return {
    ...check,
    main,
    started,
    survivors,
    error: async () => JSON.parse((await check.done).stdout).error,
  };
}

function script(monitor, text) {
  const path = join(monitor.dir, "browser");
  Deno.writeTextFileSync(path, `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  return { env: { MONITOR_BROWSER_EXECUTABLE_PATH: path, MONITOR_SECRET_KEY: "sesame" } };
}

browserTest("a page with an endless loop times out, and leaves no process behind", async (monitor, site) => {
  const check = await startEndless(monitor, site, "--timeout", "15s");
  assert.equal((await check.error()).code, "timeout");
  assert.deepEqual(check.survivors(), []);
});

browserTest("nothing outlives SIGINT or SIGTERM", async (monitor, site) => {
  for (const signal of ["SIGINT", "SIGTERM"]) {
    const check = await startEndless(monitor, site);
    check.kill(signal);
    assert.equal((await check.error()).code, "interrupted");
    assert.deepEqual([...check.survivors(), ...leftovers(monitor)], []);
  }
});

browserTest(
  "a crash of Chromium or of its page fails the check, and leaves nothing",
  async (monitor, site) => {
    for (const whole of [true, false]) {
      const check = await startEndless(monitor, site);
      const victims = whole
        ? [check.main]
        : check.started.filter(({ args }) => args.includes("--type=renderer"));
      for (const { pid } of victims) Deno.kill(pid, "SIGKILL");
      assert.equal((await check.error()).code, "browser_crashed");
      assert.deepEqual([...check.survivors(), ...leftovers(monitor)], []);
    }
  },
);

browserTest(
  "after SIGKILL no process remains, and the next visit clears the folder",
  async (monitor, site) => {
    const check = await startEndless(monitor, site);
    check.kill("SIGKILL");
    await check.done;
    await until(() => check.survivors().length === 0);
    assert.equal(leftovers(monitor).length, 1);
    await monitor.ok("preview", site.set("/", page("Text")), ...AT_ONCE);
  },
);

browserTest("dialogs, pop-ups, downloads and permission prompts are refused", async (monitor, site) => {
  site.set("/file", { headers: { "content-disposition": "attachment" }, body: "Saved" });
  const url = site.set(
    "/",
    `<a href="/file">File</a> <button onclick="window.open('/popup')">Open</button>` + scripted(`
      open("/popup"); alert("a"); say(confirm("b"));
      say(await new Promise((done) => navigator.geolocation.getCurrentPosition(() => done("found"), (e) => done(e.code))));`),
  );
  const { text } = await monitor.ok(
    "preview",
    url,
    ...BROWSER,
    "--step",
    "wait #done",
    "--step",
    "click a",
    "--step",
    "click button",
  );
  assert.equal(text, "File Open\nPage\nfalse\n1");
  assert.deepEqual(site.requests.map(({ path }) => path), ["/", "/file"]);
  assert.deepEqual([...Deno.readDirSync(monitor.dir)].map(({ name }) => name), ["tmp"]);
});

browserTest("Chromium inherits no secret, and loses its sandbox only as root", async (monitor, site) => {
  const options = script(monitor, `{ env; echo "$@"; } > '${monitor.dir}/seen'; exec '${CHROMIUM}' "$@"`);
  await monitor.ok(
    "preview",
    site.set("/", page("Text")),
    ...AT_ONCE,
    "--header",
    "X-Key: ${MONITOR_SECRET_KEY}",
    options,
  );
  assert.equal(site.requests[0].headers["x-key"], "sesame");
  const seen = Deno.readTextFileSync(join(monitor.dir, "seen"));
  assert.doesNotMatch(seen, /MONITOR_|sesame/);
  assert.equal(seen.includes("--no-sandbox"), Deno.uid() === 0);
});

browserTest(
  "a run keeps to --browsers, and its direct checks do not wait for them",
  async (monitor, site) => {
    let most = 0;
    const count = () => (most = Math.max(most, leftovers(monitor).length), page("Text"));
    for (const name of "abc") await monitor.ok("add", site.set(`/${name}`, count), ...AT_ONCE);
    await monitor.ok("add", site.set("/direct", page("Text")));
    assert.partialDeepStrictEqual(await monitor.ok("run", "--browsers", 1), { checked: 4, failed: 0 });
    assert.equal(most, 1);
    assert.notEqual(site.requests.at(-1).path, "/direct");
  },
);

e2e(
  "without Chromium a browser watch says how to install it, and direct watches run",
  async (monitor, site) => {
    const url = site.set("/", page("Text"));
    await monitor.ok("add", url, "--name", "rendered", ...BROWSER);
    await monitor.ok("add", url, "--name", "plain");
    const { results } = await monitor.json("run", {
      env: { DWM_BROWSER_EXECUTABLE_PATH: join(monitor.dir, "none") },
    });
    const [rendered, plain] = ["rendered", "plain"].map((name) => results.find((one) => one.name === name));
    assert.equal(plain.status, "baseline_created");
    assert.equal(rendered.error.code, "browser_missing");
    assert.match(rendered.error.message, /DWM_BROWSER_EXECUTABLE_PATH names .*apt install chromium/);
  },
);

e2e("a browser that does not start is quoted", async (monitor, site) => {
  const { error } = await monitor.json(
    "preview",
    site.origin,
    ...BROWSER,
    script(monitor, "echo no libnss >&2; exit 7"),
  );
  assert.equal(error.code, "browser_failed");
  assert.match(error.message, /did not start \(exit code 7: no libnss\)/);
});
