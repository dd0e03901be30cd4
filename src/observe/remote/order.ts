/** What a coordinator sends to a worker. */
import * as z from "zod";
import type { Reach } from "../../core/address/policy.ts";
import { wayOf } from "../../core/rereading.ts";
import { compact, expand, optionsAt, pick, type Watch, type WatchSpec } from "../../core/watch.ts";
import { parseWatchEdit } from "../../core/watch_schema.ts";
import { CHOOSABLE_TYPES } from "../../suggest/suggestion.ts";
import type { FetchJob } from "../observation.ts";
import { decode, encode, shape, text } from "./documents.ts";
import { LAST_SEEN } from "./last_seen.ts";
import { SIDE_SIGNS } from "./side_signs.ts";
import { RESPONSE } from "./reply.ts";
import { TRACE } from "./trace.ts";

/** One job: to observe a page, or to bring the bytes at its URL. */
export interface Order {
  task: "observe" | "file";
  job: FetchJob;
  /** What the sender's operator allows. */
  reach: Reach;
  /** The sender's operator's, which takes the place of the worker's own. */
  contact?: string;
}

/** A request's body, a jar and long rules fit in this many times. */
export const MAX_ORDER_BYTES = 16 * 2 ** 20;

/** Its name, tags and times are none of a worker's business, and the pool has brought it there. */
const SENT_OPTIONS = optionsAt("request", "fetch", "extract", "filter", "terms", "compare").filter((key) =>
  key !== "pool"
);

const flag = z.boolean().optional(), hosts = z.array(text(300));

function watchOf(options: Record<string, unknown>): Watch {
  return expand({ ...compact(parseWatchEdit(options)), name: options.url } as WatchSpec);
}

const ORDER = shape<Order>({
  task: z.enum(["observe", "file"]),
  job: shape<FetchJob>({
    watch: z.looseObject({ url: z.string().refine(URL.canParse) }).transform(watchOf),
    today: text(10).optional(),
    urlSecrets: z.array(z.object({ name: text(8192), value: z.string(), lead: text(200) })).optional(),
    earlier: z.object({
      way: z.looseObject({}).transform(watchOf).transform(wayOf),
      shape: z.string().optional(),
      side: SIDE_SIGNS.optional(),
      lastSeen: LAST_SEEN.optional(),
    }).optional(),
    lastMatch: z.object({ target: z.string(), trace: TRACE }).optional(),
    known: RESPONSE.optional(),
    jar: z.string().optional(),
    holds: z.array(z.tuple([z.string(), z.number()])).transform((holds) => new Map(holds)),
    browserOnly: flag,
    screenshot: flag,
    member: flag,
    copy: flag,
    suggest: z.union([z.literal("type"), z.object({ find: z.string().optional() })]).optional(),
    choose: z.array(z.enum(CHOOSABLE_TYPES)).min(1).optional(),
    shape: z.string().optional(),
    side: SIDE_SIGNS.optional(),
    lastSeen: LAST_SEEN.optional(),
    soFar: z.string().optional(),
    pauseMs: z.int().min(0).optional(),
  }),
  reach: shape<Reach>({ allowHttp: z.boolean(), allowPrivate: hosts, allowHosts: hosts.optional() }),
  contact: text(200).regex(/^[ -~]*$/).optional(),
});

export function writeOrder({ task, job, reach, contact }: Order): Uint8Array {
  const { allowHttp, allowPrivate, allowHosts } = reach;
  const earlier = job.earlier && { ...job.earlier, way: compact(job.earlier.way) };
  return encode({
    task,
    job: { ...job, watch: compact(pick(job.watch, SENT_OPTIONS)), earlier, holds: [...job.holds] },
    reach: { allowHttp, allowPrivate, allowHosts },
    contact,
  });
}

/** Throws if it is not one that this program could have written. */
export function readOrder(document: Uint8Array): Order {
  return decode(ORDER, document);
}
