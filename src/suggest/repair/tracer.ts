/** Makes the traces of a page's elements. */
import { type Document, isTag } from "domhandler";
import type { TextMark, Trace } from "../../core/recorded/trace.ts";
import type { Match } from "../../page/dom.ts";
import { type Box, type Outline, outlineOf } from "../../page/outline.ts";
import { isStableName } from "../../page/stable_names.ts";
import { markOf as digest } from "../../page/parts/sketch.ts";
import { bare, formOf, markOf, MAX_TRACED_CHARS, wordsOf, wordsOfNames } from "./digests.ts";

const NAMING_ATTRIBUTES = ["id", "itemprop", "data-testid", "data-test", "data-qa", "data-cy", "data-field"];
const NEIGHBOURS = 4, OUTER_LEVELS = 4, OPENING_RUNS = 3, MAX_LABEL_CHARS = 80;

/** The trace of what a target matched, if any of that is shown. */
export function traceOfMatches(document: Document, matches: Match[]): Trace | undefined {
  const outline = outlineOf({ parts: [document] });
  const elements = new Set(
    matches.map((match) => typeof match === "string" || isTag(match) ? match : match.parent),
  );
  const boxes = outline.boxes.filter((box) => elements.has(box.element) && box.to > box.from);
  return boxes.length > 0 ? new Tracer(outline).trace(boxes) : undefined;
}

/** A box, and those around and within it that show the same text, outermost first. A design adds and drops these. */
function sameText(box: Box): Box[] {
  const isSame = (other: Box) => other.from === box.from && other.to === box.to && !isPage(other);
  const chain = [box];
  while (chain[0]!.parent && isSame(chain[0]!.parent)) chain.unshift(chain[0]!.parent);
  for (let inner = box.children.find(isSame); inner; inner = inner.children.find(isSame)) chain.push(inner);
  return chain;
}

/** Whether a box is all of its page. */
export function isPage({ tag }: Box): boolean {
  return tag === "" || tag === "html" || tag === "body";
}

/** One page, with the counts that say how rare each of its texts and names is. */
export class Tracer {
  readonly #texts: string[];
  readonly #marks: TextMark[];
  /** For each run, the last heading before it. */
  readonly #headings: (Box | undefined)[] = [];
  /** How many characters other than spaces come before each run. */
  readonly #starts = [0];
  readonly #runsByForm: Map<number, number[]>;
  readonly #nameCounts = new Map<string, number>();

  constructor(private readonly outline: Outline) {
    this.#texts = outline.runs.map(({ text }) => bare(text));
    const marks = this.#marks = this.#texts.map(markOf);
    const byText = Map.groupBy(marks, ({ exact }) => exact);
    this.#runsByForm = Map.groupBy(marks.keys(), (run) => marks[run]!.form);
    let heading: Box | undefined;
    outline.runs.forEach(({ box, node }, run) => {
      marks[run]!.exactRarity = 1 / byText.get(marks[run]!.exact)!.length;
      marks[run]!.formRarity = 1 / this.#runsByForm.get(marks[run]!.form)!.length;
      this.#starts.push(this.#starts[run]! + node.data.replace(/\s+/g, "").length);
      this.#headings.push(heading);
      heading = box.heading ?? heading;
    });
    for (const name of outline.boxes.flatMap(namesOf)) {
      this.#nameCounts.set(name, (this.#nameCounts.get(name) ?? 0) + 1);
    }
  }

  /** How much text some boxes show. */
  charsOf(boxes: Box[]): number {
    return boxes.reduce((sum, { from, to }) => sum + this.#starts[to]! - this.#starts[from]!, 0);
  }

  /** `boxes` are in the page's order, and each has text. */
  trace(boxes: Box[]): Trace {
    const first = boxes[0]!, { from } = first, { to } = boxes.at(-1)!, chain = sameText(first);
    const text = this.#textOf(boxes), names = chain.flatMap(namesOf), heading = this.#headings[from];
    const outer: Box[] = [];
    for (let box = chain[0]!.parent; box && !isPage(box) && outer.length < OUTER_LEVELS; box = box.parent) {
      outer.push(box);
    }
    const fewest = Math.min(...names.map((name) => this.#nameCounts.get(name)!));
    return {
      matches: boxes.length,
      chars: this.charsOf(boxes),
      text: { ...markOf(bare(text)), ...this.#rarityOf(first) },
      words: wordsOf(text),
      names: wordsOfNames(names.join(" ")),
      namesRarity: Math.min(1, boxes.length / fewest),
      outerNames: wordsOfNames(outer.flatMap(namesOf).join(" ")),
      setting: {
        tag: chain.at(-1)!.tag,
        heading: heading && digest(formOf(bare(this.#textOf([heading])))),
        before: this.#marks.slice(Math.max(0, from - NEIGHBOURS), from).reverse(),
        after: this.#marks.slice(to, to + NEIGHBOURS),
        withLabel: this.#hasLabel(chain[0]!) ? digest(formOf(this.#texts[from - 1] + bare(text))) : undefined,
      },
    };
  }

  /** The mark of a box's first text. */
  opening({ from }: Box): TextMark {
    return this.#marks[from]!;
  }

  #textOf(boxes: Box[]): string {
    let text = "";
    for (const { from, to } of boxes) {
      for (let run = from; run < to && text.length < MAX_TRACED_CHARS; run++) {
        text += `${this.outline.runs[run]!.text} `;
      }
    }
    return text;
  }

  /** A box is as rare as the texts that it opens with. */
  #rarityOf({ from, to }: Box): Pick<TextMark, "exactRarity" | "formRarity"> {
    const opening = this.#marks.slice(from, Math.min(to, from + OPENING_RUNS));
    const rarity = (key: "exact" | "form") =>
      1 / this.#runsByForm.get(opening[0]!.form)!.slice(0, 1_000)
        .filter((run) =>
          run !== from && opening.every((mark, i) => this.#marks[run + i]?.[key] === mark[key])
        )
        .concat(from).length;
    return { exactRarity: rarity("exact"), formRarity: rarity("form") };
  }

  /** A label ends in a colon, is a term or a heading, or opens the element that holds its value. */
  #hasLabel({ from, parent }: Box): boolean {
    const label = this.outline.runs[from - 1];
    if (!label || label.text.length > MAX_LABEL_CHARS) return false;
    if (/[:：]$/.test(label.text) || label.box.heading || /^(?:dt|th|label)$/.test(label.box.tag)) {
      return true;
    }
    return parent!.from === from - 1 &&
      !sameText(label.box).some((box) => box.tag === "li" || box.tag === "tr");
  }
}

function namesOf({ attributes, classes }: Box): string[] {
  const given = NAMING_ATTRIBUTES.flatMap((name) => attributes[name] ?? []).filter(isStableName);
  return [...given, ...classes];
}
