/** A watch's versions: the events that moved its baseline. A version's number is its event's. */
import { MonitorError } from "../../core/errors.ts";
import { type EventOf, VERSION_TYPES } from "../../core/events.ts";
import { LEARNING_DEPTH, MAX_RESTS } from "../../core/limits.ts";
import { NO_DIFF, type RecordedDiff } from "../../core/recorded/diff.ts";
import { isoTime, parseTime } from "../../core/times/time.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Past } from "../../quiet/noise/evidence.ts";
import type { ImportedEvent, Reader } from "../../store/store.ts";

/** An event that moved a baseline. */
export type VersionEvent = EventOf<typeof VERSION_TYPES[number]>;

/** A version that can be looked at: one of our own, or an imported one. */
export type PastVersion = VersionEvent | ImportedEvent;

/** When a version was first seen, by us or by the monitor that it came from. */
export function seenAt(event: PastVersion): number {
  return event.type === "version_imported" ? event.data.seen_at : event.at;
}

/** A watch's versions, newest first: its own, and then the imported ones. `before` is a version's number. */
export function listVersions(
  tx: Reader,
  watch: number,
  { limit, since, before }: { limit?: number; since?: number; before?: number } = {},
): PastVersion[] {
  const from = before === undefined ? undefined : tx.versions.importedAs(watch, before);
  const own = from ? [] : tx.log.ofWatch(watch, VERSION_TYPES, { limit, since, beforeSeq: before });
  const range = { since, until: from && seenAt(from) - 1, limit: limit && limit - own.length };
  return [...own, ...tx.versions.imported(watch, range)];
}

/** The change that made a notification, if one did. `event` is the notification's own. */
export function changeBehind(
  tx: Reader,
  { seq, watch, event }: { seq: number; watch: number | null; event: number },
): EventOf<"changed"> | undefined {
  const [change] = watch === null ? [] : tx.log.ofWatch(watch, ["changed"], { beforeSeq: event, limit: 1 });
  return change?.data.notification === seq ? change : undefined;
}

/** The version of our own that another followed. */
export function versionBefore(tx: Reader, { watch, seq }: VersionEvent): VersionEvent | undefined {
  return tx.log.ofWatch(watch!, VERSION_TYPES, { beforeSeq: seq, limit: 1 })[0];
}

/** How many earlier texts a feed's entries are looked for in. */
export const HISTORY_DEPTH = 8;

/** How much of its earlier texts' JSON noise removal learns from. */
const MAX_LEARNING_CHARS = 4_000_000;

/** The diff that was recorded with a version. */
export function recordedDiffOf(tx: Reader, event: VersionEvent): RecordedDiff {
  if (event.type === "changed_filtered") return event.data.diff;
  const { added, removed, truncated } =
    (event.type === "changed" && tx.inbox.item(event.data.notification)) ||
    NO_DIFF;
  return { added, removed, truncated };
}

/** What noise removal learns from: the latest texts that were read as the baseline was, as far as they are stored. */
export function recentPast(tx: Reader, watch: number, now: number): Past<string> {
  const events = tx.log.recentOfWatch(watch, VERSION_TYPES, LEARNING_DEPTH);
  const texts: Past<string>["texts"] = [];
  let room = MAX_LEARNING_CHARS;
  for (const { type, at, data: { version } } of events) {
    const text = tx.snapshots.json(version.snapshot);
    if (text === undefined) break;
    texts.push({ text, at });
    room -= text.length;
    if (room < 0 || type === "baseline_created") break;
  }
  const lastRest = tx.log.recentOfWatch(watch, ["unchanged"], 1)[0]?.seq ?? 0;
  return { texts, streak: events.filter(({ seq }) => seq > lastRest).length, now };
}

/** How many checks have found a watch's baseline unchanged, up to `MAX_RESTS`. */
export function recentRests({ log }: Reader, watch: number): number {
  const since = log.recentOfWatch(watch, VERSION_TYPES, 1)[0]?.seq ?? 0;
  return log.recentOfWatch(watch, ["unchanged"], MAX_RESTS).filter(({ seq }) => seq > since).length;
}

/** The snapshots of a watch's latest versions at its present address, as far as they are stored. */
export function recentTexts(tx: Reader, watch: number): string[] {
  const texts: string[] = [];
  for (const event of tx.log.recentOfWatch(watch, VERSION_TYPES, HISTORY_DEPTH)) {
    const text = tx.snapshots.json(event.data.version.snapshot);
    if (text !== undefined) texts.push(text);
    if (event.type === "baseline_created" && !event.data.same_page) break;
  }
  return texts;
}

const HASH = /^[\da-f]{12,64}$/, COMPACT_DATE = /^(19|20)\d\d[01]\d[0-3]\d$/;

/** Whether `which` is neither a version's number nor a hash. 20261001 is a date, in a log of fewer events. */
export function isTime(tx: Reader, which: string): boolean {
  if (COMPACT_DATE.test(which)) return Number(which) > tx.log.head().seq;
  return !HASH.test(which) && !/^\d+$/.test(which);
}

/** The version that `which` means: a number, the start of a hash, or a time at which it was current. Default: the latest. */
export function findVersion(
  tx: Reader,
  { id, spec }: WatchState,
  which: string | undefined,
  now: number,
): PastVersion {
  const latest = (beforeSeq?: number) => tx.log.ofWatch(id, VERSION_TYPES, { beforeSeq, limit: 1 })[0];
  const none = (what: string) => {
    throw new MonitorError("unknown_version", `"${spec.name}" ${what}.`, "list_versions");
  };
  const imported = (until?: number) => tx.versions.imported(id, { until, limit: 1 })[0];
  if (which === undefined) {
    return latest() ?? imported() ?? none("has not been read successfully yet");
  }
  if (HASH.test(which)) {
    return tx.versions.withHash(id, which) ??
      none(`has no version with the hash ${which}`);
  }
  if (!isTime(tx, which)) {
    const found = latest(Number(which) + 1);
    const asYear = /^(19|20)\d\d$/.test(which) ? `. For the end of that year, write ${which}-12` : "";
    return found?.seq === Number(which)
      ? found
      : tx.versions.importedAs(id, Number(which)) ?? none(`has no version ${which}${asYear}`);
  }
  const until = parseTime(which, now, "end");
  const found = tx.log.lastOfWatch(id, VERSION_TYPES, until) ?? imported(until) ??
    none(`had not been read by ${isoTime(until)}${whenFirstRead(tx, id)}`);
  if (found.type !== "version_imported" || until < (found.data.replaced_at ?? Infinity)) return found;
  throw new MonitorError(
    "snapshot_pruned",
    `${found.data.source} saw "${spec.name}" change at ${
      isoTime(found.data.replaced_at!)
    }, but that text did ` +
      `not come with the import. The version before it is ${found.seq}.`,
  );
}

/** As `findVersion`, in the first of some watches that has it. A name may have been several watches' in turn. */
export function findVersionAmong(
  tx: Reader,
  [first, ...earlier]: [WatchState, ...WatchState[]],
  which: string | undefined,
  now: number,
): PastVersion {
  try {
    return findVersion(tx, first, which, now);
  } catch (error) {
    const [next, ...rest] = earlier,
      isUnknown = error instanceof MonitorError && error.code === "unknown_version";
    if (!isUnknown || !next || which === undefined) throw error;
    return findVersionAmong(tx, [next, ...rest], which, now);
  }
}

/** A watch's earliest version, if it has any. */
export function firstVersion(tx: Reader, watch: number): PastVersion | undefined {
  return tx.versions.firstImported(watch) ?? tx.log.nextOfWatch(watch, "baseline_created", 0);
}

function whenFirstRead(tx: Reader, watch: number): string {
  const first = firstVersion(tx, watch);
  return first ? `. Its first version, ${first.seq}, is of ${isoTime(seenAt(first))}` : "";
}
