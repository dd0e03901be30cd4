import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { diffLines, linesOf } from "../../src/change/diff.ts";
import { editsOf } from "../../src/change/edits.ts";
import { excerptOf, recordDiff } from "../../src/change/record_diff.ts";

const asLines = (texts) => texts.map((text) => ({ text }));
const seeded = { seed: 7, numRuns: 300 };

Deno.test("applying a diff to the earlier text gives the later one", async () => {
  const text = fc.array(fc.constantFrom("a", "b", "c", "d", "e"), { maxLength: 30 }).map(asLines);
  await fc.assert(
    fc.property(text, text, (before, after) => {
      const patched = [...before];
      for (const hunk of diffLines(before, after).reverse()) {
        patched.splice(hunk.before, hunk.removed.length, ...hunk.added);
      }
      assert.deepEqual(patched, after);
    }),
    seeded,
  );
});

Deno.test("one new line shows even among more moves than the search allows", () => {
  const before = asLines(Array.from({ length: 20_000 }, (_, i) => `line ${i}`));
  assert.ok(diffLines(before, before.toReversed()).length > 0);
  assert.deepEqual(linesOf(diffLines(before, [...before.toReversed(), { text: "new" }]), "added"), [{
    text: "new",
  }]);
});

Deno.test("a new first element of a JSON array is one added line", () => {
  const array = (...values) => values.map((value, i) => ({ text: `$[${i}]: ${value}`, path: `$[${i}]` }));
  assert.deepEqual(recordDiff(diffLines(array(1, 2), array(0, 1, 2))), {
    added: ["$[0]: 0"],
    removed: [],
    truncated: false,
  });
});

Deno.test("a recorded diff is at most 8 KB, and has lines from both sides", async () => {
  const side = (prefix) =>
    fc.array(fc.tuple(fc.string({ unit: "binary", maxLength: 4 }), fc.nat(3000)), {
      minLength: 1,
      maxLength: 40,
    })
      .map((lines) => asLines(lines.map(([unit, times]) => prefix + unit.repeat(times))));
  await fc.assert(
    fc.property(side("-"), side("+"), (before, after) => {
      const diff = recordDiff(diffLines(before, after));
      assert.ok(
        Buffer.byteLength(JSON.stringify(diff)) <= 8000 && diff.added.length > 0 && diff.removed.length > 0,
      );
      assert.ok(excerptOf(after).length <= 2000);
    }),
    seeded,
  );
});

Deno.test("a change at the far end of a long line is the part that is recorded", () => {
  const [before, after] = ["old", "new"].map((word) => asLines([`${"filler ".repeat(50_000)}${word} price`]));
  const hunks = diffLines(before, after);
  assert.match(recordDiff(hunks).added[0], /^….*new price$/);
  assert.match(excerptOf(after, editsOf(hunks)[0]), /new price$/);
});
