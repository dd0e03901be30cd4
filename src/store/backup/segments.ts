/** A backup carries the archive's segments in a table of its own, and so is one file that is still a store. */
import { join } from "node:path";
import { MonitorError } from "../../core/errors.ts";
import { sha256 } from "../../util/hash.ts";
import { Archive, checkSeal, type Segment } from "../archive/archive.ts";
import { writeDurably } from "../archive/seal.ts";
import type { Db } from "../db.ts";
import { damaged } from "../errors.ts";

/** A backup may come from anybody, and its segments' names become paths. */
const SEGMENT_NAME = /^events-\d+-\d+-[\da-f]+\.zst$/;

/** Puts each segment that can be read into a copy of the store, and gives those that the copy still lacks. */
export async function carrySegments(copy: Db): Promise<Segment[]> {
  const segments = new Archive(copy).segments();
  if (segments.length === 0) return [];
  copy.exec("CREATE TABLE IF NOT EXISTS carried_segments (file TEXT PRIMARY KEY, body BLOB NOT NULL) STRICT");
  for (const segment of segments) {
    const body = soundCopyOf(segment);
    if (body) copy.run("INSERT OR REPLACE INTO carried_segments VALUES (?, ?)", segment.file, body);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return segments.filter(({ file }) => !copy.get("SELECT 1 FROM carried_segments WHERE file = ?", file));
}

/**
 * Finds a backup's segments. One that is still where it was stays there. Any other is taken out of the backup, or
 * from one of the folders `nearby`, and written to `folder`.
 */
export async function unpackSegments(draft: Db, folder: string, nearby: string[]): Promise<void> {
  const carried = ({ file }: Segment) =>
    draft.hasTable("carried_segments")
      ? draft.value<Uint8Array>("SELECT body FROM carried_segments WHERE file = ?", file)
      : undefined;
  // The first release had no archive.
  for (const segment of draft.hasTable("segments") ? new Archive(draft).segments() : []) {
    if (!SEGMENT_NAME.test(segment.file)) {
      throw damaged(draft.path, "a segment's name was altered", "restore");
    }
    const own = carried(segment);
    // Also while the segment is still in its folder: the backup is for the day when it is not.
    if (own && sha256(own) !== segment.hash) {
      throw damaged(draft.path, `its copy of the segment ${segment.file} does not match its hash`, "restore");
    }
    if (soundCopyOf(segment)) continue;
    const body = own ??
      nearby.values().map((one) => soundCopyOf({ ...segment, folder: one })).find(Boolean);
    if (!body) continue;
    await writeDurably(folder, "segment.part", segment.file, [body]);
    draft.run("UPDATE segments SET folder = ? WHERE first = ?", folder, segment.first);
  }
  draft.exec("DROP TABLE IF EXISTS carried_segments");
  draft.all("PRAGMA incremental_vacuum");
}

/** Copies the segments that were unpacked to where they will stay. No segment has another's name. */
export async function settleSegments(draft: Db, from: string, to: string): Promise<void> {
  for (const { file } of new Archive(draft).segments().filter(({ folder }) => folder === from)) {
    await writeDurably(to, "segment.part", file, [Deno.readFileSync(join(from, file))]);
  }
  draft.run("UPDATE segments SET folder = ? WHERE folder = ?", to, from);
}

function soundCopyOf(segment: Segment): Uint8Array | undefined {
  try {
    return checkSeal(segment);
  } catch (error) {
    if (error instanceof MonitorError) return undefined;
    throw error;
  }
}
