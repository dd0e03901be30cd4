/** What a worker sends back. Nothing in it is believed: each member is checked, and each hash is worked out afresh. */
import * as z from "zod";
import { type Cure, type NewPlace, PAGE_CURES, PAGE_CURES_WITH } from "../../core/cure.ts";
import { OBSERVATION_CODES } from "../../core/error_codes.ts";
import type { Failure } from "../../core/errors.ts";
import type { Hold } from "../../core/events.ts";
import { MAX_LINES, MAX_RETRY_AFTER_MS } from "../../core/limits.ts";
import { CONTENT_TYPES } from "../../core/recorded/content_types.ts";
import { carry } from "../../core/recorded/files.ts";
import type { Product } from "../../core/recorded/product.ts";
import type { Link } from "../../core/recorded/section.ts";
import { type Signs, STAND_IN_KINDS, type Wall, WALL_KINDS } from "../../core/recorded/signs.ts";
import { type Item, type Line, pack, PERIODS, REGIONS, type Snapshot } from "../../core/recorded/snapshot.ts";
import type { Prices, Tracked } from "../../core/recorded/tracked.ts";
import { type Unread, UNREAD_SIGNS } from "../../core/recorded/unread.ts";
import type { Blindness, Listed, Reading, Start } from "../../core/recorded/verdict.ts";
import type { Watch } from "../../core/watch.ts";
import { parseWatchEdit } from "../../core/watch_schema.ts";
import { MAX_ALTERNATIVES } from "../../page/alternatives.ts";
import type { ListedPart } from "../../page/parts/listing.ts";
import type { CopiedPage, FetchedFile } from "../../suggest/picking/page_copy.ts";
import {
  CHOOSABLE_TYPES,
  type ChosenKind,
  SEEMINGS,
  type Suggestion,
  type Suggestions,
} from "../../suggest/suggestion.ts";
import { jsonOf } from "../../util/json.ts";
import { clip } from "../../util/text.ts";
import type { Extras, Failed, Observation, ResponseId } from "../observation.ts";
import { bytes, decode, shape, text, webUrl } from "./documents.ts";
import { LAST_SEEN } from "./last_seen.ts";
import { SIDE_SIGNS } from "./side_signs.ts";
import { TRACE } from "./trace.ts";

/** The longest text, with its earlier reading, its response and its picture. */
export const MAX_REPLY_BYTES = 160 * 2 ** 20;
/** What goes into the log is bounded, since it stays for good. */
const MAX_SENTENCE_CHARS = 20_000, MAX_VALUE_CHARS = 16_384;

const yes = z.literal(true).optional(), number = z.number().optional();
const value = text(MAX_VALUE_CHARS),
  sentence = z.string().transform((said) => clip(said, MAX_SENTENCE_CHARS));

const CURE: z.ZodType<Cure> = z.union([
  z.enum(PAGE_CURES),
  z.enum([
    "allow_http",
    "allow_host",
    "trust_intermediate",
    "trust_private_ca",
    "check_network",
    "check_proxy",
    "give_contact",
    "install_chromium",
    "see_screenshot",
    "match_versions",
  ]),
  z.tuple([z.enum([...PAGE_CURES_WITH, "allow_private"]), value]),
]);

export const RESPONSE: z.ZodType<ResponseId> = shape<ResponseId>({
  url: webUrl,
  raw_hash: z.string().regex(/^[\da-f]{64}$/),
  size: z.int().min(0).optional(),
  content_type: z.string().optional(),
  etag: z.string().optional(),
  last_modified: z.string().optional(),
});

const PRODUCT = shape<Product>({
  name: value,
  price: z.number().nullable(),
  regular_price: z.number().nullable(),
  currency: text(20).nullable(),
  availability: z.enum(["in_stock", "out_of_stock"]).nullable(),
  variant: value.optional(),
  sources: z.object({ price: value.nullable(), availability: value.nullable() }),
});

const any = z.string(), maybe = any.optional(), never = z.undefined().optional();

const SNAPSHOT = shape<Snapshot>({
  version: z.literal(1),
  type: z.enum(CONTENT_TYPES),
  lines: z.array(shape<Line>({
    text: any,
    region: z.enum(REGIONS).optional(),
    depth: z.int().optional(),
    tag: maybe,
    role: z.enum(["heading", "control"]).optional(),
    hidden: yes,
    singled: yes,
    running: yes,
    look: maybe,
    entry: maybe,
    date: maybe,
    path: maybe,
    item: shape<Item>({
      url: webUrl.nullable(),
      title: any,
      text: any,
      whole_text: any.optional(),
      id: maybe,
      price: z.number().optional(),
      price_max: z.number().optional(),
      price_bound: z.enum(["from", "up_to"]).optional(),
      price_period: z.enum(PERIODS).optional(),
      price_alternatives: z.array(z.number()).optional(),
      currency: text(20).optional(),
      fields: z.record(any, z.union([z.number(), any])).optional(),
      ...{ reason: never, previous_price: never, unread: never },
    }).optional(),
  })).max(MAX_LINES),
  product: PRODUCT.optional(),
  links: z.array(shape<Link>({ url: webUrl, title: maybe, sitemap: yes })).optional(),
});

/** It is packed as it came, and not as the schema orders its members, so that its id is the one that we would give it. */
const PACKED = z.object({ json: z.string() }).transform(({ json }) => jsonOf(json) as Snapshot)
  .refine((snapshot) => SNAPSHOT.safeParse(snapshot).success).transform(pack);

const FILE = z.union([
  z.object({ kind: z.literal("picture"), media_type: z.enum(["image/png", "image/jpeg"]), bytes }),
  z.object({ kind: z.literal("warc"), media_type: z.literal("application/warc"), bytes }),
]).transform(({ kind, media_type, bytes }) => carry(kind, media_type, bytes));

const keys = z.array(text(64)).max(MAX_LINES);

const FAILURE = shape<Failure>({
  code: z.enum(OBSERVATION_CODES),
  message: sentence,
  cure: CURE.optional(),
  wall: z.enum(STAND_IN_KINDS).optional(),
  repair: z.undefined().optional(),
});

const READING = shape<Reading>({
  trace: TRACE.optional(),
  snapshot: PACKED,
  picture: FILE.optional(),
  signs: shape<Signs>({
    title: value.optional(),
    heading: value.optional(),
    scripts: yes,
    password_form: yes,
    wall: shape<Wall>({ kind: z.enum(WALL_KINDS), says: value.optional(), at: value.optional(), sure: yes })
      .optional(),
    elsewhere: z.union([
      z.object({ kind: z.literal("script") }),
      z.object({ kind: z.enum(["frame", "forward"]), url: webUrl }),
    ]).optional(),
    undecoded: text(100).optional(),
    upgraded: webUrl.optional(),
    target_missing: yes,
    unmatched: z.array(value).max(MAX_ALTERNATIVES).optional(),
    shape: value.optional(),
    side: SIDE_SIGNS.optional(),
    last_seen: LAST_SEEN.optional(),
    next: webUrl.optional(),
    unread: shape<Unread>({
      sign: z.enum(UNREAD_SIGNS),
      read: z.int().min(0),
      total: z.int().min(0).optional(),
      label: text(200).optional(),
    }).optional(),
  }),
  blind: shape<Blindness>({ message: sentence, cure: CURE, fails: z.boolean(), may_be_state: yes })
    .optional(),
  start: shape<Start>({
    standIn: FAILURE.optional(),
    tracked: shape<Tracked>({
      number,
      anchor: number,
      highest: number,
      lowest: number,
      lowest_ever: number,
      volatile: z.undefined().optional(),
      // A first text has no history.
      recent: z.undefined().optional(),
      doubted: z.undefined().optional(),
      titles: text(64).optional(),
      product: PRODUCT.optional(),
      prices: z.array(shape<Prices>({
        currency: text(20).nullable(),
        last: z.number(),
        highest: z.number(),
        lowest: z.number(),
        lowest_ever: z.number(),
        untold: yes,
        outdated: yes,
      })).max(1).optional(),
    }),
    notes: z.array(sentence).max(100),
    listed: shape<Listed>({
      came: keys,
      went: keys.optional(),
      others_went: yes,
      pasts: z.record(
        text(64),
        z.object({
          prices: z.array(z.object({ currency: text(20).nullable(), last: z.number() })).max(1),
          period: z.enum(PERIODS).optional(),
          maybe: z.number().optional(),
        }),
      ).optional(),
    }).optional(),
    refusal: z.object({ code: z.literal("no_field"), message: sentence }).optional(),
  }),
});

const EXTRAS = {
  jar: maybe,
  refused_requests: z.int().min(0).optional(),
  files: z.array(FILE).max(2).optional(),
  screenshot: bytes.optional(),
  copied: shape<CopiedPage>({ html: any, url: webUrl }).optional(),
  chosen: shape<ChosenKind>({ type: z.enum(CHOOSABLE_TYPES), target: text(2_000).startsWith("$").optional() })
    .optional(),
  priceless: yes,
  suggestions: shape<Suggestions>({
    seems: z.enum(SEEMINGS),
    suggestions: z.array(shape<Suggestion>({
      label: sentence,
      options: z.looseObject({}).transform((options) => parseWatchEdit(options) as Partial<Watch>),
      sample: sentence,
    })).max(100),
    found: z.boolean().optional(),
    title: value.optional(),
    parts: z.array(shape<ListedPart>({ name: sentence, sample: sentence })).max(100).optional(),
    part_count: z.int().min(0).optional(),
  }).optional(),
  moved: shape<NewPlace>({
    options: z.object({ target: value, part: z.array(value).max(100).optional() }),
    sample: value,
  }).optional(),
} satisfies { [K in keyof Required<Extras>]: z.ZodType<Extras[K]> };

const FAILED = z.object(
  {
    kind: z.literal("failed"),
    error: FAILURE,
    hold: shape<Hold>({
      host: text(300),
      until: z.number().transform((until) =>
        Math.round(Math.max(0, Math.min(until, Date.now() + MAX_RETRY_AFTER_MS)))
      ),
      runs: z.undefined().optional(),
    }).optional(),
    status: z.int().min(0).max(999).optional(),
  } satisfies Record<keyof Failed, z.ZodType>,
);

const PAGE_READ = { response: RESPONSE, reading: READING, earlier: READING.optional() };

const OBSERVATION: z.ZodType<Observation> = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("read"), ...PAGE_READ, ...EXTRAS }),
  z.object({ kind: z.literal("same"), response: RESPONSE, ...EXTRAS }),
  FAILED.extend({ ...EXTRAS, partly: z.object(PAGE_READ).optional() }),
]);

const FETCHED = z.union([FAILED, shape<FetchedFile>({ bytes, contentType: maybe })]);

/** Throws if it is no observation, or none that answers a job with this `known` response. */
export function readObservation(document: Uint8Array, known: ResponseId | undefined): Observation {
  const observation = decode(OBSERVATION, document);
  if (observation.kind === "same" && observation.response.raw_hash !== known?.raw_hash) {
    throw new Error("it calls a response the same that is not the last one");
  }
  return observation;
}

/** Throws if it is neither a file nor a failure. */
export function readFetched(document: Uint8Array): FetchedFile | Failed {
  return decode(FETCHED, document);
}
