/** Backing the store up, and restoring it. */
import { resolve } from "node:path";
import { causeOf, MonitorError, usageError } from "../../core/errors.ts";
import { isoTime } from "../../core/times/time.ts";
import type { Source } from "../../importers/formats.ts";
import { type BackupFile, type Holding, isSealed, restoreApart } from "../../store/store.ts";
import { count } from "../../util/text.ts";
import type { Context } from "../context.ts";
import { statePathOf } from "../settings.ts";
import { listSegments, type SegmentSummary } from "./archive.ts";
import { type Whole, whole } from "./audit.ts";
import { describeMissing, type Lack } from "./missing.ts";

/** A backup that was made. Part of the public contract. */
export interface Backup extends Whole {
  file: string;
  segments: SegmentSummary[];
  /** What it lacks. */
  notes: string[];
}

/** A backup that was restored, or only verified. `events` and `head` are its own. Part of the public contract. */
export interface Restoration extends Whole {
  dry_run: boolean;
  database: string;
  /** The time of its last event. */
  backed_up_at: string;
  watch_count: number;
  channel_count: number;
  /** The copy of the store that was there. */
  replaced: string | null;
  missing: Lack[];
}

/** Whoever gets hold of the file can guess at leisure. */
const MIN_PASSPHRASE_CHARS = 10;

/** Copies the live store to a new file. Its secrets go too under a passphrase, or if the caller may use them. */
export async function backup(context: Context, path: string, passphrase?: string): Promise<Backup> {
  context.require("manage_store");
  if (passphrase !== undefined && [...passphrase].length < MIN_PASSPHRASE_CHARS) {
    throw usageError(
      `A passphrase has at least ${MIN_PASSPHRASE_CHARS} characters. A few words make a good one.`,
    );
  }
  const contents = passphrase === undefined ? { secrets: context.may("use_secrets") } : { passphrase };
  const { head, leftOut } = await context.existingStore.backUp(path, contents);
  const notes = leftOut.slice(0, 1).map(({ folder }) =>
    `The backup lacks ${
      count(leftOut.length, "segment")
    } of archived history, missing or damaged in ${folder}. ` +
    context.caller.advise("restore_segment")
  );
  return { ...whole(head), file: path, segments: listSegments(context), notes };
}

/** Verifies a backup, and makes it the store. It refuses if the store holds more than it may `replace`. */
export async function restore(
  context: Context,
  { receive, ...file }: BackupFile & Pick<Source, "receive">,
  { replace = "nothing", dryRun = false }: { replace?: Holding; dryRun?: boolean } = {},
): Promise<Restoration> {
  context.require("manage_store");
  await receive?.();
  const store = statePathOf(context.runtime.settings);
  const { head, at, watches, channels, missing, replaced } = await restoreApart({
    file: { ...file, path: resolve(file.path) },
    store,
    replace,
    dryRun,
    variables: context.may("use_secrets"),
    origin: context.origin,
    now: context.now(),
  });
  return {
    ...whole(head),
    dry_run: dryRun,
    database: store,
    backed_up_at: isoTime(at),
    watch_count: watches,
    channel_count: channels,
    replaced: replaced ?? null,
    missing: describeMissing(context, missing),
  };
}

/** Whether the store has never had a watch, a channel or a notification. */
export function isStoreUnused(context: Context): boolean {
  return context.store.isUnused;
}

/** Whether a file needs a passphrase. Throws if it cannot be read. */
export function needsPassphrase(path: string): boolean {
  try {
    return isSealed(path);
  } catch (error) {
    const cause = causeOf(error);
    throw new MonitorError("file_unreadable", `${path} cannot be read: ${cause}.`);
  }
}
