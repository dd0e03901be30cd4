/** How alike two lines are, and which of their words differ. */
import { diffArrays } from "diff/lib/diff/array.js";
import { sharedEnds } from "../util/lists.ts";

/** Scripts without spaces are compared by the character; a number keeps its separators. */
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]\p{M}*|\d+(?:[.,:]\d+)+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}])+|\s+|./gsu;
const MAX_MARKED_CHARS = 20_000;
const MAX_WORD_EDITS = 200;
const MARGIN_CHARS = 40;
const MIN_SHARED = 0.25;
const WORD = /[\p{L}\p{N}]/u;
const SPACE = /^ $/;
const MAX_CONJUNCTION_CHARS = 8;
const CRUMB = /^[ ,.-]{1,2}(?:\p{Ll}{1,3} )?$/u;

/** Words, runs of spaces and single marks; joined, they give the text back. */
export function tokens(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

/** The share of words that two lines have in common, from 0 to 1. */
export function similarity(a: string, b: string): number {
  return overlap(wordSet(a), wordSet(b));
}

/** The words of a text, for `overlap`. */
export function wordSet(text: string): Set<string> {
  return new Set(tokens(text.slice(0, MAX_MARKED_CHARS)).filter((token) => /[\p{L}\p{N}]/u.test(token)));
}

/** From 0 to 1: the share of two sets of words that they have in common. */
export function overlap(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared === 0 ? 0 : 2 * shared / (a.size + b.size);
}

/** A stretch of two lines: text that both have, or what one has in place of the other's. */
export type Part = string | { was: string; now: string };

/** The text of some parts, as it was or as it is now. */
export function sideOf(parts: Part[], side: "was" | "now"): string {
  return parts.map((part) => typeof part === "string" ? part : part[side]).join("");
}

/** Two lines as the stretches that they share and those that differ. Lines with little in common differ as wholes. */
export function compareWords(before: string, after: string): Part[] {
  const [head, tail] = skippedEnds(before, after);
  const was = before.slice(head, before.length - tail), now = after.slice(head, after.length - tail);
  const found = [before.slice(0, head), ...partsOf(was, now), before.slice(before.length - tail)];
  const parts = joinChanges(keepingMembers(joinChanges(found, SPACE)), CRUMB);
  const shared = parts.filter((part) => typeof part === "string").join("");
  const related = shared.length >= MIN_SHARED * Math.min(before.length, after.length) && WORD.test(shared);
  return related ? parts : [{ was: before, now: after }];
}

/** How much of their start and end two long lines share, short of a margin in which words are compared whole. */
function skippedEnds(a: string, b: string): [head: number, tail: number] {
  const [head = 0, tail = 0] = sharedEnds(a, b).map((length) => Math.max(0, length - MARGIN_CHARS));
  const splitsPair = (at: number) => /[\udc00-\udfff]/.test(a[at] ?? "");
  return [splitsPair(head) ? head - 1 : head, splitsPair(a.length - tail) ? tail - 1 : tail];
}

function partsOf(was: string, now: string): Part[] {
  const found = was.length + now.length <= MAX_MARKED_CHARS &&
    diffArrays(tokens(was), tokens(now), { maxEditLength: MAX_WORD_EDITS });
  if (!found) return [{ was, now }];
  return found.map(({ value, added, removed }) => {
    const text = value.join("");
    return added || removed ? { was: removed ? text : "", now: added ? text : "" } : text;
  });
}

/**
 * From "A, B and C" to "A and B", the shortest edit keeps "and", removes B and turns C into B. What a reader sees is
 * that B stayed and C went.
 */
function keepingMembers(found: Part[]): Part[] {
  const parts = [...found];
  for (let at = 0; at + 2 < parts.length; at++) {
    const [first, gap, last] = parts.slice(at, at + 3);
    if (typeof first !== "object" || typeof gap !== "string" || typeof last !== "object") continue;
    if (gap.length > MAX_CONJUNCTION_CHARS) continue;
    for (const [long, short] of [["was", "now"], ["now", "was"]] as const) {
      const comma = /^[,、] ?/.exec(first[long])?.[0], member = last[short];
      if (!comma || !WORD.test(member) || WORD.test(first[short])) continue;
      const rest = first[long].slice(comma.length + member.length);
      if (!first[long].startsWith(comma + member) || /^[^ ,、]/.test(rest)) continue;
      const edit = (inLong: string, inShort: string) =>
        long === "was" ? { was: inLong, now: inShort } : { was: inShort, now: inLong };
      parts.splice(at, 3, edit(comma, first[short] + gap), member, edit(rest + gap + last[long], ""));
      break;
    }
  }
  return parts;
}

/** A space or a small word between two changes belongs to them, or a rewritten phrase would be shown in crumbs. */
function joinChanges(parts: Part[], crumb: RegExp): Part[] {
  const joined: Part[] = [];
  for (const part of parts.filter(Boolean)) {
    const last = joined.at(-1), earlier = joined.at(-2);
    if (typeof part === "string") {
      if (typeof last === "string") joined[joined.length - 1] = last + part;
      else joined.push(part);
    } else if (typeof last === "object") {
      joined[joined.length - 1] = { was: last.was + part.was, now: last.now + part.now };
    } else if (typeof earlier === "object" && last !== undefined && crumb.test(last)) {
      joined.splice(-2, 2, { was: earlier.was + last + part.was, now: earlier.now + last + part.now });
    } else joined.push(part);
  }
  return joined;
}
