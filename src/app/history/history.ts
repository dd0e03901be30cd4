/** Looking back at a watch: its changes, and any stored version. */
import { diffLines } from "../../change/diff.ts";
import { gistOf } from "../../change/gist.ts";
import { recordDiff } from "../../change/record_diff.ts";
import { showDiff } from "../../change/shown_diff.ts";
import { gistOfItem } from "../../change/title.ts";
import { MonitorError } from "../../core/errors.ts";
import { NO_DIFF, type ShownDiff } from "../../core/recorded/diff.ts";
import { heldEntries, type Repeat } from "../../core/recorded/group.ts";
import { type Snapshot, textOf } from "../../core/recorded/snapshot.ts";
import type { News, Silence } from "../../core/recorded/verdict.ts";
import { isoTime, parseTime } from "../../core/times/time.ts";
import { describeProduct } from "../../kinds/product/wording.ts";
import type { ImportedEvent, Reader } from "../../store/store.ts";
import { count } from "../../util/text.ts";
import type { Context } from "../context.ts";
import { watchesKnownAs, type WatchRef } from "../watches/find_watch.ts";
import { type Sighting, sightingOf, urlOf } from "./sightings.ts";
import {
  findVersionAmong,
  listVersions,
  type PastVersion,
  recordedDiffOf,
  seenAt,
  type VersionEvent,
} from "./versions.ts";

/** Names one version of a page. */
export interface VersionRef {
  version: number;
  /** When it was first seen. */
  at: string;
  hash: string;
  /** The hash of its picture's file, if it had one. */
  picture?: string;
  /** The monitor that saw it, if we did not. */
  imported_from?: string;
}

/** One move of a baseline. Every version of a product has `product`; only an alert has a title or items. */
export interface HistoryEntry extends VersionRef, ShownDiff, Partial<News> {
  status: PastVersion["type"];
  notification_seq: number | null;
  reason?: string;
  reason_code?: Silence["code"];
  /** The number that the watch follows, or a product's price. */
  number?: number;
  /** A list in a group: the first new items that were held back, and where each had been told; and how many there were. */
  repeats?: Omit<Repeat, "entry">[];
  repeat_count?: number;
  /** Whether its whole text is still stored. */
  stored: boolean;
}

const DEFAULT_LIMIT = 50;

/** A watch's changes, silenced ones included, newest first. The limit may be `Infinity`. */
export function readHistory(
  context: Context,
  name: WatchRef,
  query: { limit?: number; since?: string; before?: number },
): { name: string; url: string; has_more: boolean; history: HistoryEntry[] } {
  const limit = query.limit ?? DEFAULT_LIMIT;
  const since = query.since === undefined ? undefined : parseTime(query.since, context.now());
  return context.read((tx) => {
    const known = watchesKnownAs(tx, name), [{ spec }] = known;
    const range = { limit: limit === Infinity ? undefined : limit + 1, since, before: query.before };
    const events = versionsAmong(tx, known.map(({ id }) => id), range);
    const history = events.slice(0, limit).map((event, i) =>
      event.type === "version_imported" ? importedEntry(tx, event, events[i + 1]) : ownEntry(tx, event)
    );
    return { name: spec.name, url: spec.url, has_more: events.length > limit, history };
  });
}

/** A name may have been several watches' in turn. `before` continues in the one whose version it is. */
function versionsAmong(
  tx: Reader,
  watches: number[],
  range: { limit?: number; since?: number; before?: number },
): PastVersion[] {
  const { before } = range, isInLog = before !== undefined && before <= tx.log.head().seq;
  const owner = isInLog && watches.length > 1 ? watches.indexOf(tx.log.event(before).watch!) : -1;
  return watches.slice(Math.max(0, owner)).flatMap((id, i) =>
    listVersions(tx, id, { ...range, before: owner === -1 || i === 0 ? before : undefined })
  );
}

/** As `readHistory`, with each change in one line: as its alert told it, or as one would have. */
export function historyWithGists(
  ...[context, name, query]: Parameters<typeof readHistory>
): Omit<ReturnType<typeof readHistory>, "history"> & { history: (HistoryEntry & { gist: string })[] } {
  const { history, ...page } = readHistory(context, name, query);
  return { ...page, history: context.read((tx) => history.map((entry) => withGist(tx, entry))) };
}

/** An entry with its change in one line. */
export function withGist(tx: Reader, entry: HistoryEntry): HistoryEntry & { gist: string } {
  const gist = entry.notification_seq
    ? gistOfItem(tx.inbox.item(entry.notification_seq)!)
    : entry.repeat_count
    ? `${count(entry.repeat_count, "item")} told already`
    : entry.product
    ? describeProduct(entry.product)
    : gistOf(entry);
  return { ...entry, gist };
}

/** A version's whole text, before rules. */
export function readVersion(
  context: Context,
  name: WatchRef,
  at?: string,
): { name: string; text: string } & VersionRef & Sighting {
  return context.read((tx) => {
    const known = watchesKnownAs(tx, name), event = findVersionAmong(tx, known, at, context.now());
    const text = textOf(snapshotOf(tx, event).lines);
    return { name: known[0].spec.name, ...refOf(event), ...asAskedFor(tx, event, at, context.now()), text };
  });
}

/** What a reader of one version should know of it. */
export function asAskedFor(tx: Reader, event: PastVersion, which: string | undefined, now: number): Sighting {
  const sighting = sightingOf(tx, event, which, now), url = urlOf(tx, event);
  if (url === tx.watches.byId(event.watch!)!.spec.url) return sighting;
  return {
    ...sighting,
    notes: [...sighting.notes ?? [], `It was read from the watch's former address, ${url}`],
  };
}

/** A version that we saw, as a history lists it. */
export function ownEntry(tx: Reader, event: VersionEvent): HistoryEntry {
  const alert = event.type === "changed" ? tx.inbox.item(event.data.notification) : undefined;
  return {
    ...refOf(event),
    status: event.type,
    notification_seq: event.type === "changed" ? event.data.notification : null,
    reason: event.type === "changed" ? undefined : event.data.reason,
    reason_code: event.type === "changed_filtered" ? event.data.reason_code : undefined,
    stored: tx.snapshots.isKept(event.watch!, event.data.version.snapshot),
    number: event.data.version.number,
    product: event.data.version.product,
    ..."repeats" in event.data && event.data.repeats && {
      repeats: event.data.repeats.map(({ entry: _, ...shown }) => shown),
      repeat_count: heldEntries(event.data).length,
    },
    ...alert ? toldIn(alert) : showDiff(recordedDiffOf(tx, event)),
  };
}

/** The log has no diff for it, so that is worked out from the texts, as far as they are stored. */
function importedEntry(tx: Reader, event: ImportedEvent, next?: PastVersion): HistoryEntry {
  const earlier = next?.watch === event.watch
    ? next
    : listVersions(tx, event.watch!, { before: event.seq, limit: 1 })[0];
  const [before, after] = [earlier, event].map((one) =>
    one && tx.snapshots.keptBy(event.watch!, one.data.version.snapshot)?.lines
  );
  const diff = before && after ? recordDiff(diffLines(before, after), { before, after }) : NO_DIFF;
  return { ...refOf(event), status: event.type, notification_seq: null, stored: !!after, ...showDiff(diff) };
}

function toldIn(alert: ShownDiff & Partial<News>): ShownDiff & Partial<News> {
  const { title, new_items, new_item_count, edited_items, gone_items, added, removed, truncated, hunks } =
    alert;
  return { title, new_items, new_item_count, edited_items, gone_items, added, removed, truncated, hunks };
}

/** How results name a version. */
export function refOf(event: PastVersion): VersionRef {
  const { seq, type, data } = event, at = seenAt(event);
  if (type === "version_imported") {
    return { version: seq, at: isoTime(at), hash: data.version.hash, imported_from: data.source };
  }
  const { hash, files } = data.version, picture = files?.find(({ kind }) => kind === "picture")?.hash;
  return { version: seq, at: isoTime(at), hash, ...picture && { picture } };
}

/** A version's text, which must still be stored. */
export function snapshotOf(tx: Reader, event: PastVersion): Snapshot {
  const snapshot = tx.snapshots.keptBy(event.watch!, event.data.version.snapshot);
  if (snapshot) return snapshot;
  throw new MonitorError(
    "snapshot_pruned",
    `The text of version ${event.seq} (${isoTime(seenAt(event))}) was pruned or never kept.` +
      (event.type === "version_imported" ? "" : " The watch's history still has its recorded diff."),
  );
}
