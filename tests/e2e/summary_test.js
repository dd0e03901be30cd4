import assert from "node:assert/strict";
import { fillInbox } from "../support/inbox.js";
import { connect } from "../support/mcp.js";
import { e2e } from "../support/monitor.js";
import { page } from "../support/site.js";

const LONG = "The provider may at any time and at its own discretion amend these terms for any reason. "
  .repeat(4);

async function addWatches(monitor, count) {
  const names = Array.from({ length: count }, (_, n) => `https://site.test/${n}`);
  await monitor.ok("import", "-", { stdin: names.join("\n") });
  return names;
}

e2e("a summary says what a real check found", async (monitor, site) => {
  for (const days of [30, 14]) {
    await monitor.ok("check", site.set("/", page(`${LONG}Refunds take ${days} days.`)), "--name", "terms");
  }
  assert.match((await monitor.run("inbox", "--summary")).stdout, /^terms: #1 .*14/);
});

e2e("a summary's line says what changed, and notices do not crowd that out", async (monitor) => {
  const [a, b, c, d] = await addWatches(monitor, 4);
  await fillInbox(monitor, [
    { name: a, added: [`${LONG}It costs 25 euros.`], removed: [`${LONG}It costs 20 euros.`] },
    { name: b, title: "Kettle: now $19", added: ["Price: 19"] },
    ...["failing", "recovered", "failing"].map((kind) => ({ name: b, kind, excerpt: `It is ${kind}` })),
    { name: c, title: `${"A very long name ".repeat(20)}: $20 → $15` },
    { name: d, removed: ["Free delivery"] },
  ]);
  await monitor.ok("note", 2, "Bought");
  const { stdout } = await monitor.run("inbox", "--summary");
  const lines = stdout.split("\n");
  assert.match(lines[1], /^\S+0: #1 .{1,60}25 euros/);
  assert.match(
    lines[0],
    /^\S+1 \(4 items, failing, 1 note\): #5 .*failing \| #4 .*recovered \| #2 Kettle: now \$19$/,
  );
  assert.match(lines[2], /^\S+2: #6 A very long name.*…: \$20 → \$15/);
  assert.match(lines[3], /^\S+3: #7 (-|removed) .?Free delivery/);
  // Item 3 is only counted.
  assert.equal((await monitor.ok("inbox", "--summary")).safe_ack_through_seq, 2);

  await using agent = await connect(monitor);
  assert.deepEqual((await agent.call("list_notifications", { summary: true })).lines, lines.slice(0, 4));
  await monitor.ok("ack", 1);
  const watches = async (...flags) => (await monitor.ok("inbox", "--summary", ...flags)).watch_count;
  assert.deepEqual([await watches(), await watches("--status", "all", "--since", "7d")], [3, 4]);
  assert.equal(await watches("--search", "kettle"), 1);
});

e2e("a summary of 34 long items is one small result, in any script", async (monitor) => {
  const names = await addWatches(monitor, 34);
  const texts = [LONG, "利用規約はいつでも変更されることがあります。".repeat(20)];
  await fillInbox(monitor, names.map((name, n) => ({ name, added: [texts[n % 2]] })));
  await using agent = await connect(monitor);
  const result = await agent.call("list_notifications", { summary: true, since: "7d" });
  assert.deepEqual([result.lines.length, result.cut, result.safe_ack_through_seq], [34, undefined, 34]);
  assert.ok(new TextEncoder().encode(JSON.stringify(result)).length < 5_400);
});

e2e("a summary of 1,000 watches states its cut, and its pages leave none out", async (monitor) => {
  const names = await addWatches(monitor, 1_000);
  await fillInbox(monitor, [
    ...names.map((name) => ({ name, added: [LONG] })),
    { name: names.at(-1), kind: "failing", excerpt: "Down" },
  ]);
  const cut = /This shows 50 of 1,000 watches, and leaves out 1 that is failing\..*after.50/;
  assert.match((await monitor.run("inbox", "--summary")).stdout, cut);
  await using agent = await connect(monitor);
  assert.match((await agent.call("list_notifications", { summary: true })).cut, cut);
  const small = await agent.call("list_notifications", { summary: true, max_chars: 2_000 });
  assert.ok(small.size <= 2_000);
  assert.equal(small.safe_ack_through_seq, small.lines.length);

  const seen = [];
  for (let offset = 0; offset !== undefined;) {
    const result = await agent.call("list_notifications", { summary: true, limit: 100, offset });
    seen.push(...result.lines.map((line) => line.match(/^\S+\d/)[0]));
    offset = result.next_offset;
  }
  assert.deepEqual(seen.toSorted(), names.toSorted());
  assert.equal((await monitor.ok("ack", "--all", "--since", "1d")).seqs.length, 1_001);
  assert.equal((await monitor.ok("status")).unreviewed_count, 0);
});
