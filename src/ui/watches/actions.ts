/** What can be done to watches, and the message for each answer. */
import { shownName } from "../../core/titles.ts";
import { count } from "../../util/text.ts";
import { LABELS } from "../../web/labels.ts";
import { type Edit, type Option, storedValuesOf } from "../options/values.ts";
import { plainReason } from "../options/words.ts";
import { ask } from "../parts/question.tsx";
import { ApiError, asApiError, call, type Input, type Result, type WatchInFull } from "../state/api.ts";
import type { Draft } from "../state/drafts.ts";
import { quote, type Toast, toastOf, withNotes } from "../state/effects.ts";

export type BulkRequest = Input<"POST /watches/bulk"> & { ids: number[] };

/** What was done to some watches, what its undo calls that, and what is true of those that needed nothing. */
const WORDS: Record<
  BulkRequest["action"],
  [done: string, doing: string, already: [one: string, many: string]]
> = {
  check: ["Checking", "checking", ["", ""]],
  pause: ["Paused", "pausing", ["was paused already", "were paused already"]],
  resume: ["Resumed", "resuming", ["was not paused", "were not paused"]],
  remove: ["Removed", "removing", ["was removed already", "were removed already"]],
  restore: ["Brought back", "bringing back", ["was back already", "were back already"]],
  tag: ["Tagged", "tagging", ["had that tag already", "had that tag already"]],
  untag: ["Took the tag off", "taking the tag off", ["did not have that tag", "did not have that tag"]],
  schedule: ["Set the times of", "setting the times of", [
    "had those times already",
    "had those times already",
  ]],
};

/** Does it, and gives the toast that tells of it. There is none if the reader thinks better of a removal. */
export async function toWatches(request: BulkRequest): Promise<Toast | undefined> {
  if (request.action === "remove" && !await mayRemove(request.ids)) return undefined;
  const only = request.ids.length === 1 && calling(await call("GET /watches/{id}", { id: request.ids[0]! }));
  const { effect, notes } = await call("POST /watches/bulk", { ...request, partial: true });
  const [done, doing, already] = WORDS[request.action];
  const which = (n: number) => only || count(n, "watch", "watches");
  const saying = (one: string, many: string) => (n: number) =>
    only ? `${only} ${one}.` : `${count(n, `watch ${one}`, `watches ${many}`)}.`;
  const toast = toastOf(effect, {
    done: (n) => `${done} ${which(n)}.`,
    what: (n) => `${doing} ${which(n)}`,
    already: saying(...already),
    paused: saying("is paused, and was not checked", "are paused, and were not checked"),
    removed: saying("has been removed", "have been removed"),
    followed: saying(
      "is a followed link, and goes with the watch that follows it",
      "are followed links, and go with the watches that follow them",
    ),
    name_taken: saying(
      "stays removed, since another has its name",
      "stay removed, since others have their names",
    ),
    changed: saying("has been changed meanwhile", "have been changed meanwhile"),
  });
  return withNotes(toast, notes);
}

function calling({ name, url }: { name: string; url: string }): string {
  return quote(shownName(name, url));
}

/** One watch with nothing to lose goes without a question, since Undo brings all of it back. */
async function mayRemove(ids: number[]): Promise<boolean> {
  const trial = await call("POST /watches/bulk", { action: "remove", ids, partial: true, dry_run: true });
  const all = trial.effect.done.length, secret = trial.with_secrets.length;
  if (all <= 1 && secret === 0) return true;
  const what = all === 1 ? "the watch" : count(all, "watch", "watches");
  const who = all === 1 ? "It holds" : `${count(secret, "of them holds", "of them hold")}`;
  return await ask({
    title: `Remove ${what}?`,
    says: [
      "A removed watch is no longer checked. It keeps its history, and can be brought back from Removed.",
      secret === 0 ? "None of these holds a password or a cookie, so nothing is lost." : (
        `${who} passwords or cookies, and erasing those cannot be undone. Cookies that a site has set go at once, ` +
        "and what was typed goes after ten minutes."
      ),
    ],
    yes: `Remove ${what}`,
  });
}

/**
 * Saves an edit unless somebody has changed the same options since its draft began. Then it throws, having said what
 * they are now and given `onNewer` that watch, and saving again replaces them.
 */
export async function saveDraft(
  id: number,
  edit: Edit,
  draft: Pick<Draft<unknown>, "basedOn" | "rebase">,
  onNewer?: (watch: WatchInFull) => void,
): Promise<Result<"PATCH /watches/{id}">> {
  try {
    return await call("PATCH /watches/{id}", { id, ...edit, based_on: draft.basedOn });
  } catch (thrown) {
    const { code, message, field } = asApiError(thrown);
    if (code !== "stale_edit") throw thrown;
    const watch = await call("GET /watches/{id}", { id }), theirs = storedValuesOf(watch)[field as Option];
    draft.rebase(watch.revision);
    onNewer?.(watch);
    const now = `“${LABELS[field as Option]}” is now ${theirs ? `“${theirs}”` : "not set"}.`;
    throw new ApiError(code, `${message} ${now} Save again to replace that with yours.`, field);
  }
}

/** The toast for an edit. `done` is said only if it changed something. */
export function savedToast({ effect, notes, watch }: Result<"PATCH /watches/{id}">, done = "Saved."): Toast {
  return withNotes(
    effect.done.length > 0
      ? toastOf(effect, { done, what: `your edit of ${calling(watch)}` })
      : { text: "Nothing was changed." },
    notes,
  );
}

/** Shows soon whether an edit works. The edit is saved, so a failure here must not pass for its own. */
export async function checkSoon(id: number): Promise<void> {
  await call("POST /watches/bulk", { action: "check", ids: [id] }).catch(() => {});
}

/** What a check found, in a sentence or two. */
export function outcomeOf(
  { status, reason, reason_code, title }: Result<"POST /watches/{id}/check">,
): string {
  if (status === "changed") return title ?? "It has changed.";
  if (status === "failed") return "The check failed.";
  if (status === "baseline_created") return "That was its first look. You'll hear of changes from here on.";
  return status === "unchanged" && !reason
    ? "Nothing has changed."
    : `No alert. ${plainReason(reason!, reason_code)}`;
}
