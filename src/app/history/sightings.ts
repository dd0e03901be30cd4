/** How sure it is that a page had a text at a time: when it was last seen, and what the checks found after that. */
import { DEFINING_TYPES, VERSION_TYPES } from "../../core/events.ts";
import { isoTime, parseTime } from "../../core/times/time.ts";
import { type Reader, unlessArchiveAway } from "../../store/store.ts";
import { count } from "../../util/text.ts";
import { isTime, type PastVersion } from "./versions.ts";

/** What is known around the time that was asked for. */
export interface Sighting {
  /** The last check up to that time that found this text. */
  last_seen_at?: string;
  /** How many checks failed between that and the next reading. */
  failed_checks?: number;
  /** Why the text may not be the one that was wanted. */
  notes?: string[];
}

const READINGS = [...VERSION_TYPES, "unchanged"] as const;
const END = Number.MAX_SAFE_INTEGER;

/** For the version that `which` has found. One that is named by its number or hash stands for no time. */
export function sightingOf(tx: Reader, event: PastVersion, which: string | undefined, now: number): Sighting {
  if (which !== undefined && !isTime(tx, which)) return {};
  const time = which === undefined ? now : parseTime(which, now, "end");
  const { notes = [], ...seen } = event.type === "version_imported"
    ? {}
    : unlessArchiveAway(() => checksAround(tx, event, time)) ??
      { notes: ["Whether checks failed around then is not known, since the archive cannot be read."] };
  if (which !== undefined && parseTime(which, now) > now) {
    notes.unshift("That time is in the future, so this is the latest version.");
  }
  const [, minutes] = /^(\d+) ?m( ago)?$/i.exec(which ?? "") ?? [];
  if (minutes) {
    notes.unshift(`${minutes}m is ${count(Number(minutes), "minute")}. For months, write ${minutes}mo.`);
  }
  return { ...seen, ...notes.length > 0 && { notes } };
}

/** If checks failed just before a version, or by default just now: when the page had last been read. */
export function readBeforeFailures(tx: Reader, watch: number, version = END): number | undefined {
  return unlessArchiveAway(() => {
    const [reading] = tx.log.ofWatch(watch, READINGS, { beforeSeq: version, limit: 1 });
    return reading && tx.log.wholeStretchOf(watch, ["failed"], reading.seq, version).last && reading.at;
  });
}

/** The address that a version was read from. */
export function urlOf({ log, watches }: Reader, { watch, seq }: PastVersion): string {
  const [defined] = log.ofWatch(watch!, DEFINING_TYPES, { beforeSeq: seq, limit: 1 });
  return (defined?.data ?? watches.byId(watch!)!).spec.url;
}

function checksAround({ log }: Reader, version: PastVersion, time: number): Sighting {
  const watch = version.watch!, seen = log.lastOfWatch(watch, READINGS, time) ?? version;
  const [next] = READINGS.flatMap((type) => log.nextOfWatch(watch, type, seen.seq) ?? [])
    .sort((a, b) => a.seq - b.seq);
  const failed = log.wholeStretchOf(watch, ["failed"], seen.seq, next?.seq ?? END);
  const held = log.wholeStretchOf(watch, ["change_held"], seen.seq, next?.seq ?? END).first;
  const last_seen_at = isoTime(seen.at), notes: string[] = [];
  if (failed.last) {
    const times = [...new Set([failed.first!.at, failed.last.at])].map(isoTime).join(" to ");
    const outcome = next
      ? `The next reading, at ${isoTime(next.at)}, found ${
        next.type === "unchanged" ? "the same" : "another"
      } text.`
      : "It has not been read since.";
    notes.push(
      `The page may not have shown this text then. It was last seen at ${last_seen_at}, and after that ` +
        `${
          count(failed.count, "check")
        } failed (${times}). ${outcome} The last failure: ${failed.last.data.error.message}`,
    );
  }
  if (held && held.at <= time) {
    notes.push(`A check at ${isoTime(held.at)} found another text, which was not yet confirmed.`);
  }
  return { last_seen_at, ...failed.count > 0 && { failed_checks: failed.count }, notes };
}
