/** The shape of the option `mutes`, as YAML gives it with every scalar as text, or a flag with each mute as JSON. */
import * as z from "zod";
import { MAX_ALERT_LINES, MAX_MUTES, MAX_MUTES_CHARS, MAX_SOURCES, type Mute } from "./mute.ts";

const WHOLE = "must be a whole number";
const whole = z.preprocess(
  (value) => typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value,
  z.int(WHOLE).min(0, WHOLE),
);
const yes = z.preprocess((value) => value === "true" || value, z.literal(true, "must be true, or left out"));
const text = z.string("must be text").min(1, "must not be empty").max(4_000, "is too long");
const texts = z.array(text, "must be a list").min(1, "must not be empty").max(MAX_ALERT_LINES, "is too long");

const place = z.strictObject({
  after: text.optional(),
  before: text.optional(),
  gaps: z.tuple([whole, whole]).optional(),
});
const from = z.array(whole).max(MAX_SOURCES).optional();

const MUTE = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("lines"), lines: texts, place: place.optional(), from }),
  z.strictObject({
    kind: z.literal("slot"),
    pattern: text,
    place: place.optional(),
    every: yes.optional(),
    shape: text.optional(),
    seen: texts.optional(),
    from,
  })
    .refine((slot) => !(slot.place && slot.every), "cannot have both place and every"),
  z.strictObject({ kind: z.literal("order"), place, depth: whole, from }),
  z.strictObject({
    kind: z.literal("box"),
    place: place.refine(({ after, before }) => after ?? before, "must have after or before"),
    depth: whole,
    items: whole,
    shapes: texts,
    amounts: yes.optional(),
    except_news: yes.optional(),
    from,
  }),
], "must have the kind lines, slot, order or box") satisfies z.ZodType<Mute>;

/** A watch's mutes. */
export const MUTES = z.array(z.unknown(), "must be a list")
  .max(MAX_MUTES, `must have at most ${MAX_MUTES} entries`)
  .superRefine((mutes, context) => {
    const refuse = (message: string) => context.addIssue({ code: "custom", message });
    if (JSON.stringify(mutes).length > MAX_MUTES_CHARS) {
      refuse(`must be at most ${MAX_MUTES_CHARS} characters`);
    }
    for (const [i, mute] of mutes.entries()) {
      const { path, message } = read(mute).error?.issues[0] ?? {};
      if (path) refuse(`${[`number ${i + 1}`, ...path].join(", ")}: ${message}`);
    }
  })
  .overwrite((mutes) => mutes.map((mute) => read(mute).data));

function read(mute: unknown): z.ZodSafeParseResult<Mute> {
  try {
    return MUTE.safeParse(typeof mute === "string" ? JSON.parse(mute) : mute);
  } catch {
    return MUTE.safeParse(mute);
  }
}
