import assert from "node:assert/strict";
import { watchPage } from "../support/alerts.js";
import { setClock } from "../support/clock.js";
import { e2e } from "../support/monitor.js";

const DAY = 86_400_000;

e2e("a text and its files are as old as the change or the removal that ended them", async (monitor, site) => {
  const show = await watchPage(monitor, site, "shop", "--evidence");
  await monitor.ok("check", site.set("/other", "<p>Another page</p>"), "--name", "other");
  const pruneOn = async (day) => {
    setClock(monitor, Date.now() + day * DAY);
    await monitor.ok("prune", "--older-than", "30d", "--evidence");
    await monitor.ok("prune", "--older-than", "30d");
    const { snapshots, files } = await monitor.ok("verify");
    return [snapshots, files];
  };
  setClock(monitor, Date.now() + 100 * DAY);
  show("Price: 5 euros");
  await monitor.ok("check", "shop");
  await monitor.ok("remove", "other");
  assert.deepEqual(await pruneOn(129), [3, 2]);
  assert.deepEqual(await pruneOn(131), [1, 1]);
});
