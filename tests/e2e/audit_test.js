import assert from "node:assert/strict";
import { userInfo } from "node:os";
import { join } from "node:path";
import { hashOf, verifyLog } from "../support/independent_verifier.js";
import { e2e } from "../support/monitor.js";
import { page } from "../support/site.js";

const UNLOCK = "DROP TRIGGER events_no_update; DROP TRIGGER events_no_delete;";
const asFile = (events) => events.map((event) => JSON.stringify(event)).join("\n");

/** Events: 1 the store, 2 the watch, 3 its baseline, 4 a change, 5 its notification, 6 the acknowledgement. */
async function story(monitor, site) {
  await monitor.ok("check", site.set("/", page("Fee 1")), "--name", "w");
  site.set("/", page('Fee 2 "é" \\ 😀 \x7f \x1b'));
  await monitor.ok("check", "w");
  await monitor.ok("ack", "--through-seq", 1);
  return await monitor.log();
}

e2e("the log says who did what, can be filtered, and refuses to be changed", async (monitor, site) => {
  const events = await story(monitor, site);
  assert.deepEqual(events.map(({ type }) => type), [
    "store_created",
    "watch_added",
    "baseline_created",
    "changed",
    "notified",
    "acknowledged",
  ]);
  assert.deepEqual(new Set(events.map(({ origin }) => origin)), new Set([`cli:${userInfo().username}`]));
  assert.deepEqual(await monitor.log("--watch", "w", "--type", "changed,acknowledged"), [events[3]]);
  assert.deepEqual(await monitor.log("--since", events[3].at, "--until", events[4].at), events.slice(3, 5));
  for (
    const statement of [
      "UPDATE events SET origin = 'x'",
      "DELETE FROM events",
      "REPLACE INTO events SELECT * FROM events",
    ]
  ) {
    assert.throws(() => monitor.sql(statement), /append-only/);
  }
});

e2e("a verifier that knows only the documented format accepts the exported log", async (monitor, site) => {
  await story(monitor, site);
  const { stdout } = await monitor.run("log");
  assert.equal(verifyLog(stdout), (await monitor.ok("verify")).head);
  assert.throws(() => verifyLog(stdout.replace("Fee 2", "Fee 3")), /event 5/);
});

e2e(
  "verify names the place of each kind of tampering, and replay mends what can be mended",
  async (monitor, site) => {
    await story(monitor, site);
    const inbox = await monitor.ok("inbox", "--status", "all");
    for (
      const [i, [statement, place, mendable]] of [
        [`${UNLOCK} UPDATE events SET data = replace(data, 'Fee 2', 'Fee 3')`, /event 5 does not match/],
        [`${UNLOCK} DELETE FROM events WHERE seq = 3`, /event 3 is missing/],
        [
          `${UNLOCK} UPDATE events SET seq = -seq WHERE seq IN (3, 4); UPDATE events SET seq = 7 + seq WHERE seq < 0`,
          /event 3 does not match/,
        ],
        [`${UNLOCK} DELETE FROM events WHERE seq > 4`, /truncated.*event 5 is missing/],
        ["UPDATE cursors SET through = 0", /view cursors.*monitor replay/, true],
        ["UPDATE watches SET state = replace(state, 'hash', 'hush')", /view watches.*id 1/, true],
        ["DROP TABLE inbox", /inbox.*monitor replay/, true],
        [
          "UPDATE snapshots SET body = (SELECT max(body) FROM packs)",
          /snapshot [\da-f]{64}, of event [34]/,
          true,
        ],
        [UNLOCK, /trigger/, true],
      ].entries()
    ) {
      const copy = join(monitor.dir, `copy${i}`);
      Deno.copyFileSync(monitor.store, copy);
      monitor.sql(statement, copy);
      const found = await monitor.json("verify", "--state-path", copy);
      assert.deepEqual([found.exit, found.ok], [3, false], statement);
      assert.match(found.error.message, place);
      assert.equal((await monitor.json("replay", "--state-path", copy)).exit, mendable ? 0 : 3, statement);
      if (!mendable) continue;
      await monitor.ok("verify", "--state-path", copy);
      assert.deepEqual(await monitor.ok("inbox", "--status", "all", "--state-path", copy), inbox);
    }
  },
);

e2e(
  "an exported log is verified without a store, and a saved head catches a cut or rewritten one",
  async (monitor, site) => {
    const events = await story(monitor, site);
    const { head } = await monitor.ok("verify");
    const verify = (stdin, ...flags) =>
      monitor.json("verify", "--file", "-", "--state-path", "absent", ...flags, { stdin });
    assert.equal(
      (await verify(`\ufeff${asFile(events).replaceAll("\n", "\r\n")}\r\n\r\n`, "--expect-head", head)).head,
      head,
    );

    let prev = "0".repeat(64);
    const forged = events.map(({ hash: _, ...event }) => {
      const next = { ...event, origin: "cli:somebody", prev };
      return { ...next, hash: prev = hashOf(next) };
    });
    for (
      const [file, place] of [
        [asFile(events).replace("Fee 2", "Fee 3"), /line 5: event 5/],
        [asFile(events.toSpliced(2, 1)), /line 3: event 3 is missing/],
        [asFile(events.with(2, events[3]).with(3, events[2])), /line 3/],
        [asFile(events).slice(0, -30), /line 6/],
        [asFile(events.slice(0, 4)), /truncated/],
        [asFile(forged), /event 6 does not have the expected hash/],
      ]
    ) {
      const { exit, error } = await verify(file, "--expect-head", head);
      assert.equal(exit, 3);
      assert.match(error.message, place);
    }
    assert.equal((await verify(asFile(forged))).ok, true);
    await monitor.ok("check", "w");
    await monitor.ok("verify", "--expect-head", head);
    assert.equal((await monitor.json("verify", "--expect-head", `6:${forged[5].hash}`)).exit, 3);
  },
);

e2e("replay --until shows the past, and writes nothing", async (monitor, site) => {
  const events = await story(monitor, site);
  const before = Deno.readFileSync(monitor.store);
  const atBaseline = await monitor.ok("replay", "--until", 3);
  assert.deepEqual([atBaseline.watches[0].hash, atBaseline.items], [events[2].data.version.hash, []]);
  const atChange = await monitor.ok("replay", "--until", events[4].at);
  assert.deepEqual([atChange.reviewed_through_seq, atChange.items[0].removed], [0, ["Fee 1"]]);
  assert.deepEqual(Deno.readFileSync(monitor.store), before);
});

e2e(
  "a backup and a store built from the log both carry on, and neither overwrites a file",
  async (monitor, site) => {
    const events = await story(monitor, site);
    const { head } = await monitor.ok("verify");
    await monitor.ok("backup", "backup.db");
    await monitor.ok("replay", "--from", "-", "--state-path", "rebuilt.db", { stdin: asFile(events) });
    for (const name of ["backup.db", "rebuilt.db"]) {
      assert.equal((await monitor.ok("verify", "--state-path", name)).head, head);
      assert.equal(Deno.statSync(join(monitor.dir, name)).mode & 0o777, 0o600);
      assert.equal((await monitor.ok("check", "w", "--state-path", name)).status, "unchanged");
      assert.match((await monitor.ok("snapshot", "w", "--state-path", name)).text, /^Fee 2/);
    }
    assert.equal((await monitor.json("backup", "backup.db")).error.code, "file_exists");
    assert.equal(
      (await monitor.json("replay", "--from", "-", { stdin: asFile(events) })).error.code,
      "file_exists",
    );
    assert.equal(
      (await monitor.json("replay", "--from", "-", "--state-path", "bad.db", {
        stdin: asFile(events.slice(1)),
      })).exit,
      3,
    );
    assert.deepEqual([...Deno.readDirSync(monitor.dir)].filter(({ name }) => name.startsWith("bad")), []);
  },
);

e2e("prune gives disk space back", async (monitor, site) => {
  const url = site.set("/", () => page(...Array.from({ length: 5000 }, () => crypto.randomUUID())));
  for (let i = 0; i < 3; i++) await monitor.ok("check", url);
  const before = Deno.statSync(monitor.store).size;
  await monitor.ok("prune", "--keep", 1);
  assert.ok(Deno.statSync(monitor.store).size < before - 150_000);
  await monitor.ok("verify");
});
