/** A verifier that follows docs/reference/log-format.md, and shares no code with the program. */
import { createHash } from "node:crypto";

function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  return `{${
    Object.keys(value).sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")
  }}`;
}

export const hashOf = (event) => createHash("sha256").update(canonical(event), "utf8").digest("hex");

/** Returns the head of an exported log, or throws. */
export function verifyLog(text) {
  let seq = 0, prev = "0".repeat(64);
  for (const line of text.split("\n").filter(Boolean)) {
    const { hash, ...event } = JSON.parse(line);
    if (event.seq !== ++seq || event.prev !== prev || hashOf(event) !== hash) {
      throw new Error(`event ${seq} is bad`);
    }
    prev = hash;
  }
  return `${seq}:${prev}`;
}
