/** How stored bytes are compressed. Their first four say which way it was, and a picture is stored as it came. */
import { Buffer } from "node:buffer";
import zlib from "node:zlib";

/** Brotli has no mark of its own, so this one is put before it. */
export const ZSTD_MARK = Buffer.from("28b52ffd", "hex"), BROTLI_MARK = Buffer.from("ceb2cf81", "hex");
const COLUMNS_MARK = Buffer.from("ceb2cf82", "hex");
/** What a snapshot's JSON has between the words of two lines. */
const BETWEEN_LINES = /("(?:,"[^{}]{0,100})?\},\{"text":")/;

/**
 * Brotli's qualities, with how many bytes each may take in a period, which is about 40 ms of work. They give a fifth and
 * a tenth less than zstd does. Below `MIN_BYTES` a body would gain too little from the slower one.
 */
const EFFORTS = [{ quality: 10, bytes: 48 * 1024 }, { quality: 5, bytes: 1024 * 1024 }];
const PERIOD_MS = 10_000, MIN_BYTES = 4 * 1024;
/** Zstd is the better choice above this, where there is no allowance. */
const MAX_SMALL_BYTES = 16 * 1024;

/** Works hard on the few bodies of an ordinary run, and is quick about the rest of a large one. */
export class Compressor {
  #periodEnds = 0;
  #left: typeof EFFORTS = [];

  compress(bytes: Uint8Array): Uint8Array {
    if (performance.now() >= this.#periodEnds) {
      this.#periodEnds = performance.now() + PERIOD_MS;
      this.#left = structuredClone(EFFORTS);
    }
    if (bytes.length < MIN_BYTES) return compressQuickly(bytes);
    const effort = this.#left.find((left) => left.bytes >= bytes.length);
    if (!effort) return zlib.zstdCompressSync(bytes);
    effort.bytes -= bytes.length;
    const columns = inColumns(bytes);
    return columns ? brotli(columns, effort.quality, COLUMNS_MARK) : brotli(bytes, effort.quality);
  }
}

/** For what is written again with each version. */
export function compressQuickly(bytes: Uint8Array): Uint8Array {
  return bytes.length > MAX_SMALL_BYTES ? zlib.zstdCompressSync(bytes) : brotli(bytes, 5);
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

function brotli(bytes: Uint8Array, quality: number, mark = BROTLI_MARK): Buffer {
  const { BROTLI_PARAM_QUALITY, BROTLI_PARAM_LGWIN } = zlib.constants;
  const params = { [BROTLI_PARAM_QUALITY]: quality, [BROTLI_PARAM_LGWIN]: 18 };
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
