/** Choosing the importer for a file. Each is loaded only when it is used. */
import { extname } from "node:path";
import { MonitorError, usageError } from "../core/errors.ts";
import { decode, isEncoding } from "../formats/decode.ts";
import { foreignJson, readJson } from "./json_file.ts";
import { type ImportedFile, unreadable } from "./reading.ts";

/** A file to import. */
export interface Source {
  /** `-` is standard input. */
  path: string;
  /** What messages call it, if not by its path. */
  name?: string;
  /** Puts an upload at `path`. It is called first, and only for a caller who is allowed to use it. */
  receive?(): Promise<void>;
  /** Its content. Throws if there is more than `maxBytes`. */
  read(maxBytes: number): Promise<Uint8Array>;
  /** The encoding of a text file that is not UTF-8 and does not say so. */
  encoding?: string;
}

/** The values of `--format`. `yaml` is ours if it has a top-level `watches`, and else urlwatch's. */
export const FORMATS = [
  "list",
  "csv",
  "bookmarks",
  "opml",
  "yaml",
  "urlwatch",
  "webchanges",
  "changedetection",
  "dwm",
  "distill",
  "sitemap",
  "xlsx",
] as const;

/** The name of a format. */
export type Format = typeof FORMATS[number];

const MIB = 1024 * 1024;
/** Bookmarks carry their icons, and a backup its screenshots. */
const MAX_TEXT_BYTES = 32 * MIB, MAX_ZIP_BYTES = 256 * MIB;
/** An export of as many watches as an import takes, at over 1,000 bytes each. */
const MAX_EXPORT_BYTES = 128 * MIB;
/** A spreadsheet may save all of its 1,048,576 rows, empty or not. */
const MAX_LINES = 1_100_000;

/** No list has such a line, and `monitor export | monitor import -` has no extension to go by. */
const YAML_KEY = /^(watches:|channels:|(url|navigate): +\S)|^\{\s*"watches"\s*:/m;
const SITEMAP_ROOT = /<([\w.-]{1,40}:)?(urlset|sitemapindex)[\s/>]/i;

const EXTENSIONS: [RegExp, Format][] = [
  [/^\.[ct]sv$/, "csv"],
  [/^\.xls[xm]$/, "xlsx"],
  [/^\.html?$/, "bookmarks"],
  [/^\.(opml|xml)$/, "opml"],
  [/^\.(ya?ml|json)$/, "yaml"],
  [/^\.zip$/, "changedetection"],
  [/^\.(sqlite3?|db)$/, "dwm"],
];

/** Reads a file as `format`, or else as its extension and its content say, or else as a list of URLs. */
export async function readSource(
  source: Source,
  chosen?: Format,
): Promise<ImportedFile & { format: Format }> {
  const { path, encoding, name = path === "-" ? "The input" : path } = source;
  if (encoding !== undefined && !isEncoding(encoding)) {
    throw usageError(`A file's encoding is a label such as windows-1252, and "${encoding}" is not one.`);
  }
  const named = chosen ?? EXTENSIONS.find(([pattern]) => pattern.test(extname(path).toLowerCase()))?.[1];
  try {
    if (named === "dwm") return { ...await (await import("./dwm.ts")).readDwm(path), format: named };
    const bytes = await source.read(named === "changedetection" ? MAX_ZIP_BYTES : MAX_EXPORT_BYTES);
    if (named === "xlsx" || (!chosen && named !== "changedetection" && isWorkbook(bytes))) {
      checkSize(name, bytes, "");
      return { ...(await import("./workbook.ts")).readWorkbook(bytes), format: "xlsx" };
    }
    if (named === "changedetection" && !/^\s*\{/.test(decode(bytes.subarray(0, 100)))) {
      return { ...await (await import("./changedetection.ts")).readBackup(bytes), format: named };
    }
    const text = decode(bytes, { encoding, html: named === "bookmarks" });
    const format = chosen ?? formatOf(text, name, named);
    if (format !== "yaml") checkSize(name, bytes, text);
    if (text.includes("\0")) {
      throw unreadable(
        "It holds NUL bytes, which text does not. Save a workbook as .xlsx or CSV, unpack a .gz, " +
          "name an archive's or a database's format with --format, or pass --file-encoding utf-16le.",
      );
    }
    const reading = await readText(text, format);
    if (encoding === undefined && text.includes("\ufffd")) refuseGarbled(reading);
    return reading;
  } catch (error) {
    if (!(error instanceof MonitorError) || error.code.startsWith("file_")) throw error;
    throw unreadable(`${name} cannot be imported. ${error.message}`);
  }
}

/** A pipe has no extension, and a download may have the wrong one. A ZIP lists its files' names at its end. */
function isWorkbook(bytes: Uint8Array): boolean {
  const textOf = (part: Uint8Array) => new TextDecoder().decode(part);
  return textOf(bytes.subarray(0, 2)) === "PK" &&
    textOf(bytes.subarray(-(2 ** 16))).includes("xl/workbook.xml");
}

/** Several tools write `.json` and `.xml`, and a pipe has no extension. */
function formatOf(text: string, path: string, byExtension?: Format): Format {
  if (byExtension === undefined || byExtension === "opml") {
    if (/^\s*</.test(text) && SITEMAP_ROOT.test(text.slice(0, 4096))) return "sitemap";
  }
  if (byExtension === undefined || byExtension === "yaml") {
    return foreignJson(text, path) ?? byExtension ?? (YAML_KEY.test(text) ? "yaml" : "list");
  }
  return byExtension;
}

function checkSize(name: string, bytes: Uint8Array, text: string): void {
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new MonitorError(
      "file_too_large",
      `${name} is over 32 MiB, the limit for its format. Split it into parts.`,
    );
  }
  if (text.split(/\r\n?|\n/, MAX_LINES + 1).length > MAX_LINES) {
    throw unreadable("It has more than 1,100,000 lines, the limit. Split it into parts.");
  }
}

async function readText(text: string, format: Format): Promise<ImportedFile & { format: Format }> {
  if (format === "list") return { ...(await import("./url_list.ts")).readUrlList(text), format };
  if (format === "csv") return { ...(await import("./csv.ts")).readCsv(text), format };
  if (format === "bookmarks") return { ...(await import("./bookmarks.ts")).readBookmarks(text), format };
  if (format === "opml") return { ...(await import("./opml.ts")).readOpml(text), format };
  if (format === "sitemap") return { ...(await import("./sitemap.ts")).readSitemap(text), format };
  if (format === "distill") {
    return { ...await (await import("./distill.ts")).readDistill(readJson(text)), format };
  }
  if (format === "changedetection") {
    return { ...await (await import("./changedetection.ts")).readDataFile(readJson(text)), format };
  }
  const { hasChannels, readYaml } = await import("./yaml_documents.ts");
  const documents = readYaml(text);
  if (format === "yaml" && documents.some(({ value, watchLines }) => watchLines || hasChannels(value))) {
    return { ...(await import("./own_yaml.ts")).readOwnYaml(documents), format };
  }
  const jobs = await (await import("./urlwatch.ts")).readJobs(documents);
  return { ...jobs, format: format === "yaml" ? "urlwatch" : format };
}

/** A URL or a rule with a letter lost would be a watch that never works. */
function refuseGarbled({ entries }: ImportedFile): void {
  for (const entry of entries) {
    if (!JSON.stringify([entry.title, entry.options]).includes("\ufffd")) continue;
    entry.error =
      "It is not valid UTF-8. Save the file as UTF-8, or pass --file-encoding, such as windows-1252.";
  }
}
