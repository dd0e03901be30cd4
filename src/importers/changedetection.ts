/** changedetection.io's files: finding the watches, tags and settings in a backup, or in one file of it. */
import { decode } from "../formats/decode.ts";
import { readZip } from "../formats/zip.ts";
import { isObject, jsonOf } from "../util/json.ts";
import { readHistories } from "./changedetection_history.ts";
import { checkInherited, readShared } from "./changedetection_settings.ts";
import { translateWatch } from "./changedetection_watch.ts";
import {
  checkCount,
  type ForeignHistory,
  type ImportedFile,
  type ImportEntry,
  unreadable,
} from "./reading.ts";
import { type Fields, fieldsOf } from "./values.ts";

type ByUuid = (readonly [uuid: string, fields: unknown])[];

/** Also inside a folder, where somebody has packed the data store by hand. */
const WANTED =
  /(?:^|\/)(?:changedetection|url-watches|([^/]{1,100})\/(watch|tag|restock_diff))\.json$|(?:^|\/)headers[^/]{0,99}\.txt$/;

/** Translates every watch of a ZIP. The newer layout wins where a backup has both. */
export function readBackup(bytes: Uint8Array): Promise<ImportedFile> {
  const files = readZip(bytes, WANTED);
  if (!files) {
    throw unreadable("It is not a ZIP archive, or is damaged or encrypted. Download the backup again.");
  }
  const top = (name: string) => {
    const path = files.keys().find((path) => path === name || path.endsWith(`/${name}`));
    if (path === undefined) return undefined;
    const fields = jsonOf(decode(files.get(path)!));
    if (!isObject(fields)) throw unreadable(`Its ${name} is not valid JSON. Make the backup again.`);
    return fields;
  };
  const byUuid = (kind: string): ByUuid =>
    [...files].flatMap(([path, content]) => {
      const [, uuid, found] = WANTED.exec(path)!;
      return found === kind ? [[uuid!, jsonOf(decode(content))] as const] : [];
    });
  const current = top("changedetection.json"),
    separate = withRestock(byUuid("watch"), byUuid("restock_diff"));
  const old = current && separate.length > 0 ? undefined : top("url-watches.json");
  if (!current && !old && separate.length === 0) {
    throw unreadable(
      "It is not a changedetection.io backup: it has no changedetection.json or url-watches.json.",
    );
  }
  const watches = separate.length > 0 || current ? separate : Object.entries(fieldsOf(old?.watching));
  const notes = files.keys().some((path) => path.endsWith(".txt"))
    ? ["Its headers.txt files were left out. Set them with --header."]
    : [];
  const histories = readHistories(bytes);
  if (!histories) notes.push("Its history was left out, since it unpacks to over 512 MiB.");
  return translate(watches, fieldsOf((current ?? old)?.settings), byUuid("tag"), notes, histories);
}

/** The newest layout keeps a processor's settings in a file beside the watch's. */
function withRestock(watches: ByUuid, files: ByUuid): ByUuid {
  const settings = new Map(files.map(([uuid, file]) => [uuid, fieldsOf(file).restock_diff]));
  return watches.map(([uuid, watch]) => {
    const own = settings.get(uuid);
    return [uuid, own && isObject(watch) ? { ...watch, processor_config_restock_diff: own } : watch];
  });
}

/** Translates a `url-watches.json`, or the `watch.json` of one watch. */
export function readDataFile(file: unknown): Promise<ImportedFile> {
  const { watching, settings, url, uuid } = fieldsOf(file);
  if (url !== undefined) {
    const note =
      "A watch.json holds no tags and no global settings, such as the default interval, fetcher and " +
      "User-Agent, and a newer one no price limits. To keep them, import a backup ZIP.";
    return translate([[typeof uuid === "string" ? uuid : "1", file]], {}, [], [note]);
  }
  if (!isObject(watching)) {
    throw unreadable(
      "It holds no watches. A newer changedetection.io keeps each in a folder of its own, so import a backup ZIP.",
    );
  }
  return translate(Object.entries(watching), fieldsOf(settings), [], []);
}

async function translate(
  watches: ByUuid,
  settings: Fields,
  tags: ByUuid,
  notes: string[],
  histories?: Map<string, ForeignHistory>,
): Promise<ImportedFile> {
  checkCount(watches.length);
  const shared = await readShared(settings, tags);
  checkInherited(watches.map(([, watch]) => watch), shared);
  const entries: ImportEntry[] = [];
  for (const [uuid, watch] of watches) {
    const where = `watch ${uuid.slice(0, 36)}`;
    entries.push(
      isObject(watch)
        ? { ...await translateWatch(where, watch, shared), history: histories?.get(uuid) }
        : { where, options: {}, notes: [], error: "Its settings are not valid JSON." },
    );
  }
  return {
    entries,
    notes: [...shared.notes, ...notes].map((message) => ({ where: "the settings", message })),
  };
}
