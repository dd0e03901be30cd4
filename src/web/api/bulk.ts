import * as z from "zod";
import { chooseWatches } from "../../app/watches/browse_watches.ts";
import { actOnWatches, BULK_ACTIONS, type BulkRequest, type BulkResult } from "../../app/watches/bulk.ts";
import { readWatchEdit } from "../../app/watches/watch_input.ts";
import { usageError } from "../../core/errors.ts";
import { DEFAULT_ZONE, isCron } from "../../core/times/timetable.ts";
import { endpoint } from "../endpoint.ts";
import { about, Refusal } from "../refusal.ts";
import { EFFECT, effectOf, type Step } from "./effect.ts";
import * as s from "./shapes.ts";
import { readOptions, WHICH } from "./watches.ts";

const MAX_IDS = 100_000;
const INVERSES = {
  pause: "resume",
  resume: "pause",
  remove: "restore",
  restore: "remove",
  tag: "untag",
  untag: "tag",
} as const;

export const BULK = {
  "POST /watches/bulk": endpoint({
    summary: "Do one thing to many watches, all of them or none: those with these ids, or all that match",
    needs: "edit_watches",
    input: {
      action: z.enum(BULK_ACTIONS),
      ids: z.array(s.id).max(MAX_IDS).optional(),
      matching: z.strictObject(WHICH).optional(),
      tag: s.text.optional().describe("For tag and untag"),
      every: s.EDITS.every.describe("For schedule"),
      time_zone: s.EDITS.time_zone.describe("For schedule"),
      based_on: s.offset.describe("For schedule: skip a watch whose times have changed since this revision"),
      partial: s.flag.optional().describe("Skip the watches that it cannot apply to, and do the rest"),
      dry_run: s.flag.optional(),
    },
    output: z.object({
      ids: z.array(s.whole),
      notes: s.texts,
      effect: EFFECT,
      with_secrets: z.array(s.whole).describe("Those that it acts on which hold passwords or cookies"),
    }),
    async run({ action, ids: given, matching, tag, every = null, time_zone, ...how }, call) {
      const { context, roster } = call;
      if (!given === !matching) throw usageError("Give either ids or matching.");
      const all = [...roster.refresh(context).values()];
      const ids = given ? [...new Set(given)] : chooseWatches(all, matching!, context.now())
        .filter(({ parent }) => !parent || action === "check").map(({ id }) => id);
      const request: BulkRequest = {
        action,
        ids,
        basedOn: how.based_on,
        partial: how.partial,
        dryRun: how.dry_run,
      };
      if (action === "tag" || action === "untag") request.tag = await readTag(tag);
      if (action === "schedule") request.times = await readOptions({ every, time_zone });
      const result = await actOnWatches(context, call, request), done = result.done.map(({ id }) => id);
      const effect = effectOf(done, result.skipped, (some) => inverseOf(request, result, some));
      return { ids, notes: result.notes, effect, with_secrets: result.withSecrets };
    },
  }),
};

async function readTag(tag: string | undefined): Promise<string> {
  if (!tag?.trim()) throw new Refusal(usageError("Name the tag."), { field: "tag" });
  return (await about("tag", () => readWatchEdit({ tags: [tag] }))).tags![0]!;
}

function inverseOf(
  { action, tag, dryRun }: BulkRequest,
  { done, revision }: BulkResult,
  ids: number[],
): Step[] {
  const step = (input: object) => ({ endpoint: "POST /watches/bulk", input: { ...input, partial: true } });
  if (action === "check" || dryRun) return [];
  if (action !== "schedule") return [step({ action: INVERSES[action], ids, tag })];
  const wanted = new Set(ids), watches = done.filter(({ id }) => wanted.has(id));
  return Array.from(
    Map.groupBy(watches, ({ spec }) => `${spec.every} ${spec.time_zone}`).values(),
    (alike) => {
      const { every, time_zone = isCron(every) ? DEFAULT_ZONE : undefined } = alike[0]!.spec;
      return step({ action, ids: alike.map(({ id }) => id), every, time_zone, based_on: revision });
    },
  );
}
