/** How well each watch was checked in a period, so that a blind time does not pass for a quiet one. */
import { READING_TYPES } from "../../core/events.ts";
import { isoTime } from "../../core/times/time.ts";
import type { Reader } from "../../store/store.ts";
import { idsAmong } from "../watches/find_watch.ts";

/** One watch's checks in a period. */
export interface Coverage {
  name: string;
  read: number;
  failed: number;
  /** Its last reading up to the period's end, which may be from before its start. */
  last_read_at: string | null;
  /** Why its last check in the period failed, if it did. */
  failure?: string;
}

/** Those that ended the period failing come first. It may need the archive. */
export function coverageOf(tx: Reader, since: number, until: number, tags?: string[]): Coverage[] {
  const countOf = tx.log.counter(tx.log.seqsFrom([since, until + 1]));
  const ids = idsAmong(tx, { tags }) ?? Array.from({ length: tx.watches.nextId() - 1 }, (_, i) => i + 1);
  return [...new Set(ids)].flatMap((id): Coverage[] => {
    const state = tx.watches.byId(id), [failed = 0] = countOf(id, "failed");
    const read = READING_TYPES.reduce((sum, type) => sum + (countOf(id, type)[0] ?? 0), 0);
    if (!state || (read + failed === 0 && (state.removed || state.created_at > until))) return [];
    const reading = tx.log.lastOfWatch(id, READING_TYPES, until);
    const failure = failed > 0 ? tx.log.lastOfWatch(id, ["failed"], until) : undefined;
    return [{
      ...{ name: state.spec.name, read, failed, last_read_at: reading ? isoTime(reading.at) : null },
      failure: failure && failure.seq > (reading?.seq ?? 0) ? failure.data.error.message : undefined,
    }];
  }).sort((a, b) => Number(!a.failure) - Number(!b.failure));
}
