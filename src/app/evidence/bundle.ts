/** One ZIP that shows an outsider what a page said at a time, or how it changed. It holds nothing of any other watch. */
import { Buffer } from "node:buffer";
import { zipSync } from "fflate";
import { patchOf } from "../../change/patch.ts";
import { MonitorError, usageError } from "../../core/errors.ts";
import type { ContentType } from "../../core/recorded/content_types.ts";
import type { PlacedHunk } from "../../core/recorded/diff.ts";
import { isoTime, parseTime } from "../../core/times/time.ts";
import { bodyIn } from "../../observe/warc.ts";
import { sha256 } from "../../util/hash.ts";
import type { Context } from "../context.ts";
import { diffVersions } from "../history/diff_versions.ts";
import type { WatchRef } from "../watches/find_watch.ts";
import { BODY, EARLIER, FILES, MANIFEST_TITLE } from "./bundle_format.ts";
import { authorityOf, type Checkpoint, describeCheckpoint, signLog, storeSigner } from "./checkpoint.ts";
import { gather, gatherChange, type Gathered, type Sighting } from "./gather.ts";

/** What a bundle is of: a watch's page at a time, by default now; or the change that a notification told of. */
export type Subject = { name: WatchRef; at?: string } | { seq: number };

/** A page at a time, as it was `asked` for; or a change, with its earlier side. */
export type Found =
  & { time: number }
  & (Gathered & { asked?: string; change?: undefined } | Sighting & { change: Change });

/** The notification's number, the earlier side, and the whole difference, before any rule. */
export interface Change {
  seq: number;
  earlier: Sighting;
  hunks: PlacedHunk[];
}

/** All that a bundle's page tells of. `names` are the other files in the bundle. */
export type Exhibit = Found & { checkpoint: Checkpoint; names: string[] };

/** A bundle as results describe it. Part of the public contract. */
export interface Bundled {
  name: string;
  url: string;
  at: string;
  version: number;
  /** The observations that bracket `at`. */
  seen_at: string;
  next_seen_at: string | null;
  /** These two are for a change: its notification, and when the earlier text was last seen. */
  notification_seq?: number;
  earlier_seen_at?: string;
  has_text: boolean;
  key: string;
  stamped_at: string | null;
  files: string[];
  notes: string[];
}

/** A page that is opened from a disk runs its scripts, so markup is kept as text. */
const EXTENSIONS: Partial<Record<ContentType, string>> = {
  pdf: "pdf",
  docx: "docx",
  xlsx: "xlsx",
  binary: "bin",
  image: "bin",
};

/** The note that matters most, which every front end shows. */
export const NO_TEXT = "The page's text is no longer stored, so the bundle has only its hash.";

/** Makes the bundle, with a new checkpoint unless one covers it already. `write` words its page. */
export async function makeBundle(
  context: Context,
  subject: Subject,
  write: (exhibit: Exhibit) => string,
  tsa?: string,
): Promise<{ bundled: Bundled; zip: Uint8Array; doubts: string[] }> {
  context.require("review");
  const found = "seq" in subject ? await findChange(context, subject.seq) : findPage(context, subject);
  const { spec, first, before, time, change } = found, after = found.change ? undefined : found.after;
  const seqs = seqsOf(found, ...found.change ? [] : [...found.failures, after]);
  const earlierSeqs = change ? seqsOf(change.earlier) : [];

  const signer = await storeSigner(context), authority = authorityOf(context, tsa);
  // The earliest stamp says the most.
  const covering = context.read(({ log }) => log.checkpoints(seqs.at(-1))).map(({ data }) => data).filter((
    { key },
  ) => key === signer.key);
  const signed = covering.find(({ stamp }) => stamp) ?? (authority ? undefined : covering[0]) ??
    await signLog(context, authority);
  const linesOf = (some: number[]) =>
    context.read(({ log }) => some.map((seq) => `${log.line(seq)}\n`).join(""));
  const proofs = context.read(({ tree }) =>
    Object.fromEntries([...earlierSeqs, ...seqs].map((seq) => [seq, tree.proof(seq, signed.size)]))
  );

  const all = {
    ...await contentOf(found, ""),
    [FILES.events]: linesOf(seqs),
    ...change && {
      ...await contentOf(change.earlier, EARLIER),
      [EARLIER + FILES.events]: linesOf(earlierSeqs),
      [FILES.patch]: patchOf([EARLIER + FILES.text, change.earlier.text!], [FILES.text, found.text!]),
    },
    [FILES.proofs]: `${JSON.stringify(proofs, null, 2)}\n`,
    [FILES.checkpoint]: signed.note,
    [FILES.stamp]: signed.stamp && Buffer.from(signed.stamp, "base64"),
    [FILES.key]: `${signer.key}\n`,
  };
  const files = new Map(
    Object.entries(all).flatMap(([name, content]) =>
      content === undefined ? [] : [[name, Buffer.from(content)]]
    ),
  );
  const checkpoint = await describeCheckpoint(context, signed);
  files.set(
    FILES.page,
    Buffer.from(write({ ...found, time, checkpoint, names: [...files.keys(), FILES.manifest] })),
  );
  const manifest = [
    MANIFEST_TITLE,
    `at ${isoTime(time)}`,
    `version ${first.seq}`,
    ...[...files].map(([name, bytes]) => `${sha256(bytes)}  ${name}`),
  ];
  files.set(FILES.manifest, Buffer.from(signer.sign(`${manifest.join("\n")}\n`)));
  return {
    zip: zipSync(Object.fromEntries(files)),
    doubts: doubtsIn(found),
    bundled: {
      ...{ name: spec.name, url: spec.url, at: isoTime(time), version: first.seq },
      ...{ seen_at: isoTime(before.at), next_seen_at: after ? isoTime(after.at) : null },
      ...change && { notification_seq: change.seq, earlier_seen_at: isoTime(change.earlier.before.at) },
      has_text: found.text !== undefined,
      ...{ key: signer.key, stamped_at: checkpoint.stamp?.at ?? null, files: [...files.keys()] },
      notes: gapsIn(found, checkpoint),
    },
  };
}

function findPage(context: Context, { name, at }: { name: WatchRef; at?: string }): Found {
  const now = context.now();
  if (at !== undefined && parseTime(at, now) > now) {
    throw usageError(`${at.replace(/\[.*/, "")} is in the future, of which there is no evidence.`);
  }
  const time = at === undefined ? now : Math.min(parseTime(at, now, "end"), now);
  return { ...context.existingStore.read((tx) => gather(tx, name, time)), time, asked: at };
}

/** Without both texts there is no difference to show, so that is refused. */
async function findChange(context: Context, seq: number): Promise<Found> {
  const store = context.existingStore, { diff, placed } = await diffVersions(context, { seq, raw: true });
  const [earlier, later] = store.read((tx) => gatherChange(tx, diff.to.version));
  if (earlier.text === undefined || later.text === undefined) {
    throw new MonitorError("snapshot_pruned", `The texts of notification ${seq} are no longer stored.`);
  }
  return { ...later, time: later.first.at, change: { seq, earlier, hunks: placed() } };
}

function seqsOf({ defined, first, before }: Sighting, ...more: ({ seq: number } | undefined)[]): number[] {
  return [...new Set([defined, first, before, ...more].flatMap((event) => event?.seq ?? []))];
}

/** The files of one version, by their names in a folder. */
async function contentOf(
  { version, text, files: { warc, picture } }: Sighting,
  folder: string,
): Promise<Record<string, string | Uint8Array | undefined>> {
  const isPng = version.files?.some(({ kind, media_type }) =>
    kind === "picture" && media_type === "image/png"
  );
  return {
    [folder + FILES.text]: text,
    [folder + FILES.warc]: warc,
    [folder + BODY + (EXTENSIONS[version.type!] ?? "txt")]: warc && await bodyIn(warc, version.raw_hash),
    [folder + FILES.picture]: isPng ? picture : undefined,
  };
}

/** Those of its gaps for which it may not show what the page said at its time. */
function doubtsIn(found: Found): string[] {
  const hasFailures = !found.change && found.failures.length > 0;
  return [found.text === undefined && NO_TEXT, ...hasFailures ? gapsAround(found) : []]
    .filter((note) => typeof note === "string");
}

/** What a bundle lacks, in sentences. */
export function gapsIn(found: Found, { stamp }: Checkpoint): string[] {
  const { text, files, change } = found;
  return [
    text === undefined && NO_TEXT,
    !files.warc && "The response itself was not kept, or has been pruned.",
    files.warc && change && !change.earlier.files.warc &&
    "The earlier response was not kept, or has been pruned.",
    ...found.change ? [] : gapsAround(found),
    !stamp && "No authority has stamped the checkpoint, so its times rest on the keeper's clock alone.",
    stamp && !stamp.verified &&
    "The stamp's authority was not verified, so anybody could have made the stamp, under any name.",
  ].filter((note) => typeof note === "string");
}

function gapsAround({ after, stayed, failures, redefined }: Gathered): (string | false | undefined)[] {
  return [
    ...failures.map(({ at, data }) =>
      `A check at ${isoTime(at)} failed, so the page may not have shown this text then: ${data.error.message}`
    ),
    redefined && "The watch was then set to read something else, so there is no later reading.",
    !after && !redefined && "The page has not been read since that time.",
    after && !stayed && "The next reading found another text, so the page may have changed before that time.",
  ];
}
