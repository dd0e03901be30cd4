import * as z from "zod";
import { StaleEdit } from "../../app/watches/revision.ts";
import { HIDDEN_SECRET } from "../../core/address/secret.ts";
import { differingOptions } from "../../core/edits_since_import.ts";
import { whoIs } from "../../core/recorded/person.ts";
import { andList } from "../../util/text.ts";
import { spellOptions } from "../labels.ts";
import * as s from "./shapes.ts";
import { checkWatch } from "../../app/checking/check.ts";
import { browseWatches, ORDERS, showWatch, VIEWS } from "../../app/watches/browse_watches.ts";
import { refusalNotes } from "../../app/watches/refused_urls.ts";
import { removeWatches } from "../../app/watches/remove_watch.ts";
import { addWatch, editWatch, type Saved } from "../../app/watches/save_watch.ts";
import { readWatchEdit } from "../../app/watches/watch_input.ts";
import { usageError } from "../../core/errors.ts";
import { secretsOf, type WatchEdit } from "../../core/watch.ts";
import { restartOf } from "../../core/watch_state.ts";
import { type Call, endpoint } from "../endpoint.ts";
import { about, Refusal } from "../refusal.ts";
import { EFFECT, type Effect, effectOf } from "./effect.ts";
import { MUTE } from "./mutes.ts";

/** What chooses watches from the list. */
export const WHICH = { view: z.enum(VIEWS).optional(), search: s.search, tags: s.tags };
const STRETCH = z.object({ at: s.whole, until: s.whole, price: s.whole.nullable(), sold_out: s.flag });
const PRICES = z.object({
  product: s.PRODUCT,
  since: s.whole,
  until: s.whole,
  series: z.array(z.object({ currency: s.text.nullable(), stretches: z.array(STRETCH) })),
}).describe("Its times are milliseconds since 1970");
const DETAIL = s.named(
  "WatchInFull",
  s.WATCH.extend({
    revision: s.whole.describe("For an edit's based_on"),
    edits: z.array(z.object({ options: s.texts, by: s.text, at: s.time })).describe(
      "Who last set which options",
    ),
    prices: PRICES.optional(),
    in_group: z.object({
      members: z.array(z.object({
        id: s.whole,
        name: s.text,
        url: s.text,
        ...s.OPTIONS.pick({ when_price: true, when_stock: true }).shape,
        offer: s.OFFER.optional(),
        best: s.flag,
        prices: PRICES.optional(),
      })),
    }).optional().describe("The watches of its kind in its group, with itself"),
    muted: z.array(MUTE.omit({ rule: true })),
  }),
);
const SAVED = z.object({
  outcome: z.enum(["added", "edited", "unchanged"]),
  watch: DETAIL,
  effect: EFFECT.describe("For an edit, the ids are the names of options"),
  notes: s.texts,
  restart: z.enum(["afresh", "reread"]).optional().describe(
    "How the next check takes a new baseline: with no alert, or after telling what changed meanwhile",
  ),
});

/** Checks options one at a time first, so that an error can say which it is about. */
export async function readOptions(options: Record<string, unknown>): Promise<WatchEdit> {
  for (const [key, value] of Object.entries(options)) {
    await about(key, async () => refuseHalfSecrets(await readWatchEdit({ [key]: value })));
  }
  return await readWatchEdit(options);
}

/** Typing beside the stand-in for a secret would replace that secret with the stand-in itself. */
function refuseHalfSecrets(edit: WatchEdit): void {
  for (const [slot, value] of secretsOf(edit)) {
    if (value !== HIDDEN_SECRET && (value.startsWith(HIDDEN_SECRET) || value.endsWith(HIDDEN_SECRET))) {
      throw usageError(`Leave ${HIDDEN_SECRET} as it is to keep the ${slot}, or replace all of it.`);
    }
  }
}

async function save(work: () => Promise<Saved>, { context, roster }: Call) {
  const saved = await about("where", () => about("name", work, "watch_exists"), "no_field").catch((error) => {
    throw error instanceof StaleEdit ? staleRefusal(error) : error;
  });
  const { outcome, state, warnings = [] } = saved;
  return {
    outcome,
    watch: showWatch(context, roster, state.id),
    notes: [...warnings, ...await refusalNotes(context, [state.spec])],
    restart: restartOf(state),
    effect: effectOfSave(saved),
  };
}

function staleRefusal({ code, options, by }: StaleEdit): Refusal {
  const who = andList([...new Set(by.map(whoIs))]) || "Somebody";
  const message = `${who} changed ${spellOptions(options)} meanwhile, so nothing was saved.`;
  return new Refusal({ code, message }, { field: options[0] });
}

function effectOfSave({ state: { id, spec }, earlier }: Saved): Effect<never> {
  if (!earlier) return effectOf([id], {});
  const changed = differingOptions(earlier.spec, spec);
  if (!earlier.isUndoable) return effectOf(changed, {});
  const options = Object.fromEntries(changed.map((option) => [option, earlier.spec[option] ?? null]));
  const input = { id, ...options, based_on: earlier.revision };
  return effectOf(changed, {}, () => ({ endpoint: "PATCH /watches/{id}", input }));
}

export const WATCHES = {
  "GET /watches": endpoint({
    summary: "A page of the watches",
    needs: "read",
    input: {
      ...WHICH,
      parent_id: s.id.optional().describe("List the links that this watch follows"),
      sort: z.enum(ORDERS).optional(),
      reverse: s.flag.optional(),
      limit: s.limit(200),
      offset: s.offset,
      with_ids: s.flag.optional().describe("Also give the ids of all that match"),
    },
    output: z.object({
      watches: z.array(s.WATCH),
      ids: z.array(s.whole).optional(),
      total: s.whole,
      has_more: s.flag,
      counts: z.record(z.enum(VIEWS), s.whole),
      tags: s.TAG_COUNTS,
    }),
    run: (query, { context, roster }) => browseWatches(context, roster, query),
  }),
  "POST /watches": endpoint({
    summary: "Add a watch, which is then checked at once",
    needs: "edit_watches",
    input: { ...s.EDITS, url: s.text },
    output: SAVED,
    creates: true,
    run: (options, call) => save(async () => addWatch(call.context, await readOptions(options)), call),
  }),
  "GET /watches/{id}": endpoint({
    summary: "One watch, removed or not",
    needs: "read",
    input: { id: s.id },
    output: DETAIL,
    run: ({ id }, { context, roster }) => showWatch(context, roster, id),
  }),
  "PATCH /watches/{id}": endpoint({
    summary: "Change some of a watch's options. null returns one to its default",
    needs: "edit_watches",
    input: {
      id: s.id,
      ...s.EDITS,
      based_on: s.offset.describe(
        "The revision that was read. If an option has changed since, it is not overwritten",
      ),
    },
    output: SAVED,
    run: ({ id, based_on, ...options }, call) =>
      save(async () => editWatch(call.context, id, await readOptions(options), based_on), call),
  }),
  "DELETE /watches/{id}": endpoint({
    summary: "Remove a watch. Its history stays, and the bulk action restore brings it back",
    needs: "edit_watches",
    input: { id: s.id },
    output: z.object({ removed: s.texts }),
    run: async ({ id }, { context, bin }) => ({ removed: await removeWatches(context, [id], bin) }),
  }),
  "POST /watches/{id}/check": endpoint({
    summary:
      "Check a watch now, and the links that it follows soon after. A page that fails is a result, and no error",
    needs: "edit_watches",
    input: { id: s.id },
    output: z.object({
      ...s.NEWS.shape,
      ...s.RANK.partial().shape,
      ...s.DIFF.partial().shape,
      ...s.JUDGED.shape,
      status: z.enum(["baseline_created", "unchanged", "changed", "changed_filtered", "failed"]),
      name: s.text,
      url: s.text,
      adapter: s.text,
      hash: s.text.nullable(),
      notification_seq: s.whole.nullable(),
      ...z.object({
        old_hash: s.text,
        matching_terms: s.texts,
        reason: s.text,
        reason_code: s.REASON_CODE,
        notes: s.texts,
        final_url: s.text,
        refused_requests: s.whole,
        pending: z.object({ seen: s.whole, needed: s.whole }),
        health: z.enum(["failing", "recovered"]),
        blind: s.flag,
        error: s.FAILURE,
      }).partial().shape,
    }),
    atOnce: 16,
    async run({ id }, { context, roster }) {
      const result = await checkWatch(context, id);
      roster.refresh(context);
      roster.hasten(context, [id], { onlyMembers: true });
      return result;
    },
  }),
};
