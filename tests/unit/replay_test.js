import * as fc from "fast-check";
import assert from "node:assert/strict";
import { join } from "node:path";
import { App } from "../../src/app/app.ts";
import { commitAttempt } from "../../src/app/attempt.ts";
import { prune, replay, verify } from "../../src/app/audit.ts";
import { acknowledge } from "../../src/app/inbox.ts";
import { removeWatches, upsertWatch } from "../../src/app/save_watch.ts";
import { MonitorError } from "../../src/core/errors.ts";
import { compileLineFilter } from "../../src/core/line_filter.ts";
import { pack } from "../../src/core/snapshot.ts";
import { expand } from "../../src/core/watch.ts";
import { VIEW_TABLES } from "../../src/store/projector.ts";
import { watchByName } from "../../src/store/views/watches.ts";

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
    arbitrary: fc.tuple(name, url, options).map(([name, url, rest]) => (app) =>
      upsertWatch(app, { name, url, ...rest })
    ),
  },
  {
    weight: 8,
    arbitrary: fc.tuple(name, fc.option(lines, { freq: 4 })).map((args) => (app) => observe(app, ...args)),
  },
  { weight: 1, arbitrary: fc.tuple(fc.nat(4), name).map((args) => (app) => acknowledge(app, ...args)) },
  { weight: 1, arbitrary: name.map((name) => (app) => removeWatches(app, [name])) },
  { weight: 1, arbitrary: fc.constant((app) => prune(app, { keep: 0 })) },
);

/** Commits a reading of `texts`, or with `null` a failure. */
async function observe(app, name, texts) {
  const state = watchByName(app.store.db, name);
  if (!state) return;
  const snapshot = texts && pack({ version: 1, type: "text", lines: texts.map((text) => ({ text })) });
  const observation = snapshot
    ? { kind: "read", snapshot, response: { url: state.spec.url, raw_hash: snapshot.hash } }
    : {
      kind: "failed",
      error: { code: "http_status", message: "429" },
      hold: { host: name, until: app.now() },
    };
  const attempt = {
    state,
    began: app.now(),
    filter: await compileLineFilter(expand(state.spec), () => 0),
    observation,
  };
  app.store.write(() => commitAttempt(app, attempt));
}

Deno.test("for any sequence of operations, replay gives the live views", async () => {
  const dir = Deno.makeTempDirSync();
  let notifications = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(operation, { minLength: 20, maxLength: 50 }), async (operations) => {
      let clock = 0;
      const app = new App({ statePath: join(dir, crypto.randomUUID()), env: {} }, {
        kind: "cli",
        name: () => "t",
      }, () => ++clock);
      const { db } = app.store;
      for (const operate of operations) {
        try {
          await operate(app);
        } catch (error) {
          if (!(error instanceof MonitorError) || error.code.startsWith("store_")) throw error;
        }
      }
      const views = () =>
        Object.keys(VIEW_TABLES).map((table) => db.all(`SELECT * FROM ${table} ORDER BY 1, 2`));
      const live = views();
      await verify(app);
      replay(app);
      assert.deepEqual(views(), live);
      notifications += db.value("SELECT count(*) FROM inbox");
      await app.close();
    }),
    { seed: 3, numRuns: 40 },
  );
  Deno.removeSync(dir, { recursive: true });
  assert.ok(notifications > 40, "the sequences must reach the inbox");
});
