/** Tells a page that introduces what scripts will load from one that has its content, and loads something more. */
import { type Line, textOf } from "../core/recorded/snapshot.ts";
import { holdsMoney } from "../language/money.ts";
import { ownPart } from "./face.ts";
import { isPlaceholder, waitsForPart } from "./own_text.ts";
import { speaksOf } from "./wall_words.ts";

const MAX_CHARS = 1_000, MAX_PARAGRAPHS = 5, MAX_CONTROLS = 5;

/** Whether some lines are a few paragraphs before `waiting`, which stands for their subject. */
export function onlyIntroduces(lines: readonly Line[], waiting: Line): boolean {
  const { text, chars, controls } = ownPart({ lines }), at = text.indexOf(waiting);
  if (at === -1 || chars > MAX_CHARS || controls.length > MAX_CONTROLS) return false;
  if (text.filter((line) => line.role !== "heading" && line !== waiting).length > MAX_PARAGRAPHS) {
    return false;
  }
  if (holdsMoney(textOf(text)) || speaksOf(textOf(text), "inStock", "soldOut")) return false;
  // Comments, reviews and maps load late on many sound pages.
  return !speaksOf(waitsForPart(waiting) ? waiting.text : text[at - 1]?.text ?? "", "extras");
}

/** A heading of the content that has nothing under it but a placeholder, and that placeholder. */
export function sectionWaiting(
  lines: readonly Line[],
  isWanted: (heading: string) => boolean,
): [heading: Line, waiting: Line] | undefined {
  const at = lines.findIndex((heading, at) => {
    const [waiting, next] = [lines[at + 1], lines[at + 2]];
    if (heading.role !== "heading" || !waiting || (heading.region ?? "main") !== "main") return false;
    const isAlone = !next || next.role === "heading" || next.region !== waiting.region;
    return isAlone && waiting.role === undefined && waiting.region === heading.region &&
      isPlaceholder(waiting) && !speaksOf(`${heading.text}\n${waiting.text}`, "extras") &&
      isWanted(heading.text);
  });
  return at === -1 ? undefined : [lines[at]!, lines[at + 1]!];
}
