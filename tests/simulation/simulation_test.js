import assert from "node:assert/strict";
import { describeFailure, liveSeeds } from "./seeds.js";

/** `.ci/run` goes on from here. */
const SEEDS = 30;

let lived;
const liveAll = () => lived ??= Array.fromAsync(liveSeeds(1, SEEDS));

Deno.test("in random histories, every change is told exactly once, and nothing else is", async () => {
  const results = await liveAll();
  assert.equal(results.length, SEEDS);
  const failures = results.filter(({ fault }) => fault);
  if (failures.length > 0) assert.fail(failures.slice(0, 3).map(describeFailure).join("\n\n"));
});

Deno.test("a seed gives the same history, whichever seeds went before it", async () => {
  const all = (await liveAll()).slice(0, 9), odd = await Array.fromAsync(liveSeeds(3, 9, 2));
  assert.deepEqual(odd, all.filter(({ seed }) => seed > 1 && seed % 2 === 1));
});
