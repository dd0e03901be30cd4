/** Finding the words that somebody typed in a line, whatever their case and accents. */
import { normalizeLine } from "../util/text.ts";
import { lazy } from "./lazy.ts";
import { loose } from "./plain.ts";

/** A character of a script in which a word may start anywhere. */
export const UNSPACED = String.raw`[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}` +
  String.raw`\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]&&[\p{L}\p{M}]]`;
const LETTER = String.raw`[[\p{L}\p{M}]--${UNSPACED}]`, DIGIT = String.raw`\p{Nd}`;
const runs = lazy(() => new RegExp(`(${UNSPACED}+)|(${DIGIT}+)|${LETTER}+`, "gv"));

/** Letters with hyphens between them, which another writer leaves out: "e-mail". */
const hyphenated = lazy(() => new RegExp(`(?<!${LETTER})${LETTER}+(?:-${LETTER}+)+`, "gv"));
/** A number whose thousands may be written apart, and one whose thousands are. */
const LONG_NUMBER = /^[1-9]\d{3,11}$/, GROUPED = String.raw`[1-9]\d{0,2}(?:[,.']\d{3}){1,3}(?!${DIGIT})`;
const GROUP_SIGNS = [",", "\\.", "'", " "];
const spellings = lazy(() => new RegExp(`(${GROUPED})|(${DIGIT}+)|(${LETTER}+)|.`, "gsv"));

/** The vowel points of Hebrew and Arabic, which most texts leave out. */
const POINTS = /[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670]/g;
/** What Unicode does not take apart, as it is typed on a keyboard that lacks it. */
const RESPELLED: Record<string, string> = { ł: "l", ø: "o", đ: "d", ħ: "h", æ: "ae", œ: "oe" };
const MAX_TOKEN_CHARS = 32;
/** A shorter word would start too many others. */
const MIN_STEM_CHARS = 3;
/** A word of `least` letters may be a compound, in which one of `part` letters may start after the `first` few. */
const COMPOUND = { least: 12, first: 3, part: 5 };

/** A word or a piece of one, as an index holds it. A `stem` stands for all that start with it. */
export interface Token {
  text: string;
  stem: boolean;
}

/** The form in which a search and a text meet. */
export function searchable(text: string): string {
  if (!/[^ -~]/.test(text)) return loose(text);
  return loose(normalizeLine(text)).replace(POINTS, "").replace(/[łøđħæœ]/g, (letter) => RESPELLED[letter]!)
    .replace(/[‐–—−]/g, "-").replace(/[“”„]/g, '"');
}

/** Searchable text without the signs that writers differ on: "e-mail" as "email", and "1,000" as "1000". */
export function closedUp(form: string): string {
  return withoutHyphens(form).replace(/(?<=\d)[,.'](?=\d{3}(?!\d))/g, "");
}

/** The words and "quoted phrases" of a search, in that form. No other sign means anything. */
export function termsOf(typed: string): string[] {
  return Array.from(
    searchable(typed).matchAll(/"([^"]*)"|[^ "]+/g),
    ([word, phrase]) => (phrase ?? word).trim(),
  )
    .filter(Boolean);
}

/** The words of a text. Where a script has no spaces, each character starts a token of two. */
export function tokensOf(text: string): string[] {
  const form = searchable(text);
  return [
    ...Array.from(form.matchAll(runs())).flatMap(([run, unspaced]) =>
      unspaced ? pairsOf(run) : [...piecesOf(run), ...endsOf(run)]
    ),
    ...(form.includes("-") && form.match(hyphenated()) || []).flatMap(closedEndsOf),
  ];
}

/** A search. Each term must start a word, or be in a compound; a number, and a word of one or two letters, must also end there. */
export class Query {
  readonly terms: string[];
  /** Every line that matches has all of these. */
  readonly tokens: Token[];
  readonly #patterns: RegExp[];

  constructor(typed: string) {
    this.terms = termsOf(typed);
    this.tokens = this.terms.map(withoutHyphens).flatMap(tokensNeeded);
    this.#patterns = this.terms.map(withoutHyphens).map(patternOf);
  }

  /** Whether a line holds all the terms. */
  matches(text: string): boolean {
    const form = searchable(text);
    return this.#patterns.every((pattern) => form.search(pattern) !== -1);
  }

  /** Whether a line holds the terms side by side, as they were typed. */
  isQuotedIn(text: string): boolean {
    return searchable(text).includes(this.terms.join(" ")) && this.matches(text);
  }

  /** Whether a few words hold any part of the search. */
  touches(words: string): boolean {
    const form = searchable(words).replaceAll(" ", "");
    return this.tokens.some(({ text }) => form.includes(text));
  }

  /** Roughly where the first term is in a line of any length. */
  placeIn(text: string): number {
    const form = searchable(text);
    return Math.round(Math.max(0, form.search(this.#patterns[0]!)) * text.length / form.length);
  }

  /** Where the terms start and end in a short line, in order and without overlaps. */
  marksIn(text: string): [start: number, end: number][] {
    const origins: [number, number][] = [];
    let form = "";
    for (const { 0: character, index } of text.matchAll(/\s+|\P{M}[\p{M}ﾞﾟ]*/gu)) {
      form += character.trim() ? searchable(character) : " ";
      while (origins.length < form.length) origins.push([index, index + character.length]);
    }
    const found = this.#patterns.flatMap((pattern) => [...form.matchAll(pattern)]).sort((a, b) =>
      a.index - b.index
    );
    const marks: [number, number][] = [];
    for (const { 0: term, index } of found) {
      const [start] = origins[index]!, [, end] = origins[index + term.length - 1]!, last = marks.at(-1);
      if (last && start <= last[1] + 1) last[1] = Math.max(last[1], end);
      else marks.push([start, end]);
    }
    return marks;
  }
}

/** "東京都" gives 東京, 京都 and 都. */
function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.map((character, i) => character + (characters[i + 1] ?? ""));
}

/** A long number is held as its thousands, so that "1000" and "1,000" have the same tokens. */
function piecesOf(run: string): string[] {
  return LONG_NUMBER.test(run) ? run.split(/(?=(?:\d{3})+$)/) : [run.slice(0, MAX_TOKEN_CHARS)];
}

/** "lieferkosten" gives ferkosten, erkosten and so on, down to osten. */
function endsOf(run: string): string[] {
  if (run.length < COMPOUND.least || /^\p{Nd}/u.test(run)) return [];
  const letters = [...run], ends: string[] = [];
  for (let at = COMPOUND.first; at <= Math.min(letters.length - COMPOUND.part, MAX_TOKEN_CHARS); at++) {
    ends.push(letters.slice(at, at + MAX_TOKEN_CHARS).join("").slice(0, MAX_TOKEN_CHARS));
  }
  return ends;
}

/** "third-party-app" gives thirdpartyapp, partyapp and app. */
function closedEndsOf(word: string): string[] {
  return word.split("-").map((_, i, parts) =>
    parts.slice(i, i + MAX_TOKEN_CHARS).join("").slice(0, MAX_TOKEN_CHARS)
  );
}

function withoutHyphens(form: string): string {
  if (!form.includes("-")) return form;
  return form.replace(hyphenated(), (word) => word.length > MIN_STEM_CHARS ? word.replaceAll("-", "") : word);
}

/** A pattern for one piece of a term, with or without its hyphens or the signs between its thousands. */
function anySpelling(piece: string, grouped?: string, digits?: string, letters?: string): string {
  if (letters && letters.length >= MIN_STEM_CHARS) return [...letters].join("-?");
  const number = grouped?.replace(/\D/g, "") ?? digits ?? "";
  if (!LONG_NUMBER.test(number)) return RegExp.escape(piece);
  const apart = GROUP_SIGNS.map((sign) =>
    String.raw`(?<!\d${sign})${piecesOf(number).join(sign)}(?!${sign}\d{3})`
  );
  return `(?:${[RegExp.escape(piece), number, ...apart].join("|")})`;
}

function isWholeWord([run, unspaced, digits]: RegExpExecArray): boolean {
  return !unspaced && (digits !== undefined || run.length < MIN_STEM_CHARS);
}

function tokensNeeded(term: string): Token[] {
  return [...term.matchAll(runs())].flatMap((found): Token[] => {
    const [run, unspaced] = found, mayGoOn = (term[found.index + run.length] ?? "-") === "-";
    if (!unspaced) return piecesOf(run).map((text) => ({ text, stem: mayGoOn && !isWholeWord(found) }));
    const pairs = pairsOf(run).slice(0, -1);
    return pairs.length > 0 ? pairs.map((text) => ({ text, stem: false })) : [{ text: run, stem: true }];
  });
}

function patternOf(term: string): RegExp {
  const all = [...term.matchAll(runs())], first = all[0], last = all.at(-1);
  const kindOf = ([, , digits]: RegExpExecArray) => digits ? DIGIT : LETTER;
  const start = first?.index === 0 && !first[1] ? `(?:(?<!${kindOf(first)})${orInCompound(first)})` : "";
  const end = last && term.endsWith(last[0]) && isWholeWord(last) ? `(?!${kindOf(last)})` : "";
  return new RegExp(start + term.replace(spellings(), anySpelling) + end, "gv");
}

function orInCompound([run, , digits]: RegExpExecArray): string {
  if (digits || [...run].length < COMPOUND.part) return "";
  const before =
    `(?<!${LETTER})(?=${LETTER}{${COMPOUND.least}})${LETTER}{${COMPOUND.first},${MAX_TOKEN_CHARS}}`;
  return `|(?=${run})(?<=${before})`;
}
