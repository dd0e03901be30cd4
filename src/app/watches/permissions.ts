/** What a caller other than the operator may not do to a watch. A page that an agent has read may be steering it. */
import { hasReference, HIDDEN_SECRET } from "../../core/address/secret.ts";
import { MonitorError } from "../../core/errors.ts";
import {
  compact,
  mapSecrets,
  OPERATOR_OPTIONS,
  optionsAt,
  pick,
  secretsOf,
  type Watch,
  type WatchEdit,
} from "../../core/watch.ts";
import { canonicalJson } from "../../util/hash.ts";
import type { Context } from "../context.ts";

const MIN_KEEP_OF_NEW_WATCH = 20;

/** Refuses an edit that the caller may not make. Both watches have their secrets filled in. */
export function refuseUnlessAllowed(
  context: Context,
  edit: WatchEdit,
  current: Watch | undefined,
  next: Watch,
): void {
  const values = secretsOf(edit).map(([, value]) => value);
  const refers = values.some(hasReference) || (next.url !== current?.url && hasReference(next.url)) ||
    (values.includes(HIDDEN_SECRET) && !context.may("configure"));
  if (refers) context.require("use_secrets");
  if (context.may("configure")) {
    if (current && !context.may("use_secrets")) refuseMovingSecrets(edit, current, next);
    return;
  }
  refuseOperatorOptions(context, edit);
  const least = current ? current.keep : MIN_KEEP_OF_NEW_WATCH;
  if ((next.keep ?? Infinity) < (least ?? Infinity)) {
    context.require("configure", `lower the option keep below ${least ?? "all versions"}`);
  }
  if (!current || !isPrivileged(current)) return;
  const moved = optionsAt("request").find((key) => canonicalJson(current[key]) !== canonicalJson(next[key]));
  if (moved) {
    context.require(
      "configure",
      `change the ${moved} of "${current.name}", which holds secrets or an operator's request`,
    );
  }
}

/** Whoever could send a stored secret to a page of their choice could read it there. */
function refuseMovingSecrets(edit: WatchEdit, current: Watch, next: Watch): void {
  const typed = secretsOf(edit).filter(([, value]) => value !== HIDDEN_SECRET);
  const route = (watch: Watch) => canonicalJson([watch.url, mapSecrets(watch, () => "").steps]);
  if (secretsOf(next).length === typed.length || route(current) === route(next)) return;
  throw new MonitorError(
    "not_allowed",
    "A saved password or header is not sent to a new address or by new steps. Type it again, or clear it.",
  );
}

/** Refuses options that name one of the operator's. */
export function refuseOperatorOptions(context: Context, options: object): void {
  const reserved = OPERATOR_OPTIONS.find((key) => key in options);
  if (reserved) context.require("configure", `set the option ${reserved}`);
}

/** Aiming such a watch elsewhere would carry its secrets, its method or its steps there. */
function isPrivileged(watch: Watch): boolean {
  const sent = optionsAt("request").filter((key) => OPERATOR_OPTIONS.includes(key));
  return secretsOf(watch).length > 0 || hasReference(watch.url) || watch.cookies ||
    Object.keys(compact(pick(watch, sent))).length > 0;
}
