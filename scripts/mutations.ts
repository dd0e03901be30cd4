/** What happens to real pages between two checks, for benchmarks. It uses none of the product's code. */
import {
  type AnyNode,
  type ChildNode,
  cloneNode,
  type Document,
  Element,
  isTag,
  isText,
  type Text,
} from "domhandler";
import { DomUtils } from "htmlparser2";
import { join } from "node:path";
import { parse, serialize } from "parse5";
import { adapter } from "parse5-htmlparser2-tree-adapter";

/** Gives numbers from 0 up to 1. */
export type Random = () => number;

const UNSEEN =
  /^(?:head|script|style|template|noscript|svg|select|iframe|textarea|video|audio|canvas|dialog|math)$/;
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
/** A `div` may stand around these, and within these. */
const WRAPPABLE = /^(?:p|div|section|article|table|ul|ol|dl|h[1-6])$/;
const WRAPS_WITHIN = /^(?:body|main|div|section|article)$/;
const WRAPPED_SHARE = 0.15;

/** The same numbers for the same seed. */
export function seeded(seed: string): Random {
  let state = [...seed].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0) | 0, 7);
  return () => {
    state = Math.imul(state, 1_664_525) + 1_013_904_223 | 0;
    return ((state ^ state >>> 15) >>> 0) / 2 ** 32;
  };
}

/** The tree that a browser would build. */
export function parsePage(html: string): Document {
  return parse(html, { treeAdapter: adapter }) as Document;
}

export function htmlOf(page: Document): string {
  return serialize(page, { treeAdapter: adapter });
}

/** The HTML of a page after a change to a copy of it. `change` gets the copies of `nodes`. */
export function mutated<T extends AnyNode[]>(
  page: Document,
  nodes: [...T],
  change: (copy: Document, ...nodes: T) => void,
): string {
  const copy = cloneNode(page, true);
  const copyOf = (node: AnyNode): AnyNode =>
    node.parent
      ? (copyOf(node.parent) as Element).children[node.parent.children.indexOf(node as ChildNode)]!
      : copy;
  change(copy, ...nodes.map(copyOf) as T);
  return htmlOf(copy);
}

/** The texts in some nodes that have a letter or a figure, and that no attribute hides. */
export function shownTexts(nodes: AnyNode[]): Text[] {
  return nodes.flatMap((node): Text[] => {
    if (isText(node)) return /[\p{L}\p{N}]/u.test(node.data) ? [node] : [];
    return "children" in node && !(isTag(node) && isUnseen(node)) ? shownTexts(node.children) : [];
  });
}

/** The elements of a page that no attribute hides, in order. */
export function shownElements(nodes: AnyNode[]): Element[] {
  return nodes.flatMap((node) =>
    isTag(node) && !isUnseen(node) ? [node, ...shownElements(node.children)] : []
  );
}

function isUnseen({ name, attribs }: Element): boolean {
  return UNSEEN.test(name) || "hidden" in attribs || HIDING_STYLE.test(attribs.style ?? "");
}

/** Adds a word after the last word of a text. */
export function editText(text: Text, word: string): void {
  text.data = text.data.replace(/[\p{L}\p{N}](?=[^\p{L}\p{N}]*$)/u, `$& ${word}`);
}

/** A new design with the same text: every class and id has another name, and the page and many blocks a new wrapper. */
export function restyle(page: Document, random: Random): void {
  const names = new Map<string, string>();
  const renamed = (name: string) => names.getOrInsertComputed(name, () => `s${newWord(random, 6)}`);
  for (const element of DomUtils.findAll(() => true, page.children)) {
    const { attribs, name, parent } = element;
    if (attribs.class) attribs.class = attribs.class.replace(/\S+/g, renamed);
    if (attribs.id) attribs.id = renamed(attribs.id);
    if (name === "body") wrap([...element.children], renamed("page"));
    const mayWrap = WRAPPABLE.test(name) && parent && isTag(parent) && WRAPS_WITHIN.test(parent.name);
    if (mayWrap && random() < WRAPPED_SHARE) wrap([element], renamed("wrapper"));
  }
}

function wrap(siblings: ChildNode[], name: string): void {
  if (siblings.length === 0) return;
  const wrapper = new Element("div", { class: name });
  wrapper.namespace = "http://www.w3.org/1999/xhtml";
  DomUtils.prepend(siblings[0]!, wrapper);
  for (const node of siblings) DomUtils.appendChild(wrapper, node);
}

/** Puts a new row, card or section before some siblings: their markup, with other words. Returns its nodes. */
export function insertSibling(siblings: ChildNode[], random: Random): ChildNode[] {
  const copies = insertCopy(siblings);
  for (const text of shownTexts(copies)) reword(text, random);
  return copies;
}

/** Puts a copy of some siblings before them, without their ids. Returns its nodes. */
export function insertCopy(siblings: ChildNode[]): ChildNode[] {
  const copies = siblings.map((node) => cloneNode(node, true));
  for (const { attribs } of DomUtils.findAll(() => true, copies)) delete attribs.id;
  for (const copy of copies) DomUtils.prepend(siblings[0]!, copy);
  return copies;
}

/** Replaces each word of a text by a new one of its length and case. */
export function reword(text: Text, random: Random): void {
  text.data = text.data.replace(/\p{L}+/gu, (word) => {
    const other = newWord(random, word.length);
    if (word.length > 1 && /^\p{Lu}+$/u.test(word)) return other.toUpperCase();
    return /^\p{Lu}/u.test(word) ? other[0]!.toUpperCase() + other.slice(1) : other;
  });
}

export function remove(nodes: ChildNode[]): void {
  for (const node of nodes) DomUtils.removeElement(node);
}

/** A word of no language. */
export function newWord(random: Random, length = 8): string {
  const letter = (at: number) =>
    at % 2 ? "aeiou"[Math.floor(random() * 5)] : "bdfgklmnprstvz"[Math.floor(random() * 14)];
  return Array.from({ length }, (_, at) => letter(at)).join("");
}

/** The pages of some of a corpus's sets, with the first capture of each history. Every third one is `held` out from `tuning`. */
export function corpusPages(corpus: string, sets: string[], third?: string): string[] {
  return sets.flatMap((set) =>
    [...Deno.readDirSync(join(corpus, set))].map(({ name }) => name)
      .filter((name) => name.endsWith(".html") || (!name.includes(".") && name !== "licenses")).sort()
      .filter((_, i) => !third || (i % 3 === 2) === (third === "held"))
      .map((name) => name.endsWith(".html") ? join(set, name) : join(set, name, "00.html"))
  );
}
