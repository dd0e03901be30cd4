/** The shapes that watch options have. Loading zod is slow, so only what reads options imports this. */
import * as z from "zod";
import { readDuration } from "../times/time.ts";
import { MUTES } from "./mute_schema.ts";
import { ambiguousLimit, readNumberRule } from "./number_rule.ts";

const MAX_TIMEOUT_MS = 10 * 60_000;
const MAX_PART_NAMES = 50;
const NOT_EMPTY = "must not be empty";

const text = (max: number) => z.string().max(max);
const whole = (min: number, max: number) => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.int(error).min(min, error).max(max, error);
};
const duration = z.string().refine(
  (s) => readDuration(s) !== undefined,
  "must be a duration such as 30s, 15m or 1d",
);
const headerName = z.string().refine((s) => /^[\w!#$%&'*+.^`|~-]+$/.test(s));
const headerValue = text(16_384)
  .refine((s) => /^[\t\x20-\x7e\xa0-\xff]*$/.test(s), "must be one line of Latin-1 text");

/** What an option's `schema` is made from. */
export const SCHEMAS = {
  text,
  whole,
  headerValue,
  mutes: MUTES,
  switch: z.boolean(),
  url: z.string(),
  host: text(300).refine(
    (s) => /^(\*|(\*\.)?[\w.-]+(:\d+)?)$/.test(s),
    "must be a host such as cdn.example.com, *.example.com or *",
  ),
  pool: z.string().trim().toLowerCase()
    .regex(/^[a-z\d][\w-]{0,63}$/, "must be up to 64 letters, digits and dashes, such as eu-west"),
  percentage: text(20).refine((s) => /^\d{1,2}(\.\d+)? ?%?$/.test(s), "must be a percentage such as 0.5%"),
  area: text(40).refine(
    (s) => /^\d+( *, *\d+){3}$/.test(s),
    "must be LEFT,TOP,WIDTH,HEIGHT in pixels, such as 0,0,1280,90",
  ),
  line: (max: number) =>
    text(max).refine((s) => s.trim() !== "", NOT_EMPTY)
      .refine((s) => !/\p{Cc}/u.test(s), "must not hold control characters or line breaks"),
  list: (item: z.ZodString) => z.array(item).max(200),
  choice: (...values: [string, ...string[]]) => z.enum(values, `must be one of: ${values.join(", ")}`),
  selector: text(4096).refine((s) => s.trim() !== "", NOT_EMPTY),
  partNames: z.array(
    text(500).refine((s) => /[\p{L}\p{N}]/u.test(s), "must have a word of the part's heading or label"),
  ).max(MAX_PART_NAMES),
  headers: z.record(headerName, headerValue),
  timeout: duration.refine((s) => (readDuration(s) ?? 0) <= MAX_TIMEOUT_MS, "must be at most 10m"),
  milliseconds: whole(0, MAX_TIMEOUT_MS),
  numberRule: z.string()
    .refine((s) => readNumberRule(s) !== undefined, "must be like <100, >=5, 10%, -10%, drop, lowest or any")
    .refine((s) => !ambiguousLimit(s), {
      error: ({ input }) => {
        const limit = ambiguousLimit(input as string)!;
        return `must not have a point that may mark thousands or decimals. Write ${
          limit.replace(".", "")
        } or ${limit}0`;
      },
    }),
};
