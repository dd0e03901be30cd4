/** Headings that no markup declares, as in a PDF or on a page that only sets them in bold. */
import { lazy } from "../../language/lazy.ts";
import { anyOf } from "../../language/matcher.ts";
import { plain } from "../../language/plain.ts";
import { figuresOf, inSequence, leadingNumber } from "./numbering.ts";

/** A line that heads a section. A greater level is further down. */
export interface HeadingLine {
  at: number;
  label: string;
  level: number;
  /** It may head only a note within a section, as "Please note:" does, and so is put below the others. */
  mayBeNote?: boolean;
}

/** Below every heading that is marked as one. */
const NUMBERED_LEVEL = 10, CAPITALS_LEVEL = 20, GUESSED_LEVEL = 30, NOTE_LEVEL = 40;
const MAX_NUMBERED_CHARS = 90, MAX_GUESSED_CHARS = 60, MAX_GUESSED_WORDS = 8;
const MOST = 2 / 3;
const COLON = /\s*[:：]$/;
const CALLOUT = lazy(() => new RegExp(`^${anyOf("callout")}[ :!]*$`));
const ENDS_SENTENCE = /[.!?。]["”')]?$/;

/**
 * The headings among some lines. `isLikely` says whether one without a number stands out as a heading does, and
 * `lookOf` how it is set, if not as the text is.
 */
export function unmarkedHeadings(
  lines: string[],
  isLikely: (at: number) => boolean,
  lookOf: (at: number) => string | undefined,
): HeadingLine[] {
  const short = lines.flatMap((label, at) =>
    label.length <= MAX_NUMBERED_CHARS && /\p{L}/u.test(label) && !/[,;]$| \| /.test(label)
      ? [{ at, label }]
      : []
  );
  const numbered = short.filter(({ at, label }) => {
    const written = leadingNumber(label);
    if (!written || /^\p{Ll}/u.test(label.slice(written.length))) return false;
    // A clause is a sentence, and in a PDF it runs on into the next line.
    if (/^\p{Ll}/u.test(lines[at + 1] ?? "") && label.length > MAX_GUESSED_CHARS) return false;
    return !label.endsWith(".") || label === label.toUpperCase();
  });
  const places = new Set(numbered.map(({ at }) => at));
  const inTurn = inSequence(numbered.map((line) => ({ ...line, isBare: places.has(line.at + 1) })));
  const headings = (inTurn.length > 1 ? inTurn : []).map(({ at, label }) => {
    const written = leadingNumber(label)!;
    return {
      at,
      label,
      level: NUMBERED_LEVEL + (figuresOf(written).length || (/^[IVX]|第/.test(written) ? 0 : 5)),
    };
  });
  const taken = new Set(headings.map(({ at }) => at));
  const guessed = short.filter(({ at }) =>
    !taken.has(at) && !(places.has(at) && inTurn.length > 1) && isLikely(at)
  );
  return [...headings, ...withLevels(guessed, lookOf)].sort((a, b) => a.at - b.at);
}

/** A word such as "Important" makes a heading a note's. So does a colon, unless most headings in its case have one. */
function withLevels(
  lines: Omit<HeadingLine, "level">[],
  lookOf: (at: number) => string | undefined,
): HeadingLine[] {
  const labels = [...new Set(lines.map(({ label }) => label))];
  const [inLowerCase, inCapitals] = [false, true].map((capitals) => {
    const alike = labels.filter((label) => isInCapitals(label) === capitals);
    return alike.filter((label) => COLON.test(label)).length > Math.max(1, alike.length * MOST);
  });
  const headings = lines.map(({ at, label }) => {
    const isColonUsual = isInCapitals(label) ? inCapitals : inLowerCase;
    const mayBeNote = CALLOUT().test(plain(label)) || (COLON.test(label) && !isColonUsual);
    const level = mayBeNote ? NOTE_LEVEL : isInCapitals(label) ? CAPITALS_LEVEL : GUESSED_LEVEL;
    return { at, label: label.replace(COLON, ""), level, mayBeNote };
  });
  return byLooks(headings, lookOf);
}

/** Headings of one level are set alike. The looks that recur rank in the order in which they come, and any other last. */
function byLooks(headings: HeadingLine[], lookOf: (at: number) => string | undefined): HeadingLine[] {
  const alike = Map.groupBy(headings.filter(({ level }) => level === GUESSED_LEVEL), ({ at }) => lookOf(at));
  const usual = [...alike].filter(([look, { length }]) => look !== undefined && length > 1)
    .slice(0, NOTE_LEVEL - GUESSED_LEVEL - 1).map(([look]) => look);
  return headings.map((heading) => {
    if (heading.level !== GUESSED_LEVEL) return heading;
    const look = lookOf(heading.at), rank = usual.includes(look) ? usual.indexOf(look) : usual.length;
    return { ...heading, level: GUESSED_LEVEL + rank, mayBeNote: rank > 0 };
  });
}

/** Whether a line of plain text reads as a heading: a few words between the end of a sentence and a longer line. */
export function readsAsHeading(lines: string[], at: number): boolean {
  const line = lines[at]!, before = lines[at - 1], after = lines[at + 1];
  if (after === undefined || line.length > MAX_GUESSED_CHARS || /[.!。]$|: \S/.test(line)) return false;
  if (!/^[\p{Lu}\p{Lo}]/u.test(line) || line.split(" ").length > MAX_GUESSED_WORDS) return false;
  if (isInCapitals(line)) return !isInCapitals(after) || after.length > line.length * 1.5;
  const followsBreak = before === undefined || at === 1 || ENDS_SENTENCE.test(before);
  return followsBreak && !/^\p{Ll}/u.test(after) && (after.length > line.length * 1.5 || line.endsWith(":"));
}

function isInCapitals(text: string): boolean {
  return /\p{Lu}{4}/u.test(text) && text === text.toUpperCase();
}
