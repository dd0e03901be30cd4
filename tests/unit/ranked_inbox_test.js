import assert from "node:assert/strict";
import { join } from "node:path";
import { addChannel, editChannel } from "../../src/app/delivery/channels.ts";
import { deliverNow } from "../../src/app/delivery/deliver.ts";
import { reviewAll, reviewItems } from "../../src/app/review/acknowledge.ts";
import { browseItem } from "../../src/app/review/browse_inbox.ts";
import { listInbox } from "../../src/app/review/inbox.ts";
import { InboxIndex } from "../../src/app/review/inbox_index.ts";
import { reviewState } from "../../src/app/review/position.ts";
import { readFeed, readReport } from "../../src/app/review/report.ts";
import { summarizeInbox, wordCut, wordLines } from "../../src/app/review/summary.ts";
import { Runtime } from "../../src/app/runtime.ts";
import { raisedTo, rankFor } from "../../src/core/recorded/importance.ts";
import { describeJudged, rankAfter } from "../../src/core/recorded/judgement.ts";
import { digestOf, digestText } from "../../src/deliver/digest.ts";
import { fitRows, noticeOf } from "../../src/deliver/notice.ts";
import { boundedInbox } from "../../src/mcp/tools/inbox.ts";
import { renderFeed } from "../../src/report/atom.ts";
import { renderPage } from "../../src/report/page.ts";
import { contextFor } from "../support/context.js";
import { startSite } from "../support/site.js";

const REASONS = { high: "amount", normal: "words", low: "noise" };
const seqsOf = (items) => items.map(({ seq }) => seq);

/** A test with a store and a receiver. `tell` makes a notification, of a watch of its own, for each level or kind. */
function withInbox(name, body) {
  Deno.test(name, async () => {
    const folder = Deno.makeTempDirSync();
    try {
      await using runtime = new Runtime({ statePath: join(folder, "state.sqlite3"), env: {} });
      await using site = await startSite({ tls: false });
      const context = contextFor(runtime),
        append = (type, data) => context.write((tx) => tx.append({ type, watch: null, data }));
      let seq = 0;
      const tell = async (levels, more) => {
        for (const level of levels.split(" ")) {
          const about = REASONS[level] ? { kind: "changed", rank: rankFor(REASONS[level]) } : { kind: level };
          await append("notified", {
            ...{ seq: ++seq, ...about, monitor_name: `page${seq}`, url: site.origin, title: `title ${seq}` },
            ...{ old_hash: null, new_hash: null, excerpt: "", added: [`line ${seq}`], removed: [] },
            ...{ truncated: false, matching_terms: [], notes: [], ...more },
          });
        }
      };
      const hook = (path) => site.set(path, { status: 204 });
      const sentTo = (path) => site.requests.filter((request) => request.path.split("?")[0] === path);
      const got = (path) =>
        sentTo(path).flatMap(({ body }) => seqsOf(JSON.parse(body).items ?? [JSON.parse(body)]));
      await body({ context, tell, append, hook, sentTo, got });
    } finally {
      Deno.removeSync(folder, { recursive: true });
    }
  });
}

withInbox(
  "no sort, filter or page lets a cursor pass an item that it does not show",
  async ({ context, tell }) => {
    await tell("low high normal high low normal");
    assert.deepEqual(seqsOf(listInbox(context, {}).items), [1, 2, 3, 4, 5, 6]);
    assert.deepEqual(seqsOf(listInbox(context, { sort: "importance" }).items), [2, 4, 3, 6, 1, 5]);
    assert.deepEqual(
      seqsOf(listInbox(context, { sort: "importance", status: "all", after: 4, limit: 2 }).items),
      [2, 6],
    );
    for (const importance of [undefined, ["high"], ["low"], ["high", "normal"]]) {
      for (let limit = 1; limit <= 6; limit++) {
        const query = { importance, limit, sort: "importance" }, summary = summarizeInbox(context, query);
        const pages = [
          listInbox(context, query),
          boundedInbox(context, query, 1_500),
          readReport(context, { limit }),
        ];
        pages.push({ ...summary, items: summary.watches.flatMap(({ latest }) => latest) });
        for (const { items, safe_ack_through_seq } of pages) {
          for (let seq = 1; seq <= safe_ack_through_seq; seq++) assert.ok(seqsOf(items).includes(seq));
        }
      }
    }
    assert.partialDeepStrictEqual(await reviewAll(context, { importance: ["low"] }), {
      seqs: [1, 5],
      reviewed_through_seq: 0,
      unreviewed_count: 4,
    });
  },
);

withInbox(
  "summaries, agents, the report and the feed lead with what is high, and say why",
  async ({ context, tell }) => {
    await tell("low normal high");
    assert.deepEqual(wordLines(summarizeInbox(context, {}).watches), [
      "page3: #3 title 3 (important: an amount changed)",
      "page2: #2 title 2",
      "page1: #1 title 1 (minor)",
    ]);
    assert.match(wordCut(summarizeInbox(context, { limit: 2 })), /leaves out 1 with important news/);
    assert.match(
      boundedInbox(context, { limit: 2 }, 20_000).important.join(),
      /^#3 .*\(an amount changed\)$/,
    );
    assert.deepEqual(boundedInbox(context, { sort: "importance" }, 20_000).items.map(({ added }) => added), [
      ["line 3"],
      ["line 2"],
      [],
    ]);

    assert.match(
      renderPage(readReport(context, {})),
      /id="n3".*Important: an amount changed.*id="n2".*<details class="minor">.*title 1.*id="n1".*ack --through-seq 3/s,
    );
    assert.match(renderPage(readReport(context, { limit: 2 })), /most important 2.*monitor ack 2 3</s);
    const feed = readFeed(context, { importance: ["high"] });
    assert.deepEqual([seqsOf(feed.items), feed.left_out], [[3], 0]);
    assert.match(renderFeed(feed), /term="high".*Important: an amount changed/s);
  },
);

withInbox(
  "a digest leads with what is high, and gives a minor change one line",
  async ({ context, tell }) => {
    await tell("low normal high");
    const message = { form: "digest", items: listInbox(context, {}).items, head: "1:0" };
    const mail = digestOf(message),
      chat = fitRows(noticeOf(message), () => true).map(({ text }) => text).join("\n");
    assert.match(mail.subject, /3 changes: title 3/);
    for (const text of [digestText(mail), chat]) {
      assert.match(
        text,
        /Important: an amount changed.*line 3.*line 2.*#1 title 1.*Minor: it looks like noise/s,
      );
      assert.doesNotMatch(text, /line 1/);
    }
  },
);

withInbox(
  "a channel gets the changes of its least importance, and every notice",
  async ({ context, tell, hook, got }) => {
    await addChannel(context, "all", { address: hook("/all") });
    await addChannel(context, "most", { address: hook("/most"), min_importance: "normal" });
    await addChannel(context, "few", { address: hook("/few"), min_importance: "high" });
    await addChannel(context, "later", { address: hook("/later"), digest: "0 8 1 1 *" });
    await tell("low normal high failing recovered moved");
    await editChannel(context, "later", { min_importance: "high" });
    const { deliveries } = await deliverNow(context, { digests: true });
    assert.deepEqual(["/all", "/most", "/few", "/later"].map(got), [[1, 2, 3, 4, 5, 6], [2, 3, 4, 5, 6], [
      3,
      4,
      5,
      6,
    ], [3, 4, 5, 6]]);
    assert.deepEqual(deliveries.map(({ backlog }) => backlog), [0, 0, 0, 0]);

    await editChannel(context, "few", { min_importance: "low" });
    await tell("low");
    await deliverNow(context);
    assert.deepEqual(got("/few"), [3, 4, 5, 6, 7]);
    await assert.rejects(editChannel(context, "few", { min_importance: "urgent" }), /high, normal or low/);
  },
);

withInbox(
  "a channel and the app's index go by the level that a judgement leaves",
  async ({ context, tell, append, hook, got }) => {
    await addChannel(context, "few", { address: hook("/few"), min_importance: "high" });
    await tell("low high normal", { about: "fees" });
    const index = new InboxIndex();
    const high = () =>
      context.read((tx) => index.shares(tx, { latest: 3 })).find(({ importance }) => importance === "high")
        .latest;
    assert.deepEqual(high(), [2]);
    const judgement = (relevant) => ({ relevant, summary: "", model: "tiny" });
    await append("judged", { seq: 1, judgement: judgement(true), rank: rankFor("wish_met") });
    await append("judged", { seq: 2, judgement: judgement(false), rank: rankFor("wish_doubted") });
    await append("judged", { seq: 3, judgement: judgement(false) });
    await deliverNow(context);
    assert.deepEqual([got("/few"), high()], [[1], [1]]);
  },
);

withInbox(
  "ntfy's priority follows importance, unless its address sets one",
  async ({ context, tell, hook, sentTo }) => {
    await addChannel(context, "phone", { address: `ntfy+${hook("/phone")}` });
    await addChannel(context, "loud", { address: `ntfy+${hook("/loud")}?priority=5` });
    await tell("high normal low");
    await deliverNow(context);
    const priorities = (path) => sentTo(path).map(({ headers }) => headers.priority);
    assert.deepEqual([priorities("/phone"), priorities("/loud")], [["4", undefined, "2"], [
      undefined,
      undefined,
      undefined,
    ]]);
  },
);

withInbox(
  "by importance, the next item is the next of its level, and then the next level's",
  async ({ context, tell }) => {
    await tell("high low normal high normal");
    await reviewItems(context, [3]);
    const around = (seq) => browseItem(context, seq, { sort: "importance" });
    assert.deepEqual([4, 1, 5, 2].map((seq) => around(seq).older_seq), [1, 5, 2, undefined]);
    assert.deepEqual([4, 1, 5, 2].map((seq) => around(seq).newer_seq), [undefined, 4, 1, 5]);
  },
);

withInbox(
  "a share is pressing until its pressing item and all before it are done",
  async ({ context, tell }) => {
    await tell("high failing high");
    const index = new InboxIndex();
    const isPressing = () =>
      context.read((tx) => index.shares(tx, { newTo: reviewState(tx), latest: 3 })[0].pressing);
    await reviewItems(context, [2]);
    assert.equal(isPressing(), true);
    await reviewItems(context, [1]);
    assert.equal(isPressing(), false);
  },
);

withInbox("reviewing a page makes the next one skip nothing", async ({ context, tell }) => {
  for (const summary of [false, true]) {
    const first = listInbox(context, {}).high_water_seq, seen = [];
    await tell("low high normal high failing high high");
    for (let after, more = true; more;) {
      const query = { sort: "importance", limit: 2, after };
      const page = (summary ? summarizeInbox : listInbox)(context, query);
      const seqs = seqsOf(page.items ?? page.watches.flatMap(({ latest }) => latest));
      seen.push(...seqs.map((seq) => seq - first));
      await reviewItems(context, seqs);
      [after, more] = [page.next_after ?? seqs.at(-1), page.has_more];
    }
    assert.deepEqual(seen, [5, 2, 4, 6, 7, 3, 1]);
  }
  assert.throws(() => listInbox(context, { sort: "importance", after: 99 }), /no notification 99/);
  assert.throws(() => listInbox(context, { sort: "importance", offset: 2 }), /with after/);
});

withInbox("what is pressing leads the other high ones everywhere", async ({ context, tell }) => {
  await tell("high");
  await tell("high", { rank: rankFor("outage") });
  await tell("high");
  const { items } = listInbox(context, {});
  assert.deepEqual(seqsOf(listInbox(context, { sort: "importance" }).items), [2, 1, 3]);
  assert.deepEqual(seqsOf(readReport(context, {}).items), [2, 1, 3]);
  assert.match(boundedInbox(context, {}, 20_000).important[0], /^#2 /);
  assert.match(wordLines(summarizeInbox(context, {}).watches)[0], /^page2/);
  assert.match(digestOf({ form: "digest", items, head: "1:0" }).subject, /title 2/);
  assert.equal(browseItem(context, 2, { sort: "importance" }).older_seq, 3);
});

withInbox(
  "no threshold holds back an unjudged change, or one that tells what a notice would",
  async ({ context, tell, append, hook, got }) => {
    await addChannel(context, "few", { address: hook("/few"), min_importance: "high" });
    await addChannel(context, "later", { address: hook("/later") });
    await tell("low", { about: "fees" });
    await append("judged", { seq: 1, unjudged: { code: "timeout", message: "It was slow." } });
    for (const reason of ["page_moved", "failing", "recovered", "content_gone"]) {
      const rank = raisedTo(raisedTo(rankFor("words"), reason), "changed");
      assert.equal(rankAfter(rank, { relevant: false }), undefined);
      await tell("normal", { rank });
    }
    await tell("normal");
    await editChannel(context, "later", { min_importance: "high" });
    await deliverNow(context);
    assert.deepEqual([got("/few"), got("/later")], [[1, 2, 3, 4, 5], [1, 2, 3, 4, 5]]);
  },
);

withInbox(
  "a summary marks what a model lowered, and a search finds its sentence",
  async ({ context, tell, append }) => {
    await tell("high high", { about: "fees" });
    const judgement = { relevant: false, summary: "Only a zebra.", model: "tiny" };
    await append("judged", { seq: 1, judgement, rank: rankFor("wish_doubted") });
    assert.equal(wordLines(summarizeInbox(context, {}).watches)[1], "page1: #1 title 1 (lowered by a model)");
    assert.deepEqual(seqsOf(listInbox(context, { search: "zebra" }).items), [1]);
    assert.match(describeJudged(listInbox(context, {}).items[1]), /has yet to judge/);
  },
);
