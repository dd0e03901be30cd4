/** How stored bytes are compressed. Their first four say which way it was, and a picture is stored as it came. */
import { Buffer } from "node:buffer";
import zlib from "node:zlib";

/** Brotli has no mark of its own, so this one is put before it. */
export const ZSTD_MARK = Buffer.from("28b52ffd", "hex"), BROTLI_MARK = Buffer.from("ceb2cf81", "hex");
const COLUMNS_MARK = Buffer.from("ceb2cf82", "hex");
/** What a snapshot's JSON has between the words of two lines. */
const BETWEEN_LINES = /("(?:,"[^{}]{0,100})?\},\{"text":")/;

/** Brotli gives an eighth less than zstd, and takes five times as long. This much of it a period is about 50 ms of work. */
const BROTLI_BYTES = 768 * 1024, PERIOD_MS = 10_000;

/** Uses brotli for the few bodies of an ordinary run, and zstd for the rest of a large one. */
export class Compressor {
  #period = { ends: 0, bytes: 0 };

  compress(bytes: Uint8Array): Uint8Array {
    const now = performance.now();
    if (now >= this.#period.ends) this.#period = { ends: now + PERIOD_MS, bytes: 0 };
    // Starting brotli costs as much as a few kilobytes do.
    this.#period.bytes += Math.max(bytes.length, 4096);
    if (this.#period.bytes > BROTLI_BYTES) return zlib.zstdCompressSync(bytes);
    const columns = inColumns(bytes);
    return columns ? brotli(columns, COLUMNS_MARK) : brotli(bytes, BROTLI_MARK);
  }
}

/** Whether some bytes start as compressed ones do. */
export function isCompressed(stored: Uint8Array): boolean {
  return [ZSTD_MARK, BROTLI_MARK, COLUMNS_MARK].some((mark) => hasMark(stored, mark));
}

/** May throw if they are damaged. */
export function decompress(stored: Uint8Array): Buffer {
  if (hasMark(stored, ZSTD_MARK)) return zlib.zstdDecompressSync(stored);
  if (hasMark(stored, BROTLI_MARK)) return zlib.brotliDecompressSync(stored.subarray(BROTLI_MARK.length));
  if (hasMark(stored, COLUMNS_MARK)) {
    return inRows(zlib.brotliDecompressSync(stored.subarray(COLUMNS_MARK.length)));
  }
  return Buffer.from(stored.buffer, stored.byteOffset, stored.length);
}

function brotli(bytes: Uint8Array, mark: Buffer): Buffer {
  const { BROTLI_PARAM_QUALITY, BROTLI_PARAM_LGWIN } = zlib.constants;
  const params = { [BROTLI_PARAM_QUALITY]: 6, [BROTLI_PARAM_LGWIN]: 18 };
  return Buffer.concat([mark, zlib.brotliCompressSync(bytes, { params })]);
}

/** A snapshot's words, and then all that stands between them, which compress better apart. JSON has no line feed. */
function inColumns(bytes: Uint8Array): Buffer | undefined {
  if (bytes.includes(0x0a)) return undefined;
  const parts = Buffer.from(bytes).toString("latin1").split(BETWEEN_LINES);
  return Buffer.from(
    [0, 1].flatMap((column) => parts.filter((_, i) => i % 2 === column)).join("\n"),
    "latin1",
  );
}

function inRows(columns: Buffer): Buffer {
  const words = columns.toString("latin1").split("\n"), between = words.splice((words.length + 1) / 2);
  return Buffer.from(words.map((part, i) => part + (between[i] ?? "")).join(""), "latin1");
}

function hasMark(stored: Uint8Array, mark: Buffer): boolean {
  return mark.equals(stored.subarray(0, mark.length));
}
