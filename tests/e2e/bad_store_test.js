import assert from "node:assert/strict";
import { join } from "node:path";
import { hashOf } from "../support/independent_verifier.js";
import { BIN, e2e } from "../support/monitor.js";
import { succeed } from "../support/programs.js";
import { page } from "../support/site.js";

e2e("a foreign, damaged or newer store gets exit code 3 and is never written to", async (monitor, site) => {
  const url = site.set("/", page("a"));
  await monitor.ok("check", url);
  const good = Deno.readFileSync(monitor.store);
  const spoilers = {
    text: [/not a monitor store/, (path) => Deno.writeTextFileSync(path, "my notes")],
    other: [/not a monitor store/, (path) => monitor.sql("CREATE TABLE t (a)", path)],
    dwm: [/import --format dwm/, (path) => monitor.sql("CREATE TABLE monitor_state (name)", path)],
    cut: [/damaged/, (path) => Deno.writeFileSync(path, good.subarray(0, good.length / 2))],
    scribbled: [/damaged/, (path) => Deno.writeFileSync(path, good.slice().fill(0x55, 8192, 16384))],
    newer: [
      /newer release/,
      (path) => (Deno.writeFileSync(path, good), monitor.sql("PRAGMA user_version = 99", path)),
    ],
    altered: [/event 2/, (path) => {
      Deno.writeFileSync(path, good);
      monitor.sql("DROP TRIGGER events_no_update; UPDATE events SET origin = 'x' WHERE seq = 2", path);
    }],
  };
  for (const [name, [message, spoil]] of Object.entries(spoilers)) {
    const path = join(monitor.dir, name);
    spoil(path);
    const before = Deno.readFileSync(path);
    for (const command of [["check", url], ["replay"]]) {
      const { exit, error } = await monitor.json("--state-path", path, ...command);
      assert.equal(exit, 3, name);
      assert.match(error.message, message);
    }
    assert.deepEqual(Deno.readFileSync(path), before, name);
  }
});

e2e("a store that cannot be made or is not there gets one message", async (monitor) => {
  Deno.writeTextFileSync(join(monitor.dir, "file"), "");
  for (const path of [monitor.dir, "file/below"]) {
    const { exit, error } = await monitor.json("status", "--state-path", path);
    assert.deepEqual([exit, error.code], [1, "store_unavailable"]);
  }
  assert.equal((await monitor.json("verify")).error.code, "store_missing");
});

e2e("a full disk gets one message, and the change is told once there is room", async (monitor, site) => {
  const url = site.set("/", page("a"));
  await monitor.ok("check", url);
  site.set("/", page(...Array.from({ length: 20_000 }, () => crypto.randomUUID())));
  // A limit on file size makes writes fail as a full disk does, and needs no privilege.
  const args = ["-c", `trap '' XFSZ; ulimit -f 128; exec "$0" check "$1" --json`, BIN, url];
  const { code, stdout } = await new Deno.Command("sh", { args, env: monitor.env, clearEnv: true }).output();
  assert.equal(code, 1);
  assert.match(JSON.parse(new TextDecoder().decode(stdout)).error.message, /disk has room/);
  await monitor.ok("verify");
  assert.equal((await monitor.ok("check", url)).notification_seq, 1);
}, { ignore: Deno.build.os === "windows" });

e2e("a store whose creation was cut off is finished by the next command", async (monitor) => {
  Deno.writeTextFileSync(monitor.store, "");
  assert.equal((await monitor.json("verify")).error.code, "store_missing");
  assert.equal(Deno.statSync(monitor.store).size, 0);
  monitor.sql("PRAGMA auto_vacuum = INCREMENTAL");
  assert.equal((await monitor.ok("status")).event_count, 1);
});

e2e(
  "a store that was emptied is damaged, and one that was deleted is not begun again unasked",
  async (monitor) => {
    assert.equal((await monitor.json("status", "--check")).error.code, "store_missing");
    await monitor.ok("status");
    Deno.truncateSync(monitor.store);
    assert.equal((await monitor.json("run")).exit, 3);
    Deno.removeSync(monitor.store);
    for (const command of [["run"], ["status", "--check"], ["doctor"]]) {
      const { exit, error } = await monitor.json(...command);
      assert.deepEqual([exit, error.code], [1, "store_missing"]);
      assert.match(error.message, /There was a store at .* To start afresh instead: rm -rf /);
    }
    const { error } = await monitor.json("run");
    await succeed("sh", ["-c", error.message.split("instead: ")[1]]);
    await monitor.ok("run");
  },
);

e2e("a log that ends in an event of a newer release is not appended to", async (monitor) => {
  await monitor.ok("status");
  const [{ hash: prev, at }] = await monitor.log();
  const hash = hashOf({ seq: 2, at, type: "future", v: 2, watch: null, origin: "x", data: {}, prev });
  monitor.sql(
    `INSERT INTO events VALUES (2, ${Date.parse(at)}, 'future', 2, NULL, 'x', '{}', unhex('${hash}'));
    UPDATE meta SET value = '2:${hash}'`,
  );
  assert.equal((await monitor.json("run")).error.code, "store_too_new");
});

e2e(
  "a read-only store can be audited, refuses a check, and works again once it is writable",
  async (monitor, site) => {
    const url = site.set("/", page("a"));
    await monitor.ok("check", url);
    // Root ignores file modes unless it gives up the capability to.
    const limited = Deno.uid() === 0 ? ["setpriv", "--bounding-set=-dac_override", BIN] : [BIN];
    const run = async (...args) => {
      const command = new Deno.Command(limited[0], {
        args: [...limited.slice(1), "--json", ...args],
        env: monitor.env,
      });
      return JSON.parse(new TextDecoder().decode((await command.output()).stdout));
    };
    for (const [path, closed, open] of [[monitor.store, 0o400, 0o600], [monitor.dir, 0o500, 0o700]]) {
      Deno.chmodSync(path, closed);
      const [verified, refused] = [await run("verify"), await run("check", url)];
      const { matches } = await run("search", "a");
      Deno.chmodSync(path, open);
      assert.deepEqual([verified.ok, matches.length], [true, 1]);
      assert.match(refused.error.message, /writable/);
      assert.equal((await run("check", url)).status, "unchanged");
    }
  },
  { ignore: Deno.build.os === "windows" },
);
