/** The Merkle tree of RFC 6962 (section 2.1) over the log. A leaf is the 32 bytes of an event's hash. */
import { Buffer } from "node:buffer";
import { nodeCrypto } from "../util/hash.ts";

/** The hash of the whole subtree of 2^level leaves that is number `index` of its level, from 0. */
export type Subtrees = (level: number, index: number) => Uint8Array;

const LEAF = Uint8Array.of(0), NODE = Uint8Array.of(1);

export function leafHash(leaf: Uint8Array): Uint8Array {
  return nodeCrypto().hash("sha256", Buffer.concat([LEAF, leaf]), "buffer");
}

function nodeHash(left: Uint8Array, right: Uint8Array): Uint8Array {
  return nodeCrypto().hash("sha256", Buffer.concat([NODE, left, right]), "buffer");
}

/** The hash of the leaves from `from` up to `to`, where the RFC's recursion would come to that range. */
export function rangeHash(subtrees: Subtrees, from: number, to: number): Uint8Array {
  const level = Math.log2(to - from), middle = from + splitOf(to - from);
  if (Number.isInteger(level)) return subtrees(level, from / (to - from));
  return nodeHash(rangeHash(subtrees, from, middle), rangeHash(subtrees, middle, to));
}

/** The hashes that lead from a leaf to the root of the first `to` leaves, the nearest first. */
export function inclusionProof(subtrees: Subtrees, index: number, to: number, from = 0): Uint8Array[] {
  if (to - from === 1) return [];
  const middle = from + splitOf(to - from);
  return index < middle
    ? [...inclusionProof(subtrees, index, middle, from), rangeHash(subtrees, middle, to)]
    : [...inclusionProof(subtrees, index, to, middle), rangeHash(subtrees, from, middle)];
}

/** The root that a proof leads to; nothing if it is not of the right length. */
export function rootFromProof(
  leaf: Uint8Array,
  index: number,
  size: number,
  proof: Uint8Array[],
): Uint8Array | undefined {
  if (index < 0 || index >= size) return undefined;
  if (size === 1 || proof.length === 0) return size === 1 && proof.length === 0 ? leafHash(leaf) : undefined;
  const split = splitOf(size), sibling = proof.at(-1)!, isLeft = index < split;
  const own = rootFromProof(
    leaf,
    isLeft ? index : index - split,
    isLeft ? split : size - split,
    proof.slice(0, -1),
  );
  return own && (isLeft ? nodeHash(own, sibling) : nodeHash(sibling, own));
}

/** A tree that takes its leaves one by one, and holds only its right edge. */
export class GrowingTree {
  /** By level: the whole subtree there that has no sibling yet. */
  readonly #edge: Uint8Array[] = [];

  /** It starts with the first `size` leaves of `subtrees`, and tells `onSubtree` of each that it completes. */
  constructor(
    private readonly onSubtree: (level: number, index: number, hash: Uint8Array) => void,
    public size = 0,
    subtrees?: Subtrees,
  ) {
    for (let level = 0, count = size; count > 0; level++, count = Math.floor(count / 2)) {
      if (count % 2 === 1) this.#edge[level] = subtrees!(level, count - 1);
    }
  }

  add(leaf: Uint8Array): void {
    let subtree = leafHash(leaf), level = 0;
    for (let index = this.size++; index % 2 === 1;) {
      subtree = nodeHash(this.#edge[level++]!, subtree);
      this.onSubtree(level, index = (index - 1) / 2, subtree);
    }
    this.#edge[level] = subtree;
  }

  root(): Uint8Array {
    return rangeHash((level) => this.#edge[level]!, 0, this.size);
  }
}

/** The largest power of two below `size`. */
function splitOf(size: number): number {
  let split = 1;
  while (split * 2 < size) split *= 2;
  return split;
}
