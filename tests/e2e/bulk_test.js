import assert from "node:assert/strict";
import { watchPage } from "../support/alerts.js";
import { e2e } from "../support/monitor.js";
import { startServer } from "../support/served.js";

e2e("a watch that is named many times is dealt with once", async (monitor, site) => {
  await watchPage(monitor, site, "shop");
  await using server = await startServer(monitor);
  const ids = Array(100_000).fill(1);
  for (const action of ["pause", "tag", "resume", "check", "remove", "restore"]) {
    assert.deepEqual((await server.ok("POST /watches/bulk", { action, ids, tag: "t" })).ids, [1]);
  }
});

e2e(
  "a watch that an action cannot apply to refuses it for all, unless the request is partial",
  async (monitor, site) => {
    for (const name of ["a", "b"]) await monitor.ok("add", site.set(`/${name}`, "<p>Text"), "--name", name);
    await monitor.ok("remove", "b");
    await using server = await startServer(monitor);
    const request = { action: "pause", ids: [1, 2] };
    assert.equal((await server.call("POST /watches/bulk", request)).http, 404);
    const { effect: { done, skipped, undo } } = await server.ok("POST /watches/bulk", {
      ...request,
      partial: true,
    });
    assert.deepEqual([done, skipped], [[1], [{ reason: "removed", ids: [2] }]]);
    for (const undone of [[1], []]) {
      assert.deepEqual(
        (await server.ok(undo[0].endpoint, undo[0].input)).effect.done,
        undone,
      );
    }
  },
);

e2e("the same times in another zone are other times, also for an undo", async (monitor, site) => {
  await monitor.ok("add", site.set("/p", "<p>Text"), "--every", "0 8 * * *", "--time-zone", "Europe/Paris");
  await using server = await startServer(monitor);
  const schedule = async (time_zone) =>
    (await server.ok("POST /watches/bulk", { action: "schedule", ids: [1], every: "0 8 * * *", time_zone }))
      .effect;
  assert.deepEqual([(await schedule("Europe/Paris")).done, (await schedule()).done], [[], []]);
  const { done, undo: [{ endpoint, input }] } = await schedule("Asia/Tokyo");
  await schedule("America/Lima");
  assert.deepEqual([done, (await server.ok(endpoint, input)).effect.skipped], [[1], [{
    reason: "changed",
    ids: [1],
  }]]);
});

e2e("an edit has no undo if that could lose a version or a change", async (monitor, site) => {
  const url = site.set("/p", "<p>Text</p><h2>More</h2>");
  await monitor.ok("check", url, "--every", "1d");
  await using server = await startServer(monitor);
  const undoable = [];
  const edits = [{ keep: 1 }, { keep: 5 }, { target: "h2" }, { url: site.set("/q", "<h2>Other</h2>") }, {
    name: "a",
  }, {
    ignore: ["Advertisement"],
  }];
  for (const edit of edits) {
    const { done, undo } = (await server.ok("PATCH /watches/1", edit)).effect;
    if (undo.length > 0) undoable.push(...done);
  }
  assert.deepEqual(undoable, ["name", "ignore"]);
});
