/** Reading the events that have moved out of the store. A segment is opened only when one of its events is needed. */
import { join } from "node:path";
import { causeOf, MonitorError } from "../../core/errors.ts";
import { sha256 } from "../../util/hash.ts";
import type { Db } from "../db.ts";
import { type BareRow, Block } from "./block.ts";

/** A sealed file of the events from `first` to `last`, whose times lie from `since` to `until`. */
export interface Segment {
  first: number;
  last: number;
  since: number;
  until: number;
  folder: string;
  file: string;
  bytes: number;
  hash: string;
}

/** Where a block is in its segment. */
export interface BlockPlace extends Pick<Segment, "first" | "last" | "since" | "until" | "bytes" | "hash"> {
  start: number;
}

/** Narrows a search. Both pairs of bounds are inclusive. */
export interface EventRange {
  first?: number;
  last?: number;
  since?: number;
  until?: number;
}

/** The segments, and the store's index of them. */
export class Archive {
  #latest: { first: number; block: Block } | undefined;

  constructor(private readonly db: Db) {}

  segments(): Segment[] {
    return this.db.all("SELECT * FROM segments ORDER BY first");
  }

  /** The store has every event after this one, and only some up to it. */
  through(): number {
    return this.db.value<number>("SELECT last FROM blocks WHERE cleared ORDER BY first DESC LIMIT 1") ?? 0;
  }

  /** The blocks that events have moved to and that reach into a span, in order. */
  places({ first = 0, last = Infinity, since = -Infinity, until = Infinity }: EventRange): BlockPlace[] {
    return this.db.all(
      "SELECT * FROM blocks WHERE cleared AND last >= ? AND first <= ? AND until >= ? AND since <= ? ORDER BY first",
      first,
      last,
      since,
      until,
    );
  }

  /** The first block from event `first` on that reaches a time. One whose successor is earlier only had a wrong clock. */
  placeAt(time: number, first: number): BlockPlace | undefined {
    const successor = `SELECT coalesce(
      (SELECT since FROM blocks WHERE first = ?1), (SELECT at FROM events WHERE seq = ?1))`;
    return this.places({ first, since: time })
      .find(({ last }) => (this.db.value<number>(successor, last + 1) ?? time) >= time);
  }

  /** The block that an event has moved to, if it has. */
  placeOf(seq: number): BlockPlace | undefined {
    const sql = "SELECT * FROM blocks WHERE first <= ? ORDER BY first DESC LIMIT 1";
    const place = this.db.get<BlockPlace & { cleared: number }>(sql, seq);
    return place?.cleared && seq <= place.last ? place : undefined;
  }

  /** The numbers between which a watch's events of some types have left the store, if any has. */
  moved(watch: number, types: readonly string[]): { first: number; last: number } | undefined {
    const span = this.db.get<{ first: number | null; last: number }>(
      `SELECT min(first) AS first, max(last) AS last FROM archived
       WHERE watch = ? AND type IN (SELECT value FROM json_each(?))`,
      watch,
      JSON.stringify(types),
    )!;
    return span.first === null ? undefined : { first: span.first, last: span.last };
  }

  /** A watch's events of some types within a span, one block's at a time. */
  *ofWatch(
    watch: number,
    types: readonly string[],
    span: EventRange,
    { newestFirst = false } = {},
  ): Generator<BareRow[]> {
    const { first = 0, last = Infinity, since = -Infinity, until = Infinity } = span,
      places = this.places(span);
    for (const place of newestFirst ? places.reverse() : places) {
      yield this.read(place).ofWatch(watch, types)
        .filter(({ seq, at }) => seq >= first && seq <= last && at >= since && at <= until);
    }
  }

  /** Throws `segment_missing` or `segment_damaged` unless the block is as it was written. */
  read({ first, start, bytes, hash }: BlockPlace): Block {
    if (this.#latest?.first === first) return this.#latest.block;
    const segment = this.db.get<Segment>(
      "SELECT * FROM segments WHERE first <= ? ORDER BY first DESC LIMIT 1",
      first,
    )!;
    const frame = new Uint8Array(bytes);
    try {
      using file = Deno.openSync(pathOf(segment));
      if (file.statSync().size !== segment.bytes) throw altered(segment);
      file.seekSync(start, Deno.SeekMode.Start);
      for (let filled = 0; filled < bytes;) filled += file.readSync(frame.subarray(filled)) ?? Infinity;
    } catch (error) {
      throw error instanceof MonitorError ? error : unreadable(segment, error);
    }
    if (sha256(frame) !== hash) throw altered(segment);
    return (this.#latest = { first, block: new Block(frame) }).block;
  }
}

/** Where a segment's file should be. */
export function pathOf({ folder, file }: Segment): string {
  return join(folder, file);
}

/** The whole file. Throws `segment_missing` or `segment_damaged` unless it is as it was sealed. */
export function checkSeal(segment: Segment): Uint8Array {
  let bytes: Uint8Array;
  try {
    bytes = Deno.readFileSync(pathOf(segment));
  } catch (error) {
    throw unreadable(segment, error);
  }
  if (sha256(bytes) !== segment.hash) throw altered(segment);
  return bytes;
}

function nameOf(segment: Segment): string {
  return `The segment ${pathOf(segment)}, with events ${segment.first} to ${segment.last},`;
}

function altered(segment: Segment): MonitorError {
  const message = `${nameOf(segment)} is damaged: it does not match its hash.`;
  return new MonitorError("segment_damaged", message, "restore_segment");
}

function unreadable(segment: Segment, error: unknown): MonitorError {
  const what = error instanceof Deno.errors.NotFound ? "is missing" : `cannot be read (${causeOf(error)})`;
  return new MonitorError("segment_missing", `${nameOf(segment)} ${what}.`, "restore_segment");
}
