import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { carry, nameOf } from "../../src/core/recorded/files.ts";
import { pack } from "../../src/core/recorded/snapshot.ts";
import { append } from "../../src/store/append.ts";
import { Db } from "../../src/store/db.ts";
import { packEarlier } from "../../src/store/pack_earlier.ts";
import { Compressor, decompress } from "../../src/store/shelf/compression.ts";
import { applyDelta, deltaOf } from "../../src/store/shelf/delta.ts";
import { PACK_LENGTH } from "../../src/store/shelf/shelf.ts";
import { Store } from "../../src/store/store.ts";
import { sha256 } from "../../src/util/hash.ts";

const AUTHOR = { origin: "test", now: () => 1 };
const range = (length, from = 0) => Array.from({ length }, (_, i) => from + i);
const TERMS = range(12).map((i) => ({
  text: `Clause ${i} says ${sha256(`${i}`)} und größer.`,
  depth: i % 3,
}));

/** A page with a clock. Every fifth has another clause too. */
const textAt = (n) =>
  pack({
    version: 1,
    type: "html",
    lines: TERMS.with(n % 5 ? 0 : n % 12, { text: `It is ${sha256(`t${n}`)}` }),
  });

/** A store with two watches, in a folder that goes with it. */
class Bench {
  dir = Deno.makeTempDirSync();
  path = join(this.dir, "store");
  store = new Store(this.path, AUTHOR, { create: true });

  static async open() {
    const bench = new Bench();
    await bench.write((tx) => tx.append(...[1, 2].map((watch) => definition("watch_added", watch))));
    return bench;
  }

  write = (work) => this.store.write(AUTHOR, work);
  json = (n) => this.store.read((tx) => tx.snapshots.json(textAt(n).id));
  see = (watch, numbers) => this.write((tx) => numbers.forEach((n) => see(tx, watch, textAt(n))));

  sql(sql) {
    using db = new DatabaseSync(this.path);
    return db.prepare(sql).all();
  }

  /** Goes on from the files as they are at one statement of `work`, as after a kill. Tells whether it got that far. */
  async killed(work, statement) {
    const { run } = Db.prototype, left = join(this.dir, crypto.randomUUID());
    let count = 0;
    Db.prototype.run = function (...args) {
      if (count++ === statement) {
        ["", "-wal"].forEach((end) => Deno.copyFileSync(this.path + end, left + end));
      }
      return run.apply(this, args);
    };
    await work().finally(() => Db.prototype.run = run);
    if (count <= statement) return false;
    this.store.close();
    this.store = new Store(this.path = left, AUTHOR, { create: false });
    return true;
  }

  [Symbol.dispose]() {
    this.store.close();
    Deno.removeSync(this.dir, { recursive: true });
  }
}

function definition(type, watch, keep) {
  return {
    type,
    watch,
    data: { spec: { name: `w${watch}`, url: "https://one.test/", keep }, by_check: false },
  };
}

function versionEvent(watch, { id, hash }, files) {
  const version = { hash, snapshot: id, raw_hash: hash, extractor: 3, subject: "", files };
  return { type: "baseline_refreshed", watch, data: { began: 1, kept: true, reason: "", version } };
}

function see(tx, watch, text, file) {
  tx.append(versionEvent(watch, text, file && [nameOf(file)]));
  tx.snapshots.put(text);
  if (file) tx.files.put(file);
}

Deno.test("a delta gives its target exactly, whatever was cut, added or moved", async () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 200 }),
    fc.nat(300).map((length) => new Uint8Array(length)),
  );
  const order = fc.array(fc.nat(7), { maxLength: 20 });
  await fc.assert(
    fc.property(fc.array(piece, { minLength: 8, maxLength: 8 }), order, order, (pieces, one, other) => {
      const [base, target] = [one, other].map((order) => Buffer.concat(order.map((i) => pieces[i])));
      assert.deepEqual(applyDelta(base, deltaOf(base, target)), target);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a text comes back exactly from each way of compressing it", async () => {
  const line = fc.record({
    text: fc.oneof(fc.string({ unit: "binary" }), fc.constant('"},{"text":"')),
    tag: fc.string(),
  });
  const compressor = new Compressor();
  await fc.assert(
    fc.property(fc.array(line), fc.nat(500), (lines, times) => {
      const bytes = Buffer.from(JSON.stringify({ lines: range(times).flatMap(() => lines) }));
      assert.deepEqual(decompress(compressor.compress(bytes)), bytes);
    }),
    { seed: 1, numRuns: 100 },
  );
});

Deno.test("any sequence of versions, prunes and kills gives back each kept text exactly, and no other", async () => {
  const watch = fc.constantFrom(1, 2), kill = fc.option(fc.nat(40), { freq: 2 });
  const step = fc.oneof(
    fc.record({ watch, kill, seen: fc.array(fc.nat(12), { minLength: 1, maxLength: 4 }) }),
    fc.record({ watch, kill, seen: fc.tuple(fc.nat(230), fc.nat(100)).map(([n, from]) => range(n, from)) }),
    fc.record({ watch, kill, keep: fc.constantFrom(1, 3, 120, undefined) }),
    fc.record({ watch, kill, drop: fc.array(fc.nat(), { maxLength: 30 }) }),
    fc.record({ watch, kill, newest: fc.integer({ min: 1, max: 150 }) }),
  );
  const texts = range(330).map(textAt);
  let kills = 0, packs = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 12 }), async (steps) => {
      using bench = await Bench.open();
      const model = { 1: { kept: [] }, 2: { kept: [] } };
      for (const { watch, kill, seen, drop, newest, ...edit } of steps) {
        let { kept, keep } = model[watch], work;
        if (seen) {
          kept = [...new Set([...kept, ...seen].reverse())].reverse();
          work = () =>
            bench.write((tx) =>
              seen.forEach((n) => (tx.append(versionEvent(watch, texts[n])), tx.snapshots.put(texts[n])))
            );
        } else if (drop) {
          const gone = [...new Set(drop.map((i) => kept[i % (kept.length - 1)]))].filter((n) =>
            n !== undefined
          );
          const data = { count: gone.length, texts: gone.map((n) => ({ watch, snapshot: texts[n].id })) };
          kept = kept.filter((n) => !gone.includes(n));
          work = () => bench.write((tx) => tx.append({ type: "snapshots_pruned", watch: null, data }));
        } else if (newest) {
          kept = kept.slice(-newest);
          work = () =>
            bench.write((tx) => tx.append(...tx.snapshots.pruning({ keep: newest, watches: [watch] })));
        } else {
          keep = edit.keep;
          work = () => bench.write((tx) => tx.append(definition("watch_edited", watch, keep)));
        }
        if (await bench.killed(work, kill ?? Infinity)) kills++;
        else model[watch] = { keep, kept: kept.slice(-(keep ?? Infinity)) };
        const wanted = new Set([...model[1].kept, ...model[2].kept]);
        bench.store.read(({ snapshots }) => {
          texts.forEach(({ id, json }, n) =>
            assert.equal(snapshots.json(id), wanted.has(n) ? json : undefined)
          );
          assert.equal(snapshots.count(), wanted.size);
        });
        const whole = bench.sql("SELECT id FROM snapshots").map(({ id }) => id);
        for (const { kept } of Object.values(model)) {
          assert.ok(kept.length === 0 || whole.includes(texts[kept.at(-1)].id));
        }
      }
      packs += bench.sql("SELECT * FROM packs").length;
      assert.deepEqual(bench.sql("SELECT * FROM packed WHERE pack NOT IN (SELECT id FROM packs)"), []);
      bench.store.verify();
    }),
    { seed: 2, numRuns: 12 },
  );
  assert.ok(kills > 3 && packs > 5, `${kills} kills, ${packs} packs`);
});

Deno.test("a damaged pack is named, costs only its own versions, and is written off", async () => {
  using bench = await Bench.open();
  const all = range(3.5 * PACK_LENGTH);
  await bench.see(1, all);
  assert.equal(bench.sql("SELECT * FROM snapshots").length, 2);
  bench.sql("UPDATE packs SET body = substr(body, 1, 50) WHERE id = 2");
  const lost = all.filter((n) => bench.json(n) === undefined);
  assert.equal(lost.length, PACK_LENGTH);
  assert.throws(
    () => bench.store.verify(),
    /snapshot \w{64}, of event \d+, does not match its hash; 99 more cannot be read/,
  );
  assert.equal((await bench.store.rebuild(AUTHOR)).discarded, PACK_LENGTH);
  assert.equal(bench.store.verify().snapshots, all.length - PACK_LENGTH);
});

Deno.test("with every pack damaged the baseline is whole, and later versions are kept", async () => {
  using bench = await Bench.open();
  await bench.see(1, range(30));
  bench.sql("UPDATE packs SET body = x'00'");
  assert.equal(bench.json(29), textAt(29).json);
  for (const n of [30, 31, 5, 32]) await bench.see(1, [n]);
  for (const n of [29, 30, 31, 5, 32]) assert.equal(bench.json(n), textAt(n).json);
  assert.throws(() => bench.store.verify(), { code: "store_damaged" });
});

Deno.test("nothing of a pruned text stays, though others were built on it", async () => {
  using bench = await Bench.open();
  await bench.see(1, range(2.5 * PACK_LENGTH));
  const whole = bench.sql("SELECT id FROM snapshots").map(({ id }) => id);
  const gone = [range(250).find((n) => whole.includes(textAt(n).id)), 7, 230];
  const stored = () =>
    Buffer.concat(
      bench.sql("SELECT body FROM snapshots UNION ALL SELECT body FROM packs").map(({ body }) =>
        decompress(body)
      ),
    );
  const traces = () => gone.filter((n) => stored().includes(sha256(`t${n}`).slice(10, 40)));
  assert.deepEqual(traces(), gone);
  const texts = gone.map((n) => ({ watch: 1, snapshot: textAt(n).id }));
  await bench.write((tx) => tx.append({ type: "snapshots_pruned", watch: null, data: { count: 3, texts } }));
  assert.deepEqual([traces(), bench.store.verify().snapshots], [[], 247]);
});

Deno.test("responses that are evidence are stored as differences too", async () => {
  using bench = await Bench.open();
  const markup = range(500).map((i) => `<p id="${sha256(`${i}`)}">`).join("");
  const files = range(24).map((n) =>
    carry("warc", "application/warc", Buffer.from(`WARC/1.1\r\n${n}${markup}${n}`))
  );
  for (const [n, file] of files.entries()) await bench.write((tx) => see(tx, 1, textAt(n), file));
  bench.store.read((tx) => {
    for (const { hash, bytes } of files) assert.deepEqual(tx.files.get(hash), bytes);
    const { files: bytes, watches } = tx.room(0);
    assert.ok(bytes < markup.length && watches.get(1).bytes > bytes, `${bytes} bytes`);
  });
});

Deno.test("what an earlier release trimmed to 20 is not missing, and from here on all is kept", async () => {
  using bench = await Bench.open();
  await bench.see(1, range(5));
  using db = new Db(bench.path);
  // Such a release wrote these events in version 2.
  db.write(() => append(db, AUTHOR, range(30, 5).map((n) => ({ ...versionEvent(1, textAt(n)), v: 2 }))));
  await bench.write((tx) => range(20, 15).forEach((n) => tx.snapshots.put(textAt(n))));
  await bench.see(1, range(10, 35));
  assert.deepEqual(range(45).filter(bench.json), range(30, 15));
  assert.equal(bench.store.verify().snapshots, 30);
});

Deno.test("storing a version looks at a few earlier ones, also where every second text stays whole", async () => {
  using bench = await Bench.open();
  const large = (n) =>
    pack({ version: 1, type: "text", lines: range(1_800).map((i) => ({ text: sha256(`${n} ${i}`) })) });
  for (const n of range(70)) await bench.write((tx) => see(tx, 1, large(n)));
  assert.ok(bench.sql("SELECT 1 FROM snapshots").length >= 35);
  using db = new Db(bench.path);
  for (const n of [70, 71]) {
    await bench.write((tx) => see(tx, 1, large(n)));
    assert.ok(db.write(() => packEarlier(db, 1)) < 16);
  }
});
