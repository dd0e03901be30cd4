const FRAME_MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a5;
const RLE_BLOCK = 1;
const MAX_FRAMES = 10_000;

/**
 * Splits a zstd stream into its frames (RFC 8878, 3.1), and throws if the last one is cut short. Deno's decoder
 * returns part of a cut frame without a word, and stops after the first.
 */
export function zstdFrames(bytes: Uint8Array): Uint8Array[] {
  const read = (at: number, length: number) => {
    if (at + length > bytes.length) throw new Error("unexpected end of data");
    return bytes.subarray(at, at + length).reduceRight((value, byte) => value * 256 + byte, 0);
  };
  const frames: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; read(at, 0)) {
    const start = at, magic = read(at, 4);
    if (magic >>> 4 === SKIPPABLE_MAGIC) {
      at += 8 + read(at + 4, 4);
      continue;
    }
    if (magic !== FRAME_MAGIC) throw new Error("not zstd data");
    const descriptor = read(at + 4, 1), singleSegment = descriptor >> 5 & 1;
    at += 5 + (1 - singleSegment) + [0, 1, 2, 4][descriptor & 3]! +
      [singleSegment, 2, 4, 8][descriptor >> 6]!;
    for (let last = 0; !last;) {
      const block = read(at, 3);
      last = block & 1;
      at += 3 + ((block >> 1 & 3) === RLE_BLOCK ? 1 : block >> 3);
    }
    if (descriptor & 4) at += 4;
    if (frames.push(bytes.subarray(start, at)) > MAX_FRAMES) throw new Error("too many frames");
  }
  return frames;
}
