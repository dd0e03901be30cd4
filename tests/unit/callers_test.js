import * as fc from "fast-check";
import assert from "node:assert/strict";
import { DEFAULT_LIMITS, Pacer } from "../../src/app/checking/pacer.ts";
import { restore } from "../../src/app/audit/backup.ts";
import { Context } from "../../src/app/context.ts";
import { importWatches } from "../../src/app/import/import_watches.ts";
import { addChannel } from "../../src/app/delivery/channels.ts";
import { Runtime } from "../../src/app/runtime.ts";
import { applyEdit } from "../../src/app/watches/merge_edit.ts";
import { Batches } from "../../src/core/recorded/batches.ts";
import { proven } from "../../src/web/reader.ts";
import { contextFor } from "../support/context.js";

Deno.test("a caller that is granted nothing is not taken for the operator, whatever its front end", async () => {
  const runtime = new Runtime({ env: {} }), url = "https://example.com/";
  const edits = [{ method: "POST" }, { keep: 1 }, { headers: { A: "${MONITOR_SECRET_A}" } }];
  for (const edit of edits) {
    assert.throws(() => applyEdit(contextFor(runtime, []), undefined, { url, ...edit }), {
      code: "not_allowed",
    });
    assert.equal(applyEdit(contextFor(runtime), undefined, { url, ...edit }).url, url);
  }
  await assert.rejects(addChannel(contextFor(runtime, []), "hook", { address: url }), {
    code: "not_allowed",
  });
});

Deno.test("a viewer is refused by the use case itself, and is told whom to ask only if they could help", async () => {
  const viewer = new Context(new Runtime({ env: {} }), proven({ name: "vi", role: "viewer" }));
  const receive = () => assert.fail("the upload was taken");
  for (const use of [() => restore(viewer, { receive }), () => importWatches(viewer, { receive }, {})]) {
    await assert.rejects(use, { code: "not_allowed", message: /Ask an admin/ });
  }
  assert.throws(() => viewer.require("use_secrets"), { cure: "ask_operator" });
});

Deno.test("a single check goes ahead of a run, and one that is cancelled gives up its place at once", async () => {
  const pacer = new Pacer(), order = [], cancel = new AbortController();
  const limits = { ...DEFAULT_LIMITS, perHost: 1 };
  const turn = (urgent, signal = new AbortController().signal) =>
    pacer.turn("host", false, { limits, urgent, signal });
  const fetch = async (name, ...args) => {
    using _ = await turn(...args);
    order.push(name);
  };
  const first = await turn(false);
  const cancelled = fetch("cancelled", false, cancel.signal),
    rest = [fetch("run", false), fetch("check", true)];
  cancel.abort(new Error("enough"));
  await assert.rejects(cancelled, /enough/);
  first[Symbol.dispose]();
  await Promise.all(rest);
  assert.deepEqual(order, ["check", "run"]);
});

Deno.test("large pages take turns by their last size, and one that stalls holds up no other", async () => {
  const admitted = async (...sizes) => {
    const pacer = new Pacer(), { signal } = new AbortController(), turns = [];
    const settled = () => new Promise((resolve) => setTimeout(resolve));
    sizes.forEach((megabytes, i) => {
      const pace = { limits: DEFAULT_LIMITS, signal, expectedBytes: () => megabytes * 2 ** 20 };
      pacer.turn(`host ${i}`, false, pace).then((turn) => turns.push(turn));
    });
    await settled();
    const atOnce = turns.length;
    turns[0][Symbol.dispose]();
    await settled();
    return [atOnce, turns.length];
  };
  assert.deepEqual(await admitted(...Array(40).fill(1)), [12, 13]);
  assert.deepEqual(await admitted(...Array(40).fill(10)), [8, 9]);
  assert.deepEqual(await admitted(15, ...Array(40).fill(0.1)), [41, 41]);
  assert.deepEqual(await admitted(...Array(70).fill(0)), [64, 65]);
});

/** One round of sending to a receiver that `takes` some messages. */
function round(owed, digest, takes) {
  const batches = new Batches(digest), outcome = { sent: [], rejected: [], attempts: 0 };
  const backlog = {
    oldest: (n) => owed.slice(0, n),
    newest: (n) => owed.toReversed().slice(0, n),
    notices: () => [],
  };
  for (let batch; (batch = batches.next(backlog));) {
    const taken = takes(batch.notifications, outcome.attempts++);
    if (taken) batches.accepted();
    else if (!batches.refused(batch)) continue;
    outcome[taken ? "sent" : "rejected"].push(...batch.notifications);
    owed = owed.filter((seq) => !batch.notifications.includes(seq));
  }
  return { ...outcome, owed };
}

const upTo = (n) => Array.from({ length: n }, (_, i) => i + 1);

Deno.test("no spell of refusals, wherever it begins and ends, makes a message rejected", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 30 }),
      fc.boolean(),
      fc.nat(8),
      fc.nat(8),
      (count, digest, from, length) => {
        const { rejected, sent, owed } = round(
          upTo(count),
          digest,
          (_, at) => at < from || at >= from + length,
        );
        assert.deepEqual([rejected, sent.length + owed.length], [[], count]);
      },
    ),
    { seed: 5, numRuns: 500 },
  );
});

Deno.test("only bad notifications are rejected, and any number of them lets the newest good one through", () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { maxLength: 20 }), fc.boolean(), (bad, digest) => {
      const newest = bad.length + 1;
      const { rejected, sent } = round(upTo(newest), digest, (seqs) => seqs.every((seq) => !bad[seq - 1]));
      assert.ok(rejected.every((seq) => bad[seq - 1]));
      assert.ok(sent.includes(newest));
    }),
    { seed: 5, numRuns: 500 },
  );
});
