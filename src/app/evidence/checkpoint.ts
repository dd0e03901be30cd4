/** Signing the log's state. */
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { setImmediate as breathe } from "node:timers/promises";
import { parsePageUrl } from "../../core/address/url.ts";
import type { EventData } from "../../core/events.ts";
import { checkpointText, type Signer, signerOf } from "../../proof/signed_note.ts";
import { OWNERS } from "../../store/store.ts";
import type { Context } from "../context.ts";
import type { Stamp } from "./stamp.ts";

/** A checkpoint as the log holds it. */
export type Signed = EventData["checkpoint_signed"];

/** A checkpoint as results show it. Part of the public contract. */
export interface Checkpoint {
  /** How many events it covers. */
  size: number;
  root: string;
  key: string;
  /** The signed note. */
  checkpoint: string;
  /** `response` is the authority's answer, in base64. */
  stamp?: Stamp & { response: string };
}

/** The tree grows by this many events at a time, so that a server goes on answering. */
const EVENTS_A_STEP = 16_384;

/** The store's key, which is made at its first use. */
export function storeSigner(context: Context): Promise<Signer> {
  return context.existingStore.write(context, ({ secrets, log }) => {
    const seed = secrets.ownedBy(OWNERS.signingKey) ??
      secrets.get(secrets.put(OWNERS.signingKey, randomBytes(32).toString("base64")))!;
    return signerOf(`monitor/${log.storeId()}`, Buffer.from(seed, "base64"));
  });
}

/** Whether a public key has signed one of this log's checkpoints. */
export function hasSignedWith(context: Context, key: string): boolean {
  return context.read(({ log }) => log.checkpoints()).some(({ data }) => data.key === key);
}

/** The authority to ask: the one that was named, or else the environment's. */
export function authorityOf({ runtime }: Context, named?: string): string | undefined {
  return (named ?? runtime.settings.env.MONITOR_TSA) || undefined;
}

/** Signs the log as it stands, has an authority stamp that if one is named, and records both. */
export async function signLog(context: Context, tsa?: string): Promise<Signed> {
  context.require("review");
  const authority = tsa === undefined ? undefined : parsePageUrl(tsa), signer = await storeSigner(context);
  for (
    let branches;
    (branches = context.read(({ tree }) => tree.nextBranches(EVENTS_A_STEP))).length > 0;
    await breathe()
  ) {
    context.signal.throwIfAborted();
    await context.write(({ tree }) => tree.keep(branches!));
  }
  const { size, root } = context.read(({ log, tree }) => ({
    size: log.head().seq,
    root: tree.root(log.head().seq),
  }));
  const note = signer.sign(checkpointText({ origin: signer.name, size, root }));
  const stamp = authority && await (await import("./stamp.ts")).requestStamp(context, authority, note);
  const data = { size, note, key: signer.key, stamp: stamp && Buffer.from(stamp).toString("base64") };
  await context.write((tx) => tx.append({ type: "checkpoint_signed", watch: null, data }));
  return data;
}

/** A checkpoint, with what its stamp says. */
export async function describeCheckpoint(
  { runtime }: Context,
  { size, note, key, stamp }: Signed,
): Promise<Checkpoint> {
  const said = stamp
    ? await (await import("./stamp.ts")).readStamp(Buffer.from(stamp, "base64"), note, await runtime.policy())
    : undefined;
  return {
    size,
    root: note.split("\n")[2]!,
    key,
    checkpoint: note,
    stamp: said && { ...said, response: stamp! },
  };
}
