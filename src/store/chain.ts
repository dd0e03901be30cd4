/** The hash chain, and the line that an event is exported as. `docs/reference/log-format.md` is the specification. */
import { MonitorError } from "../core/errors.ts";
import { type Event, EVENT_TYPES, type EventType } from "../core/events.ts";
import { isoTime } from "../core/times/time.ts";
import { upcast, versionOf } from "../core/upcast.ts";
import { canonicalJson, sha256 } from "../util/hash.ts";

/** An event as it is stored. `data` is canonical JSON. */
export interface Row {
  seq: number;
  at: number;
  type: string;
  v: number;
  watch: number | null;
  origin: string;
  data: string;
  hash: string;
  /** Of an archived event, whose hash is not stored: the `prev` with which `hashOf` has just worked it out. */
  hashedAfter?: string;
}

/** The last event of a log. */
export interface Head {
  seq: number;
  hash: string;
}

/** What comes before the first event. */
export const GENESIS: Head = { seq: 0, hash: "0".repeat(64) };

/** `SEQ:HASH` */
export function formatHead({ seq, hash }: Head): string {
  return `${seq}:${hash}`;
}

/** The hash of an event that follows `prev`. Its members are written in canonical order. */
export function hashOf(row: Omit<Row, "hash">, prev: string): string {
  return sha256(
    `{"at":"${isoTime(row.at)}","data":${row.data},"origin":${JSON.stringify(row.origin)},"prev":"${prev}",` +
      `"seq":${row.seq},"type":${JSON.stringify(row.type)},"v":${row.v},"watch":${row.watch}}`,
  );
}

/** An event as one line of JSON. */
export function toLine(row: Row, prev: string): string {
  return `{"seq":${row.seq},"at":"${isoTime(row.at)}","type":${JSON.stringify(row.type)},"v":${row.v},` +
    `"watch":${row.watch},"origin":${
      JSON.stringify(row.origin)
    },"data":${row.data},"prev":"${prev}","hash":"${row.hash}"}`;
}

/** Reads a line of `toLine`, however its JSON is spaced or ordered; `undefined` if it is not such a line. */
export function fromLine(line: string): (Row & { prev: string }) | undefined {
  try {
    const { seq, at, type, v, watch, origin, data, prev, hash, ...extra } = JSON.parse(line);
    const wellFormed = [seq, v, watch ?? 0].every(Number.isSafeInteger) && Object.keys(extra).length === 0 &&
      [type, origin, prev, hash].every((member) => typeof member === "string") &&
      isoTime(Date.parse(at)) === at;
    return wellFormed
      ? { seq, at: Date.parse(at), type, v, watch, origin, data: canonicalJson(data), prev, hash }
      : undefined;
  } catch {
    return undefined;
  }
}

const VERSIONS = new Map<string, number>(EVENT_TYPES.map((type) => [type, versionOf(type)]));

/** The event that a row holds, in the newest version of its type. */
export function toEvent({ seq, at, type, v, watch, origin, data }: Omit<Row, "hash">): Event {
  if (v > (VERSIONS.get(type) ?? -Infinity)) {
    const message = `Event ${seq} (${type}, version ${v}) is from a newer release.`;
    throw new MonitorError("store_too_new", message, "upgrade");
  }
  return { seq, at, type, watch, origin, data: upcast(type as EventType, v, JSON.parse(data)) } as Event;
}

/** The event in a line that stands on its own, if it matches its hash. */
export function readEvent(line: string): { event: Event; hash: string } | undefined {
  const row = fromLine(line);
  return row && hashOf(row, row.prev) === row.hash ? { event: toEvent(row), hash: row.hash } : undefined;
}

/** Why `row` cannot follow `head`, or `undefined` if it does. */
export function breakInChain(head: Head, row: Row & { prev?: string }): string | undefined {
  const expected = head.seq + 1;
  if (row.seq !== expected) {
    return `event ${expected} is missing or out of order: event ${row.seq} stands in its place`;
  }
  const intact = Math.abs(row.at) <= 8.64e15 && (row.prev ?? head.hash) === head.hash &&
    (row.hashedAfter === head.hash || hashOf(row, head.hash) === row.hash);
  return intact ? undefined : `event ${row.seq} does not match its hash: it was altered or moved`;
}
