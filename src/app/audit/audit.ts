/** The auditor's use cases: export, verify, replay and prune. */
import { didYouMean } from "../../core/did_you_mean.ts";
import { MonitorError, usageError } from "../../core/errors.ts";
import { EVENT_TYPES, type InboxItem, type Version } from "../../core/events.ts";
import { isoTime, parsePeriod, parseTime } from "../../core/times/time.ts";
import { openNote, readCheckpoint, type TreeHead } from "../../proof/signed_note.ts";
import { formatHead, type Head, type LogFile, storeFromLog, verifyLogFile } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { listForIndex } from "../history/indexing.ts";
import { asShown } from "../review/inbox.ts";
import { type ReviewState, reviewState, unreviewed } from "../review/position.ts";
import { statePathOf } from "../settings.ts";
import { idsOf } from "../watches/find_watch.ts";
import { describeWatch, type WatchSummary } from "../watches/list_watches.ts";

export type { LogFile };

/** A log that was found whole. Part of the public contract. */
export interface Whole {
  ok: true;
  events: number;
  /** `SEQ:HASH` */
  head: string;
}

/** The views at some moment of the past. */
export interface PastState extends ReviewState {
  head: string;
  at: string | null;
  watches: (WatchSummary & { baseline: Version | null })[];
  /** The items that were unreviewed then, oldest first. */
  items: InboxItem[];
}

const MAX_PAST_ITEMS = 1_000;

/** The events that match, as pages of JSON Lines. */
export function readLog(
  context: Context,
  query: { watch?: string; types?: string[]; since?: string; until?: string; afterSeq?: number },
): Iterable<string[]> {
  const unknown = query.types?.find((type) => !(EVENT_TYPES as string[]).includes(type));
  if (unknown) {
    throw usageError(
      `"${unknown}" is not a type of event.${didYouMean(unknown, EVENT_TYPES)} They are: ${
        EVENT_TYPES.join(", ")
      }.`,
    );
  }
  const period = parsePeriod(query, context.now());
  const store = context.existingStore;
  const watches = store.read((tx) => idsOf(tx, query.watch));
  return store.exportLog({ ...query, ...period, watches });
}

/**
 * Verifies the store, or an exported log. `expectHead` is a head that was saved elsewhere. So is a `checkpoint` to
 * start from, unless it is the log's latest.
 */
export async function verify(
  context: Context,
  { file, expectHead, checkpoint }: { file?: LogFile; expectHead?: string; checkpoint?: { note?: string } } =
    {},
): Promise<Whole & { snapshots?: number; files?: number; from_checkpoint?: number }> {
  const expected = expectHead === undefined ? undefined : parseHead(expectHead);
  if (file) return whole(await verifyLogFile(file, expected));
  const start = checkpoint && signedHead(context, checkpoint.note);
  const { head, from, ...stored } = context.existingStore.verify({ expected, from: start });
  return { ...whole(head), ...stored, from_checkpoint: from };
}

/** Verifies the store without holding up the process's other work. */
export async function verifyMeanwhile(
  context: Context,
): Promise<Whole & { snapshots: number; files: number }> {
  const { head, ...stored } = await context.existingStore.verifyApart(context.signal);
  return { ...whole(head), ...stored };
}

/** Makes every view again from the log. */
export async function replay(
  context: Context,
): Promise<Whole & { discarded_snapshots: number; discarded_files: number }> {
  context.require("manage_store");
  const { head, discarded, discardedFiles } = await context.existingStore.rebuild(context);
  if (context.existingStore.segments().length > 0) await listForIndex(context);
  return { ...whole(head), discarded_snapshots: discarded, discarded_files: discardedFiles };
}

/** Builds the store, which must not exist yet, from an exported log. */
export async function replayFrom(context: Context, file: LogFile): Promise<Whole & { database: string }> {
  context.require("manage_store");
  const database = statePathOf(context.runtime.settings);
  return { ...whole(await storeFromLog(database, file)), database };
}

/** The watches, baselines and inbox as they stood after an event or at a time. Writes nothing. */
export function replayUntil(context: Context, until: string, consumer?: string): PastState {
  const seq = /^\d+$/.test(until) ? Number(until) : undefined;
  const time = seq === undefined ? parseTime(until, context.now(), "end") : undefined;
  const isPast = (event: { seq: number; at: number }) =>
    event.seq > (seq ?? Infinity) || event.at > (time ?? Infinity);
  return context.existingStore.readAsOf(isPast, (tx, head) => {
    const at = head.seq > 0 ? tx.log.event(head.seq).at : undefined;
    const review = reviewState(tx, consumer);
    return {
      head: formatHead(head),
      at: at === undefined ? null : isoTime(at),
      ...review,
      watches: tx.watches.all({ withUrlchange: true }).map((state) => ({
        ...describeWatch(context, state, time ?? at),
        baseline: state.baseline ?? null,
      })),
      items: tx.inbox.items({ ...unreviewed(review), newestFirst: false, limit: MAX_PAST_ITEMS }).map((
        item,
      ) => asShown(context, tx, item)),
    };
  });
}

/** Drops snapshots with their files, never a current baseline's, and gives their space back. Both bounds must be passed. */
export async function prune(
  context: Context,
  rule: { olderThan?: string; keep?: number; watch?: string; evidence?: boolean },
): Promise<{ pruned: number; pruned_files: number; freed_bytes: number }> {
  context.require("manage_store");
  if (rule.olderThan === undefined && rule.keep === undefined) {
    throw usageError("Say what to prune: --older-than 90d, --keep 5, or both.");
  }
  const before = rule.olderThan === undefined ? undefined : parseTime(rule.olderThan, context.now());
  const store = context.existingStore;
  const pruned = await store.write(context, (tx) => {
    const files = tx.files.count();
    const past = { before, keep: rule.keep, watches: idsOf(tx, rule.watch) };
    if (rule.evidence) tx.append(...tx.files.pruning(past, { lasting: true }));
    const texts = tx.snapshots.pruning(past);
    tx.append(...texts);
    tx.append(...tx.files.pruning(past));
    return {
      pruned: texts.reduce((sum, { data }) => sum + data.count, 0),
      pruned_files: files - tx.files.count(),
    };
  });
  return { ...pruned, freed_bytes: await store.reclaimSpace() };
}

function signedHead(context: Context, saved: string | undefined): TreeHead {
  const signed = context.existingStore.read(({ log }) => log.checkpoints());
  const note = saved === undefined ? signed.at(-1)?.data.note : `${saved.replaceAll("\r\n", "\n").trim()}\n`;
  if (note === undefined) {
    throw usageError("The log has no checkpoint yet. Make one with `monitor checkpoint`.");
  }
  const head = readCheckpoint(note.slice(0, note.indexOf("\n\n") + 1));
  if (!head) {
    throw usageError("That is not a checkpoint. Give a file with what `monitor checkpoint` printed.");
  }
  if ([...new Set(signed.map(({ data }) => data.key))].some((key) => openNote(note, key))) return head;
  throw new MonitorError(
    "log_invalid",
    "No key in this log signed the checkpoint: it was altered, or the log was rewritten or is another one.",
  );
}

/** A log with this head, as results show it. */
export function whole(head: Head): Whole {
  return { ok: true, events: head.seq, head: formatHead(head) };
}

function parseHead(text: string): Head {
  const [, seq, hash] = /^([1-9]\d{0,14}):([\da-f]{64})$/.exec(text.trim().toLowerCase()) ?? [];
  if (!hash) {
    throw usageError(`"${text}" is not a head. Write it as SEQ:HASH, as verify and status print it.`);
  }
  return { seq: Number(seq), hash };
}
