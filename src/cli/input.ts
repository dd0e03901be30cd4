import { Buffer } from "node:buffer";
import type { LogFile } from "../app/audit/audit.ts";
import { causeOf, MonitorError } from "../core/errors.ts";
import { endProgress } from "./progress/show.ts";

/** Standard input. No progress is shown from then on, since somebody may type it, or answer a program that writes it. */
export function standardInput(): ReadableStream<Uint8Array<ArrayBuffer>> {
  endProgress();
  return Deno.stdin.readable;
}

/** Opens a file that the user named; `-` is standard input. */
function openInput(path: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  try {
    if (path === "-") return standardInput();
    if (Deno.statSync(path).isDirectory) throw new Error("it is a folder");
    return Deno.openSync(path).readable;
  } catch (error) {
    throw new MonitorError(
      "file_unreadable",
      `${path} cannot be read: ${causeOf(error)}.`,
    );
  }
}

/** A whole file. One that is longer than `maxBytes` is refused without being read to its end. */
export async function readInput(path: string, maxBytes: number): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of openInput(path)) {
    if ((size += piece.length) > maxBytes) {
      throw new MonitorError(
        "file_too_large",
        `${path === "-" ? "The input" : path} is over ${maxBytes / 2 ** 20} MiB, the limit for its format. ` +
          "Split it into parts.",
      );
    }
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

/** No event comes near this, so a longer line is refused before it fills the memory. */
const MAX_LINE_CHARS = 16_000_000;

/** An exported log, read a piece at a time. */
export function openLog(path: string): LogFile {
  const stream = openInput(path).pipeThrough(new TextDecoderStream());
  async function* lines(): AsyncGenerator<string[]> {
    let rest = "";
    for await (const piece of stream) {
      const batch = piece.split("\n");
      batch[0] = rest + batch[0];
      rest = batch.pop()!;
      yield batch;
      if (rest.length > MAX_LINE_CHARS) break;
    }
    yield [rest];
  }
  return { name: path === "-" ? "on standard input" : path, lines: lines() };
}
