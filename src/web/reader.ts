/** Whoever holds the server's token, as a caller. */
import { type Caller, OPERATOR } from "../app/caller.ts";
import { percentDecode } from "../core/address/url.ts";
import { webAdvice } from "./advice.ts";

/** Names the reader, percent-encoded. Nothing proves it: it tells colleagues apart, and keeps nobody out. */
export const READER_HEADER = "X-Monitor-Reader";

/** They may do all but read a secret, or refer to one of the server's. */
export function reader(name = ""): Caller {
  return {
    frontEnd: "web",
    name: () => percentDecode(name).trim() || "anonymous",
    capabilities: OPERATOR.filter((capability) => capability !== "use_secrets"),
    advise: webAdvice,
    deliveryMs: 10_000,
  };
}
