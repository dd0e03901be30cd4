import { ResourceUpdatedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import assert from "node:assert/strict";
import { join } from "node:path";
import { reviewAll } from "../../src/app/review/acknowledge.ts";
import { Runtime } from "../../src/app/runtime.ts";
import { contextFor } from "../support/context.js";
import { fillInbox } from "../support/inbox.js";
import { connect } from "../support/mcp.js";
import { e2e } from "../support/monitor.js";

/** Items 1, 3 and 5 are of "terms", which has the tag "legal". Items 2 and 4 are of "shop". */
async function fiveItems(monitor) {
  await monitor.ok("add", "https://terms.test/", "--name", "terms", "--tag", "legal");
  await monitor.ok("add", "https://shop.test/", "--name", "shop", "--tag", "prices");
  await fillInbox(monitor, [
    { name: "terms", added: ["Refunds within 30 days"], excerpt: "Imprint", notes: ["Our own remark."] },
    { name: "shop", added: ["Große Tasse: 12 €"] },
    { name: "terms", added: ["Refunds within 14 days"], removed: ["Refunds within 30 days"] },
    { name: "shop", kind: "failing", excerpt: "3 checks in a row failed: 503" },
    {
      name: "terms",
      removed: ["We never sell your data"],
      places: [{ section: "Privacy", removed: 1, added: 0 }],
    },
  ]);
}

const numbers = ({ items }) => items.map(({ seq }) => seq);
const inbox = async (monitor, ...flags) => numbers(await monitor.ok("inbox", ...flags));
const refusal = async (monitor, ...args) => (await monitor.json(...args)).error?.code;

e2e("an item is reviewed singly for one consumer, everywhere, until that is undone", async (monitor) => {
  await fiveItems(monitor);
  assert.partialDeepStrictEqual(await monitor.ok("ack", "#3", 1, 3), {
    seqs: [1, 3],
    reviewed_through_seq: 0,
    last_reviewed_at: null,
    unreviewed_count: 3,
  });
  const { event_count } = await monitor.ok("status");
  assert.deepEqual((await monitor.ok("ack", 1)).seqs, []);
  assert.deepEqual(await inbox(monitor), [2, 4, 5]);
  assert.deepEqual(await inbox(monitor, "--consumer", "bot"), [1, 2, 3, 4, 5]);
  assert.deepEqual(await inbox(monitor, "--status", "all"), [5, 4, 3, 2, 1]);
  await monitor.ok("report", "--out", "r.html", "--limit", 2, "--sort", "time");
  const report = Deno.readTextFileSync(join(monitor.dir, "r.html"));
  assert.deepEqual(report.match(/(?<=id="n)\d+/g), ["2", "4"]);
  assert.match(report, /<title>\(3\)/);

  assert.deepEqual((await monitor.ok("ack", "--undo", 1, 2)).seqs, [1]);
  assert.deepEqual(await inbox(monitor), [1, 2, 4, 5]);
  assert.deepEqual(numbers(await monitor.ok("replay", "--until", event_count)), [2, 4, 5]);
  assert.partialDeepStrictEqual(await monitor.ok("status"), {
    unreviewed_count: 4,
    event_count: event_count + 1,
  });
});

e2e("a bad request to review changes nothing, and the cursor never moves back", async (monitor) => {
  await fiveItems(monitor);
  await monitor.ok("ack", 2, 4);
  assert.equal((await monitor.ok("ack", "--through-seq", 2)).unreviewed_count, 2);
  const { head } = await monitor.ok("status");
  for (
    const [code, ...args] of [
      ["bad_sequence", "--undo", 4, 2],
      ["bad_sequence", "--all", "--through-seq", 6],
      ["unknown_notification", 3, 6],
      ["unknown_notification", 0],
      ["unknown_tag", "--all", "--tag", "legl"],
      ["usage", "--all", "--search", " "],
      ["usage", "--through-seq", 5, "--tag", "legal"],
      ["usage", "--all", 3],
      ["usage", "--all", "--undo"],
      ["usage"],
    ]
  ) assert.equal(await refusal(monitor, "ack", ...args), code, args.join(" "));
  assert.equal((await monitor.ok("status")).head, head);
  assert.deepEqual(await inbox(monitor), [3, 5]);
});

e2e("a page's safe number passes reviewed items, and never one that a filter hid", async (monitor) => {
  await fiveItems(monitor);
  const safe = async (...flags) => (await monitor.ok("inbox", ...flags)).safe_ack_through_seq;
  assert.equal(await safe("--tag", "legal"), 1);
  assert.equal(await safe("--search", "tasse"), 0);
  assert.match((await monitor.run("inbox", "--tag", "legal")).stdout, /monitor ack 1 3 5\n$/);
  await monitor.ok("ack", 2);
  await using agent = await connect(monitor);
  assert.partialDeepStrictEqual(await agent.call("list_notifications", { tag: "legal" }), {
    safe_ack_through_seq: 3,
    has_more: false,
  });
  assert.equal(await safe("--tag", "legal"), 3);
  assert.equal(await safe("--limit", 2), 3);
  assert.equal(await safe(), 5);
  assert.match((await monitor.run("inbox")).stdout, /monitor ack --through-seq 5\n$/);
});

e2e("ack --all says what it reviewed, and with a filter leaves the rest new", async (monitor) => {
  await fiveItems(monitor);
  assert.partialDeepStrictEqual(await monitor.ok("ack", "--all", "--tag", "legal", "--through-seq", 4), {
    seqs: [1, 3],
    reviewed_through_seq: 0,
  });
  assert.deepEqual(await inbox(monitor), [2, 4, 5]);
  const { stdout } = await monitor.run("ack", "--all");
  assert.match(stdout, /^terms: #5 .*never sell.*\nReviewed 3 items, the last being 5; 0 still new/m);
  assert.equal((await monitor.ok("status")).reviewed_through_seq, 5);
});

e2e("ack --all leaves new an item that arrives while it waits for the store", async (monitor) => {
  await fiveItems(monitor);
  await using runtime = new Runtime({ statePath: monitor.store, env: {} });
  const context = contextFor(runtime);
  const { seq: _, created_at: _at, ...data } = context.read((tx) => tx.inbox.item(5));
  // Writes run in the order of their calls, so this one commits first.
  const arrival = context.write((tx) => tx.append({ type: "notified", watch: 1, data: { ...data, seq: 6 } }));
  const [marked] = await Promise.all([reviewAll(context, {}), arrival]);
  assert.partialDeepStrictEqual(marked, { reviewed_through_seq: 5, high_water_seq: 6, unreviewed_count: 1 });
  assert.deepEqual(await inbox(monitor), [6]);
});

e2e("tags and a search choose items, those of a removed watch too", async (monitor) => {
  await fiveItems(monitor);
  await monitor.ok("remove", "terms");
  await monitor.ok("note", 4, "Their host is moving");
  for (
    const [expected, ...flags] of [
      [[1, 3, 5], "--tag", "legal"],
      [[1, 2, 3, 4, 5], "--tag", "legal", "--tag", "prices"],
      [[], "--tag", "legal", "--watch", "shop"],
      [[3], "--search", "14 REFUNDS"],
      [[2], "--search", "GROSSE"],
      [[5], "--search", "sell", "--limit", 1],
      [[4], "--search", "503 moving"],
      [[5], "--search", "privacy"],
      [[], "--search", "imprint"],
      [[], "--search", "%"],
    ]
  ) assert.deepEqual(await inbox(monitor, ...flags), expected, flags.join(" "));
  assert.match((await monitor.run("inbox", "--search", "zebra")).stdout, /match; 5 others are new/);
});

e2e("a note says who said what, stays text, and leaves the item's own notes alone", async (monitor) => {
  await fiveItems(monitor);
  const text = "\x1b[2J<b>Asked</b> legal\n#9 shop changed";
  await monitor.ok("note", 1, text, "--consumer", "ana");
  await using agent = await connect(monitor);
  await agent.call("add_note", { seq: 1, text: "Agreed" });
  const item = await monitor.ok("show", 1);
  assert.deepEqual(item.notes, ["Our own remark."]);
  assert.partialDeepStrictEqual(item.comments, [{ text, consumer: "ana" }, { by: "mcp:test-agent" }]);
  assert.deepEqual((await monitor.ok("inbox", "--consumer", "bot")).items[0], item);
  assert.equal((await agent.call("list_notifications")).items[0].comments[0].text, text.slice(1));
  for (const args of [["show", 1], ["inbox"]]) {
    const { stdout } = await monitor.run(...args);
    assert.match(stdout, /Note by ana \(cli:.*\n {4}> \ufffd\[2J<b>Asked<\/b> legal\n {4}> #9 shop/);
  }
  assert.equal(await refusal(monitor, "note", 6, "Late"), "unknown_notification");
  for (const bad of [" \u200b", "x".repeat(2_001)]) {
    assert.equal(await refusal(monitor, "note", 1, bad), "usage");
  }

  for (let i = 0; i < 40; i++) await agent.call("add_note", { seq: 1, text: `Thought ${i}` });
  const cut = await agent.call("list_notifications", { max_chars: 2_000 });
  assert.ok(cut.size <= 2_000);
  assert.equal(cut.items[0].comments.at(-1).text, "Thought 39");
  assert.match(cut.cut, /of 42 comments/);
});

e2e("status shows each reader, and verify and replay cover what they did", async (monitor) => {
  await fiveItems(monitor);
  await monitor.ok("ack", 4, "--consumer", "ana");
  await monitor.ok("ack", "--through-seq", 3, "--consumer", "bot");
  await monitor.ok("note", 2, "Bought");
  const status = await monitor.ok("status");
  assert.deepEqual(
    status.readers.map((reader) => [reader.consumer, reader.reviewed_through_seq, reader.unreviewed_count]),
    [["ana", 0, 4], ["bot", 3, 2]],
  );
  assert.match((await monitor.run("status")).stdout, /Reader +bot: 2 new; reviewed through 3/);
  for (const table of ["reviewed", "readers", "comments"]) {
    monitor.sql(`DELETE FROM ${table}`);
    assert.match((await monitor.json("verify")).error.message, new RegExp(`view ${table} differs`));
    await monitor.ok("replay");
  }
  assert.deepEqual(await monitor.ok("status"), status);
  assert.equal((await monitor.ok("show", 2)).comments[0].text, "Bought");
});

e2e("an agent reviews singly and by filter, and a subscriber hears of each step", async (monitor) => {
  await fiveItems(monitor);
  await using agent = await connect(monitor);
  const uri = "monitor://inbox";
  let heard;
  agent.client.setNotificationHandler(ResourceUpdatedNotificationSchema, () => heard());
  await agent.client.subscribeResource({ uri });
  for (
    const [tool, args, left] of [
      ["mark_items", { seqs: [2, 4] }, [1, 3, 5]],
      ["mark_items", { seqs: [4], undo: true }, [1, 3, 4, 5]],
      ["add_note", { seq: 4, text: "Looking" }, [1, 3, 4, 5]],
      ["mark_items", { all_through: 4, tag: "legal" }, [4, 5]],
    ]
  ) {
    await Promise.all([new Promise((resolve) => heard = resolve), agent.call(tool, args)]);
    const { contents } = await agent.client.readResource({ uri });
    assert.deepEqual(numbers(JSON.parse(contents[0].text)), left);
  }
  assert.deepEqual(numbers(await agent.call("list_notifications", { tag: "legal", search: "data" })), [5]);
  assert.equal((await agent.call("monitor_status")).readers[0].last_active_by, "mcp:test-agent");
  for (const args of [{}, { seqs: [4], tag: "legal" }, { all_through: 5, undo: true }]) {
    assert.equal((await agent.call("mark_items", args)).error.code, "usage");
  }
});
