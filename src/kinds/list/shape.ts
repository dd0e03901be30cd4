/** What is remembered of a list between checks: where it stood, and what its items looked like. */
import type { Box, Outline, Zone } from "../../page/outline.ts";
import type { Candidate } from "./candidates.ts";
import { commonest } from "./commonest.ts";
import { addressKind } from "./links.ts";

/** It holds nothing of any one item, so it stays the same while they come and go. */
export interface Shape {
  /** The names of the elements around the items, outermost first. */
  at: string[];
  /** Left out if it may change with the list's length. */
  zone?: Zone;
  tag: string;
  /** A class that nearly all items have. */
  class?: string;
  /** Where an item's own link stands in it. */
  slot?: string;
  /** The kind of address that most items have. */
  kind?: string;
  /** The items' links, if any, do not tell them apart. */
  byText?: true;
  /** Each item has a second row, built like the first. */
  paired?: true;
  /** Digests of the lines that said "no results" while the page had items, and so prove nothing. */
  idle?: string[];
  /** Digests of the short texts that stood around the list while it had items. */
  beside?: string[];
  /** A digest of the scripts that the page had while the server sent its items. */
  scripts?: string;
  /** It stood below "no results", and may be other offers. These are digests of the links that were above it. */
  above?: string[];
  /** The list has had no items to tell its shape by. These are digests of the links that stood in its place. */
  waiting?: string[];
  /** With `waiting`: how many lines there said that there was nothing, if several did. */
  notices?: number;
}

const MAX_STEPS = 8;
const MOST = 0.6;
/** Alternating rows have a class each, and neither is the list's. */
const NEARLY_ALL = 0.75;

/** The shape of a candidate. */
export function shapeOf({ members, links, slot, byText, paired }: Candidate, base: URL): Shape {
  const parent = commonest(members.map((box) => box.parent!), 0)!;
  const classes = members.flatMap((box) => [...new Set(box.classes)]);
  return {
    at: pathTo(parent),
    zone: parent.misnamed ? undefined : parent.zone,
    tag: commonest(members.map((box) => box.tag), 0)!,
    class: commonest(classes, NEARLY_ALL * members.length),
    slot,
    kind: commonest(links.map((link) => addressKind(link.href!, base)), MOST * members.length),
    byText: byText || undefined,
    paired: paired || undefined,
  };
}

/** The names of a box and of those around it, outermost first. */
export function pathTo(inner: Box): string[] {
  const at: string[] = [];
  for (let box = inner; box.parent && box.tag !== "html" && at.length < MAX_STEPS; box = box.parent) {
    at.unshift(box.name);
  }
  return at;
}

/** The shape that `JSON.stringify` wrote, or nothing if `text` is not one. */
export function parseShape(text: string | undefined): Shape | undefined {
  try {
    const shape = JSON.parse(text ?? "");
    const named = Array.isArray(shape.at) && shape.at.every((step: unknown) => typeof step === "string");
    return named && typeof shape.tag === "string" ? shape : undefined;
  } catch {
    return undefined;
  }
}

/** The boxes that stand where `at` says. */
export function boxesAt(at: string[], { root, boxes }: Outline): Box[] {
  if (at.length === 0) return [root];
  const steps = at.map((step) => /^([^.#]*)(?:\.(.*)|#(.*))?$/s.exec(step)!).reverse();
  return boxes.filter((start) => {
    let box: Box | undefined = start;
    for (const [name, tag, className, id] of steps) {
      if (!box || box.tag !== tag) return false;
      const named = className ? box.classes.includes(className) : id && box.attributes.id === id;
      if (!named && box.name !== name) return false;
      box = box.parent;
    }
    return true;
  });
}
