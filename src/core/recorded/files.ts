/** Files that are kept with a version. Its event names each by its hash, so the log's chain covers their bytes. */
import { sha256 } from "../../util/hash.ts";

/** Every kind of file. One that is `lasting` is kept whatever `--keep` says, and goes only when it is asked to. */
const FILE_KINDS = {
  picture: { lasting: false },
  // The picture of the last alert, while later ones differ too little from it for another.
  reference: { lasting: false },
  before_marked: { lasting: false },
  after_marked: { lasting: false },
  warc: { lasting: true },
} satisfies Record<string, { lasting: boolean }>;

/** What a file is to its version. */
export type FileKind = keyof typeof FILE_KINDS;

/** A file as the log names it. */
export interface NamedFile {
  kind: FileKind;
  /** SHA-256 of its bytes. */
  hash: string;
  size: number;
  media_type: string;
}

/** A file on its way from an observation to the store. */
export interface CarriedFile extends NamedFile {
  bytes: Uint8Array;
}

/** Names some bytes. */
export function carry(kind: FileKind, media_type: string, bytes: Uint8Array): CarriedFile {
  return { kind, hash: sha256(bytes), size: bytes.length, media_type, bytes };
}

/** A file's name, without its bytes. */
export function nameOf({ kind, hash, size, media_type }: NamedFile): NamedFile {
  return { kind, hash, size, media_type };
}

/** Whether a file outlasts its version's text. */
export function isLasting({ kind }: NamedFile): boolean {
  return FILE_KINDS[kind].lasting;
}
