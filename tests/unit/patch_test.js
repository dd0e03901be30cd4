import assert from "node:assert/strict";
import { applyPatch } from "diff";
import * as fc from "fast-check";
import { leadsTo, patchOf } from "../../src/change/patch.ts";
import { asText, csvOf } from "../../src/report/csv.ts";

const line = fc.constantFrom(
  "a",
  "b",
  "c",
  "-- a",
  "++ b",
  "@@ -1 +1 @@",
  "\\ No newline at end of file",
  "é 1",
);
const text = fc.array(line, { maxLength: 30 }).map((lines) => lines.join("\n"));

Deno.test("fuzz: a patch leads from one text to the other, and to no third", () => {
  fc.assert(
    fc.property(text, text, text, (before, after, other) => {
      const patch = patchOf(["a", before], ["b", after]);
      assert.ok(leadsTo(patch, before, after));
      assert.equal(leadsTo(patch, before, other), other === after);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a page that was rewritten whole still has a patch", () => {
  const [before, after] = ["old", "new"].map((word) =>
    Array.from({ length: 1_100 }, (_, i) => word + i).join("\n")
  );
  const patch = patchOf(["a", before], ["b", after]);
  assert.ok(leadsTo(patch, before, after));
  assert.equal(applyPatch(before, patch), after);
});

Deno.test("a register's cell is never taken for a formula, a number or a date", () => {
  const cellOf = (text) => csvOf({ text: asText }, [text]).split("\n")[1];
  for (
    const text of ["=1+1", "@SUM(A1)", "-5", "007", "1.10", "3/4", "1e5", "2 May", "9:30 pm", "$5", "TRUE"]
  ) {
    assert.equal(cellOf(text), `"'${text}"`);
  }
  for (const text of ["Fee 2", "30 days", "Terms"]) assert.equal(cellOf(text).replaceAll('"', ""), text);
  assert.deepEqual(["a; -5% off", "a;=1"].map(cellOf), ['"a; -5% off"', `"a;'=1"`]);
});
