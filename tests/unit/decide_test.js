import assert from "node:assert/strict";
import { isDue, isOverdue } from "../../src/core/times/due.ts";
import { History } from "../support/history.js";

const kinds = (history) => history.notifications.map(({ kind }) => kind);

Deno.test("a failed fetch keeps the baseline", async () => {
  const history = new History();
  await history.see("a");
  assert.equal((await history.fail()).status, "failed");
  assert.equal((await history.see("a")).status, "unchanged");
  assert.deepEqual(kinds(history), []);
});

Deno.test("a long outage makes one failing and one recovered notice, and a change during it is still told", async () => {
  const history = new History();
  await history.see("a");
  for (let i = 0; i < 2; i++) await history.fail();
  assert.deepEqual(kinds(history), []);
  for (let i = 0; i < 4; i++) await history.fail();
  assert.partialDeepStrictEqual(await history.see("b"), {
    status: "changed",
    notification_seq: 3,
    health: "recovered",
  });
  assert.deepEqual(kinds(history), ["failing", "recovered", "changed"]);
  assert.match(history.notifications[0].excerpt, /3 checks in a row failed: Too slow/);
});

Deno.test("failures that are not in a row, or not counted, are no outage", async () => {
  const history = new History({ fail_after: 2 });
  for (let i = 0; i < 3; i++) {
    await history.fail().then(() => history.fail(false)).then(() => history.see("a"));
  }
  assert.deepEqual(kinds(history), []);
});

Deno.test("a watch that never worked says so", async () => {
  const history = new History({ fail_after: 1 });
  assert.partialDeepStrictEqual(await history.fail(), { notification_seq: 1, health: "failing" });
  assert.partialDeepStrictEqual(await history.see("a"), { status: "baseline_created", health: "recovered" });
});

Deno.test("an overlapping fetch may confirm the baseline but never moves it back", async () => {
  const history = new History();
  await history.see("old");
  const since = history.since();
  await history.see("new");
  assert.equal((await history.see("new", { since })).status, "unchanged");
  await history.see("old", { since });
  assert.equal(history.events.at(-1).type, "superseded");
  assert.equal((await history.see("new")).status, "unchanged");
  assert.deepEqual(kinds(history), ["changed"]);
});

Deno.test("a fetch that an edit overtook is not compared", async () => {
  const history = new History();
  await history.see("whole page");
  const since = history.since();
  history.edit({ target: "main" });
  await history.see("whole page, changed", { since });
  assert.equal(history.events.at(-1).type, "superseded");
});

Deno.test("a new URL takes a new baseline and says so", async () => {
  const history = new History();
  await history.see("a");
  history.edit({ url: "https://w.test/2" });
  const result = await history.see("b");
  assert.equal(result.status, "baseline_created");
  assert.match(result.reason, /edited.*another address/);
});

Deno.test("editing a rule or rotating a token loses no change", async () => {
  for (const edit of [{ ignore: ["views"] }, { headers: { Authorization: "secret:2" } }, { name: "other" }]) {
    const history = new History();
    await history.see("price 1\n5 views");
    history.edit(edit);
    assert.equal((await history.see("price 2\n5 views")).status, "changed");
  }
});

Deno.test("after an upgrade of the extraction, only a page that changed too notifies", async () => {
  const after = async (text, raw_hash) => {
    const history = new History();
    await history.see("a", { raw_hash: "r1" });
    const result = await history.see(text, { raw_hash, extractor: 2 });
    assert.equal((await history.see(text, { raw_hash, extractor: 2 })).status, "unchanged");
    assert.equal(history.state.baseline.extractor, 2);
    return result;
  };
  assert.equal((await after("a, better read", "r1")).status, "unchanged");
  assert.equal((await after("a", "r2")).status, "unchanged");
  assert.match((await after("b", "r2")).notes.join(), /extraction changed too/);
});

Deno.test("without the earlier text, a change notifies and says why it has no diff", async () => {
  const history = new History({ ignore: ["b"] });
  await history.see("a");
  history.snapshots.clear();
  const result = await history.see("a\nb");
  assert.partialDeepStrictEqual(result, { status: "changed", added: [], removed: [] });
  assert.match(result.notes[0], /no diff/);
});

Deno.test("a run that is a few seconds early takes the watch; one that is half an interval early does not", () => {
  const minutes = (n) => n * 60_000;
  const state = { spec: { every: "15m" }, created_at: 0, checked_at: minutes(100) };
  assert.deepEqual([107, 114.9, 115, 50].map((at) => isDue(state, minutes(at))), [false, true, true, true]);
  assert.deepEqual([116, 131].map((at) => isOverdue(state, minutes(at))), [false, true]);
  assert.equal(isDue({ ...state, spec: {} }, minutes(100)), true);
  assert.equal(isDue({ ...state, spec: { paused: true } }, minutes(999)), false);
});

Deno.test("a slow failure does not count against a later success", async () => {
  const history = new History({ fail_after: 1 });
  const since = history.since();
  await history.see("a");
  await history.fail(true, since);
  assert.deepEqual(kinds(history), []);
});

Deno.test("a slow success does not end a later outage, but its change is told", async () => {
  const history = new History({ fail_after: 1 });
  await history.see("a");
  const beforeOutage = history.since();
  await history.fail();
  await history.see("a", { since: beforeOutage });
  assert.deepEqual(kinds(history), ["failing"]);

  const inFirstOutage = history.since();
  await history.see("a");
  await history.fail();
  await history.see("a", { since: inFirstOutage });
  assert.deepEqual(kinds(history), ["failing", "recovered", "failing"]);

  const since = history.since();
  await history.fail();
  assert.equal((await history.see("b", { since })).status, "changed");
});
