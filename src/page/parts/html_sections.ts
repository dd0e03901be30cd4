/** A page's headings, each with all that stands under it. */
import { nameSet } from "../appearance.ts";
import { isHeading } from "../box.ts";
import { lineage } from "../boxes.ts";
import type { Box, Outline } from "../outline.ts";
import { regionOf } from "../regions.ts";
import type { PageLine } from "./html_lines.ts";
import { isFigure, tidyLabel, valueInHeading } from "./labels.ts";
import { isNoteBox } from "./html_blocks.ts";
import { markNumbers } from "./numbering.ts";
import type { Part, Span } from "./part.ts";
import { unmarkedHeadings } from "./unmarked_headings.ts";

interface Heading extends Span {
  box: Box;
  label: string;
  level: number;
  /** Only a guessed heading has this. */
  mayBeNote?: boolean;
}

/** What one of these holds is a whole. A `div` may be only a slice of a section. */
const WHOLES = nameSet("section article li details aside td th dd fieldset figure main nav footer form body");
const HEADS = nameSet("header hgroup summary");
const NAMED_AS_HEAD = /(?:head|header|heading|title|intro)(?:\s|$)/i;
const BOLD = nameSet("b strong"), STYLED = nameSet("i em u small big");
const SURROUNDINGS = new Set(["footer", "nav", "consent", "popup"]);
/** What may stand above a card's title, such as a badge or a date; and beside a heading, such as "Edit". */
const MAX_LEAD_CHARS = 100, MAX_LINK_CHARS = 30;

/** `textOf` gives the text of some runs. */
export function sectionsOf(page: Outline, lines: PageLine[], textOf: (span: Span) => string): Part[] {
  const headings = [...marked(page, textOf), ...unmarked(page, lines)].sort((a, b) => a.from - b.from);
  const firstIn = new Map<Box, Heading>();
  for (const heading of headings) {
    for (let box: Box | undefined = heading.box; box && !firstIn.has(box); box = box.parent) {
      firstIn.set(box, heading);
    }
  }
  const sections: Part[] = [], later: { heading: Heading; part: Part }[] = [];
  const callouts = calloutsAmong(page, headings, firstIn);
  /** The nearest later headings that may or may not end a section. */
  let callout: typeof later[0] | undefined, note: Heading | undefined;
  for (const heading of headings.toReversed()) {
    const isCallout = callouts.has(heading),
      endsIt = (other: typeof later[0]) => other.heading.level <= heading.level;
    if (!isCallout) { while (later.length > 0 && !endsIt(later.at(-1)!)) later.pop(); }
    let next = later.findLast(endsIt);
    const doubtful = callout && endsIt(callout) ? callout : undefined;
    if (isCallout && doubtful && doubtful.part.from < (next?.part.from ?? Infinity)) next = doubtful;
    const { from, to } = extentOf(page, heading, next && { ...next.heading, from: next.part.from }, firstIn);
    const doubtFrom = Math.min(
      doubtful?.part.from ?? to,
      heading.mayBeNote !== undefined && note ? note.from : to,
    );
    const part: Part = {
      label: heading.label,
      kind: "section",
      standing: to > heading.to || from < heading.from ? "main" : standingIfEmpty(page, heading),
      from,
      to,
      doubtFrom: doubtFrom < to ? doubtFrom : undefined,
      isGuessed: heading.mayBeNote !== undefined,
      headValue: valueInHeading(heading.label, heading),
    };
    if (isCallout) callout = { heading, part };
    else later.push({ heading, part });
    if (heading.mayBeNote) note = heading;
    sections.push(part);
  }
  markNumbers(sections);
  return sections.reverse();
}

/** The headings that end no section, whatever their level: those of boxes amid loose text, and within a card. */
function calloutsAmong(page: Outline, headings: Heading[], firstIn: Map<Box, Heading>): Set<Heading> {
  const callouts = new Set<Heading>();
  let host: Heading | undefined, end = 0;
  const isCallout = (box: Box, heading: Heading, host: Heading) => {
    if (box.to <= heading.to || box.tag === "main") return false;
    const own = lineage(host.box, Infinity).findLast((one) =>
      firstIn.get(one) === host && one.to <= box.from
    );
    if (!own || own.parent!.to < box.to || hasBody(page, own, host)) return false;
    if (lineage(heading.box, Infinity).some((one) => one.start >= box.start && isNoteBox(one))) return true;
    if (box.headings > 1 || box.to === box.parent!.to || !hasBody(page, box, heading)) return false;
    const following = nextWithText(box.parent!.children, box.index, 1);
    if (following?.from !== box.to) return true;
    const below = firstIn.get(following);
    return below ? below.to === following.to && !WHOLES.has(box.tag) : !isSurrounding(following);
  };
  const byLabel = Map.groupBy(headings, ({ label }) => label);
  /** As "Includes" is, which the next plan has too. */
  const isInEachCard = (heading: Heading, title: Heading) => {
    const card = lineage(heading.box).find(({ from }) => from <= title.from);
    if (
      heading.level !== title.level || !card || firstIn.get(card) !== title || !isCard(card, title, firstIn)
    ) return false;
    const cards = wrapperOf(card, title, firstIn).at(-1)!.parent ?? card;
    return byLabel.get(heading.label)!.some(({ from }) =>
      (cards.from <= from && from < card.from) || (card.to <= from && from < cards.to)
    );
  };
  for (const heading of headings) {
    const box = lineage(heading.box, Infinity).findLast((one) => firstIn.get(one) === heading);
    if (heading.from < end || (host && isInEachCard(heading, host))) callouts.add(heading);
    else if (host && box && heading.level <= host.level && isCallout(box, heading, host)) {
      callouts.add(heading);
      end = box.to;
    } else host = heading;
  }
  return callouts;
}

/** A true heading with nothing under it is a section that waits for its text, as "Incidents" may. */
function standingIfEmpty({ runs }: Outline, { box, from }: Heading): Part["standing"] {
  const isLinked = lineage(runs[from]!.box, 6).some(({ tag }) => tag === "a");
  return box.heading && box.zone === "content" && !isLinked ? "aside" : "minor";
}

function marked({ boxes, runs }: Outline, textOf: (span: Span) => string): Heading[] {
  return boxes.flatMap((box) => {
    const { attributes, from } = box, isByRole = attributes.role === "heading";
    if (from === box.to || box.parent?.heading || !(isHeading(box) || isByRole)) return [];
    // A link to the heading itself, or to its editor, is no part of its name.
    let to = box.to;
    while (
      to > from + 1 && runs[to - 1]!.box.link && !runs[from]!.box.link && runs[to - 1]!.text.length < 3
    ) to--;
    const label = tidyLabel(textOf({ from, to })),
      level = Number(isHeading(box) ? box.tag[1] : attributes["aria-level"]) || 2;
    return isFigure(label) ? [] : [{ box, from, to: box.to, label, level }];
  });
}

function unmarked({ runs }: Outline, all: PageLine[]): Heading[] {
  const mayHead = ({ from, to }: Span) => {
    const { box } = runs[from]!;
    if (box.heading || (box.link && runs[to - 1]!.box.link)) return false;
    return !lineage(box, 3).some(({ tag, attributes }) =>
      /^(?:li|dt|summary|caption|legend|button|th)$/.test(tag) || attributes.role === "heading"
    );
  };
  const isBold = (at: number) => {
    const { from, to, text } = all[at]!,
      next = all[at + 1],
      block = lineage(runs[from]!.box).find(({ tag }) => /^(?:p|div|td)$/.test(tag));
    const inBold = (span: Span) =>
      runs.slice(span.from, span.to).every(({ box }) => lineage(box, 3).some(({ tag }) => BOLD.has(tag)));
    const isCell = block?.tag === "td" && block.to === to;
    return next !== undefined && !isCell && !isFigure(text) && !/[.!]$|: \S/.test(text) &&
      inBold({ from, to }) && !inBold(next);
  };
  const lookOf = (at: number) =>
    lineage(runs[all[at]!.from]!.box, 3).map(({ tag }) => tag).filter((tag) => STYLED.has(tag)).join();
  return unmarkedHeadings(all.map((line) => mayHead(line) ? line.text : ""), isBold, lookOf).map(
    ({ at, ...heading }) => {
      const { from, to } = all[at]!;
      return { box: lineage(runs[from]!.box, Infinity).find((box) => box.to >= to)!, from, to, ...heading };
    },
  );
}

/** A section ends at the `next` heading of its level, or with the box that it is all of. */
function extentOf(
  page: Outline,
  heading: Heading,
  next: Heading | undefined,
  firstIn: Map<Box, Heading>,
): Span {
  let box = heading.box;
  for (; box.parent; box = box.parent) {
    if (next && next.from < box.to) return { from: heading.from, to: Math.max(heading.to, next.from) };
    if (!hasBody(page, box, heading)) continue;
    const isOwn = firstIn.get(box) === heading && heading.box.offset - box.offset <= MAX_LEAD_CHARS;
    if (isOwn && goesOn(box, heading, next, firstIn)) continue;
    if (isOwn && isCard(box, heading, firstIn)) return { from: box.from, to: box.to };
    break;
  }
  const end = Math.min(endOfContent(box), next?.from ?? Infinity);
  return { from: heading.from, to: Math.max(heading.to, end) };
}

/** Whether a box holds more of a section than its heading and the controls beside it. */
function hasBody({ runs }: Outline, box: Box, heading: Heading): boolean {
  if (box.to <= heading.to || HEADS.has(box.tag)) return false;
  if (WHOLES.has(box.tag) || box.to - heading.to > 4) return true;
  const rest = runs.slice(heading.to, box.to).filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const isControl = (of: Box) => lineage(of, 4).some(({ tag }) => tag === "a" || tag === "button");
  return rest.some((run) => !isControl(run.box) || run.text.length > MAX_LINK_CHARS);
}

/** The outermost box that ends where this one does and has no other heading. */
function wrapperOf(box: Box, heading: Heading, firstIn: Map<Box, Heading>): Box[] {
  const chain = [box];
  for (let at = box.parent; at && at.to === box.to && firstIn.get(at) === heading; at = at.parent) {
    chain.push(at);
  }
  return chain;
}

/** Page builders cut a section into slices, of which only the first has the heading. */
function goesOn(box: Box, heading: Heading, next: Heading | undefined, firstIn: Map<Box, Heading>): boolean {
  const chain = wrapperOf(box, heading, firstIn),
    outer = chain.at(-1)!,
    siblings = outer.parent?.children ?? [];
  if (!outer.parent || outer.to === outer.parent.to) return false;
  const following = nextWithText(siblings, outer.index, 1), below = following && firstIn.get(following);
  if (following && (isSurrounding(following) || following.from === next?.from)) return false;
  if (heading.level === 1 && !next) return !chain.some(({ tag }) => tag === "main" || tag === "article");
  if (chain.some(({ tag }) => WHOLES.has(tag))) return false;
  if (below) return below.level > heading.level;
  if (next && next.from < outer.parent.to) return true;
  // A heading with its subtitle, at the top of a box that holds what they announce.
  const first = firstIn.get(outer.parent);
  if (first === heading && !isWholePage(outer.parent)) return true;
  if (chain.some(({ attributes }) => NAMED_AS_HEAD.test(attributes.class ?? ""))) return true;
  // The last section is sliced if the one before it was.
  const before = nextWithText(siblings, outer.index, -1);
  return before !== undefined && !firstIn.has(before) && first !== heading && first!.from < before.from &&
    siblings.slice(Math.max(0, before.index - 20), before.index).some((one) =>
      firstIn.get(one)?.level === heading.level
    );
}

function isWholePage(box: Box): boolean {
  return lineage(box).some(({ tag, from, to }) =>
    /^(?:main|body|)$/.test(tag) && from === box.from && to === box.to
  );
}

/** Whether a box is one of several with such a heading, so that what stands above the heading in it is the card's. */
function isCard(box: Box, heading: Heading, firstIn: Map<Box, Heading>): boolean {
  const chain = wrapperOf(box, heading, firstIn), outer = chain.at(-1)!;
  if (heading.level === 1 || box.tag === "main" || box.tag === "body") return false;
  return chain.some(({ tag }) => tag === "article" || tag === "li") || ([-1, 1] as const).some((step) => {
    const sibling = nextWithText(outer.parent?.children ?? [], outer.index, step);
    return sibling?.tag === outer.tag && firstIn.get(sibling)?.level === heading.level;
  });
}

/** The box with text that comes next before or after one of some siblings. */
export function nextWithText(siblings: Box[], index: number, step: 1 | -1): Box | undefined {
  let at = index + step;
  while (siblings[at] && siblings[at]!.from === siblings[at]!.to) at += step;
  return siblings[at];
}

/** Where a box's text ends, but for the footer and the like that follow its last section. */
function endOfContent(box: Box): number {
  let end = box.to;
  for (let at = box.children.length - 1; at >= 0; at--) {
    const child = box.children[at]!;
    if (child.from === child.to) continue;
    if (child.to < end) break;
    if (child.tag === "html" || child.tag === "body") return endOfContent(child);
    if (!isSurrounding(child) || (WHOLES.has(box.tag) && box.tag !== "body" && box.tag !== "main")) break;
    end = child.from;
  }
  return end;
}

function isSurrounding({ tag, attributes }: Box): boolean {
  return tag === "aside" || SURROUNDINGS.has(regionOf(tag, attributes, undefined) ?? "");
}
