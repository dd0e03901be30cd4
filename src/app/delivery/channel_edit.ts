/** The channel that an edit makes, whether it was typed or comes from a file. Nothing here writes. */
import { hasReference, refuseOtherVariables } from "../../core/address/secret.ts";
import { didYouMean } from "../../core/did_you_mean.ts";
import { toFailure, usageError } from "../../core/errors.ts";
import type { ChannelSpec } from "../../core/events.ts";
import { IMPORTANCES } from "../../core/recorded/importance.ts";
import { kindOf, openSender } from "../../deliver/address.ts";
import { openHeartbeat } from "../../deliver/heartbeat.ts";
import { isSameHost, keepSecrets } from "../../deliver/shown_address.ts";
import type { Reader } from "../../store/store.ts";
import { readDigest, readZone, zoneAfter } from "../calendar.ts";
import type { Context } from "../context.ts";

/** What the operator says about a channel. In an edit, what is absent stays, and what is empty is unset. */
export interface ChannelEdit {
  address?: string;
  secret?: string;
  tags?: string[];
  digest?: string;
  time_zone?: string;
  min_importance?: string;
  heartbeat?: boolean;
  /** A person's name. Empty, it is shared. */
  owner?: string;
}

/** A channel with its address and its secret themselves, in the place of their ids. */
export type OpenChannel = ChannelSpec;

/** No address fits this, so one that was typed in a name's place never reaches the log or an error. */
const NAME = /^[\p{L}\p{N}_]([\p{L}\p{N}_. -]{0,58}[\p{L}\p{N}_])?$/u;

/** Refuses what is no channel's name, without quoting it. */
export function checkChannelName(name: string): void {
  if (NAME.test(name)) return;
  throw usageError(
    "A channel's name has up to 60 letters, digits, dots, dashes and spaces, and comes before its URL.",
  );
}

/** Checks each part on its own, and puts it in the form in which it is stored. */
export function readChannelEdit(edit: ChannelEdit): ChannelEdit {
  const tags = edit.tags && [...new Set(edit.tags.map((tag) => tag.trim()).filter(Boolean))];
  if (tags?.some((tag) => tag.length > 100 || /\p{Cc}/u.test(tag))) {
    throw usageError("A tag is one line of at most 100 characters.");
  }
  if (edit.min_importance && !IMPORTANCES.some((level) => level === edit.min_importance)) {
    throw usageError(
      `A channel's least importance is high, normal or low.${didYouMean(edit.min_importance, IMPORTANCES)}`,
    );
  }
  return {
    ...edit,
    address: edit.address?.trim(),
    tags,
    digest: edit.digest && readDigest(edit.digest),
    time_zone: edit.time_zone && readZone(edit.time_zone),
  };
}

/** A stored channel with its secrets. One that the store has lost is empty. */
export function openChannel(tx: Reader, spec: ChannelSpec): OpenChannel {
  const read = (id: string) => tx.secrets.get(id) ?? "";
  return { ...spec, address: read(spec.address), secret: spec.secret && read(spec.secret) };
}

/** The channel that `edit` makes of `current`, or of nothing. `note` says what could not be checked. */
export function mergeChannel(
  context: Context,
  name: string,
  current: OpenChannel | undefined,
  edit: ChannelEdit,
): { next: OpenChannel; note?: string } {
  const address = edit.address === undefined ? current?.address : keepSecrets(edit.address, current?.address);
  if (!address) throw usageError("The channel needs a URL.");
  if (current?.secret === "" && edit.secret === undefined) {
    throw usageError(
      "The store does not hold this channel's key. Give it with --secret, or --secret '' for none.",
    );
  }
  const digest = (edit.digest ?? current?.digest) || undefined;
  if (edit.time_zone && !digest) throw usageError("A channel's time zone goes with a digest.");
  const least = edit.min_importance ?? current?.min_importance;
  const next: OpenChannel = {
    name,
    address,
    secret: (edit.secret ?? current?.secret) || undefined,
    tags: edit.tags ?? current?.tags ?? [],
    digest,
    time_zone: digest && zoneAfter(edit.time_zone, current?.digest ? current : undefined),
    min_importance: least === "high" || least === "normal" ? least : undefined,
    heartbeat: (edit.heartbeat ?? current?.heartbeat) || undefined,
    // Whoever mends a port or a path has not chosen the host, and so does not vouch for it.
    public_only: current && isSameHost(current.address, address) ? current.public_only : undefined,
  };
  if (current && current.heartbeat !== next.heartbeat) {
    throw usageError("A channel cannot become a heartbeat, or cease to be one. Add one under another name.");
  }
  if (next.heartbeat && (next.secret || next.digest || next.min_importance || next.tags.length > 0)) {
    throw usageError(
      "A heartbeat carries no alerts, so it takes no tag, secret or digest, and no least importance.",
    );
  }
  const { kind, note } = vet(context, next);
  return { next: { ...next, kind }, note };
}

/** A reference may be set in cron's environment and not in this one, so a missing one is no error yet. */
function vet(
  context: Context,
  { address, secret, heartbeat }: OpenChannel,
): { kind?: string; note?: string } {
  refuseOtherVariables(address, "channel's URL");
  refuseOtherVariables(secret ?? "", "secret");
  const { env } = context.runtime.settings;
  try {
    return { kind: (heartbeat ? openHeartbeat(address, env) : openSender(address, secret, env)).kind };
  } catch (error) {
    if (toFailure(error).code !== "secret_missing") throw error;
    const note =
      "A variable that it refers to is not set here, so it was not checked. Set it wherever alerts are sent.";
    if (heartbeat) return { kind: "heartbeat", note };
    return { kind: hasReference(address.split(":")[0]!) ? undefined : kindOf(address), note };
  }
}
