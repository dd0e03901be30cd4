import * as z from "zod";
import { mute, type Muted } from "../../app/muting/mute.ts";
import { unmute, type Unmuted } from "../../app/muting/mutes.ts";
import { MAX_MUTES, MUTED_VALUES } from "../../core/options/mute.ts";
import { endpoint } from "../endpoint.ts";
import { EFFECT, type Effect, effectOf, type Step } from "./effect.ts";
import * as s from "./shapes.ts";

/** A mute in words, with who made it. */
export const MUTE = z.object({
  id: s.text,
  number: s.whole,
  description: s.text,
  by: s.text.optional(),
  at: s.time.optional(),
  rule: z.unknown(),
});
const UNMUTED = z.object({
  name: s.text,
  removed: z.array(MUTE),
  restored: z.array(MUTE),
  left: s.whole,
  widened: s.texts.optional().describe("Not removed, since they are part of a wider mute by now"),
  section: z.object({ watch_id: s.whole, removed: s.texts }).optional().describe(
    "Those removed from its parent",
  ),
});
const VALUES = z.enum(MUTED_VALUES);
const ids = z.array(s.text.max(40)).max(MAX_MUTES).optional();
const idsOf = (mutes: { id: string }[]) => mutes.map(({ id }) => id);

function editStep(id: number, remove: string[], restore: string[]): Step {
  return { endpoint: "PATCH /watches/{id}/mutes", input: { id, remove, restore } };
}

function effectOfMute(muted: Muted, consumer?: string): Effect<"already"> {
  const { watch_id, seq, mutes, replaced, reviewed, dry_run } = muted;
  const effect = effectOf(
    dry_run ? [] : idsOf(mutes),
    { already: mutes.length === 0 ? [seq] : [] },
    (made) => editStep(watch_id, made, replaced),
  );
  if (reviewed.length > 0) {
    effect.undo.push({ endpoint: "POST /inbox/reopen", input: { seqs: reviewed, consumer } });
  }
  return effect;
}

/** Each mute goes back to the watch that held it. */
function effectOfEdit(id: number, asked: string[], result: Unmuted): Effect<"already" | "changed"> {
  const { section, widened = [] } = result,
    removed = idsOf(result.removed),
    restored = idsOf(result.restored);
  const done = [...removed, ...restored], own = removed.filter((one) => !section?.removed.includes(one));
  const left = asked.filter((one) => !done.includes(one));
  const skipped = widened.length > 0 ? { already: [], changed: left } : { already: left, changed: [] };
  return effectOf(done, skipped, () => [
    ...section ? [editStep(section.watch_id, [], section.removed)] : [],
    ...own.length + restored.length > 0 ? [editStep(id, restored, own)] : [],
  ]);
}

export const MUTES = {
  "POST /inbox/{seq}/mute": endpoint({
    summary: "Have nobody hear any more of changes like this one",
    needs: "edit_watches",
    input: {
      seq: s.id,
      values: VALUES.optional().describe("For every choice. By default each gets the likely one"),
      any_at: z.array(s.id).max(1_000).optional().describe("The lines of the choices that are to be any"),
      review: s.flag.optional().describe("Also mark its twins as reviewed"),
      consumer: s.consumer,
      dry_run: s.flag.optional(),
    },
    output: z.object({
      name: s.text,
      watch_id: s.whole,
      seq: s.whole,
      outcome: z.enum(["muted", "unchanged"]),
      dry_run: s.flag,
      members: s.whole.optional(),
      mutes: z.array(MUTE.extend({ change: z.enum(["added", "widened"]) })),
      replaced: s.texts,
      choices: z.array(z.object({ line: s.whole, was: s.text, now: s.text, values: VALUES })),
      past: z.object({ alerts: s.whole, silenced: z.array(s.whole), stay: s.whole, unknown: s.whole }),
      twins: z.array(s.whole).describe("The reader's new notifications that it covers, this one among them"),
      reviewed: z.array(s.whole),
      effect: EFFECT,
    }),
    async run({ seq, dry_run, any_at, ...request }, { context }) {
      const muted = await mute(context, seq, { ...request, dryRun: dry_run, anyAt: any_at });
      return { ...muted, effect: effectOfMute(muted, request.consumer) };
    },
  }),
  "DELETE /inbox/{seq}/mute": endpoint({
    summary: "Remove the mutes that a notification made or widened",
    needs: "edit_watches",
    input: { seq: s.id },
    output: UNMUTED,
    run: ({ seq }, { context }) => unmute(context, { seq }),
  }),
  "PATCH /watches/{id}/mutes": endpoint({
    summary: "Remove some of a watch's mutes by id, or give back removed ones. The others stay",
    needs: "edit_watches",
    input: { id: s.id, remove: ids, restore: ids },
    output: UNMUTED.extend({ effect: EFFECT }),
    async run({ id, remove = [], restore = [] }, { context }) {
      const result = await unmute(context, { name: id, ids: remove, restore });
      return { ...result, effect: effectOfEdit(id, [...remove, ...restore], result) };
    },
  }),
  "DELETE /watches/{id}/mutes/{number}": endpoint({
    summary: "Remove one of a watch's mutes by its place in the list, which can shift",
    needs: "edit_watches",
    input: { id: s.id, number: s.id },
    output: UNMUTED,
    run: ({ id, number }, { context }) => unmute(context, { name: id, numbers: [number] }),
  }),
};
