/** Reading a response's body within the size limit. */
import { Buffer } from "node:buffer";
import zlib from "node:zlib";
import { messageOf, MonitorError } from "../core/errors.ts";
import { MAX_BODY_BYTES } from "../core/limits.ts";
import { headerOf, type HttpResponse } from "./client.ts";
import { gunzip } from "./gzip.ts";
import { zstdFrames } from "./zstd_frames.ts";
import { unbrotli } from "../util/brotli.ts";

/** The value of Accept-Encoding that `readBody` can live up to. */
export const ACCEPT_ENCODING = "gzip, deflate, br, zstd";

/** The whole body, decompressed. A body that is cut short or does not decode is an error, never less text. */
export async function readBody(response: HttpResponse): Promise<Uint8Array> {
  return await decodeBody(await readRawBody(response), response.headers["content-encoding"]);
}

/** The whole body, still compressed. */
export async function readRawBody(response: HttpResponse): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    if (Number(headerOf(response, "content-length")) > MAX_BODY_BYTES) throw tooLarge();
    for await (const chunk of chunksOf(response)) {
      if ((size += chunk.length) > MAX_BODY_BYTES) throw tooLarge();
      chunks.push(chunk);
    }
  } finally {
    response.body.destroy();
  }
  return Buffer.concat(chunks);
}

/** A body without the codings that its Content-Encoding names. */
export async function decodeBody(bytes: Uint8Array, encoding: string | string[] = []): Promise<Uint8Array> {
  const codings = [encoding].flat().join().toLowerCase().match(/[\w-]+/g) ?? [];
  for (const coding of codings.reverse().slice(0, 3)) {
    try {
      if (bytes.length > 0) bytes = await decompress(coding, bytes);
    } catch (error) {
      if ((error as { code?: string }).code === "ERR_BUFFER_TOO_LARGE") throw tooLarge();
      throw new MonitorError(
        "bad_encoding",
        `The body is labelled ${coding} but does not decode (${messageOf(error)}).`,
      );
    }
  }
  return bytes;
}

/** The body as it was sent. Throws at its end if it was broken off. */
export async function* chunksOf(response: HttpResponse): AsyncGenerator<Uint8Array> {
  yield* response.body;
  if (response.wasCut()) throw Object.assign(new Error("a reset in mid-body"), { code: "ECONNRESET" });
}

async function decompress(coding: string, bytes: Uint8Array): Promise<Uint8Array> {
  const limit = { maxOutputLength: MAX_BODY_BYTES };
  switch (coding) {
    case "gzip":
    case "x-gzip":
      return gunzip(bytes, limit);
    case "deflate":
      // Some servers leave out the zlib wrapper (RFC 9110, 8.4.1.2).
      return (bytes[0]! & 0x0f) === 8 ? zlib.inflateSync(bytes, limit) : zlib.inflateRawSync(bytes, limit);
    case "br":
      return await unbrotli(bytes, limit);
    case "zstd":
      return Buffer.concat(
        zstdFrames(bytes).map((frame) => {
          const output = zlib.zstdDecompressSync(frame, limit);
          limit.maxOutputLength = Math.max(1, limit.maxOutputLength - output.length);
          return output;
        }),
      );
    default:
      // "identity", or a mistake such as "utf-8", which browsers pass over too.
      return bytes;
  }
}

function tooLarge(): MonitorError {
  return new MonitorError(
    "too_large",
    `The body is over the limit of ${MAX_BODY_BYTES / 2 ** 20} MiB.`,
    "compare_modified",
  );
}
