import assert from "node:assert/strict";
import { basename } from "node:path";
import { referencePages } from "../../scripts/reference.ts";

Deno.test("the reference's tables are those of the code", async () => {
  for (const [path, text] of await referencePages()) {
    assert.ok(
      Deno.readTextFileSync(path).replaceAll("\r\n", "\n") === text,
      `docs/reference/${basename(path)} is stale. Remake it with: deno task reference`,
    );
  }
});
