import * as fc from "fast-check";
import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { prune, replay, verify } from "../../src/app/audit/audit.ts";
import { record } from "../../src/app/checking/record.ts";
import { acknowledge, reopenItems, reviewAll, reviewItems } from "../../src/app/review/acknowledge.ts";
import { addNote } from "../../src/app/review/note.ts";
import { Runtime } from "../../src/app/runtime.ts";
import { removeWatches } from "../../src/app/watches/remove_watch.ts";
import { upsertWatch } from "../../src/app/watches/save_watch.ts";
import { MonitorError } from "../../src/core/errors.ts";
import { carry } from "../../src/core/recorded/files.ts";
import { VIEW_TABLES } from "../../src/store/projector.ts";
import { contextFor } from "../support/context.js";
import { findingFor } from "../support/history.js";

const name = fc.constantFrom("a", "b");
const url = fc.constantFrom("https://one.test/", "https://two.test/");
const options = fc.record({
  confirm: fc.integer({ min: 1, max: 3 }),
  keep: fc.nat(2),
  fail_after: fc.integer({ min: 1, max: 2 }),
  when_number: fc.constantFrom(["<2"], ["50%"], null),
  ignore: fc.constant(["x"]),
  headers: fc.constant({ "X-Key": "k" }),
}, { requiredKeys: [] });
const lines = fc.array(fc.constantFrom("1", "2", "3.5", "x", "é\ud83d"), { minLength: 1, maxLength: 3 });

const operation = fc.oneof(
  {
    weight: 2,
    arbitrary: fc.tuple(name, url, options).map(([name, url, rest]) => (context) =>
      upsertWatch(context, { name, url, ...rest })
    ),
  },
  {
    weight: 8,
    arbitrary: fc.tuple(name, fc.option(lines, { freq: 4 })).map((args) => (context) =>
      observe(context, ...args)
    ),
  },
  {
    weight: 1,
    arbitrary: fc.tuple(fc.nat(4), name).map((args) => (context) => acknowledge(context, ...args)),
  },
  {
    weight: 2,
    arbitrary: fc.tuple(fc.nat(3), name).chain(([seq, name]) =>
      fc.constantFrom(
        (context) => reviewItems(context, [seq], name),
        (context) => reopenItems(context, [seq], name),
        (context) => reviewAll(context, { watch: name, consumer: name }),
        (context) => addNote(context, seq, "Seen", name),
      )
    ),
  },
  { weight: 1, arbitrary: name.map((name) => (context) => removeWatches(context, [name])) },
  { weight: 1, arbitrary: fc.constant((context) => prune(context, { keep: 0 })) },
);

/** Commits a reading of `texts`, or with `null` a failure. */
async function observe(context, name, texts) {
  const state = context.read((tx) => tx.watches.byName(name));
  if (!state) return;
  const hold = { host: name, until: context.now() };
  const look = texts
    ? await findingFor(state, texts.map((text) => ({ text })), {
      read: (id) => context.read((tx) => tx.snapshots.json(id)),
    })
    : { finding: { error: { code: "http_status", message: "429" }, counted: true, hold }, snapshots: [] };
  const files = [carry("picture", "image/png", Uint8Array.of(context.now() % 5))];
  await context.write((tx) => record(tx, { state, files, ...look }, context.now(), () => ""));
}

Deno.test("for any sequence of operations, replay gives the live views, and the log says which texts and files are stored", async () => {
  const dir = Deno.makeTempDirSync();
  let notifications = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(operation, { minLength: 20, maxLength: 50 }), async (operations) => {
      let clock = 0;
      const statePath = join(dir, crypto.randomUUID());
      await using runtime = new Runtime({ statePath, env: {} }, () => ++clock);
      const context = contextFor(runtime);
      await context.write(() => {});
      for (const operate of operations) {
        try {
          await operate(context);
        } catch (error) {
          if (!(error instanceof MonitorError) || error.code.startsWith("store_")) throw error;
        }
      }
      using db = new DatabaseSync(statePath, { readOnly: true });
      const all = (sql) => db.prepare(sql).all();
      const views = () =>
        Object.keys(VIEW_TABLES).map((table) => all(`SELECT * FROM ${table} ORDER BY 1, 2`));
      const live = views();
      await verify(context);
      assert.equal((await replay(context)).discarded_snapshots, 0);
      assert.deepEqual(views(), live);
      // `verify` has found all that is kept, so equal counts mean that nothing else is stored.
      assert.deepEqual(context.read(({ snapshots, files }) => [snapshots.count(), files.count()]), [
        all("SELECT DISTINCT short, rest FROM snapshot_uses").length,
        all("SELECT DISTINCT file FROM file_uses").length,
      ]);
      notifications += all("SELECT * FROM inbox").length;
    }),
    { seed: 3, numRuns: 40 },
  );
  Deno.removeSync(dir, { recursive: true });
  assert.ok(notifications > 40, "the sequences must reach the inbox");
});
