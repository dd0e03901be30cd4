import * as z from "zod";
import { VERSION_TYPES } from "../../core/events.ts";
import * as s from "./shapes.ts";
import { backtest, BACKTEST_OPTIONS } from "../../app/history/backtest.ts";
import { diffInContext, readLines } from "../../app/history/diff_in_context.ts";
import { historyWithGists } from "../../app/history/history.ts";
import { readTimeline } from "../../app/history/watch_timeline.ts";
import { readPicture } from "../../app/review/pictures.ts";
import { endpoint } from "../endpoint.ts";
import { readOptions } from "./watches.ts";

const MAX_STEPS = 50;

const version = s.text.max(100).describe(
  "A version's number, the start of its hash, or a time at which it was current",
);
const LINES = z.array(z.object({ text: s.text, heading: s.flag.optional() }));
const DATED_LINE = LINES.element.extend({
  since: z.object({ version: s.whole, first_seen_at: s.time, maybe_earlier: s.flag.optional() }).optional(),
});
const NOTES = z.array(s.text).optional().describe("Why this may not be what was wanted");
const SIDE = z.object({ ...s.VERSION_REF, url: s.text.optional().describe("If the two sides' differ") });
const DIFF_PAGE = s.named(
  "Difference",
  z.object({
    name: s.text,
    from: SIDE,
    to: SIDE,
    notes: NOTES,
    added_count: s.whole,
    removed_count: s.whole,
    blocks: z.array(z.union([
      z.object({ changed: s.HUNK }),
      z.object({ stayed: z.object({ line: s.whole, start: LINES, folded: s.whole, end: LINES }) }),
    ])),
    has_more: s.flag,
    next_offset: s.whole.optional(),
  }),
);
const ENTRY = z.object({
  ...s.VERSION_REF,
  ...s.NEWS.shape,
  ...s.DIFF.shape,
  status: z.enum([...VERSION_TYPES, "version_imported"]),
  gist: s.text,
  notification_seq: s.whole.nullable(),
  reason: s.text.optional(),
  reason_code: s.REASON_CODE.optional(),
  number: s.whole.nullable().optional(),
  repeats: z.array(
    z.object({ title: s.text, url: s.text.nullable(), told_by: s.text, told_in: s.whole }),
  )
    .optional().describe("The first new items that its group held back"),
  repeat_count: s.whole.optional(),
  stored: s.flag,
});
const RULES = Object.fromEntries(BACKTEST_OPTIONS.map((key) => [key, s.EDITS[key]])) as Pick<
  typeof s.EDITS,
  typeof BACKTEST_OPTIONS[number]
>;
const OUTCOMES = ["stays", "goes", "new", "quiet", "unknown"] as const;

export const HISTORY = {
  "GET /watches/{id}/history": endpoint({
    summary: "A watch's changes, silenced ones included, newest first",
    needs: "read",
    input: { id: s.id, limit: s.limit(200), before: s.id.optional().describe("A version's number") },
    output: z.object({
      name: s.text,
      url: s.text,
      has_more: s.flag,
      history: z.array(ENTRY),
    }),
    run: ({ id, ...query }, { context }) => historyWithGists(context, id, query),
  }),
  "GET /watches/{id}/timeline": endpoint({
    summary:
      "A watch's alerts, failures and recoveries, newest first, with the versions that made no alert folded",
    needs: "read",
    input: { id: s.id, before: s.id.optional().describe("The last page's next_before") },
    output: z.object({
      happenings: z.array(z.union([
        z.object({ version: ENTRY }),
        z.object({ notice: z.object({ seq: s.whole, kind: s.text, at: s.time, gist: s.text }) }),
        z.object({
          failed: z.object({
            count: s.whole,
            archived: s.flag.optional().describe("More may be in the archive, which cannot be read"),
            first_at: s.time.optional(),
            at: s.time.optional(),
            message: s.text.optional(),
          }),
        }),
        z.object({
          folded: z.object({
            before: s.whole.describe("The history lists them from here"),
            after: s.whole,
            count: s.whole,
            archived: s.flag.optional().describe("More of them may be in the archive"),
            imported_from: s.text.optional(),
            first_at: s.time.optional(),
            last_at: s.time.optional(),
          }),
        }),
      ])),
      has_more: s.flag,
      next_before: s.whole.optional(),
    }),
    run: ({ id, before }, { context }) => readTimeline(context, id, before),
  }),
  "GET /watches/{id}/versions/{version}": endpoint({
    summary: "Some lines of a stored version",
    needs: "read",
    input: {
      id: s.id,
      version,
      offset: s.offset,
      limit: s.limit(1_000),
      rules: s.flag.optional().describe("After the watch's rules"),
      since: s.flag.optional().describe("With since when each line had stood, unless that takes seconds"),
    },
    output: z.object({
      name: s.text,
      ...s.VERSION_REF,
      last_seen_at: s.time.optional().describe("The last check up to that time that found this text"),
      failed_checks: s.whole.optional().describe("How many failed between that and the next reading"),
      notes: NOTES,
      lines: z.array(DATED_LINE),
      line_count: s.whole,
      has_more: s.flag,
    }),
    run: ({ id, version, ...page }, { context }) => readLines(context, id, version, page),
  }),
  "GET /watches/{id}/diff": endpoint({
    summary: "The difference between two versions; by default the latest and the one before it",
    needs: "read",
    input: { id: s.id, from: version.optional(), to: version.optional(), offset: s.offset },
    output: DIFF_PAGE,
    run: ({ id, offset, ...versions }, { context }) =>
      diffInContext(context, { name: id, ...versions }, offset),
  }),
  "GET /inbox/{seq}/diff": endpoint({
    summary: "The whole difference that a notification tells of",
    needs: "read",
    input: { seq: s.id, offset: s.offset },
    output: DIFF_PAGE,
    run: ({ seq, offset }, { context }) => diffInContext(context, { seq }, offset),
  }),
  "GET /pictures/{hash}": endpoint({
    summary: "A picture that a version or a notification names",
    needs: "read",
    input: { hash: s.text.max(64) },
    output: "image/*",
    run({ hash }, { context }) {
      const { bytes, media_type } = readPicture(context, hash);
      return new Response(bytes as BodyInit, { headers: { "content-type": media_type } });
    },
  }),
  "POST /watches/{id}/backtest": endpoint({
    summary:
      "What other rules would have done to a watch's past changes. It lists the latest that would differ",
    needs: "read",
    input: { id: s.id, ...RULES },
    output: z.object({
      name: s.text,
      ...z.object({ stays: s.whole, goes: s.whole, new: s.whole, quiet: s.whole, unknown: s.whole }).shape,
      wish: z.object({ relevant: s.whole, irrelevant: s.whole, unjudged: s.whole }).optional(),
      steps: z.array(z.object({
        version: s.whole,
        at: s.time,
        notification_seq: s.whole.nullable(),
        ...s.RANK.partial().shape,
        title: s.text.optional(),
        outcome: z.enum(OUTCOMES),
        reason: s.text.optional(),
        ...s.JUDGED.shape,
        gist: s.text,
      })),
      notes: s.texts.optional(),
    }),
    harmless: true,
    atOnce: 4,
    async run({ id, ...rules }, { context }) {
      const { steps, ...counts } = await backtest(context, id, await readOptions(rules));
      const differing = steps.filter(({ outcome }) =>
        outcome === "goes" || outcome === "new" || (counts.wish && outcome === "stays")
      ).slice(
        0,
        MAX_STEPS,
      );
      return {
        ...counts,
        steps: differing.map((
          { version, at, notification_seq, outcome, reason, gist, judgement, unjudged },
        ) => ({
          ...{ version, at, notification_seq, outcome, reason, judgement, unjudged },
          gist: gist ?? historyWithGists(context, id, { limit: 1, before: version + 1 }).history[0]!.gist,
        })),
      };
    },
  }),
};
