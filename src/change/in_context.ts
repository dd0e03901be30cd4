/** An edit within a line, with enough words around it. Whichever side is read, it is what the page said. */
import { sharedEnds } from "../util/lists.ts";
import { endOf } from "./fold.ts";
import type { Insight, Sense } from "./insight.ts";
import { said, shorten } from "./quote.ts";
import { type Part, sideOf } from "./word_diff.ts";

/** The parts from `first` to `last`, and what they are about. */
export interface Stretch {
  first: number;
  last: number;
  sense: Sense;
}

/** How many characters a point may take, and whether it is the title's only one. */
export interface Room {
  chars: number;
  isAlone: boolean;
}

/** Longer texts are quoted, and not set on each side of an arrow. */
export const MAX_VALUE_CHARS = 36;
const MAX_CLAUSE_CHARS = 60, LEAD_CHARS = 28, TRAIL_CHARS = 16;
const UNSPACED = "\\u0e00-\\u0eff\\u3000-\\u30ff\\u3400-\\u9fff\\uff00-\\uffef";
const STEM = new RegExp(`(?<=^|[ ${UNSPACED}])[^ ${UNSPACED}]{1,12}$`);
const ENDING = new RegExp(`^[^ ${UNSPACED}]{1,12}(?=[ ${UNSPACED}]|$)`);
const SENTENCE_BREAK = /(?<=[\p{Ll})]{3}[.!?]) (?=\p{Lu}|$)|(?<=[。！？])/u;

/** "We refund within 30 → 14 days", or `removed “not” in “We do not sell it”`. */
export function inContext(parts: Part[], stretch: Stretch, room: Room, insight: Insight): string {
  const { first, last, sense } = stretch;
  const [was, now] = [
    sideOf(parts.slice(first, last + 1), "was"),
    sideOf(parts.slice(first, last + 1), "now"),
  ];
  // What is denied or demanded comes after the word that does it.
  const isLong = room.isAlone || sense === "denial" || sense === "duty";
  if (!/[\p{L}\p{N}]/u.test(was + now) || (was.trim() && now.trim())) {
    return replaced(parts, stretch, room, insight, isLong ? MAX_CLAUSE_CHARS : TRAIL_CHARS);
  }
  const [verb, side, text] = now.trim() ? ["added", "now", now] as const : ["removed", "was", was] as const;
  const words = text.trim().replace(/^[,.;] |^、|[,、]$/g, "");
  if (words.length >= LEAD_CHARS - 2 || /.{8}[。！？]$/.test(words)) {
    return said(verb, words, room.chars, insight);
  }
  // A few words say little alone.
  const lead = leadOf(sideOf(parts.slice(0, first), side), room);
  const rest = clauseOf(sideOf(parts.slice(last + 1), side), isLong ? MAX_CLAUSE_CHARS : LEAD_CHARS);
  return `${verb} “${words}” in “${(lead + text + rest).trim()}”`;
}

function replaced(
  parts: Part[],
  { first, last }: Stretch,
  room: Room,
  insight: Insight,
  most: number,
): string {
  // Beyond the next difference, the words are those of one side only.
  let lead = sideOf(parts.slice(Math.max(0, first - 1), first), "now");
  let trail = sideOf(parts.slice(last + 1, last + 2), "now");
  let [was, now] = [sideOf(parts.slice(first, last + 1), "was"), sideOf(parts.slice(first, last + 1), "now")];
  // Whole words, so that an amount keeps its currency.
  const stem = STEM.exec(lead.slice(-13))?.[0] ?? "", ending = ENDING.exec(trail)?.[0] ?? "";
  const suffix = /[\p{L}\p{N}]/u.test(was + now) ? ending.replace(/[.,;:]$/, "") : ending;
  lead = lead.slice(0, lead.length - stem.length);
  trail = trail.slice(suffix.length);
  [was, now] = [stem + was + suffix, stem + now + suffix];
  if (Math.max(was.length, now.length) > MAX_VALUE_CHARS) {
    return rewording(was, now + clauseOf(trail, TRAIL_CHARS).replace(/…$/, ""), room, insight);
  }
  // Within a sentence, only quotes show where a change of several words begins and ends.
  const isPlain = (lead === "" && trail === "") || !new RegExp(`[ ${UNSPACED}]`).test(was + now);
  const spaced = (text: string) => text.replace(/\S(?:.*\S)?/s, "“$&”");
  const change = isPlain
    ? `${was} → ${now}`
    : `${spaced(was).trimEnd() || "“”"} → ${spaced(now).trimStart() || "“”"}`;
  const start = leadOf(lead, room), rest = clauseOf(trail, most);
  const isCut = first > 1 && start === lead, goesOn = last + 2 < parts.length && rest === trail;
  return (isCut ? `…${start.trimStart()}` : start) + change + (goesOn ? `${rest.trimEnd()}…` : rest);
}

/** Two long texts, from the word at which they part. */
function rewording(was: string, now: string, { chars, isAlone }: Room, insight: Insight): string {
  const [same] = sharedEnds(was, now);
  const from = same < TRAIL_CHARS ? 0 : was.lastIndexOf(" ", same - 2) + 1;
  const rest = (text: string) => from > 0 ? `…${text.slice(from)}` : text;
  // What went gets the room that what came leaves.
  const most = Math.max(MAX_VALUE_CHARS, isAlone ? chars - rest(now).length - 8 : 0);
  return said(`“${shorten(rest(was).trim(), most)}” →`, rest(now), chars, insight);
}

/** The start of the edit's own sentence, or the end of that. */
function leadOf(text: string, { isAlone }: Room): string {
  const most = isAlone ? MAX_CLAUSE_CHARS : LEAD_CHARS + 8;
  const sentence = text.slice(-2 * most).split(SENTENCE_BREAK).at(-1)!;
  if (/[。！？]$/.test(text)) return "";
  if (sentence.length <= most) return sentence;
  return `…${endOf(sentence, LEAD_CHARS).replace(/^.*[、，）](?=.{4})/, "")}`;
}

function clauseOf(trail: string, max: number): string {
  return shorten(trail.split(/[.,;](?: |$)|[。、，]/, 1)[0]!, max);
}
