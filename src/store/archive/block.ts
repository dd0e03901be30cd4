/**
 * A block: some events in a row, as one Zstandard frame. A segment is a file of blocks. It leaves out each event's
 * number and hash, which follow from the first line. `docs/reference/log-format.md` is the specification.
 */
import { Buffer } from "node:buffer";
import zlib from "node:zlib";
import { hashOf, type Head, type Row } from "../chain.ts";

/** An event whose hash has not been worked out. */
export type BareRow = Omit<Row, "hash">;

const LEVEL = 9;

/** The frame for the events that follow `head`. */
export function packBlock(head: Head, rows: readonly Row[]): Uint8Array {
  const lines = rows.map(({ watch, type, v, at, origin, data }) =>
    `${watch ?? ""}\t${type}\t${v}\t${at}\t${JSON.stringify(origin)}\t${data}\n`
  );
  return zlib.zstdCompressSync(Buffer.from(`# after ${head.seq}:${head.hash}\n${lines.join("")}`), {
    params: { [zlib.constants.ZSTD_c_compressionLevel]: LEVEL },
  });
}

/** A frame's events. Each is parsed only when it is asked for. */
export class Block {
  /** The event before its first. */
  readonly after: Head;
  readonly #lines: string[];
  #rows: Row[] | undefined;

  constructor(frame: Uint8Array) {
    const lines = zlib.zstdDecompressSync(frame).toString().split("\n");
    const [seq, hash] = lines[0]!.slice("# after ".length).split(":");
    this.after = { seq: Number(seq), hash: hash! };
    this.#lines = lines.slice(1, -1);
  }

  /** All of them, with their hashes. */
  rows(): Row[] {
    let { hash } = this.after;
    return this.#rows ??= this.#lines.map((_, i) => {
      const row = this.#parse(i) as Row;
      row.hashedAfter = hash;
      row.hash = hash = hashOf(row, hash);
      return row;
    });
  }

  /** All of them, which is quicker without. */
  bareRows(): BareRow[] {
    return this.#rows ?? this.#lines.map((_, i) => this.#parse(i));
  }

  ofWatch(watch: number, types: readonly string[]): BareRow[] {
    const start = `${watch}\t`, found: BareRow[] = [];
    this.#lines.forEach((line, i) => line.startsWith(start) && found.push(this.#parse(i)));
    return found.filter(({ type }) => types.includes(type));
  }

  #parse(index: number): BareRow {
    const [watch, type, v, at, origin, data] = this.#lines[index]!.split("\t");
    return {
      seq: this.after.seq + 1 + index,
      at: Number(at),
      type: type!,
      v: Number(v),
      watch: watch === "" ? null : Number(watch),
      origin: JSON.parse(origin!),
      data: data!,
    };
  }
}
