import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { shellWord } from "../../src/util/text.ts";
import { e2e } from "../support/monitor.js";
import { needs } from "../support/programs.js";
import { page } from "../support/site.js";

/** Only util-linux's `script` has these flags. */
const TERMINAL = { ignore: Deno.build.os !== "linux" || needs("script").ignore };

/** Runs a command line at a real terminal. */
function atTerminal(monitor, words, redirect = "") {
  const child = new Deno.Command("script", {
    args: ["-qefc", `${words.map(shellWord).join(" ")} ${redirect}`, "/dev/null"],
    cwd: monitor.dir,
    env: { ...monitor.env, NO_COLOR: "1" },
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const reader = child.stdout.pipeThrough(new TextDecoderStream()).getReader(),
    keys = child.stdin.getWriter();
  let written = "";
  const readMore = async () => {
    const { value = "", done } = await reader.read();
    written += value;
    return !done;
  };
  return {
    type: (text) => keys.write(new TextEncoder().encode(text)),
    async shows(pattern) {
      while (!pattern.test(written)) assert.ok(await readMore(), `${pattern} never came in: ${written}`);
    },
    /** Gives all that was `written`, and the `screen` that it leaves. */
    async end() {
      while (await readMore());
      await keys.close();
      assert.equal((await child.status).code, 0, written);
      const overwrite = (row) =>
        row.split("\r").reduce((old, text) => text + old.slice(text.length)).trimEnd();
      return { written, screen: written.split("\n").map(overwrite).join("\n") };
    },
  };
}

/** A page that answers once it is released. */
function heldPage(site, path) {
  const { promise, resolve } = Promise.withResolvers();
  return { url: site.set(path, () => promise), release: () => resolve(page("Late")) };
}

e2e(
  "a slow run shows how far it is on a terminal, and wipes that, but not under --json",
  async (monitor, site) => {
    const quiet = heldPage(site, "/quiet"), slow = heldPage(site, "/slow");
    const asJson = atTerminal(monitor, [
      monitor.bin,
      "check",
      quiet.url,
      "--json",
      "--state-path",
      "other",
      "--timeout",
      "5m",
    ]);
    await monitor.ok("add", site.set("/", page("Quick")));
    await monitor.ok("add", slow.url, "--timeout", "5m");
    const run = atTerminal(monitor, [monitor.bin, "run"]);
    await run.shows(/Checking █+░+ 1\/2, \d+ s/);
    slow.release();
    quiet.release();
    const { screen } = await run.end();
    assert.match(screen, /^Checked 2 watches.*\n$/);
    assert.equal(JSON.parse((await asJson.end()).written).status, "baseline_created");
  },
  TERMINAL,
);

e2e("a slow check and a slow preview say what they wait for", async (monitor, site) => {
  const { url, release } = heldPage(site, "/slow");
  const [check, preview] = ["check", "preview"].map((command) =>
    atTerminal(monitor, [monitor.bin, command, url, "--timeout", "5m"])
  );
  await check.shows(/Checking the page, \d+ s/);
  await preview.shows(/Fetching the page, \d+ s/);
  release();
  await Promise.all([check.end(), preview.end()]);
}, TERMINAL);

e2e("progress goes on while the thread is blocked, and makes way for typing", async (monitor) => {
  const source = (path) => JSON.stringify(pathToFileURL(`${import.meta.dirname}/../../src/${path}`));
  Deno.writeTextFileSync(
    `${monitor.dir}/blocked.js`,
    `import { makeWayForTyping, showProgress } from ${source("cli/progress/show.ts")};
    showProgress();
    Deno.stdin.readSync(new Uint8Array(9));
    {
      using _ = makeWayForTyping();
      Deno.stderr.writeSync(new TextEncoder().encode("Name: "));
      Deno.stdin.readSync(new Uint8Array(9));
    }
    Deno.exit();`,
  );
  const blocked = atTerminal(monitor, [
    Deno.execPath(),
    "run",
    "-A",
    "--no-config",
    "--unstable-worker-options",
    "blocked.js",
  ]);
  await blocked.shows(/Working, \d+ s/);
  await blocked.type("\n");
  await blocked.shows(/Name: /);
  await blocked.type("ana\n");
  assert.match((await blocked.end()).screen, /\nName: ana\n$/);
}, TERMINAL);
