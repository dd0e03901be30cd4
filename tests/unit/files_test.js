import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { prune, replay, verify } from "../../src/app/audit/audit.ts";
import { record } from "../../src/app/checking/record.ts";
import { Runtime } from "../../src/app/runtime.ts";
import { upsertWatch } from "../../src/app/watches/save_watch.ts";
import { carry } from "../../src/core/recorded/files.ts";
import { contextFor } from "../support/context.js";
import { findingFor } from "../support/history.js";

const fileOf = (kind, text) => carry(kind, "text/plain", new TextEncoder().encode(text));

/** A test with one watch in a real store. `see(text, label)` observes a text with a picture, and unless told otherwise a WARC. */
function withWatch(name, options, body) {
  Deno.test(name, async () => {
    const dir = Deno.makeTempDirSync(), statePath = join(dir, "store");
    using cleanup = new DisposableStack();
    cleanup.defer(() => Deno.removeSync(dir, { recursive: true }));
    let clock = 0;
    await using runtime = new Runtime({ statePath, env: {} }, () => ++clock);
    const context = contextFor(runtime);
    await upsertWatch(context, { name: "a", url: "https://one.test/", ...options });
    using db = new DatabaseSync(statePath);
    const see = async (text, label, kinds = ["picture", "warc"]) => {
      const state = context.read((tx) => tx.watches.byName("a"));
      const look = await findingFor(state, [{ text }], {
        read: (id) => context.read((tx) => tx.snapshots.json(id)),
      });
      const files = label ? kinds.map((kind) => fileOf(kind, kind[0] + label)) : undefined;
      await context.write((tx) => record(tx, { state, ...look, files }, context.now(), () => ""));
      return db.prepare("SELECT type, data FROM events WHERE type != 'notified' ORDER BY seq DESC").get();
    };
    const stored = () =>
      context.read(({ files }) => {
        const kept = db.prepare("SELECT file FROM file_uses").all().map(({ file }) => files.get(file));
        assert.equal(files.count(), kept.length);
        return kept.map((bytes) => new TextDecoder().decode(bytes)).sort().join(" ");
      });
    await body({ context, db, see, stored });
    await verify(context);
  });
}

withWatch("a version names its files, and an unchanged page stores none", {}, async ({ see, stored }) => {
  const { bytes: _, ...named } = fileOf("picture", "p1");
  assert.deepEqual(JSON.parse((await see("one", 1)).data).version.files[0], named);
  const { type, data } = await see("one", 2);
  assert.deepEqual([type, Object.keys(JSON.parse(data)), stored()], ["unchanged", ["began"], "p1 w1"]);
});

withWatch("a baseline that had no files takes the first that come", {}, async ({ see, stored }) => {
  await see("one");
  assert.deepEqual([(await see("one", 1)).type, stored()], ["baseline_refreshed", "p1 w1"]);
});

withWatch(
  "keep drops files, also of a page that goes back and forth, but none of a version that is evidence",
  {
    keep: 2,
    ignore: ["x"],
  },
  async ({ context, see, stored }) => {
    await see("x0", 9);
    for (const label of [1, 2, 3, 4]) await see(`x${label % 2}`, label, ["picture"]);
    assert.equal(stored(), "p3 p4 p9 w9");
    await upsertWatch(context, { name: "a", url: "https://one.test/", keep: 0, ignore: null });
    await see("x5", 5, ["picture"]);
    assert.equal(stored(), "p9 w9");
  },
);

withWatch(
  "the files on both sides of an alert stay until they are pruned",
  { keep: 1 },
  async ({ context, see, stored }) => {
    for (const label of [1, 2, 3]) await see(`text ${label}`, label, label === 1 ? undefined : ["picture"]);
    assert.equal(stored(), "p1 p2 p3 w1");
    assert.equal((await prune(context, { keep: 0 })).pruned_files, 1);
    assert.equal(stored(), "p1 p3 w1");
    assert.equal((await prune(context, { keep: 0, evidence: true })).pruned_files, 2);
    assert.equal(stored(), "p3");
  },
);

withWatch(
  "verify names an altered or a lost file, and replay writes it off",
  {},
  async ({ context, db, see, stored }) => {
    await see("one", 1);
    const { hash } = fileOf("picture", "p1");
    db.exec(`UPDATE files SET body = x'00' WHERE id = '${hash}'`);
    assert.equal(context.read((tx) => tx.files.get(hash)), undefined);
    await assert.rejects(verify(context), new RegExp(`file ${hash}, of event 3, does not match`));
    db.exec(`DELETE FROM files WHERE id = '${hash}'`);
    await assert.rejects(verify(context), /is missing, and no event pruned it/);
    assert.equal((await replay(context)).discarded_files, 1);
    await see("one", 2);
    assert.equal(stored(), "p2 w1 w2");
  },
);
