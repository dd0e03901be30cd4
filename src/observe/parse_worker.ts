/** The worker that parses. It has no permissions at all, and one page in hand at a time. */
import { pack, type PackedSnapshot } from "../core/snapshot.ts";
import { extract } from "../extract/extract.ts";
import type { Body, ExtractOptions } from "../extract/options.ts";
import { serveCalls } from "./worker_rpc.ts";

/** One page to read. */
export interface ParseCall {
  body: Body;
  options: ExtractOptions;
}

serveCalls<ParseCall, PackedSnapshot>(async ({ body, options }) => pack(await extract(body, options)));
