/** What each difference between two lines is about, as far as its own words and those beside it show. */
import {
  amountsIn,
  percentagesIn,
  periodsIn,
  startsWithUnit,
  withoutContacts,
  withoutDates,
} from "../language/facts.ts";
import { countOf, mentions, wordCount } from "../language/matcher.ts";
import { plain, withoutAccents } from "../language/plain.ts";
import type { Part } from "./word_diff.ts";

/** `words` is whatever is none of the others. A `member` came to an enumeration, or left it. */
export type Sense =
  | "outage"
  | "restock"
  | "amount"
  | "percentage"
  | "period"
  | "deadline"
  | "denial"
  | "duty"
  | "version"
  | "member"
  | "figure"
  | "words"
  | "contact"
  | "date"
  | "typo"
  | "typography";

/** One difference, in plain form. `at` is its index among the parts. */
export interface Difference {
  at: number;
  was: string;
  now: string;
  sense: Sense;
}

/** A difference, and what the two lines have on each side of it. */
interface Setting {
  lead: string;
  was: string;
  now: string;
  trail: string;
  /** The lines are a label and a value at most. */
  isBrief: boolean;
}

const CONTEXT_CHARS = 60, MAX_READ_CHARS = 2_000, MAX_DEADLINE_LEAD_CHARS = 45;
const MAX_BRIEF_CHARS = 90, MAX_MEMBER_WORDS = 5, MIN_TYPO_CHARS = 5;
const TROUBLE_SIGN = /[⚠🚨⛔🔴🟠]/u;
const VERSION = /(?<![\d.])(?:\d{1,3}\.\d{1,3}\.\d{1,3}|(?<=\bv)\d+\.\d+)(?!\.?\d)/g;
/** What a clause's number may be made of: "4.2.", "(b)", "§ 7". */
const NUMBERING = /^(?:§ ?\d+[a-z]?|\d{1,2}(?:\.\d{1,2}){0,3}[.)]|\(?[a-z]\)|\(\d{1,2}\)) (?=\D)/;

/** The differences among the parts of two lines. */
export function differencesIn(parts: Part[]): Difference[] {
  const texts = parts.map((part) => typeof part === "string" ? part : part.now), line = texts.join("");
  const isBrief = line.length <= MAX_BRIEF_CHARS;
  let end = 0;
  return parts.flatMap((part, at) => {
    const start = end;
    end += texts[at]!.length;
    if (typeof part === "string") return [];
    const [was, now] = [part.was, part.now].map((text) => plain(text.slice(0, MAX_READ_CHARS))) as [
      string,
      string,
    ];
    const lead = plain(line.slice(Math.max(0, start - CONTEXT_CHARS), start));
    const setting = { lead, was, now, trail: plain(line.slice(end, end + CONTEXT_CHARS)), isBrief };
    const isCut = Math.max(part.was.length, part.now.length) > MAX_READ_CHARS;
    const sense = isCut ? "words" : factIn(setting) ?? wordingIn(setting, part);
    return { at, was, now, sense };
  });
}

/** Whether plain text says that something is down or called off. */
export function tellsOfOutage(text: string): boolean {
  return TROUBLE_SIGN.test(text) || mentions("outage", text.replace(/"/g, "").replaceAll("_", " "));
}

/** Letters, figures and signs alone. Punctuation counts only beside a figure, where it may change its value. */
export function lettersOf(text: string): string {
  return text.replace(/(?<=\d)[.,:/\s-](?=\d)|[-−](?=\d)|%|([\s\p{P}])/gu, (kept, mark) => mark ? "" : kept);
}

function factIn({ lead, was, now, trail, isBrief }: Setting): Sense | undefined {
  const old = lead + was + trail, fresh = lead + now + trail;
  const differ = (read: (text: string) => unknown) => String(read(old)) !== String(read(fresh));
  if (!differ((text) => lettersOf(text.replace(NUMBERING, "")))) return "typography";
  if (isBrief && mentions("soldOut", old) && !mentions("soldOut", fresh)) return "restock";
  if (isBrief && tellsOfOutage(fresh) && (!tellsOfOutage(old) || !/\d/.test(was + now))) return "outage";
  if (differ(amountsIn)) return "amount";
  if (!differ((text) => lettersOf(withoutContacts(text)))) return "contact";
  if (differ(percentagesIn)) return "percentage";
  if (differ(periodsIn)) return "period";
  if (differ((text) => text.match(VERSION)) && !differ((text) => text.replace(VERSION, ""))) {
    return lead.length > 2 && (mentions("launch", fresh) || isBrief) ? "version" : "figure";
  }
  if (!differ((text) => lettersOf(withoutDates(text)))) {
    return mentions("deadline", lead.slice(-MAX_DEADLINE_LEAD_CHARS)) && !mentions("updated", lead)
      ? "deadline"
      : "date";
  }
  if (differ((text) => countOf("negation", text))) return "denial";
  if (changesDuty(was, now)) return "duty";
  if (withoutContacts(was + now) !== was + now && wordCount(withoutContacts(was + now)) <= MAX_MEMBER_WORDS) {
    return "contact";
  }
  if (was.trim() === "" || now.trim() === "" || Math.max(wordCount(was), wordCount(now)) > 2) {
    return undefined;
  }
  // "thirty" to "ninety" before "days", or "month" to "year".
  const isOtherUnit = startsWithUnit(was) && startsWithUnit(now) && was.slice(0, 3) !== now.slice(0, 3);
  if (isOtherUnit || (!/\d/.test(was + now) && startsWithUnit(trail.replace(/^ ?\(\d+\)/, "")))) {
    return "period";
  }
  return /\d/.test(was) && /\d/.test(now) ? "figure" : undefined;
}

/** "Shall" for "will" is only another style, and "will" for "may" is not. */
function changesDuty(was: string, now: string): boolean {
  const force = (text: string) =>
    mentions("duty", text)
      ? "duty"
      : mentions("permission", text)
      ? "leave"
      : mentions("future", text)
      ? "will"
      : "";
  const forces = [force(was), force(now)].sort().join(" ");
  return [" duty", "duty leave", "leave will"].includes(forces);
}

function wordingIn(setting: Setting, written: { was: string; now: string }): Sense {
  if (isTypo(written.was.trim(), written.now.trim())) return "typo";
  return isMember(setting, written.was + written.now) ? "member" : "words";
}

/** One word with two letters swapped, or with one more, fewer or other inside it. Its ends carry meaning. */
function isTypo(was: string, now: string): boolean {
  if (![was, now].every((word) => /^\p{L}{3,30}$/u.test(word))) return false;
  const [a, b] = [was, now].map((word) => withoutAccents(plain(word))) as [string, string];
  if (a === b) return true;
  let head = 0, tail = 0;
  while (head < a.length && a[head] === b[head]) head++;
  while (tail < Math.min(a.length, b.length) - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [gone, come] = [a, b].map((word) => [...word.slice(head, word.length - tail)].sort().join(""));
  if (gone === come) return gone!.length <= 3 && head > 0;
  // Iceland is not Ireland.
  const isOtherName = gone!.length === come!.length && was[0] !== a[0];
  return Math.max(gone!.length, come!.length) === 1 && head > 0 && tail > 0 && !isOtherName &&
    Math.max(a.length, b.length) >= MIN_TYPO_CHARS;
}

function isMember({ lead, was, now, trail }: Setting, written: string): boolean {
  const [less, more] = [was, now].sort((a, b) => a.length - b.length) as [string, string];
  const own = (text: string) => wordCount(text) - countOf("conjunction", text);
  if (own(less) > 0 || own(more) === 0 || own(more) > MAX_MEMBER_WORDS || /\d/.test(more)) return false;
  if (more.includes("、")) return true;
  // "material or significant" is one thing said twice, and "Korea and Japan" are two.
  if (!more.includes(",")) {
    return mentions("conjunction", more) && (/\p{Lu}/u.test(written) || /, \S+(?: \S+)? ?$/.test(lead));
  }
  const rest = (more + trail).split(/[.;:()]/)[0]!;
  const isAside = /^,.*, ?$/.test(more) && !less.includes(",") && !/\p{Lu}/u.test(written);
  const startsSentence = /(?:^|[.!?] )$/.test(lead);
  return !isAside && !startsSentence && (mentions("conjunction", rest) || lead.slice(-25).includes(","));
}
