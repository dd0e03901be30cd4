import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { e2e } from "../support/monitor.js";
import { page } from "../support/site.js";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

e2e("baseline, detect, notify, acknowledge", async (monitor, site) => {
  monitor.cold = true;
  const url = site.set("/", page("Plan: Basic", "Price: 10 euros"));
  const check = () => monitor.json("check", "--name", "shop", "--url", url);
  const first = sha256("Plan: Basic\nPrice: 10 euros"), second = sha256("Plan: Basic\nPrice: 12 euros");
  const about = { name: "shop", url, adapter: "direct" };

  assert.deepEqual(await check(), {
    status: "baseline_created",
    ...about,
    hash: first,
    notification_seq: null,
  });
  assert.deepEqual(await check(), { status: "unchanged", ...about, hash: first, notification_seq: null });
  assert.deepEqual((await monitor.ok("inbox")).items, []);

  site.set("/", page("Plan: Basic", "Price: 12 euros"));
  const diff = {
    matching_terms: [],
    added: ["Price: 12 euros"],
    removed: ["Price: 10 euros"],
    truncated: false,
    hunks: [{ section: null, removed: ["Price: 10 euros"], added: ["Price: 12 euros"], importance: "high" }],
    title: "shop: Price: 10 → 12 euros",
    importance: "high",
    importance_reason: "an amount changed",
  };
  assert.deepEqual(await check(), {
    status: "changed",
    ...about,
    hash: second,
    old_hash: first,
    notification_seq: 1,
    ...diff,
  });
  assert.equal((await check()).status, "unchanged");

  for (let reading = 0; reading < 2; reading++) {
    const { items: [{ created_at, ...item }, ...others], ...review } = await monitor.ok("inbox");
    assert.deepEqual(others, []);
    assert.ok(Math.abs(Date.parse(created_at) - Date.now()) < 600_000);
    assert.deepEqual(item, {
      seq: 1,
      kind: "changed",
      monitor_name: "shop",
      url,
      old_hash: first,
      new_hash: second,
      excerpt: "Plan: Basic\nPrice: 12 euros",
      notes: [],
      ...diff,
    });
    assert.partialDeepStrictEqual(review, {
      reviewed_through_seq: 0,
      last_reviewed_at: null,
      high_water_seq: 1,
    });
  }

  const acked = await monitor.ok("ack", "--through-seq", 1);
  assert.equal(acked.reviewed_through_seq, 1);
  assert.deepEqual(await monitor.ok("ack", "--through-seq", 1), acked);
  assert.deepEqual((await monitor.ok("inbox")).items, []);
  assert.equal((await monitor.ok("inbox", "--status", "all")).items.length, 1);
  assert.partialDeepStrictEqual(await monitor.ok("status"), {
    database: monitor.store,
    watch_count: 1,
    unreviewed_count: 0,
  });
  assert.equal((await monitor.ok("verify")).ok, true);
  assert.equal(Deno.statSync(monitor.store).mode & 0o777, 0o600);
  assert.match(site.requests[0].headers["user-agent"], /^monitor\/\d/);
});
