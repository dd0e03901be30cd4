import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { page } from "../support/site.js";

/** Takes the watch `w` through these texts, each a list of lines. */
async function live(monitor, site, options, ...texts) {
  await monitor.ok("add", `${site.origin}/`, "--name", "w", ...options);
  for (const text of texts) {
    site.set("/", page(...text));
    await monitor.ok("run");
  }
}

e2e("history, diff and snapshot show silenced changes and any two versions", async (monitor, site) => {
  await live(monitor, site, ["--ignore", "visits"], ["Fee 1", "7 visits"], ["Fee 1", "8 visits"], [
    "Fee 2",
    "9 visits",
  ]);
  const { history } = await monitor.ok("history", "w");
  assert.deepEqual(history.map(({ status }) => status), ["changed", "changed_filtered", "baseline_created"]);
  assert.equal(history[1].reason, "only ignored text changed");
  const [latest, , first] = history;
  assert.deepEqual((await monitor.ok("diff", "w")).added, ["Fee 2"]);
  const backwards = await monitor.ok("diff", "w", "--from", latest.hash, "--to", first.version, "--raw");
  assert.deepEqual(backwards.added, ["Fee 1", "7 visits"]);
  assert.equal((await monitor.run("snapshot", "w", "--at", first.at)).stdout, "Fee 1\n7 visits\n");
  assert.equal((await monitor.json("snapshot", "w", "--at", "2001-01-01")).error.code, "unknown_version");
});

e2e("a backtest says which alerts would stay and go, and changes nothing", async (monitor, site) => {
  const texts = [["Fee 1", "7 visits"], ["Fee 1", "8 visits"], ["Fee 2", "8 visits"], ["Fee 2", "8 visits"], [
    "Blip",
  ], ["Fee 2", "8 visits"]];
  await live(monitor, site, [], ...texts);
  const { head } = await monitor.ok("verify");
  const outcomes = async (...rules) =>
    (await monitor.ok("backtest", "w", ...rules)).steps.reverse().map(({ outcome }) => outcome);
  assert.deepEqual(await outcomes(), ["stays", "stays", "stays", "stays"]);
  assert.deepEqual(await outcomes("--ignore", "visits"), ["goes", "stays", "stays", "stays"]);
  assert.deepEqual(await outcomes("--confirm", 2), ["goes", "stays", "goes", "goes"]);
  assert.equal((await monitor.json("backtest", "w", "--target", "p")).exit, 2);
  assert.equal((await monitor.ok("verify")).head, head);
});

e2e(
  "--keep bounds the snapshots that no notification refers to, and prune drops the rest",
  async (monitor, site) => {
    await live(
      monitor,
      site,
      ["--keep", 2, "--match", "fee"],
      ["Fee 1"],
      ["Fee 2"],
      ...["a", "b", "c", "d"].map((line) => ["Fee 2", line]),
    );
    const stored = async () =>
      (await monitor.ok("history", "w")).history.reverse().map(({ stored }) => stored);
    assert.deepEqual(await stored(), [true, true, false, false, true, true]);
    assert.partialDeepStrictEqual(await monitor.ok("backtest", "w", "--unset", "match"), {
      stays: 1,
      new: 1,
      unknown: 3,
    });

    assert.equal((await monitor.ok("prune", "--older-than", "1d")).pruned, 0);
    assert.equal((await monitor.ok("prune", "--keep", 0)).pruned, 3);
    assert.deepEqual(await stored(), [false, false, false, false, false, true]);
    const { history } = await monitor.ok("history", "w");
    assert.match(
      (await monitor.json("snapshot", "w", "--at", history.at(-1).version)).error.message,
      /was pruned/,
    );
    await monitor.ok("verify");
  },
);

e2e(
  "--keep 0 stores no text, still notifies, and is refused with rules that need text",
  async (monitor, site) => {
    await live(monitor, site, ["--keep", 0], ["a"], ["b"]);
    assert.match((await monitor.ok("show", 1)).notes[0], /keeps no snapshots/);
    assert.equal((await monitor.ok("verify")).snapshots, 0);
    assert.equal((await monitor.json("edit", "w", "--ignore", "x")).exit, 2);
    await monitor.ok("check", "w", "--keep", 5);
    assert.equal((await monitor.ok("snapshot", "w")).text, "b");
  },
);
