/** How alike two texts are, from a few hashes of each: the smallest, which makes them a fair sample of both. */
import type { Sketch } from "../../core/recorded/last_seen.ts";

const SKETCH_SIZE = 24;
/** A script without spaces is taken a character at a time. */
const WORD = /[\u3040-\u9fff]|[^\s\p{P}\p{S}\u3040-\u9fff]+/gu;

/** 30 bits of FNV-1a, mixed so that the smallest are any. It hides nothing from a determined reader. */
export function markOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) >>> 2;
}

/** The sketch of a set of texts, each taken whole. */
export function sketchOfSet(texts: string[], size = SKETCH_SIZE): Sketch {
  const marks = new Uint32Array([...new Set(texts.map(markOf))]).sort();
  return [...marks.subarray(0, size)];
}

/** A text's words and figures, as they are written. */
export function sketchWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** The sketch of a text's words, and of each pair of them. */
export function sketchOf(text: string): Sketch {
  const words = sketchWords(text.toLowerCase());
  return sketchOfSet([...words, ...words.slice(1).map((word, i) => `${words[i]} ${word}`)]);
}

/** From 0 for texts with nothing in common, or nothing at all, to 1 for the same. */
export function likeness(one: Sketch, other: Sketch): number {
  let i = 0, j = 0, shared = 0, sampled = 0;
  // Both are in order, so this meets the smallest marks of the two together.
  for (; sampled < SKETCH_SIZE && (i < one.length || j < other.length); sampled++) {
    const a = one[i] ?? Infinity, b = other[j] ?? Infinity;
    if (a === b) shared++;
    if (a <= b) i++;
    if (b <= a) j++;
  }
  return shared / (sampled || 1);
}

/** The share of a sketched set that is among `texts`. */
export function shareAmong(sketch: Sketch, texts: string[]): number {
  const marks = new Set(texts.map(markOf));
  return sketch.filter((mark) => marks.has(mark)).length / (sketch.length || 1);
}
