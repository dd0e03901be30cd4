import assert from "node:assert/strict";
import { COMMANDS } from "../../src/cli/commands.ts";
import { e2e } from "../support/monitor.js";
import { page } from "../support/site.js";

e2e("every command loads, and has help with an example", async (monitor) => {
  const general = await monitor.run("--help"), full = await monitor.run("help", "all");
  for (const name of COMMANDS.keys()) {
    assert.match(general.stdout, new RegExp(` ${name}\\s`));
    assert.match(full.stdout, new RegExp(`^  ${name} `, "m"));
    const { code, stdout } = await monitor.run(name, "--help");
    assert.equal(code, 0, name);
    assert.match(stdout, new RegExp(`Examples\n.*monitor ${name}`), name);
  }
  assert.match((await monitor.run("--version")).stdout, /^monitor \d+\.\d+\.\d+\n$/);
});

e2e(
  "a mistyped command, flag, choice or option gets a suggestion, and no secret is repeated",
  async (monitor) => {
    const url = "https://example.com/";
    Deno.writeTextFileSync(`${monitor.dir}/w.yaml`, `watches:\n- url: ${url}\n  selector: p\n`);
    for (
      const [message, ...args] of [
        [/Did you mean monitor check URL/, "https://me:hunter2@example.com/"],
        [/Did you mean remove/, "rm", "w"],
        [/no flag -name. Did you mean --name/, "add", url, "-name", "w"],
        [/no flag -p. See monitor add --help/, "add", url, "-phunter2"],
        [/Did you mean --adapter browser/, "add", url, "--browser"],
        [/Did you mean --no-cookies/, "add", url, "--no-cookie"],
        [/--auto is a flag of check and preview, but not of add. See/, "add", url, "--auto"],
        [/Did you mean product/, "add", url, "--type", "prodcut"],
        [/Did you mean daily/, "add", url, "--every", "dayly"],
        [/Did you mean ignore/, "edit", "w", "--unset", "ignor"],
        [/Did you mean csv/, "report", "--format", "cvs"],
        [/Did you mean add/, "channel", "ad", "ops", "https://example.com/hunter2"],
        [/Did you mean list/, "user", "lst"],
        [/Did you mean target/, "import", "w.yaml"],
      ]
    ) {
      const { code, stderr } = await monitor.run(...args);
      assert.equal(code, args[0] === "import" ? 1 : 2, args.join(" "));
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /hunter2/);
    }
  },
);

e2e("wrong usage gets one clear line and exit code 2, and changes nothing", async (monitor, site) => {
  const url = site.set("/", page("a"));
  await monitor.ok("check", url, "--name", "w");
  const { head } = await monitor.ok("status");
  for (
    const [message, ...args] of [
      [/Name a command/],
      [/Did you mean check/, "chekc"],
      [/Did you mean --target/, "check", "w", "--traget", "p"],
      [/--target needs a value/, "check", "w", "--target"],
      [/not a URL/, "check", "--name", "w", "--url", "not a url"],
      [/not valid CSS/, "check", "w", "--target", "p["],
      [/not valid XPath/, "check", "w", "--target", "//p["],
      [/not valid JSONPath/, "check", "w", "--target", "$["],
      [/pattern .* not valid/, "edit", "w", "--ignore", "/(/"],
      [/every must be a duration/, "edit", "w", "--every", "15"],
      [/adapter must be one of/, "check", "w", "--adapter", "curl"],
      [/not a known encoding/, "edit", "w", "--encoding", "klingon"],
      [/header must be one line/, "edit", "w", "--header", "A: b\r\nC: d"],
      [/needs the browser adapter/, "edit", "w", "--wait", 5],
      [/whole number/, "ack", "--through-seq", "1.5"],
      [/Too many arguments/, "inbox", "extra"],
      [/put it in quotation marks/, "check", "w", "--part", "Your", "rights"],
      [/The option --type must be/, "check", "w", "--type", "prodcut"],
      [/--when-price must not have a point.*Write 2500 or 2.5000\./, "check", "w", "--when-price", "<2.500"],
      [/--allow-private/, "check", "w", "--allow-private", "10.0.0.0/99"],
      [/--ca-file/, "check", "w", "--ca-file", "absent.pem"],
    ]
  ) {
    const { code, stdout, stderr } = await monitor.run(...args);
    assert.deepEqual([code, stdout], [2, ""], args.join(" "));
    assert.match(stderr, /^monitor: .*\n$/);
    assert.match(stderr, message);
  }
  assert.equal((await monitor.json("check", "--bogus")).error.code, "usage");
  assert.equal((await monitor.ok("status")).head, head);
});

e2e("the store is found by flag, by either variable, or under the data folder", async (monitor) => {
  const where = async (env, ...flags) =>
    (await monitor.ok(...flags, "status", { env: { MONITOR_STATE_PATH: undefined, ...env } })).database.slice(
      monitor.dir.length,
    );
  assert.equal(await where({ MONITOR_STATE_PATH: "b" }, "--state-path", "a"), "/a");
  assert.equal(await where({ MONITOR_STATE_PATH: "b", DWM_STATE_PATH: "c" }), "/b");
  assert.equal(await where({ DWM_STATE_PATH: "c" }), "/c");
  assert.equal(await where({ XDG_DATA_HOME: `${monitor.dir}/d` }), "/d/monitor/state.sqlite3");
  assert.equal(await where({}), "/.local/share/monitor/state.sqlite3");
});
