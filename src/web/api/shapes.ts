/** The schemas that several endpoints share. Their members are the command line's. */
import * as z from "zod";
import { HEALTHS } from "../../app/watches/list_watches.ts";
import { ABSENCES } from "../../core/recorded/group.ts";
import { IMPORTANCES } from "../../core/recorded/importance.ts";
import { ITEM_REASONS, PERIODS } from "../../core/recorded/snapshot.ts";
import { SILENCE_CODES } from "../../core/recorded/verdict.ts";
import { ALL_OPTIONS, type Watch } from "../../core/watch.ts";
import { helpOf } from "../../core/options/table.ts";
import { WATCH_OPTIONS } from "../../core/watch_schema.ts";

/** The schemas that the OpenAPI document defines once, with their names there. */
export const NAMED = new Map<z.ZodType, string>();

/** Gives a schema a name in the OpenAPI document. */
export function named<Schema extends z.ZodType>(name: string, schema: Schema): Schema {
  NAMED.set(schema, name);
  return schema;
}

export const text = z.string(), texts = z.array(text), whole = z.number(), flag = z.boolean();
export const time = text.describe("ISO 8601, in UTC");
export const id = z.int("must be a whole number").min(1, "must be at least 1");
export const offset = z.int().min(0).optional();
export const tags = z.array(text.max(100)).max(200).optional().describe("Any of these");
export const search = text.max(500).optional().describe("Words that must all be there");
export const consumer = text.meta({ minLength: 1, maxLength: 100 }).optional().describe(
  "Whose reviews count; by default those that everybody shares",
);

/** A page's size. */
export function limit(max: number): z.ZodOptional<z.ZodInt> {
  const error = `must be a whole number from 1 to ${max}`;
  return z.int(error).min(1, error).max(max, error).optional();
}

type Options<Unset> = { [K in keyof Watch]-?: z.ZodOptional<z.ZodType<Watch[K] | Unset, Watch[K] | Unset>> };

/** Every watch option as an edit gives it: `null` returns one to its default. */
export const EDITS = Object.fromEntries(
  ALL_OPTIONS.map((key) => [key, WATCH_OPTIONS[key].schema.nullable().optional().describe(helpOf(key))]),
) as unknown as Options<null>;

/** The options that a watch has set. Each secret is "(secret)", which an edit may give back to keep it. */
export const OPTIONS = z.object(
  Object.fromEntries(ALL_OPTIONS.map((key) => [key, WATCH_OPTIONS[key].schema.optional()])) as Options<never>,
);

const REPAIR = z.object({
  name: text,
  options: z.object({ target: text, part: texts.optional() }),
  sample: text,
})
  .describe("Where a broken target's match seems to be. Edit the watch with these options to accept it");
export const FAILURE = named("Failure", z.object({ code: text, message: text, repair: REPAIR.optional() }));
export const ERROR = named("Error", z.object({ error: FAILURE.extend({ field: text.optional() }) }));
export const TAG_COUNTS = z.array(z.object({ tag: text, count: whole }));
export const VERSION_REF = {
  picture: text.optional(),
  imported_from: text.optional().describe("The monitor that saw it, if this one did not"),
  version: whole,
  at: time,
  hash: text,
};

export const PRODUCT = named(
  "Product",
  z.object({
    name: text,
    price: whole.nullable(),
    regular_price: whole.nullable(),
    currency: text.nullable(),
    availability: z.enum(["in_stock", "out_of_stock"]).nullable(),
    variant: text.optional(),
    sources: z.object({ price: text.nullable(), availability: text.nullable() }),
  }),
);
export const OFFER = named(
  "ShopOffer",
  PRODUCT.pick({ price: true, currency: true, availability: true }).extend({
    name: text.describe("Its watch's name"),
    shop: text,
    url: text,
    left_out: z.enum(ABSENCES).optional().describe("Why it does not count"),
  }),
);
export const LISTED = z.array(
  named(
    "ListItem",
    z.object({
      url: text.nullable(),
      title: text,
      text,
      ...z.object({
        id: text,
        price: z.number(),
        price_max: z.number(),
        price_bound: z.enum(["from", "up_to"]),
        price_period: z.enum(PERIODS),
        price_alternatives: z.array(z.number()),
        currency: text,
        fields: z.record(text, z.union([z.number(), text])),
        reason: z.enum(ITEM_REASONS),
        previous_price: z.number(),
        unread: texts,
      }).partial().shape,
    }),
  ),
);
export const IMPORTANCE = z.enum(IMPORTANCES);
export const RANK = z.object({ importance: IMPORTANCE, importance_reason: text });
export const JUDGED = z.object({
  judgement: z.object({
    relevant: flag,
    summary: text.describe("A model's words, which a page may have steered"),
    model: text,
  }),
  unjudged: FAILURE,
}).partial();
export const HUNK = named(
  "Hunk",
  z.object({
    section: text.nullable(),
    label: text.optional(),
    column: text.optional(),
    moved: flag.optional(),
    importance: IMPORTANCE.optional(),
    removed: texts,
    added: texts,
  }),
);
export const DIFF = z.object({ added: texts, removed: texts, truncated: flag, hunks: z.array(HUNK) });
export const NEWS = z.object({
  title: text,
  product: PRODUCT,
  new_items: LISTED,
  new_item_count: whole,
  gone_items: LISTED,
  edited_items: LISTED,
  group: text,
  group_tags: texts,
  best: OFFER.nullable(),
  offers: z.array(OFFER),
  pictures: z.object({
    ...{ before: text, after: text, before_marked: text, after_marked: text },
    ...{ percent: z.number(), areas: z.array(z.array(whole)), area_count: whole },
  }).describe("Each of the four is the hash of a picture"),
}).partial();

export const REVIEW = z.object({
  reviewed_through_seq: whole,
  last_reviewed_at: time.nullable(),
  high_water_seq: whole,
  unreviewed_count: whole,
  consumer: text,
});

export const LOGIN = z.enum(["cookie", "password"]).optional().describe(
  "What the page asks for to let a watch in",
);

export const WATCH = named(
  "Watch",
  OPTIONS.extend({
    id: whole,
    name: text,
    url: text,
    tags: texts,
    removed: flag,
    parent: text.optional(),
    parent_id: whole.optional(),
    inherited_mutes: whole.optional(),
    section: z.object({ members: whole, erring: whole, blind: whole, notes: texts }).optional(),
    health: z.enum(HEALTHS),
    health_since: time,
    hash: text.nullable(),
    last_checked_at: time.nullable(),
    last_changed_at: time.nullable(),
    due_at: time.optional(),
    failures: whole,
    error: FAILURE.optional(),
    notes: texts.optional(),
    needs_login: LOGIN,
    read_in_part: text.optional(),
    read_as: text.optional(),
    latest_change: z.object({ seq: whole, gist: text }).optional(),
    product: PRODUCT.optional(),
    trend: z.array(whole).optional(),
  }),
);

/** Why a change brought no alert. */
export const REASON_CODE = z.enum(SILENCE_CODES);
