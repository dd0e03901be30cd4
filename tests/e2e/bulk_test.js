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
