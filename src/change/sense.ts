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
import { numbersIn } from "../language/numbers.ts";
import { plain, withoutAccents } from "../language/plain.ts";
import { sharedEnds } from "../util/lists.ts";
import type { Difference, Sense } from "./insight.ts";
import type { Part } from "./word_diff.ts";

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
const MAX_BRIEF_CHARS = 90, MAX_MEMBER_WORDS = 5, MAX_TURN_WORDS = 4, MIN_TYPO_CHARS = 5;
const TROUBLE_SIGN = /[⚠🚨⛔🔴🟠]/u;
const VERSION = /(?<![\d.])(?:\d{1,3}\.\d{1,3}\.\d{1,3}|(?<=\bv)\d+\.\d+)(?!\.?\d)/g;
/** What a clause's number may be made of: "4.2.", "(b)", "§ 7". */
const NUMBERING = /^(?:§ ?\d+[a-z]?|\d{1,2}(?:\.\d{1,2}){0,3}[.)]|\(?[a-z]\)|\(\d{1,2}\)) (?=\D)/;

/** The differences among the parts of two lines. */
export function differencesIn(parts: Part[]): Difference[] {
  const texts = parts.map((part) => typeof part === "string" ? part : part.now), line = texts.join("");
  const isBrief = line.length <= MAX_BRIEF_CHARS;
  let end = 0;
  const differences = parts.flatMap((part, at): Difference | [] => {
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
  // Where the last member of an enumeration comes or goes, its "and" moves.
  return differences.map((one, i) =>
    differences[i + 1]?.sense === "member" && isOtherJoint(one) ? { ...one, sense: "typography" } : one
  );
}

function isOtherJoint({ was, now }: Difference): boolean {
  return /[,、]/.test(was + now) && wordCount(was + now) <= 1;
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
  const isOpen = mentions("obtainable", now) && !tellsOfOutage(fresh) && !mentions("negation", fresh);
  if (isBrief && isOpen && tellsOfOutage(was)) return "opened";
  if (differ(amountsIn)) return "amount";
  // "£1,420" to "£1420.00".
  const isRespelled = amountsIn(fresh).length > 0 && !differ((text) => lettersOf(text.replace(/\d/g, "")));
  if (isRespelled && !differ((text) => [...numbersIn(text)].map(({ value }) => value))) return "typography";
  if (!differ((text) => lettersOf(withoutContacts(text)))) return "contact";
  if (differ(percentagesIn)) return "percentage";
  // "13 years old" to "13 or older" only drops the unit.
  const isAge = [old, fresh].some((text) => mentions("age", text));
  if (differ(periodsIn) && (!isAge || differ((text) => text.match(/\d+/g)))) {
    return isAge ? "limit" : "period";
  }
  if (differ((text) => text.match(VERSION)) && !differ((text) => text.replace(VERSION, ""))) {
    return lead.length > 2 && (mentions("launch", fresh) || isBrief) ? "version" : "figure";
  }
  if (!differ((text) => lettersOf(withoutDates(text)))) {
    return mentions("deadline", lead.slice(-MAX_DEADLINE_LEAD_CHARS)) && !mentions("updated", lead)
      ? "deadline"
      : "date";
  }
  const staysFree = [was, now].every((text) => mentions("free", text) || mentions("noCost", text));
  const saysNoCost = (text: string) => staysFree ? countOf("noCost", text) : 0;
  if (differ((text) => countOf("negation", text) - saysNoCost(text))) return "denial";
  if (changesDuty(was, now)) return "duty";
  const turn = Math.max(wordCount(was), wordCount(now)) <= MAX_TURN_WORDS && turnIn(was, now);
  if (turn) return turn;
  if (withoutContacts(was + now) !== was + now && wordCount(withoutContacts(was + now)) <= MAX_MEMBER_WORDS) {
    return "contact";
  }
  if (was.trim() === "" || now.trim() === "" || Math.max(wordCount(was), wordCount(now)) > 2) {
    return undefined;
  }
  // "thirty" to "ninety" before "days", "month" to "year", or "ninety days" to "five years".
  const isOtherUnit = startsWithUnit(was) && startsWithUnit(now) && was.slice(0, 3) !== now.slice(0, 3);
  const isOtherCount = !/\d/.test(was + now) && ![was, now].every((text) => mentions("eachPeriod", text)) &&
    startsWithUnit(trail.replace(/^ ?\(\d+\)/, ""));
  const isOtherSpan = [was, now].every((text) =>
    startsWithUnit(text.trim().replace(/^\S+ /, "")) && / \S/.test(text.trim())
  );
  if (isOtherUnit || isOtherCount || isOtherSpan) return "period";
  return /\d/.test(was) && /\d/.test(now) ? "figure" : undefined;
}

/** A few words that turn a sentence's sense: whom it binds, whom it leaves out, or how grave it is. */
function turnIn(was: string, now: string): Sense | undefined {
  const partyIn = (text: string) => Number(mentions("us", text)) - Number(mentions("you", text));
  if (partyIn(was) * partyIn(now) < 0) return "party";
  if (mentions("only", was) !== mentions("only", now)) return "restriction";
  const isLevel = (text: string) => wordCount(text) <= 2 && mentions("level", text);
  return isLevel(was) && isLevel(now) && was.slice(0, 3) !== now.slice(0, 3) ? "level" : undefined;
}

/** "Shall" for "will" is only another style, and "will" for "may" is not. */
function changesDuty(was: string, now: string): boolean {
  const force = (text: string) =>
    mentions("duty", text)
      ? "duty"
      : mentions("permission", text)
      ? "leave"
      : mentions("future", text) || mentions("need", text)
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
  const [head, tail] = sharedEnds(a, b);
  const [gone, come] = [a, b].map((word) => [...word.slice(head, word.length - tail)].sort().join(""));
  if (gone === come) return gone!.length <= 3 && head > 0;
  // Iceland is not Ireland.
  const isOtherName = gone!.length === come!.length && was[0] !== a[0];
  // Another consonant too often makes another word: "changed" and "charged", "contact" and "contract".
  const letters = gone! + come!, isDoubled = letters.length === 1 && a[head - 1] === letters;
  if (!isDoubled && !/^(?:[aeiouyаеиоуыэюя]+|[csz]{2})$/.test(letters)) return false;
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
    const follows = /, \S+(?: \S+)? ?$/.test(lead) ||
      mentions("conjunction", lead.trim().split(" ").at(-2) ?? "");
    return mentions("conjunction", more) && (/\p{Lu}/u.test(written) || follows);
  }
  const rest = (more + trail).split(/[.;:()]/)[0]!;
  const isAside = /^,.*, ?$/.test(more) && !less.includes(",") && !/\p{Lu}/u.test(written);
  const startsSentence = /(?:^|[.!?] )$/.test(lead);
  return !isAside && !startsSentence && (mentions("conjunction", rest) || lead.slice(-25).includes(","));
}
