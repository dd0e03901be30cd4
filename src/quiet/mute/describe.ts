/** Mutes in plain words. */
import type { LinesMute, Mute, Place, SlotMute } from "../../core/options/mute.ts";
import { clip, count } from "../../util/text.ts";
import { type Hole, holesOf, isFree, parsePattern } from "./pattern.ts";

const MAX_QUOTED_CHARS = 60, MAX_PATTERN_CHARS = 300, LINES_QUOTED = 3, SOURCES_NAMED = 5;

const KINDS: Record<Mute["kind"], string> = {
  lines: "lines that come and go",
  slot: "a slot's value",
  order: "a box's order",
  box: "a box's rotating contents",
};

const LIMITS: Partial<Record<Hole["is"], string>> = {
  choice: "So does any value that is not listed.",
  amount: "So does a total that falls, or an amount of zero.",
  words: 'So does a longer text there, an amount of money, or a new state such as "closed".',
  "any text":
    "So does an amount of money, word of an outage, stock, a sale or a deadline, or an edit that leaves most of the text as it was.",
};

/** What a mute silences, as a sentence. It quotes the page. */
export function describeMute(mute: Mute): string {
  switch (mute.kind) {
    case "lines":
      return describeLines(mute);
    case "slot":
      return describeSlot(mute);
    case "order":
      return `The items ${
        between(mute.place)
      } changing their order. One that comes, goes or is edited alerts.`;
    case "box":
      return `Up to ${count(mute.items, "item")} ${between(mute.place)} giving way to others built alike. ` +
        `An extra item, an edit to one${mute.amounts ? "" : ", a price"} or a line of another kind alerts.`;
  }
}

/** The reason for a change that some mutes silenced. */
export function whyMuted(mutes: Mute[]): string {
  const kinds = new Set(mutes.map(({ kind }) => KINDS[kind]));
  const sources = [...new Set(mutes.flatMap(({ from = [] }) => from.slice(-1)))].slice(0, SOURCES_NAMED);
  const taught = sources.length > 0 ? ` (from notification ${sources.join(", ")})` : "";
  return `muted: ${[...kinds].join(", ")}${taught}`;
}

/** Whether the reason for a silence holds one that `whyMuted` gave. */
export function namesMute(reason: string): boolean {
  return /(?:^|; )muted: /.test(reason);
}

function describeLines({ lines, place }: LinesMute): string {
  const more = lines.length > LINES_QUOTED ? ` and ${lines.length - LINES_QUOTED} more` : "";
  const which = `${lines.length === 1 ? "line" : "lines"} ${
    lines.slice(0, LINES_QUOTED).map(quote).join(", ")
  }`;
  return `The ${which}${more} coming or going ${place ? between(place) : "together, anywhere"}.`;
}

function describeSlot({ pattern, place, every }: SlotMute): string {
  const line = `"${clip(pattern, MAX_PATTERN_CHARS)}"`;
  const where = every ? `every line like ${line}` : `the line ${line}${place ? ` ${between(place)}` : ""}`;
  const holes = holesOf(parsePattern(pattern) ?? []);
  const kept = holes.every(isFree) ? "" : ", or to a part marked as the same,";
  const limits = new Set(holes.flatMap(({ is }) => LIMITS[is] ?? []));
  return [
    `The values in braces changing, in ${where}. A change to the rest of the line${kept} alerts.`,
    ...limits,
  ].join(" ");
}

function between({ after, before }: Place): string {
  const top = after === undefined ? "the top of the page" : quote(after);
  return `between ${top} and ${before === undefined ? "the end of the page" : quote(before)}`;
}

function quote(text: string): string {
  return `"${clip(text, MAX_QUOTED_CHARS)}"`;
}
