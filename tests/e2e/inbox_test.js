import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { page } from "../support/site.js";

e2e(
  "the inbox is paged and filtered, and each consumer acknowledges within its own bounds",
  async (monitor, site) => {
    const url = site.set("/", () => page(`visit ${site.requests.length}`));
    for (const name of ["a", "b"]) await monitor.ok("add", url, "--name", name);
    for (const name of ["a", "b", "a", "b", "a", "b"]) await monitor.ok("run", name);
    const numbers = async (...flags) => (await monitor.ok("inbox", ...flags)).items.map(({ seq }) => seq);

    assert.deepEqual(await numbers(), [1, 2, 3, 4]);
    assert.deepEqual(await numbers("--limit", 0), [1]);
    assert.deepEqual(await numbers("--status", "all", "--limit", 2), [4, 3]);
    assert.deepEqual(await numbers("--status", "all", "--before-seq", 3), [2, 1]);
    assert.deepEqual(await numbers("--status", "all", "--after-seq", 1, "--limit", 2), [3, 2]);
    assert.deepEqual(await numbers("--since", "2999-01-01"), []);
    assert.partialDeepStrictEqual(await monitor.ok("inbox", "--watch", "a"), {
      items: [{ seq: 1 }, { seq: 3 }],
      safe_ack_through_seq: 1,
    });

    await monitor.ok("ack", "--through-seq", 2);
    for (const seq of [5, 1, -1]) {
      const { exit, error } = await monitor.json("ack", "--through-seq", seq);
      assert.deepEqual([exit, error.code], [1, "bad_sequence"]);
    }
    await monitor.ok("ack", "--through-seq", 1, "--consumer", "bot");
    assert.deepEqual(await numbers(), [3, 4]);
    assert.deepEqual(await numbers("--consumer", "bot"), [2, 3, 4]);
    assert.equal((await monitor.ok("show", 2)).monitor_name, "b");
    assert.deepEqual((await monitor.log("--type", "acknowledged")).map(({ data }) => data.consumer), [
      "default",
      "bot",
    ]);
  },
);
