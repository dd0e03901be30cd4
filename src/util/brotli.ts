import zlib from "node:zlib";

/** Throws if the stream is damaged, is cut short or holds more than `maxOutputLength`. */
export async function unbrotli(bytes: Uint8Array, limit: { maxOutputLength: number }): Promise<Uint8Array> {
  // Deno's node:zlib bounds the output but accepts a cut stream; DecompressionStream does the reverse.
  const output = zlib.brotliDecompressSync(bytes, limit);
  await ReadableStream.from([bytes as Uint8Array<ArrayBuffer>]).pipeThrough(new DecompressionStream("brotli"))
    .pipeTo(new WritableStream());
  return output;
}
