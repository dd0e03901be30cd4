/** Whether the store agrees with its segments. Readers trust it for the events that it has, and for which it lacks. */
import type { Row } from "../chain.ts";
import type { Db } from "../db.ts";
import { damaged } from "../errors.ts";
import { storedRows } from "../rows.ts";
import { Archive, type BlockPlace, checkSeal } from "./archive.ts";
import { mustStay } from "./clear.ts";

/** Takes the log's events in order, and throws at the first disagreement. */
export function archiveCheck(db: Db): (row: Row) => void {
  const archive = new Archive(db), through = archive.through();
  const segments = new Map(archive.segments().map((segment) => [segment.first, segment]));
  const spans = Map.groupBy(
    db.all<{ watch: number; type: string; first: number; last: number }>("SELECT * FROM archived"),
    ({ watch }) => watch,
  );
  const stayed = storedRows(db, 0);
  let next = stayed.next().value, place: BlockPlace | undefined;
  const fail = (what: string) => damaged(db.path, what, "restore");
  return (row) => {
    if (segments.has(row.seq)) checkSeal(segments.get(row.seq)!);
    if (row.type === "log_archived") {
      // A store that was built from a log has all of its events, and none of its segments.
      const { first, file, hash } = JSON.parse(row.data), known = segments.get(first);
      if (known && known.file === file && known.hash !== hash) {
        throw fail(`${file} is not the segment of event ${row.seq}`);
      }
    }
    if (row.seq > through) return;
    if (row.seq > (place?.last ?? 0)) place = archive.placeOf(row.seq);
    if (!place || row.at < place.since || row.at > place.until) {
      throw fail(`the index of the segments differs from the log at event ${row.seq}`);
    }
    if (next?.seq === row.seq) {
      const copy = next;
      if ((Object.keys(copy) as (keyof Row)[]).some((key) => row[key] !== copy[key])) {
        throw fail(`event ${row.seq} differs from its copy in the archive: it was altered`);
      }
      next = stayed.next().value;
      return;
    }
    const isKnown = row.watch === null ||
      spans.get(row.watch)?.some(({ type, first, last }) =>
        type === row.type && first <= row.seq && row.seq <= last
      );
    if (mustStay(row) || !isKnown) throw fail(`event ${row.seq} is missing, though the archive has a copy`);
  };
}
