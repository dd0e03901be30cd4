/** A part of a page or a document, as a reader would name it. */
import { clip } from "../../util/text.ts";

/** The pieces of text from one number up to another: an outline's runs, or a document's lines. */
export interface Span {
  from: number;
  to: number;
}

/** Of the parts that a name fits equally, the first standing wins. */
export const STANDINGS = [
  "main",
  /** In a menu or a footer, with text of its own; or a heading in the content with no text yet. */
  "aside",
  /** A second way to name some text: a table's column, or a row by another cell than its first. */
  "alias",
  /** One cell of a table. */
  "cell",
  /** A label with no text, or with only a menu's links: an entry in a table of contents, most often. */
  "minor",
] as const;

export interface Part extends Span {
  label: string;
  kind: "section" | "row" | "column" | "card" | "value" | "passage";
  standing: typeof STANDINGS[number];
  /** The smallest part that holds it. */
  above?: Part;
  /** The section's number, with which its label begins. */
  number?: string;
  /** A column or a cell: its own text, which is less than its span. */
  cells?: Span[];
  /** What is read with it but is not its own, such as the labels of a column's rows. */
  context?: Span[];
  /** Where it may end sooner. A watched part goes on past this, and a left-out one does not. */
  doubtFrom?: number;
  /** A section: neither markup nor a number shows that its first line is a heading. */
  isGuessed?: boolean;
  /** The value that its heading is too, as "Last updated: 3 May" is. */
  headValue?: Part;
}

/** A paragraph, a list or a box, and which of these it is. */
export interface Block {
  from: number;
  kind: string;
}

/** A text with its parts, in the order in which they start. */
export interface PartedText {
  texts: string[];
  parts: Part[];
  /** The texts that the page would keep if a part went, and lose if another page came. */
  landmarks: string[];
  /** The blocks under a section's heading, if no box of its own holds them together. */
  looseBlocks?(part: Part): Block[];
}

/** A longer line is a sentence, and no label. */
export const MAX_LABEL_CHARS = 120;
const MAX_SAMPLE_CHARS = 60;

/** Puts parts in order, and each under the smallest that holds it. Of two with one span and label, the first stays. */
export function nested(found: Part[]): Part[] {
  const isHolder = ({ standing }: Part) => standing !== "alias" && standing !== "cell";
  found.sort((a, b) => a.from - b.from || b.to - a.to || Number(isHolder(b)) - Number(isHolder(a)));
  const open: Part[] = [], parts: Part[] = [];
  for (const part of found) {
    while (open.length > 0 && open.at(-1)!.to < part.to) open.pop();
    const outer = open.at(-1), isSameSpan = outer?.from === part.from && outer.to === part.to;
    if (isSameSpan && outer.label === part.label) continue;
    const isBesideOuter = (isSameSpan && !isHolder(part)) || outer?.headValue === part;
    part.above ??= isBesideOuter ? outer!.above : outer;
    parts.push(part);
    if (isHolder(part) && !isBesideOuter) open.push(part);
  }
  return parts;
}

/** The parts that hold one, innermost first. */
export function partsAbove(part: Part): Part[] {
  const above: Part[] = [];
  for (let at = part.above; at; at = at.above) above.push(at);
  return above;
}

/** Whether all of `inner` stands within `outer`. */
export function isWithin(inner: Part, outer: Part): boolean {
  if (outer.cells) return inner === outer || inner.above === outer;
  return outer.from <= inner.from && inner.to <= outer.to;
}

/** The text that is a part's own. */
export function ownSpans(part: Part): Span[] {
  return part.cells ?? [part];
}

/** All that is read for a part, in order. */
export function readSpans(part: Part): Span[] {
  return [...ownSpans(part), ...part.context ?? []].sort((a, b) => a.from - b.from);
}

/** What a part says beside its label: all of it, or a little more than `max` characters. */
export function contentOf(text: PartedText, part: Part, max = Infinity): string {
  const all = afterLabel(text, part, max), at = all.indexOf(part.label), end = at + part.label.length;
  // A card's badge, or the other cells of a row, may come first.
  const isWhole = at > 0 && all[at - 1] === " " && (all[end] ?? " ") === " ";
  return isWhole && !text.texts[part.from]!.startsWith(part.label) ? all.slice(0, at) + all.slice(end) : all;
}

/** The start of what a part says. */
export function sampleOf(text: PartedText, part: Part): string {
  return clip(afterLabel(text, part, MAX_SAMPLE_CHARS), MAX_SAMPLE_CHARS);
}

/** A part's text, without its label if it begins with that. */
function afterLabel({ texts }: PartedText, part: Part, max: number): string {
  let text = "";
  for (const { from, to } of ownSpans(part)) {
    for (let at = from; at < to && text.length < max + part.label.length; at++) text += `${texts[at]} `;
  }
  text = text.replace(/^#+ /, "");
  const rest = text.startsWith(part.label) && text.slice(part.label.length);
  return (rest && /^[\s:：.]/.test(rest) ? rest.replace(/^[\s:：.|#=*-]+(?=\s)|^[:：]/, "") : text).trim();
}
