import { createHash } from "node:crypto";
import { Fault } from "./fault.js";

/** A watch that never set `keep` has the exact text of each version that came after all that a `prune` could take. */
export function judgePast(product, name, prunedUntil) {
  const keepsAll = !product.hasEverSetKeep(name);
  for (const { version, at, hash, stored } of product.history(name)) {
    if (!stored && keepsAll && Date.parse(at) > prunedUntil) {
      throw new Fault(name, `version ${version} was not kept`);
    }
    if (stored && createHash("sha256").update(product.text(name, version)).digest("hex") !== hash) {
      throw new Fault(name, `version ${version} has another text than it had`);
    }
  }
}
