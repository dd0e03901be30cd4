/** What the log names and the store lacks, outside the log itself: secrets, the signing key and segments. */
import { secretsOf } from "../core/watch.ts";
import { type Archive, pathOf, type Segment } from "./archive/archive.ts";
import { exists } from "./header.ts";
import { OWNERS } from "./secrets.ts";
import type { Reader } from "./transaction.ts";

/** One secret, with the name of the watch or the channel that needs it. */
export interface MissingSecret {
  id: string;
  of: "watch" | "channel";
  name: string;
  /** What it is to its owner, such as `password`. */
  slot: string;
  paused?: boolean;
}

/** All that a store lacks. */
export interface Missing {
  secrets: MissingSecret[];
  /** It has signed a checkpoint, and has no key now. */
  key: boolean;
  segments: Segment[];
}

/** It opens no segment. */
export function missingIn({ watches, outbox, secrets, log }: Reader): Missing {
  const ofWatches = watches.withSecrets().flatMap(({ spec }) =>
    secretsOf(spec).map(([slot, id]): MissingSecret => (
      { id, of: "watch", name: spec.name, slot, paused: spec.paused }
    ))
  );
  const ofChannels = outbox.channels().flatMap(({ spec: { name, address, secret } }) =>
    Object.entries({ address, secret }).flatMap(([slot, id]): MissingSecret[] =>
      id ? [{ id, of: "channel", name, slot }] : []
    )
  );
  return {
    secrets: [...ofChannels, ...ofWatches].filter(({ id }) => secrets.get(id) === undefined),
    key: log.hasCheckpoint() && secrets.ownedBy(OWNERS.signingKey) === undefined,
    segments: absentSegments(log),
  };
}

/** The segments whose files are not there. */
export function absentSegments(archive: Pick<Archive, "segments">): Segment[] {
  return archive.segments().filter((segment) => !exists(pathOf(segment)));
}
