/** What the log and the store hold about one page at one time. */
import { MonitorError } from "../../core/errors.ts";
import {
  DEFINING_TYPES,
  type Event,
  type EventOf,
  READING_TYPES,
  type Version,
  VERSION_TYPES,
} from "../../core/events.ts";
import type { FileKind } from "../../core/recorded/files.ts";
import { textOf } from "../../core/recorded/snapshot.ts";
import { isoTime } from "../../core/times/time.ts";
import { expand, subjectOf, type WatchSpec } from "../../core/watch.ts";
import type { Reader } from "../../store/store.ts";
import { watchesKnownAs, type WatchRef } from "../watches/find_watch.ts";

/** One reading of a page, and what is kept of the version that it found. */
export interface Sighting {
  /** The watch as it was defined then. */
  spec: WatchSpec;
  version: Version;
  defined: Event;
  /** The observation that first saw this text. */
  first: Event;
  /** The reading itself: the last that succeeded up to the time in question. */
  before: Event;
  text?: string;
  files: Partial<Record<FileKind, Uint8Array>>;
}

/** What a page showed at a time, with what came of the checks around it. */
export interface Gathered extends Sighting {
  /** The first reading after that time. */
  after?: Event;
  /** Whether `after` found the same text. */
  stayed: boolean;
  /** Between those two, the checks that failed nearest to that time, on either side. */
  failures: EventOf<"failed">[];
  /** Before any further reading, the watch was set to read something else. */
  redefined: boolean;
}

type Observation = EventOf<typeof READING_TYPES[number]>;

/** A name may have been several watches' in turn. The one that last saw its page before `time` counts. */
export function gather(tx: Reader, name: WatchRef, time: number): Gathered {
  const { log } = tx, known = watchesKnownAs(tx, name);
  // Times have no index, but they rise with the numbers.
  const beforeSeq = log.seqsFrom([time + 1])[0]!;
  const [before] = known.flatMap(({ id }) =>
    log.ofWatch(id, READING_TYPES, { beforeSeq, until: time, limit: 1 })
  )
    .sort((a, b) => b.seq - a.seq);
  if (!before) {
    const [imported] = tx.versions.imported(known[0].id, { until: time, limit: 1 });
    throw new MonitorError(
      "unknown_version",
      `"${known[0].spec.name}" had not been read by ${isoTime(time)}.` +
        (imported
          ? ` Its text of that time was imported from ${imported.data.source}, and so is no evidence of ours.`
          : ""),
      "list_versions",
    );
  }
  const id = before.watch!, definitions = log.ofWatch(id, DEFINING_TYPES), seen = sightingOf(tx, before);
  const { first, version } = seen;
  const end = redefinitionAfter(before, definitions);
  const [after] = READING_TYPES.flatMap((type) => log.nextOfWatch(id, type, before.seq) ?? [])
    .filter(({ seq }) => seq < end).sort((a, b) => a.seq - b.seq);
  const failures = [
    ...log.ofWatch(id, ["failed"], { beforeSeq: Math.min(beforeSeq, end), since: before.at, limit: 1 }),
    ...[log.nextOfWatch(id, "failed", beforeSeq - 1) ?? []].flat(),
  ].filter(({ seq }) => seq > before.seq && seq < (after?.seq ?? end));
  const stayed = after?.type === "unchanged"
    ? first.type !== "change_held"
    : after?.data.version.hash === version.hash;
  return { ...seen, after, stayed, failures, redefined: !after && end < Infinity };
}

/** The two sides of a change: the last reading that found the earlier text, and the one that told of the later. */
export function gatherChange(tx: Reader, change: number): [earlier: Sighting, later: Sighting] {
  const event = tx.log.event(change) as Observation;
  const [last] = tx.log.ofWatch(event.watch!, [...VERSION_TYPES, "unchanged"], {
    beforeSeq: change,
    limit: 1,
  });
  return [sightingOf(tx, last!), sightingOf(tx, event)];
}

function sightingOf({ log, snapshots, files }: Reader, before: Observation): Sighting {
  const id = before.watch!;
  // An unchanged page has the baseline's text, and not that of a change which was held in between.
  const first = before.type === "unchanged"
    ? log.ofWatch(id, VERSION_TYPES, { beforeSeq: before.seq, limit: 1 })[0]!
    : before;
  const defined = log.ofWatch(id, DEFINING_TYPES, { beforeSeq: first.seq, limit: 1 })[0]!;
  const { version } = first.data, lines = snapshots.keptBy(id, version.snapshot)?.lines;
  return {
    ...{ spec: defined.data.spec, version, defined, first, before },
    text: lines && textOf(lines),
    files: Object.fromEntries((version.files ?? []).map(({ kind, hash }) => [kind, files.get(hash)])),
  };
}

/** The first event after a reading that has its watch read something else. What follows says nothing of that page. */
function redefinitionAfter(
  reading: Event,
  newestFirst: { seq: number; data: { spec: WatchSpec } }[],
): number {
  const definitions = newestFirst.map(({ seq, data }) => ({ seq, subject: subjectOf(expand(data.spec)) }));
  const { subject } = definitions.find(({ seq }) => seq < reading.seq)!;
  return definitions.findLast((one) => one.seq > reading.seq && one.subject !== subject)?.seq ?? Infinity;
}
