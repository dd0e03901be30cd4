import assert from "node:assert/strict";
import { ROOT } from "../../scripts/runtime.ts";
import { connect } from "../support/mcp.js";
import { e2e } from "../support/monitor.js";
import { attempt } from "../support/programs.js";
import { page } from "../support/site.js";

const kinds = async (monitor) => (await monitor.ok("inbox")).items.map(({ kind }) => kind);

e2e("a page that was not there is told of once when it appears", async (monitor, site) => {
  await monitor.ok("add", `${site.origin}/results`, "--name", "results");
  await monitor.ok("add", site.set("/flaky", { status: 503 }), "--name", "flaky");
  for (const _ of [1, 2]) await monitor.json("run");
  site.set("/results", page("Results"));
  site.set("/flaky", page("Fine"));
  assert.match((await monitor.run("run")).stdout, /^results: baseline taken\n {2}It can now be read\.\n$/);
  await monitor.ok("run");
  const { items } = await monitor.ok("inbox");
  assert.deepEqual(items.map(({ excerpt }) => excerpt), ["The page now exists, after 2 failed checks."]);
});

e2e("a page that has only moved is followed, and told of once", async (monitor, site) => {
  const text = ["Opening hours", "Monday to Friday, nine to five"];
  const url = site.set("/hours", page(...text));
  await monitor.ok("check", url);
  site.set("/hours", () => {
    const location = site.set(`/new/${site.requests.length}/hours`, page(...text));
    return { status: 301, headers: { location } };
  });
  const moved = await monitor.ok("check", url);
  assert.equal(moved.status, "unchanged");
  assert.match(moved.notes[0], /moved to https:.*\/new\/2\/hours/);
  assert.equal((await monitor.ok("check", url)).notes, undefined);
  text.push("Closed on holidays");
  const { added, notes } = await monitor.ok("check", url);
  assert.deepEqual([added, notes], [["Closed on holidays"], undefined]);
  assert.deepEqual(await kinds(monitor), ["moved", "changed"]);
});

e2e("a watch that cannot see says so everywhere, until an edit cures it", async (monitor, site) => {
  const url = site.set("/", page("Price: 5"));
  assert.match((await monitor.run("preview", url, "--match", "Prize")).stderr, /No line is left/);
  await monitor.ok("add", url, "--name", "w", "--match", "Prize");
  assert.match((await monitor.run("run")).stdout, /w: cannot see what it should watch .*\n.*No line is left/);
  assert.equal((await monitor.run("run")).stdout, "");
  assert.partialDeepStrictEqual(await monitor.ok("check", "w"), { status: "unchanged", blind: true });
  for (const command of ["list", "status", "doctor", "report"]) {
    assert.match((await monitor.run(command)).stdout, /No line is left/, command);
  }
  assert.equal((await monitor.ok("list")).watches[0].health, "blind");
  await monitor.ok("check", "w", "--match", "Price");
  assert.partialDeepStrictEqual((await monitor.ok("list")).watches, [{ health: "ok" }]);
  assert.deepEqual([(await monitor.ok("status")).blind, await kinds(monitor)], [[], [
    "failing",
    "recovered",
  ]]);
});

e2e("a name keeps the joiners of Persian and emoji, and is found without them", async (monitor, site) => {
  const url = site.set("/", page("a"));
  const names = ["قیمت\u200cها", "👩\u200d💻 jobs", "❤\ufe0f\u200d🔥"];
  for (const name of [...names, "pl\u200cain\u202e"]) await monitor.ok("add", url, "--name", name);
  await using agent = await connect(monitor);
  for (const { watches } of [await monitor.ok("list"), await agent.call("list_watches")]) {
    assert.deepEqual(watches.map(({ name }) => name), [...names, "plain"]);
  }
  assert.equal((await monitor.ok("check", "قیمتها")).name, names[0]);
  const { stdout } = await monitor.run("export");
  assert.equal((await monitor.ok("import", "-", "--sync", { stdin: stdout })).unchanged, 4);
});

e2e("adding what every run would refuse says so, and how to allow or upgrade it", async (monitor) => {
  const stdin = "http://127.0.0.1:80/a\nhttp://127.0.0.1:8080/b\nhttps://127.0.0.1/c";
  const imported = (...flags) => monitor.ok("import", "-", "--dry-run", ...flags, { stdin });
  assert.match((await imported()).notes[0].message, /refuse 2 watches.*--allow-http.*--upgrade-http/);
  assert.deepEqual((await imported("--allow-http")).notes, []);
  const { notes, watches } = await imported("--upgrade-http");
  assert.deepEqual(watches.map(({ url }) => url), [
    "https://127.0.0.1/a",
    "https://127.0.0.1:8080/b",
    "https://127.0.0.1/c",
  ]);
  assert.deepEqual(notes, []);
  assert.match(
    (await monitor.run("add", "https://127.0.0.2/")).stderr,
    /refuse 1 watch.*--allow-private 127.0.0.2/,
  );
});

e2e(
  "an agent is shown the policy and honest annotations, and may send a number as text",
  async (monitor, site) => {
    await monitor.json("check", `${site.origin}/gone`, "--fail-after", 1);
    await using agent = await connect(monitor, { args: ["--allow-host", "127.0.0.1"] });
    assert.deepEqual((await agent.call("monitor_status")).policy, {
      allow_http: false,
      allow_private: ["127.0.0.1"],
      allow_hosts: ["127.0.0.1"],
      ca_file: true,
      proxy: false,
    });
    assert.equal(
      (await agent.call("mark_notifications_reviewed", { through_seq: "1" })).reviewed_through_seq,
      1,
    );
    assert.ok((await agent.call("mark_notifications_reviewed", { through_seq: "" })).isError);
    const additive = agent.tools.filter(({ annotations }) =>
      !annotations.readOnlyHint && !annotations.destructiveHint
    );
    assert.deepEqual(additive.map(({ name }) => name), ["run_watches", "add_note"]);
  },
);

e2e("the source runs under deno run -A", async (monitor, site) => {
  const args = ["run", "--quiet", "-A", "main.ts", "check", site.set("/", page("a"))];
  const { DENO_DIR: _, HOME: __, ...env } = monitor.env;
  const { code, stdout, stderr } = await attempt(Deno.execPath(), args, { cwd: ROOT, env });
  assert.deepEqual([code, stderr], [0, ""]);
  assert.match(stdout, /baseline taken/);
});
