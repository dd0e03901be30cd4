/** Writing the next segment. It needs no lock, and changes nothing in the store. */
import { join } from "node:path";
import { causeOf, MonitorError } from "../../core/errors.ts";
import { nodeCrypto, sha256 } from "../../util/hash.ts";
import { reportProgress } from "../../util/progress.ts";
import { breakInChain, GENESIS, type Head, type Row } from "../chain.ts";
import type { Db } from "../db.ts";
import { damaged } from "../errors.ts";
import { Log } from "../log.ts";
import { readRows, rowAt } from "../rows.ts";
import { Archive, type BlockPlace, type Segment } from "./archive.ts";
import { packBlock } from "./block.ts";

/** A segment that is whole on its disk. */
export interface Sealed {
  segment: Segment;
  places: BlockPlace[];
}

/** A block is read whole for any one of its events, and cleared from the store in one transaction. */
const BLOCK_EVENTS = 8_192, BLOCK_CHARS = 2 ** 21;
const SEGMENT_EVENTS = 1_000_000, SEGMENT_BYTES = 2 ** 25;

/** Seals the oldest events that no segment has, up to `through`, if there are any. `pause` is awaited after each block. */
export async function sealNext(
  db: Db,
  through: number,
  folder: string,
  pause: () => Promise<void>,
): Promise<Sealed | undefined> {
  const places: BlockPlace[] = [], frames: Uint8Array[] = [], whole = nodeCrypto().createHash("sha256");
  const sealed = new Archive(db).segments().at(-1)?.last ?? 0;
  let head: Head = sealed === 0 ? GENESIS : rowAt(db, sealed), bytes = 0;
  for (const rows of blocksAfter(db, head, Math.min(through, sealed + SEGMENT_EVENTS))) {
    const frame = packBlock(head, rows);
    head = rows.at(-1)!;
    reportProgress("Archiving", head.seq, through);
    const times = timesOf(rows.map(({ at }) => ({ since: at, until: at })));
    places.push({
      first: rows[0]!.seq,
      last: head.seq,
      ...times,
      start: bytes,
      bytes: frame.length,
      hash: sha256(frame),
    });
    frames.push(frame);
    whole.update(frame);
    if ((bytes += frame.length) >= SEGMENT_BYTES) break;
    await pause();
  }
  if (places.length === 0) return undefined;
  const hash = whole.digest("hex"), first = sealed + 1, last = head.seq;
  // With its hash in its name, it never takes the place of another store's, or of another copy's of this one.
  const file = `events-${[first, last].map((seq) => String(seq).padStart(12, "0")).join("-")}-${
    hash.slice(0, 12)
  }.zst`;
  await writeDurably(folder, `${new Log(db).storeId()}.part`, file, frames);
  return { segment: { first, last, ...timesOf(places), folder, file, bytes, hash }, places };
}

function* blocksAfter(db: Db, head: Head, last: number): Generator<Row[]> {
  let rows: Row[] = [], chars = 0;
  for (const row of readRows(db, head.seq)) {
    if (head.seq >= last) break;
    // A block has no hashes, so sealing an altered event would make it pass for a true one.
    const fault = breakInChain(head, row);
    if (fault) throw damaged(db.path, `${fault}. It was not archived`, "restore");
    rows.push(head = row);
    if (rows.length < BLOCK_EVENTS && (chars += row.data.length) < BLOCK_CHARS) continue;
    yield rows;
    [rows, chars] = [[], 0];
  }
  if (rows.length > 0) yield rows;
}

function timesOf(parts: { since: number; until: number }[]): { since: number; until: number } {
  return {
    since: parts.reduce((least, { since }) => Math.min(least, since), Infinity),
    until: parts.reduce((most, { until }) => Math.max(most, until), -Infinity),
  };
}

/** Writes a segment, which is whole on its disk before it has its name. */
export async function writeDurably(
  folder: string,
  draftName: string,
  name: string,
  frames: Uint8Array[],
): Promise<void> {
  const draft = join(folder, draftName);
  try {
    await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
    await Deno.writeFile(draft, ReadableStream.from(frames), { mode: 0o600 });
    await sync(draft, { write: true });
    await Deno.rename(draft, join(folder, name));
    await syncFolder(folder);
  } catch (error) {
    await Deno.remove(draft).catch(() => {});
    const cause = causeOf(error);
    throw new MonitorError(
      "file_unwritable",
      `Cannot write a segment in ${folder} (${cause}). Nothing was lost.`,
    );
  }
}

/** Makes the names in a folder durable. */
export async function syncFolder(folder: string): Promise<void> {
  if (Deno.build.os !== "windows") await sync(folder, { read: true });
}

async function sync(path: string, access: Deno.OpenOptions): Promise<void> {
  const file = await Deno.open(path, access);
  using _closed = file;
  await file.sync();
}
