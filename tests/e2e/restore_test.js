import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Decrypter } from "age-encryption";
import { connect } from "../support/mcp.js";
import { e2e, newMonitor } from "../support/monitor.js";
import { startServer } from "../support/served.js";
import { page, until } from "../support/site.js";

const PASSPHRASE = "größe horse battery";
const hooks = (site) => site.requests.filter(({ method }) => method === "POST");
const names = async (monitor) => (await monitor.ok("list")).watches.map(({ name }) => name);

/** A watch with a secret, a channel, a signing key and an archive. Gives the key. */
async function keeper(monitor, site) {
  await monitor.ok("channel", "add", "hook", site.set("/hook", { status: 204 }));
  await monitor.ok("check", site.set("/", page("Fee 1")), "--name", "terms", "--header", "X-Key: hush-1");
  await monitor.ok("check", "terms");
  const { key } = await monitor.ok("checkpoint");
  await monitor.ok("archive", "--before", "1ms", "--to", "old");
  return key;
}

async function assertWorks(monitor, site, key) {
  await monitor.ok("verify");
  assert.deepEqual((await monitor.ok("status", "--check")).missing, []);
  assert.equal((await monitor.ok("checkpoint")).key, key);
  site.set("/", page("Fee 2"));
  await monitor.ok("check", "terms");
  await until(() => hooks(site).length > 0, 30_000);
  assert.equal(site.requests.findLast(({ method }) => method === "GET").headers["x-key"], "hush-1");
}

e2e("a backup restores on another machine with its secrets, key and archive", async (monitor, site) => {
  const key = await keeper(monitor, site), file = join(monitor.dir, "backup.db");
  const { head } = await monitor.ok("backup", file);
  Deno.removeSync(join(monitor.dir, "old"), { recursive: true });
  using other = newMonitor();
  assert.equal((await other.ok("restore", file, "--dry-run")).watch_count, 1);
  assert.ok(!existsSync(other.store));
  const restored = await other.ok("restore", file);
  assert.deepEqual([restored.head, restored.replaced, restored.missing], [head, null, []]);
  assert.equal(Deno.statSync(other.store).mode & 0o777, 0o600);
  assert.ok(!existsSync(`${other.store}-restoring`));
  await other.ok("verify", "--expect-head", head);
  await assertWorks(other, site, key);
});

e2e(
  "the app's backup opens only with its passphrase, and restores under a running server",
  async (monitor, site) => {
    const key = await keeper(monitor, site);
    await using first = await startServer(monitor);
    assert.equal((await first.call("POST /backup", { passphrase: "short" })).error.field, "passphrase");
    const { bytes } = await first.ok("POST /backup", { passphrase: PASSPHRASE });
    assert.ok(!bytes.includes("hush-1") && !bytes.includes("SQLite"));
    const decrypter = new Decrypter();
    decrypter.addPassphrase(PASSPHRASE);
    assert.match(await decrypter.decrypt(new Uint8Array(bytes), "text"), /^SQLite format 3[^]*hush-1/);
    await first.stop();
    Deno.removeSync(join(monitor.dir, "old"), { recursive: true });

    using other = newMonitor();
    await using server = await startServer(other);
    const restore = (passphrase) =>
      server.call("POST /restore", bytes, { "x-monitor-passphrase": encodeURIComponent(passphrase) });
    assert.equal((await restore("another one")).error.field, "passphrase");
    assert.equal((await server.ok("GET /missing")).empty, true);
    assert.equal((await restore(PASSPHRASE)).watch_count, 1);
    assert.deepEqual((await server.ok("GET /watches")).watches.map(({ name }) => name), ["terms"]);
    assert.equal((await restore(PASSPHRASE)).error.code, "store_exists");
    await assertWorks(other, site, key);
    assert.equal((await server.raw("/healthz")).status, 200);

    Deno.writeFileSync(join(other.dir, "cut.age"), bytes.subarray(0, -100));
    const cut = await other.json("restore", "cut.age", "--dry-run", { stdin: `${PASSPHRASE}\n` });
    assert.deepEqual([cut.error.code, cut.exit], ["backup_invalid", 3]);
  },
);

e2e("a store that lacks secrets or segments says so before anything fails", async (monitor, site) => {
  const key = await keeper(monitor, site), file = join(monitor.dir, "backup.db");
  Deno.renameSync(join(monitor.dir, "old"), join(monitor.dir, "shelf"));
  {
    await using server = await startServer(monitor, "--read-only");
    const { bytes, headers } = await server.ok("GET /backup");
    assert.match(decodeURIComponent(headers["x-monitor-notes"]), /lacks 1 segment/);
    Deno.writeFileSync(file, bytes);
  }
  using other = newMonitor();
  const kinds = ({ missing }) => missing.map(({ kind }) => kind);
  const all = ["channel_secret", "watch_secret", "signing_key", "segments"];
  assert.deepEqual(kinds(await other.ok("restore", file)), all);
  const status = await other.json("status", "--check");
  assert.deepEqual([status.exit, kinds(status), status.channels[0].failing], [1, all, true]);
  assert.match((await other.run("doctor")).stdout, /segment is missing[^]*channel "hook"[^]*watch "terms"/);
  await using server = await startServer(other, "--read-only");
  assert.deepEqual(kinds(await server.ok("GET /missing")), all);
  assert.equal((await server.ok("GET /pulse")).failing_channel_count, 1);

  // The store that it came from still has them.
  await monitor.ok("archive", "--to", "shelf");
  Deno.renameSync(file, join(monitor.dir, "shelf/backup.db"));
  await monitor.ok("restore", "shelf/backup.db", "--replace");
  await assertWorks(monitor, site, key);
});

e2e(
  "a store is replaced only when told, is kept, and whoever has it open goes on with the new one",
  async (monitor, site) => {
    await monitor.ok("channel", "add", "hook", site.set("/hook", { status: 204 }));
    await monitor.ok("check", site.set("/", page("Fee 1")), "--name", "terms");
    await monitor.ok("backup", "backup.db");
    await monitor.ok("check", site.set("/", page("Fee 2")), "--name", "terms");
    await monitor.ok("add", site.set("/later", page("Text")), "--name", "later");
    await using agent = await connect(monitor);
    await using server = await startServer(monitor);
    assert.equal((await agent.call("list_watches")).watches.length, 2);

    assert.equal((await monitor.json("restore", "backup.db")).error.code, "store_exists");
    const { replaced } = await monitor.ok("restore", "backup.db", "--replace");
    assert.equal((await monitor.ok("list", "--state-path", replaced)).watches.length, 2);
    assert.equal((await agent.call("list_watches")).watches.length, 1);
    assert.equal((await server.ok("GET /watches")).watches.length, 1);

    // The number is given out again, and a receiver must not take this alert for a repeat of the lost one.
    site.set("/", page("Fee 3"));
    await server.ok("POST /watches/1/check", {});
    await until(() => hooks(site).length === 2, 30_000);
    assert.deepEqual(hooks(site).map(({ body }) => JSON.parse(body).seq), [1, 1]);
    assert.equal(new Set(hooks(site).map(({ headers }) => headers["webhook-id"])).size, 2);
    await monitor.ok("verify");
  },
);

e2e("a bad backup changes nothing, and a good one replaces a ruined store", async (monitor, site) => {
  await monitor.ok("check", site.set("/", page("Fee 1")), "--name", "terms");
  await monitor.ok("backup", "good");
  const good = Deno.readFileSync(join(monitor.dir, "good")), bad = join(monitor.dir, "bad");
  const { head } = await monitor.ok("verify");
  for (
    const [spoil, fault] of [
      [() => Deno.writeTextFileSync(bad, ""), /not a backup/],
      [() => Deno.writeTextFileSync(bad, "https://example.com/\n"), /not a backup/],
      [() => Deno.truncateSync(bad, good.length - 8192), /backup bad is damaged/],
      [
        () => monitor.sql("DROP TRIGGER events_no_update; UPDATE events SET at = 1 WHERE seq = 2", bad),
        /event 2/,
      ],
    ]
  ) {
    Deno.writeFileSync(bad, good);
    spoil();
    const { error, exit } = await monitor.json("restore", "bad", "--replace");
    assert.match(error.message, fault);
    assert.equal(exit, 3);
  }
  assert.equal((await monitor.json("restore", "none")).error.code, "file_unreadable");
  assert.equal((await monitor.ok("verify")).head, head);
  for (const ruin of [() => Deno.truncateSync(monitor.store, 5_000), () => Deno.removeSync(monitor.store)]) {
    ruin();
    await monitor.ok("restore", "good", "--replace");
    assert.deepEqual(await names(monitor), ["terms"]);
  }
});

e2e(
  "a backup's own copy of a segment is verified, also while the archive has a sound one",
  async (monitor, site) => {
    await keeper(monitor, site);
    await monitor.ok("backup", "backup.db");
    monitor.sql("UPDATE carried_segments SET body = zeroblob(length(body))", join(monitor.dir, "backup.db"));
    const { error, exit } = await monitor.json("restore", "backup.db", "--dry-run");
    assert.match(error.message, /^The backup backup\.db is damaged: its copy of the segment events-/);
    assert.equal(exit, 3);
  },
);

e2e(
  "an interrupted backup or restore leaves no plain copy, and the next clears a killed one's",
  async (monitor, site) => {
    await keeper(monitor, site);
    const tmp = monitor.env.TMPDIR = join(monitor.dir, "tmp"), stdin = `${PASSPHRASE}\n`;
    Deno.mkdirSync(tmp);
    const scratchIn = (dir) => readdirSync(dir).filter((name) => name.startsWith("monitor-scratch-"));
    const left = () => [tmp, monitor.dir].flatMap(scratchIn).length;
    const stop = async (signal, dir, ...args) => {
      const child = monitor.spawn(args, { stdin });
      await until(() => scratchIn(dir).some((name) => existsSync(join(dir, name, "files"))), 60_000);
      child.kill(signal);
      return (await child.done).code;
    };
    assert.deepEqual([await stop("SIGINT", tmp, "backup", "x.age"), left()], [130, 0]);
    await stop("SIGKILL", tmp, "backup", "x.age");
    assert.equal(left(), 2);
    await monitor.ok("backup", "x.age", { stdin });
    assert.equal(left(), 0);
    assert.deepEqual([await stop("SIGTERM", monitor.dir, "restore", "x.age", "--dry-run"), left()], [143, 0]);
  },
);

e2e("the backups of every release restore", async (monitor) => {
  for (const format of [1, 2]) {
    const file = join(import.meta.dirname, `../fixtures/stores/format-${format}.sqlite3`);
    const before = Deno.readFileSync(file);
    const { head, watch_count } = await monitor.ok("restore", file, "--replace");
    assert.ok(watch_count > 0);
    await monitor.ok("verify", "--expect-head", head);
    assert.deepEqual(Deno.readFileSync(file), before);
  }
});

e2e(
  "accounts keep the command from restoring, and the app restores no backup that refers to the server's variables",
  async (monitor, site) => {
    await monitor.ok("add", site.origin, "--header", "X-Key: ${MONITOR_SECRET_KEY}");
    await monitor.ok("backup", "backup.db");
    using other = newMonitor({ MONITOR_SECRET_KEY: "hush" });
    await other.ok("user", "add", "eva", "--role", "admin");
    assert.equal((await other.json("restore", join(monitor.dir, "backup.db"))).error.code, "store_exists");
    await using server = await startServer(other);
    const { error } = await server.call("POST /restore", Deno.readFileSync(join(monitor.dir, "backup.db")));
    assert.equal(error.code, "not_allowed");
    assert.deepEqual(await names(other), []);
  },
);
