/** The watch that an edit makes. Nothing here touches the store. */
import { usageError } from "../../core/errors.ts";
import { compact, expand, type Watch, type WatchEdit, type WatchSpec } from "../../core/watch.ts";
import { choiceFor, ignoredOptions, obeys } from "../../kinds/registry.ts";
import type { Context } from "../context.ts";
import { defaultNoiseOf } from "../settings.ts";
import { refuseUnheardWish } from "../wishes/model.ts";
import { withoutMovedSecrets } from "./moved_secrets.ts";
import { refuseUnlessAllowed } from "./permissions.ts";
import { checkCombination } from "./watch_input.ts";
import { zoneOf } from "./zone.ts";

/** The watch that `edit` makes of `current`, or of nothing. Throws if it is not one that this caller may have. */
export function applyEdit(context: Context, current: Watch | undefined, edit: WatchEdit): Watch {
  const next = mergeEdit(context, current, edit);
  checkCombination(next, edit, current);
  refuseUnheardWish(context.runtime.settings, next, current);
  return next;
}

/** As `applyEdit`, but the options may still contradict each other. */
export function mergeEdit(context: Context, current: Watch | undefined, edit: WatchEdit): Watch {
  const { url = current?.url } = edit;
  if (!url) throw usageError("A new watch needs a URL.");
  const start = current ??
    { name: url, noise: edit.keep === 0 ? null : defaultNoiseOf(context.runtime.settings) };
  const next = expand(compact({ ...start, ...edit }) as WatchSpec);
  next.time_zone = zoneOf(next, edit, current);
  if (!next.time_zone) delete next.time_zone;
  if (edit.body && edit.method === undefined && next.method === "GET") next.method = "POST";
  if (next.type === "auto") next.type = impliedType(next);
  // Noise removal is often on by a setting, or from when the watch was of another kind.
  if (edit.noise === undefined && !obeys(next, "noise") && (!current || obeys(current, "noise"))) {
    next.noise = "off";
  }
  refuseUnlessAllowed(context, edit, current, next);
  return withoutMovedSecrets(current, next, edit);
}

/** An option that only one type obeys, such as `when_price`, chooses that type. */
function impliedType(watch: Watch): Watch["type"] {
  const options = ignoredOptions(watch, watch),
    types = options.flatMap((option) => choiceFor(option)?.type ?? []);
  return types.find((type) => options.every((option) => obeys({ type }, option))) ?? types[0] ?? "auto";
}
