import assert from "node:assert/strict";
import { doubtsBetween } from "../../src/kinds/product/doubts.ts";
import { withPrice } from "../../src/kinds/product/prices.ts";

Deno.test("a sign that an earlier release took for another currency is no change of currency", () => {
  const read = (price, currency) => ({ product: { price, currency, availability: "in_stock" } });
  const about = (before, after, isUpgraded) =>
    doubtsBetween(before, after, withPrice([], 60, "USD"), isUpgraded).map(({ about }) => about);
  assert.deepEqual(about(read(60, "USD"), read(60, "CAD"), false), ["currency"]);
  assert.deepEqual(about(read(60, "USD"), read(60, "CAD"), true), []);
  assert.deepEqual(about(read(60, "CAD"), read(60, "CAD"), false), []);
  assert.deepEqual(about(read(60, "USD"), read(50, "CAD"), true), ["currency"]);
});
