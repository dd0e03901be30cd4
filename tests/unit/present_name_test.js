import assert from "node:assert/strict";
import { underPresentName } from "../../src/change/title.ts";
import { headlineOf } from "../../src/deliver/wording.ts";

const url = "https://shop.example/terms";

Deno.test("a title takes its watch's new name, and keeps its news and a product's own name", () => {
  for (
    const [kind, monitor_name, title, expected] of [
      ["changed", "Terms", "Terms: Fee: 1 → 2", "New: Fee: 1 → 2"],
      ["changed", "Terms", "Terms changed", "New changed"],
      ["changed", "Kettle", "Kettle 2000: sold out", "Kettle 2000: sold out"],
      ["changed", url, "shop.example/terms: 1 → 2", "New: 1 → 2"],
      ["changed", url, "shop.example: 2 new items", "New: 2 new items"],
      ["failing", "Terms", "Terms is failing: HTTP 503", "New is failing: HTTP 503"],
      ["failing", "Terms", "Terms cannot see: a sign-in", "New cannot see: a sign-in"],
    ]
  ) {
    const item = underPresentName({ kind, monitor_name, url, title }, { name: "New", url });
    assert.deepEqual([item.monitor_name, item.title], ["New", expected]);
  }
});

Deno.test("an assignment's subject names its watch once", () => {
  const headline = (title) => headlineOf({ monitor_name: "Terms", url, title: `Assigned to you: ${title}` });
  assert.equal(headline("Terms: 1 → 2"), "Assigned to you: Terms: 1 → 2");
  assert.equal(headline("Kettle: sold out"), "Assigned to you: Kettle: sold out [Terms]");
});
