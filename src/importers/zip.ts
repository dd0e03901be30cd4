import { Buffer } from "node:buffer";
import { Unzip, UnzipInflate, unzipSync } from "fflate";
import { MonitorError } from "../core/errors.ts";
import { unreadable } from "./reading.ts";

const MAX_ZIP_ENTRIES = 200_000;
const MAX_UNPACKED_BYTES = 64 * 1024 * 1024;
/** Deflate expands at most about 1,000 times, so one step cannot overshoot the limit by much. */
const STEP_BYTES = 16 * 1024;

/** The entries whose names match, unpacked in memory. No name is ever used as a path. */
export function readZip(bytes: Uint8Array, wanted: RegExp): Map<string, Uint8Array> {
  try {
    const files = unpack(bytes, wanted);
    if (files) return files;
  } catch (error) {
    if (error instanceof MonitorError) throw error;
  }
  throw unreadable("It is not a ZIP archive, or is damaged or encrypted. Download the backup again.");
}

function unpack(bytes: Uint8Array, wanted: RegExp): Map<string, Uint8Array> | undefined {
  let entries = 0, size = 0;
  const listed = new Set<string>();
  // The directory says what there must be. Its sizes can lie, so the content is counted as it streams.
  unzipSync(bytes, {
    filter({ name }) {
      if (++entries > MAX_ZIP_ENTRIES) {
        throw unreadable("It has more than 200,000 entries, the limit for a ZIP.");
      }
      if (wanted.test(name)) listed.add(name);
      return false;
    },
  });
  const files = new Map<string, Uint8Array>();
  const stream = new Unzip((file) => {
    if (!listed.has(file.name)) return;
    const pieces: Uint8Array[] = [];
    file.ondata = (error, piece, last) => {
      if (error) throw error;
      if ((size += piece.length) > MAX_UNPACKED_BYTES) {
        throw unreadable("Its settings unpack to more than the limit of 64 MiB.");
      }
      pieces.push(piece);
      if (last) files.set(file.name, Buffer.concat(pieces));
    };
    file.start();
  });
  stream.register(UnzipInflate);
  for (let at = 0; at < bytes.length && files.size < listed.size; at += STEP_BYTES) {
    stream.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
  }
  return files.size === listed.size ? files : undefined;
}
