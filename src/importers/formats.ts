/** Choosing the importer for a file. Each is loaded only when it is used. */
import { decode } from "../extract/decode.ts";
import { type Reading, unreadable } from "./reading.ts";

/** A file to import. */
export interface Source {
  /** `-` is standard input. */
  path: string;
  /** Its content. Throws if there is more than `maxBytes`. */
  read(maxBytes: number): Promise<Uint8Array>;
  /** The encoding of a text file that is not UTF-8 and has no byte-order mark. */
  encoding?: string;
}

/** The values of `--format`. */
export const FORMATS = ["list"] as const;

/** The name of a format. */
export type Format = typeof FORMATS[number];

const MIB = 1024 * 1024;

/** Reads a file. */
export async function readSource(
  source: Source,
  format: Format = "list",
): Promise<Reading & { format: Format }> {
  const text = decode(await source.read(32 * MIB), { encoding: source.encoding });
  if (text.includes("\0")) throw unreadable("It is not text.");
  return { ...(await import("./url_list.ts")).readUrlList(text), format };
}
