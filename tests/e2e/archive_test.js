import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createHash } from "node:crypto";
import { zstdDecompressSync } from "node:zlib";
import { dice, storeWithRuns } from "../support/long_log.js";
import { e2e } from "../support/monitor.js";
import { liveAMonth } from "../support/month.js";
import { page } from "../support/site.js";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const EVERYTHING = ["archive", "--before", "2100-01-01", "--to", "old"];
const unguard = "DROP TRIGGER events_no_update; DROP TRIGGER events_no_delete;";

async function longLog(monitor, runs = 40, watches = 5) {
  (await storeWithRuns(monitor.store, { runs, watches })).store.close();
}

e2e("the past reads the same after it has been archived", async (monitor) => {
  await liveAMonth(monitor);
  const { head } = await monitor.ok("verify"), then = daysAgo(20.5), now = daysAgo(0);
  const read = async () => {
    await monitor.ok("report", "--since", daysAgo(40), "--out", "report.html");
    const slots = Deno.readTextFileSync(join(monitor.dir, "report.html")).match(/\d+ checks?/g);
    assert.ok(slots.length > 4);
    return [
      slots,
      await monitor.log("--until", now),
      await monitor.log("--watch", "Status page", "--type", "failed", "--since", then),
      await monitor.ok("history", "Terms of service"),
      await monitor.ok("backtest", "Terms of service", "--unset", "ignore"),
      await monitor.ok("snapshot", "Laptop", "--at", then),
      await monitor.ok("replay", "--until", then),
      await monitor.ok("inbox", "--status", "all"),
    ];
  };
  const before = await read();
  const first = await monitor.ok("archive", "--before", "15d", "--to", "old");
  assert.ok(first.removed > 40 && first.archived > first.removed);
  const { segments } = await monitor.ok("archive", "--before", "1d", "--to", "old");
  assert.deepEqual(segments.map(({ first }) => first), [1, first.archived + 1]);
  assert.deepEqual(await read(), before);
  assert.equal((await monitor.ok("archive", "--before", "1d", "--to", "old")).archived, 0);
  assert.deepEqual(
    (await monitor.log("--type", "log_archived")).map(({ data }) => data.hash),
    segments.map(({ path }) => createHash("sha256").update(Deno.readFileSync(path)).digest("hex")),
  );

  await monitor.ok("replay");
  await monitor.ok("verify", "--expect-head", head);
  await monitor.ok("evidence", "Terms of service", "--at", then, "--out", "proof.zip");
  assert.equal(
    (await monitor.ok("verify", "--file", "proof.zip")).seen_at.slice(0, 10),
    daysAgo(21).slice(0, 10),
  );
  const stdin = (await monitor.run("log")).stdout;
  await monitor.ok("replay", "--from", "-", "--state-path", "copy", { stdin });
  await monitor.ok("verify", "--state-path", "copy", "--expect-head", head);
});

e2e("a segment can be read from its description alone", async (monitor) => {
  await longLog(monitor);
  const events = await monitor.log(), { segments: [{ path }] } = await monitor.ok(...EVERYTHING);
  const [header, ...lines] = zstdDecompressSync(Deno.readFileSync(path)).toString().trimEnd().split("\n");
  assert.equal(header, `# after 0:${"0".repeat(64)}`);
  assert.deepEqual(
    lines.map((line) => line.split("\t")).map(([watch, type, v, at, origin, data]) => [
      ...[watch ? Number(watch) : null, type, Number(v), new Date(Number(at)).toISOString()],
      ...[JSON.parse(origin), JSON.parse(data)],
    ]),
    events.map(({ watch, type, v, at, origin, data }) => [watch, type, v, at, origin, data]),
  );
});

e2e(
  "with the segments away, checking and the inbox go on, and the rest names what is missing",
  async (monitor, site) => {
    const clock = (n, price) =>
      site.set("/", page(`Price: ${price}`, `Generated at 2026-01-01 10:${10 + n}:00`));
    await monitor.ok("add", clock(0, 1), "--name", "shop", "--noise", "auto", "--ignore", "Generated");
    await monitor.ok("add", site.set("/down", { status: 500 }), "--name", "down");
    await monitor.ok("channel", "add", "hook", site.set("/hook", { status: 503 }));
    for (let n = 0; n < 22; n++) clock(Math.min(n, 19), n < 2 ? 1 : 2), await monitor.run("run");
    const inbox = await monitor.ok("inbox");
    const { segments: [{ path }] } = await monitor.ok(...EVERYTHING);
    Deno.renameSync(dirname(path), join(monitor.dir, "shelf"));
    assert.match((await monitor.run("backup", "copy")).stderr, /lacks 1 segment .* in .*old/);

    assert.deepEqual((await monitor.ok("inbox")).items, inbox.items);
    site.set("/hook", { status: 204 });
    assert.equal((await monitor.ok("deliver")).deliveries[0].sent, inbox.items.length);
    clock(30, 3);
    assert.deepEqual((await monitor.json("run")).results.map(({ status }) => status), ["changed", "failed"]);
    for (const args of [["status"], ["list"], ["show", 1], ["diff", "shop"], ["ack", "--all"]]) {
      await monitor
        .ok(...args);
    }
    assert.match((await monitor.run("doctor")).stdout, /1 of 1 segments? is missing/);
    for (const args of [["verify"], ["replay"], ["history", "shop", "--limit", 100], ["checkpoint"]]) {
      const { error, exit } = await monitor.json(...args);
      assert.deepEqual([exit, error.code], [3, "segment_missing"]);
      assert.ok(error.message.includes(path) && error.message.includes("monitor archive --to"));
    }
    assert.equal((await monitor.run("log")).code, 3);
    assert.deepEqual((await monitor.ok(...EVERYTHING)).segments.map(({ present }) => present), [false, true]);

    assert.equal((await monitor.json("archive", "--to", "nowhere")).error.code, "segment_missing");
    assert.equal((await monitor.ok("archive", "--to", "shelf")).relocated, 1);
    await monitor.ok("verify");
  },
);

e2e("damage to a segment, or to what stayed in the store, is named", async (monitor) => {
  await longLog(monitor);
  const { segments: [{ path }] } = await monitor.ok(...EVERYTHING), whole = Deno.readFileSync(path);
  for (const bytes of [whole.with(90, whole[90] ^ 1), whole.subarray(0, -1), new Uint8Array([...whole, 0])]) {
    Deno.writeFileSync(path, bytes);
    const { error, exit } = await monitor.json("verify");
    assert.deepEqual([exit, error.code, error.message.includes(path)], [3, "segment_damaged", true]);
    assert.match((await monitor.run("log")).stderr, /is damaged/);
  }
  Deno.writeFileSync(path, whole);
  for (
    const [i, [tampering, fault]] of [
      ["UPDATE events SET origin = 'cli:other' WHERE seq = 2", /event 2 differs from its copy/],
      ["DELETE FROM events WHERE seq = 3", /event 3 is missing/],
      ["DELETE FROM archived WHERE watch = 2", /event \d+ is missing/],
      ["UPDATE blocks SET until = since", /index of .* differs/],
    ].entries()
  ) {
    await monitor.ok("backup", `copy${i}`);
    monitor.sql(unguard + tampering, join(monitor.dir, `copy${i}`));
    assert.match((await monitor.json("verify", "--state-path", `copy${i}`)).error.message, fault);
  }
});

e2e("an altered event is not sealed, and a folder that cannot be written loses nothing", async (monitor) => {
  await longLog(monitor);
  Deno.writeTextFileSync(join(monitor.dir, "file"), "");
  assert.equal(
    (await monitor.json("archive", "--before", "1d", "--to", "file/x")).error.code,
    "file_unwritable",
  );
  assert.equal((await monitor.json("archive", "--before", "1d")).exit, 2);
  await monitor.ok("verify");
  monitor.sql(`${unguard} UPDATE events SET at = at + 1 WHERE seq = 20`);
  assert.match((await monitor.json(...EVERYTHING)).error.message, /event 20 does not match its hash/);
  assert.deepEqual((await monitor.ok("archive")).segments, []);
});

e2e("kills leave the store whole, and in the end it has given the space back", async (monitor) => {
  await longLog(monitor, 1_000, 40);
  const { head } = await monitor.ok("verify"), size = () => Deno.statSync(monitor.store).size, full = size();
  for (let roll = dice(3), kills = 0; kills < 6; kills++) {
    const child = monitor.spawn(EVERYTHING);
    await sleep(200 + kills * 150 + roll(150));
    child.kill("SIGKILL");
    await child.done;
    await monitor.ok("verify", "--expect-head", head);
  }
  await monitor.ok(...EVERYTHING);
  await monitor.ok("verify", "--expect-head", head);
  assert.ok(size() < full / 3, `${size()} of ${full}`);
});

e2e("verify can start from a checkpoint, and then needs no earlier segment", async (monitor, site) => {
  await longLog(monitor, 100);
  assert.match(
    (await monitor.json("verify", "--from-checkpoint", "latest")).error.message,
    /no checkpoint yet/,
  );
  const { segments: [{ path }] } = await monitor.ok(
    "archive",
    "--before",
    "2026-01-01T00:30Z",
    "--to",
    "old",
  );
  const note = (await monitor.run("checkpoint")).stdout, size = Number(note.split("\n")[1]);
  await monitor.ok("check", site.set("/", page("One")));
  Deno.removeSync(path);
  const from = (stdin, ...more) => monitor.json("verify", "--from-checkpoint", "-", ...more, { stdin });
  assert.equal((await monitor.ok("verify", "--from-checkpoint", "latest")).from_checkpoint, size);
  assert.equal((await from(`\uFEFF${note.replaceAll("\n", "\r\n")}\r\n`)).from_checkpoint, size);
  assert.equal((await from(note.replace(`\n${size}\n`, `\n${size - 1}\n`))).error.code, "log_invalid");
  assert.equal((await from("no note")).exit, 2);
  for (
    const [seq, change, fault] of [
      [size + 2, "at = at + 1", /event \d+ does not match its hash/],
      [size, "hash = zeroblob(32)", /checkpoint is not of this log/],
    ]
  ) {
    await monitor.ok("backup", `copy${seq}`);
    monitor.sql(`${unguard} UPDATE events SET ${change} WHERE seq = ${seq}`, join(monitor.dir, `copy${seq}`));
    assert.match((await from(note, "--state-path", `copy${seq}`)).error.message, fault);
  }
});
