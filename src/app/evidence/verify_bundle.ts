/** Checking a bundle with no store. Each step is one of those in `docs/reference/evidence.md`. */
import { Buffer } from "node:buffer";
import { leadsTo } from "../../change/patch.ts";
import { MonitorError, toFailure, usageError } from "../../core/errors.ts";
import type { Event, Version } from "../../core/events.ts";
import { isoTime } from "../../core/times/time.ts";
import { readZip } from "../../formats/zip.ts";
import { rootFromProof } from "../../proof/merkle.ts";
import { isKey, openNote, readCheckpoint, type TreeHead } from "../../proof/signed_note.ts";
import { readEvent } from "../../store/store.ts";
import { sha256 } from "../../util/hash.ts";
import { BODY, EARLIER, FILES, MANIFEST_TITLE } from "./bundle_format.ts";
import type { Stamp } from "./stamp.ts";

/** What a whole bundle shows. Part of the public contract. */
export interface Verified {
  ok: true;
  events: number;
  url: string;
  at: string;
  seen_at: string;
  next_seen_at: string | null;
  /** The checks nearest to `at` that failed, between those two readings. */
  failed_at: string[];
  /** Of the text. */
  hash: string;
  /** Whether it holds that text, and not only its hash. */
  has_text: boolean;
  /** These two are for a change: its notification, and when the earlier text was last seen. */
  notification_seq?: number;
  earlier_seen_at?: string;
  key: string;
  /** Whether the key was one that the caller expected. If not, anybody could have made the bundle. */
  pinned: boolean;
  stamp?: Stamp;
}

type Files = Map<string, Uint8Array>;

/** As a list of 50 pages, each as large as a page may be, could not pass this by much. */
export const MAX_BUNDLE_BYTES = 512 * 2 ** 20;

const MANIFEST = new RegExp(
  `^${MANIFEST_TITLE}\\nat (\\S+)\\nversion (\\d+)\\n((?:[\\da-f]{64}  \\S+\\n)+)$`,
);

/** Throws `log_invalid` at the first fault. `ca` holds the authorities that the reader trusts. */
export async function verifyBundle(
  bytes: Uint8Array,
  { expectKey, ca, maxBytes = MAX_BUNDLE_BYTES }: { expectKey?: string; ca?: string; maxBytes?: number } = {},
): Promise<Verified> {
  if (expectKey !== undefined && !isKey(expectKey.trim())) {
    throw usageError("That is not a key. Give all of NAME+ID+KEY, as its keeper gave it to you.");
  }
  const files = readZip(bytes, /[^/]$/, maxBytes) ??
    fail("it is no ZIP, is damaged, or holds a name twice");
  const textOf = (name: string) => textIn(files, name);
  const key = textOf(FILES.key).trimEnd();
  if (expectKey !== undefined && key !== expectKey.trim()) {
    fail(`${FILES.key} is not the key that was expected`);
  }
  const opened = (name: string) =>
    openNote(textOf(name), key) ?? fail(`${name} is not signed with the key in ${FILES.key}`);

  const [, at, versionSeq, listing] = MANIFEST.exec(opened(FILES.manifest)) ??
    fail(`${FILES.manifest} is no manifest`);
  checkListing(files, listing!);
  const head = readCheckpoint(opened(FILES.checkpoint)) ?? fail(`${FILES.checkpoint} is no checkpoint`);
  const events = provenEvents(files, FILES.events, head);

  const [defined, first, ...rest] = events, later = rest.filter(({ type }) => type !== "failed");
  if (
    !defined || !("spec" in defined.data) || !("url" in defined.data.spec) ||
    first?.seq !== Number(versionSeq) || !("kept" in first.data)
  ) {
    return fail(`${FILES.events} does not start with the watch and the version that the manifest names`);
  }
  if (events.some(({ watch }) => watch !== defined.watch)) fail(`${FILES.events} is not all of one watch`);
  const { version } = first.data, time = Date.parse(at!);
  const before = [first, ...later].findLast((event) => event.at <= time) ??
    fail("its version is from after the time in question");
  if (before !== first && !confirms(before, version)) {
    fail(`event ${before.seq} did not see that version`);
  }
  checkContent(files, "", version);
  const isChange = files.keys().some((name) => name === FILES.patch || name.startsWith(EARLIER));
  const change = isChange ? checkChange(files, first, head) : undefined;

  const stamp = files.has(FILES.stamp)
    ? await (await import("./stamp.ts")).readStamp(files.get(FILES.stamp)!, textOf(FILES.checkpoint), { ca })
      .catch((error) => fail(`${FILES.stamp} does not hold: ${toFailure(error).message.replace(/\.$/, "")}`))
    : undefined;
  const after = later.find((event) => event.at > time);
  return {
    ...{ ok: true, events: events.length, url: defined.data.spec.url, at: at!, seen_at: isoTime(before.at) },
    ...{
      next_seen_at: after ? isoTime(after.at) : null,
      failed_at: rest.filter(({ type }) => type === "failed").map((event) => isoTime(event.at)),
      hash: version.hash,
      has_text: files.has(FILES.text),
      ...change,
      key,
      pinned: expectKey !== undefined,
      stamp,
    },
  };
}

/** The change's own event has the earlier text's hash, which ties the two sides together. */
function checkChange(
  files: Files,
  change: Event,
  head: TreeHead,
): Pick<Verified, "notification_seq" | "earlier_seen_at"> {
  const events = provenEvents(files, EARLIER + FILES.events, head), [, first, last = first] = events;
  if (
    change.type !== "changed" || !first || !("kept" in first.data) || events.length > 3 ||
    first.data.version.hash !== change.data.old_hash ||
    events.some(({ watch, seq }) => watch !== change.watch || seq >= change.seq)
  ) {
    return fail(`${EARLIER}${FILES.events} is not of the version that this change replaced`);
  }
  const { version } = first.data;
  if (last !== first && (last!.seq < first.seq || !confirms(last!, version))) {
    fail(`event ${last!.seq} did not see the earlier version`);
  }
  checkContent(files, EARLIER, version);
  if (!leadsTo(textIn(files, FILES.patch), textIn(files, EARLIER + FILES.text), textIn(files, FILES.text))) {
    fail(`${FILES.patch} is not the difference between the two texts`);
  }
  return { notification_seq: change.data.notification, earlier_seen_at: isoTime(last!.at) };
}

/** Whether a later reading may have found this version again. */
function confirms(reading: Event, { hash }: Version): boolean {
  return reading.type === "unchanged" && hash.startsWith(reading.data.seen ?? "");
}

function textIn(files: Files, name: string): string {
  return Buffer.from(files.get(name) ?? fail(`${name} is missing`)).toString();
}

function checkListing(files: Files, listing: string): void {
  const listed = new Map(
    listing.trimEnd().split("\n").map((line) => line.split("  ").reverse() as [string, string]),
  );
  for (const [name, hash] of listed) {
    if (sha256(files.get(name) ?? fail(`${name} is missing`)) !== hash) {
      fail(`${name} was altered: it does not match the manifest`);
    }
  }
  const added = files.keys().find((name) => name !== FILES.manifest && !listed.has(name));
  if (added) fail(`${added} was added: the manifest does not list it`);
}

function provenEvents(files: Files, name: string, { size, root }: TreeHead): Event[] {
  const lines = textIn(files, name), json = textIn(files, FILES.proofs);
  let proofs: Record<number, unknown>;
  try {
    proofs = { ...JSON.parse(json) };
  } catch {
    fail(`${FILES.proofs} is not JSON`);
  }
  return lines.trimEnd().split("\n").map((line, i) => {
    const { event, hash } = readEvent(line) ??
      fail(`line ${i + 1} of ${name} is no event that matches its hash`);
    const path = [proofs[event.seq]].flat().slice(0, 64).map((step) => Buffer.from(String(step), "base64"));
    const reached = rootFromProof(Buffer.from(hash, "hex"), event.seq - 1, size, path);
    if (!reached || Buffer.from(reached).toString("base64") !== root) {
      fail(`event ${event.seq} is not in the checkpoint's log`);
    }
    return event;
  });
}

/** The manifest could be signed again by the keeper, but the log's hashes are under the stamp. */
function checkContent(files: Files, folder: string, { hash, raw_hash, files: named = [] }: Version): void {
  const hashOf = (kind: string) => named.find((file) => file.kind === kind)?.hash;
  const expected = new Map([[FILES.text, hash], [FILES.warc, hashOf("warc")], [
    FILES.picture,
    hashOf("picture"),
  ]]);
  for (const [path, bytes] of files) {
    const name = path.slice(folder.length);
    const isContent = path.startsWith(folder) && (expected.has(name) || name.startsWith(BODY));
    if (isContent && sha256(bytes) !== (expected.has(name) ? expected.get(name) : raw_hash)) {
      fail(`${path} is not the one that the log names`);
    }
  }
}

function fail(fault: string): never {
  throw new MonitorError("log_invalid", `The bundle does not verify: ${fault}.`);
}
