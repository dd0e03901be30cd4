import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { page, sleep, until } from "../support/site.js";

const eight = (start) => Promise.all(Array.from({ length: 8 }, start));

e2e("eight processes that see one change make one notification", async (monitor, site) => {
  monitor.cold = true;
  const check = () => monitor.ok("check", "--name", "w", "--url", `${site.origin}/`, "--timeout", "2m");
  site.set("/", page("old"));
  // These also race to create the store.
  assert.equal((await eight(check)).filter(({ status }) => status === "baseline_created").length, 1);
  const before = site.requests.length;
  site.set("/", () => until(() => site.requests.length >= before + 8).then(() => page("new")));
  assert.deepEqual((await eight(check)).map(({ status }) => status).sort(), [
    "changed",
    ...Array(7).fill("unchanged"),
  ]);
  assert.equal((await monitor.ok("inbox")).items.length, 1);
  await monitor.ok("verify");
});

e2e("a slow, older fetch never moves the baseline backwards", async (monitor, site) => {
  const url = site.set("/", page("one"));
  await monitor.ok("check", url, "--timeout", "2m");
  const release = Promise.withResolvers();
  site.set("/", () => release.promise.then(() => page("two")));
  const slow = monitor.ok("check", url);
  await until(() => site.requests.length === 2);
  site.set("/", page("three"));
  await monitor.ok("check", url);
  release.resolve();
  assert.equal((await slow).status, "unchanged");
  assert.deepEqual((await monitor.ok("inbox")).items.map(({ added }) => added), [["three"]]);
  assert.equal((await monitor.ok("snapshot", url)).text, "three");
});

e2e(
  "after SIGKILL at any moment the store verifies, and no change is lost or doubled",
  async (monitor, site) => {
    const url = site.set("/", page("version 0"));
    await monitor.ok("check", url);
    const rounds = 8;
    for (let round = 1; round <= rounds; round++) {
      site.set("/", page(`version ${round}`));
      const seen = site.requests.length;
      const doomed = monitor.spawn(["check", url]);
      // The commit comes within some tens of milliseconds of the request.
      await until(() => site.requests.length > seen);
      await sleep(round * 37 % 90);
      doomed.kill("SIGKILL");
      await doomed.done;
      await monitor.ok("check", url);
    }
    await monitor.ok("verify");
    const { items } = await monitor.ok("inbox");
    assert.deepEqual(
      items.map(({ added }) => added[0]),
      Array.from({ length: rounds }, (_, i) => `version ${i + 1}`),
    );
  },
);
