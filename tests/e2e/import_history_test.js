import assert from "node:assert/strict";
import { brotliCompressSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { put } from "../support/import.js";
import { e2e } from "../support/monitor.js";
import { page, until } from "../support/site.js";

const seconds = (day) => Date.parse(`${day}T12:00:00Z`) / 1000;

/** A backup with three texts, one of them compressed and one listed as an old release did, and three bad entries. */
function backupOf(monitor, url, more = []) {
  const list = [
    `${seconds("2020-01-01")},/datastore/u1/a.txt`,
    `${seconds("2020-02-01")},b.txt.br`,
    `${seconds("2020-02-10")},gone.txt`,
    `${seconds("2020-02-20")},broken.txt.br`,
    "no time",
    `${seconds("2020-03-01")},c.txt`,
    ...more,
  ];
  const files = {
    "changedetection.json": "{}",
    "u1/watch.json": JSON.stringify({ url, title: "terms" }),
    "u1/history.txt": list.join("\n"),
    "u1/a.txt": "  Terms\n\n  The fee is 5",
    "u1/b.txt.br": brotliCompressSync("Terms\nThe fee is 6"),
    "u1/broken.txt.br": "not brotli",
    "u1/c.txt": "Terms\nThe fee is 7",
  };
  const entries = Object.entries(files).map((
    [name, one],
  ) => [name, typeof one === "string" ? strToU8(one) : one]);
  return put(monitor, "backup.zip", zipSync(Object.fromEntries(entries)));
}

e2e(
  "a backup's history comes along once, marked as imported, and is never a baseline",
  async (monitor, site) => {
    const url = site.set("/terms", page("Terms", "The fee is 8")), backup = backupOf(monitor, url);
    assert.equal((await monitor.ok("import", backup, "--dry-run")).versions, 3);
    const { versions, notes } = await monitor.ok("import", backup);
    assert.equal(versions, 3);
    assert.match(notes.map(({ message }) => message).join(), /lacks 3 versions, whose text is missing/);
    assert.equal((await monitor.ok("import", backup)).versions, 0);

    assert.equal((await monitor.ok("run")).results[0].status, "baseline_created");
    assert.equal((await monitor.ok("diff", "terms")).added.length, 0);
    site.set("/terms", page("Terms", "The fee is 7"));
    assert.equal((await monitor.ok("check", "terms")).status, "changed");
    backupOf(monitor, url, [`${seconds("2019-01-01")},c.txt`]);
    assert.equal((await monitor.ok("import", backup)).versions, 1);

    const { history } = await monitor.ok("history", "terms");
    assert.deepEqual(
      history.slice(2).map(({ at, added, imported_from }) => [at.slice(0, 10), added, imported_from]),
      [
        ["2020-03-01", ["The fee is 7"], "changedetection.io"],
        ["2020-02-01", ["The fee is 6"], "changedetection.io"],
        ["2020-01-01", ["The fee is 5"], "changedetection.io"],
        ["2019-01-01", [], "changedetection.io"],
      ],
    );
    const older = await monitor.ok("history", "terms", "--before", `${history[3].version}`);
    assert.deepEqual(older.history, history.slice(4));
    assert.equal(
      (await monitor.json("snapshot", "terms", "--at", "2020-02-15")).error.code,
      "snapshot_pruned",
    );
    const snapshot = await monitor.run("snapshot", "terms", "--at", "2020-02-05");
    assert.equal(snapshot.stdout, "Terms\nThe fee is 6\n");
    assert.match(snapshot.stderr, /imported from changedetection\.io/);
    assert.match(
      (await monitor.run("diff", "terms", "--from", "2020-01-15")).stdout,
      /imported from changedetection\.io\) to/,
    );
    const evidence = await monitor.run("evidence", "terms", "--at", "2020-02-15", "--out", "e.zip");
    assert.match(evidence.stderr, /imported from changedetection\.io, and so is no evidence/);

    // Our own texts are the newest, whenever the others came in.
    await monitor.ok("prune", "--keep", "2");
    assert.deepEqual((await monitor.ok("history", "terms")).history.map(({ stored }) => +stored), [
      1,
      1,
      0,
      0,
      0,
      0,
    ]);
    await monitor.ok("verify");
    const { room } = await monitor.ok("status");
    assert.deepEqual([room.fastest[0].name, room.largest[0].bytes], ["terms", room.text_bytes]);
  },
);

e2e("an import keeps no more of a history than its watch does", async (monitor, site) => {
  const backup = backupOf(monitor, site.origin), none = await monitor.ok("import", backup, "--keep", "0");
  assert.equal(none.versions, 0);
  assert.match(JSON.stringify(none.notes), /since the watch keeps none/);
  assert.equal((await monitor.ok("import", backup, "--keep", "1")).versions, 1);
});

e2e("what the other monitor saw after our first look is left out, with a note", async (monitor, site) => {
  const url = site.set("/terms", page("Terms", "The fee is 8"));
  await monitor.ok("check", url, "--name", "terms");
  const later = Math.ceil(Date.now() / 1000);
  await until(() => Date.now() > later * 1000);
  const { versions, notes } = await monitor.ok("import", backupOf(monitor, url, [`${later},a.txt`]));
  assert.equal(versions, 3);
  assert.match(JSON.stringify(notes), /lacks 1 version, from after the watch's own first look/);
  const { matches } = await monitor.ok("search", "fee");
  assert.deepEqual(
    matches.map((one) => !one.gone_at || one.first_seen_at < one.gone_at),
    Array(4).fill(true),
  );
});
