/** A changedetection.io backup: finding the watches, tags and settings in either of its layouts. */
import { decode } from "../extract/decode.ts";
import { type Backup, translateWatch } from "./changedetection_watch.ts";
import { checkCount, type Entry, type Reading, unreadable } from "./reading.ts";
import { type Fields, fieldsOf, isFields, isSet, textsOf } from "./values.ts";
import { readZip } from "./zip.ts";

/** Also inside a folder, where somebody has packed the data store by hand. */
const WANTED =
  /(?:^|\/)(?:changedetection|url-watches|([^/]{1,100})\/(watch|tag))\.json$|(?:^|\/)headers[^/]{0,99}\.txt$/;

const MAX_INHERITED = 1_000_000;

/** Translates every watch. The newer layout wins where a backup has both. */
export async function readBackup(bytes: Uint8Array): Promise<Reading> {
  const files = readZip(bytes, WANTED);
  const top = (name: string) => {
    const path = files.keys().find((path) => path === name || path.endsWith(`/${name}`));
    const fields = path === undefined ? undefined : parse(files.get(path)!);
    if (path && !fields) throw unreadable(`Its ${name} is not valid JSON. Make the backup again.`);
    return fields;
  };
  const byUuid = (kind: string) =>
    [...files].flatMap(([path, content]) => {
      const [, uuid, found] = WANTED.exec(path)!;
      return found === kind ? [[uuid!, parse(content)] as const] : [];
    });
  const current = top("changedetection.json"), separate = byUuid("watch");
  const old = current && separate.length > 0 ? undefined : top("url-watches.json");
  if (!current && !old && separate.length === 0) {
    throw unreadable(
      "It is not a changedetection.io backup: it has no changedetection.json or url-watches.json.",
    );
  }
  const watches = separate.length > 0 || current ? separate : Object.entries(fieldsOf(old?.watching));
  checkCount(watches.length);
  const settings = fieldsOf((current ?? old)?.settings), application = fieldsOf(settings.application);
  const backup: Backup = {
    application,
    requests: fieldsOf(settings.requests),
    headers: settings.headers,
    tags: new Map([...Object.entries(fieldsOf(application.tags)), ...byUuid("tag")]),
  };

  checkInherited(watches.map(([, watch]) => fieldsOf(watch)), backup);

  const entries: Entry[] = [];
  for (const [uuid, watch] of watches) {
    const where = `watch ${uuid.slice(0, 36)}`;
    entries.push(
      isFields(watch)
        ? await translateWatch(where, watch, backup)
        : { where, options: {}, notes: [], error: "Its settings are not valid JSON." },
    );
  }
  const notes = [
    isSet(application.notification_urls) &&
    "Its notification URLs were left out. Add them with monitor channel.",
    files.keys().some((path) => path.endsWith(".txt")) &&
    "Its headers.txt files were left out. Set them with --header.",
  ];
  return { entries, notes: notes.flatMap((message) => message ? [{ where: "the settings", message }] : []) };
}

/** Every watch gets a copy of its tags' and the global lists, so a small file can stand for a huge one. */
function checkInherited(watches: Fields[], { application, headers, tags }: Backup): void {
  const sizeOf = (owner: unknown) => Object.values(fieldsOf(owner)).filter(Array.isArray).flat().length;
  const global = sizeOf(application) + Object.keys(fieldsOf(headers)).length;
  const sizes = new Map([...tags].map(([uuid, tag]) => [uuid, sizeOf(tag)]));
  const tagged = watches.flatMap((watch) => textsOf(watch.tags)).reduce(
    (sum, uuid) => sum + (sizes.get(uuid) ?? 0),
    0,
  );
  if (tagged + global * watches.length > MAX_INHERITED) {
    throw unreadable(
      "Its watches inherit more than the limit of 1,000,000 rules from tags and global settings.",
    );
  }
}

function parse(bytes: Uint8Array): Fields | undefined {
  try {
    const value = JSON.parse(decode(bytes));
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
