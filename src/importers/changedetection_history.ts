/** The earlier texts in a changedetection.io backup. Each watch's folder has a list of times and the files for them. */
import { MonitorError } from "../core/errors.ts";
import { decode } from "../formats/decode.ts";
import { unpackZip } from "../formats/zip.ts";
import { unbrotli } from "../util/brotli.ts";
import type { ForeignHistory } from "./reading.ts";

const SOURCE = "changedetection.io";
const MIB = 1024 * 1024, MAX_PACKED_BYTES = 512 * MIB, MAX_TEXT_BYTES = 8 * MIB;
const TEXT_FILE = /\/[^/]+\.txt(\.br)?$/;
/** A newer release gives each processor but the one for text a list of its own. */
const LIST = /(?:^|\/)([^/]{1,100})\/history(?:-restock_diff)?\.txt$/;
/** Seconds since 1970, and a file, which an older release gave with its whole path. */
const LISTED = /^(\d{1,11})(?:\.\d+)?,(?:.*[/\\])?([^/\\]+?)(?:\.br)?$/;

/** Each watch's history by its uuid, or nothing if they are too large together. */
export function readHistories(bytes: Uint8Array): Map<string, ForeignHistory> | undefined {
  const files = textFilesIn(bytes), histories = new Map<string, ForeignHistory>();
  if (!files) return undefined;
  for (const [path, content] of files) {
    const uuid = LIST.exec(path)?.[1], folder = path.slice(0, path.lastIndexOf("/") + 1);
    if (uuid === undefined) continue;
    const { versions } = histories.getOrInsert(uuid, { source: SOURCE, versions: [] });
    for (const line of decode(content).split("\n").map((line) => line.trim()).filter(Boolean)) {
      const [, seconds, name] = LISTED.exec(line.slice(0, 1000)) ?? [];
      versions.push({ seen_at: Number(seconds) * 1000, read: () => textIn(files, folder + name) });
    }
  }
  return histories;
}

function textFilesIn(bytes: Uint8Array): Map<string, Uint8Array> | undefined {
  try {
    return unpackZip(bytes, (name) => TEXT_FILE.test(name), MAX_PACKED_BYTES)?.files;
  } catch (error) {
    if (error instanceof MonitorError) return undefined;
    throw error;
  }
}

/** Whatever the list says, the file may be there compressed or not. */
async function textIn(files: Map<string, Uint8Array>, path: string): Promise<string | undefined> {
  try {
    const packed = files.get(`${path}.br`);
    const bytes = packed ? await unbrotli(packed, { maxOutputLength: MAX_TEXT_BYTES }) : files.get(path);
    return bytes && bytes.length <= MAX_TEXT_BYTES ? new TextDecoder().decode(bytes) : undefined;
  } catch {
    return undefined;
  }
}
