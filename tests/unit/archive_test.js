import assert from "node:assert/strict";
import { join } from "node:path";
import { Block, packBlock } from "../../src/store/archive/block.ts";
import { breakInChain, GENESIS } from "../../src/store/chain.ts";
import { Db } from "../../src/store/db.ts";
import { rebuildViews } from "../../src/store/rebuild.ts";
import { Store } from "../../src/store/store.ts";
import { dice, MINUTE, START, storeWithRuns } from "../support/long_log.js";

const RUNS = 900, WATCHES = 30;
const TYPES = ["unchanged", "failed", "changed_filtered", "baseline_refreshed", "watch_added"];
const { signal } = new AbortController();

function withFolder(name, body) {
  Deno.test(name, async () => {
    const dir = Deno.makeTempDirSync({ prefix: "monitor-test-" });
    try {
      await body(dir);
    } finally {
      Deno.removeSync(dir, { recursive: true });
    }
  });
}

/** The answers to many questions about the first `size` events, the same questions each time. */
function answersOf(store, size) {
  const roll = dice(7), maybe = (value) => roll(2) ? value : undefined;
  const time = () => START + roll(RUNS - 1) * MINUTE + roll(2), seq = () => 1 + roll(size);
  return store.read(({ log, tree }) => [
    ...Array.from({ length: 60 }, () => {
      const watch = 1 + roll(WATCHES), types = TYPES.filter(() => roll(2));
      const range = {
        limit: maybe(roll(30)),
        beforeSeq: maybe(seq()),
        since: maybe(time()),
        until: maybe(time()),
      };
      return [log.ofWatch(watch, types, range), log.nextOfWatch(watch, TYPES[roll(4)], seq())];
    }),
    ...Array.from({ length: 4 }, () => {
      const edges = log.seqsFrom([time(), time(), time(), time()].sort()), countOf = log.counter(edges);
      const counts = TYPES.map((type) => countOf(1 + roll(WATCHES), type));
      const filter = {
        watches: maybe([2, 3]),
        types: maybe(TYPES.slice(1)),
        since: maybe(time()),
        until: time(),
      };
      const lines = [...store.exportLog({ ...filter, afterSeq: seq() })].flat();
      return [
        edges,
        counts.map((some) => some.some(Boolean) && some),
        lines,
        log.line(seq()),
        tree.proof(seq(), size),
      ];
    }),
  ]);
}

withFolder(
  "every search of the log has the same answer after one archiving, and after another",
  async (dir) => {
    const { store, author } = await storeWithRuns(join(dir, "store"), { runs: RUNS, watches: WATCHES });
    // As before a checkpoint. Without its upper levels, each proof hashes the whole log.
    await store.write(author, ({ tree }) => tree.keep(tree.nextBranches(Infinity)));
    const { seq: size } = store.verify().head, before = answersOf(store, size);
    for (const runs of [400, 850]) {
      const { removed } = await store.archive(author, { before: START + runs * MINUTE, folder: dir, signal });
      assert.ok(removed > 10_000);
      assert.deepEqual(answersOf(store, size), before);
      store.verify();
    }
    store.close();
  },
);

withFolder(
  "an archiving that is abandoned at any step leaves a whole store, and the next one finishes it",
  async (dir) => {
    const { store, author } = await storeWithRuns(join(dir, "store"), { runs: 600, watches: WATCHES });
    const { head } = store.verify(), job = { before: Infinity, folder: join(dir, "segments") };
    const stored = new Set();
    using db = new Db(store.path);
    for (const allowed of [0, 1, 3, 0, 0, Infinity]) {
      let steps = 0;
      const impatient = { throwIfAborted: () => assert.ok(steps++ < allowed, "abandoned") };
      await store.archive(author, { ...job, signal: impatient }).catch((error) => {
        assert.equal(error.message, "abandoned");
      });
      store.verify({ expected: head });
      stored.add(db.value("SELECT count(*) FROM events"));
    }
    assert.ok(stored.size >= 4 && Math.min(...stored) < head.seq / 10, [...stored].join());
    store.close();
  },
);

withFolder("a second archiving is refused while one is under way", async (dir) => {
  const { store, author } = await storeWithRuns(join(dir, "store"), { runs: 5, watches: 2 });
  const job = { before: Infinity, folder: dir, signal };
  const [first, second] = await Promise.allSettled([store.archive(author, job), store.archive(author, job)]);
  assert.equal(first.value.sealed.length, 1);
  assert.match(second.reason.message, /is being archived already/);
  store.close();
});

withFolder(
  "a replay mends the views although others write before each of its turns at the lock",
  async (dir) => {
    const { store, author } = await storeWithRuns(join(dir, "store"), { runs: 5, watches: 9 });
    using db = new Db(store.path);
    db.exec(`UPDATE watches SET state = json_set(state, '$.created_at', 0) WHERE id = 4; DROP TABLE holds`);
    let watch = 10;
    const locked = async (work) => {
      const spec = { name: `w${watch}`, url: "https://127.0.0.1/" };
      await store.write(author, (tx) =>
        tx.append(
          { type: "watch_added", watch: watch++, data: { spec, by_check: false } },
          { type: "unchanged", watch: 4, data: { began: watch } },
        ));
      return db.write(work);
    };
    assert.throws(() => store.verify(), /view watches differs/);
    const { head } = await rebuildViews(db, locked, author);
    assert.equal(store.verify().head.hash, head.hash);
    assert.ok(watch >= 12);
    store.close();
  },
);

withFolder(
  "events under a wrong clock are archived, and found by time, with their neighbours",
  async (dir) => {
    let now = START;
    const author = { origin: "cli:test", now: () => now };
    const store = new Store(join(dir, "store"), author, { create: true });
    const minutes = [1, 2, 5e6, 5e6, 5e6, 3, 4, 5, 6, 7, 8, -5e6, 9];
    for (const minute of minutes) {
      now = START + minute * MINUTE;
      const data = { checked: 0, changed: 0, failed: 0, interrupted: false };
      await store.write(author, (tx) => tx.append({ type: "run_finished", watch: null, data }));
    }
    const { sealed } = await store.archive(author, { before: START + 5 * MINUTE, folder: dir, signal });
    const seqOf = (minute) => minutes.indexOf(minute) + 2;
    assert.deepEqual(sealed.map(({ first, last }) => [first, last]), [[1, seqOf(4)]]);
    const found = store.read(({ log }) => log.seqsFrom([2, 6].map((minute) => START + minute * MINUTE)));
    assert.deepEqual(found, [seqOf(2), seqOf(6)]);
    store.verify();
    store.close();
  },
);

Deno.test("an archived event follows no head but the one that its block names", () => {
  const event = { at: START, type: "unchanged", v: 1, watch: 1, origin: "cli", data: "{}" };
  const [first, second] = new Block(packBlock(GENESIS, [event, event])).rows();
  assert.equal(breakInChain(GENESIS, first), undefined);
  assert.equal(breakInChain(first, second), undefined);
  assert.match(breakInChain({ seq: 0, hash: "1".repeat(64) }, first), /event 1 does not match its hash/);
  assert.match(breakInChain({ seq: 1, hash: "1".repeat(64) }, second), /event 2 does not match its hash/);
});
