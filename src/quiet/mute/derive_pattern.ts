/** The narrowest pattern that two forms of a line both fit, and that keeps the holes of an earlier pattern. */
import { diffArrays } from "diff/lib/diff/array.js";
import type { Line } from "../../core/recorded/snapshot.ts";
import { mentions } from "../../language/matcher.ts";
import { holdsMoney } from "../../language/money.ts";
import { plain } from "../../language/plain.ts";
import { type Filling, fit, type Hole, isFree, isPhrase, MAX_WORDS, type Part } from "./pattern.ts";
import { codeAt, countWords, isCode, isNumber, tokensOf } from "./values.ts";

interface Token {
  text: string;
  /** The hole of the earlier pattern in which it lies. */
  hole?: Hole;
}

/** Where the two forms differ. */
interface Difference {
  was: string;
  now: string;
  earlier: Hole[];
}

/** The tokens that they share, or a difference. */
type Stretch = string[] | Difference;

/** Which words and amounts may take values that were not seen: none, those that were muted before, or all. */
export type Freed = "none" | "muted before" | "all";

/** One or two words that stand alone after a label, as in "Weather: light rain". */
const LABELLED_VALUE = /((?<=[:：] )\p{L}+(?: \p{L}+)?(?=$|[,.;!]| [^\p{L}\p{N}]))/u;
const MAX_EDITS = 80, MAX_DIFFERENCES = 8, MAX_VALUE_CHARS = 200;
/** Of a longer stretch that stays, only the ends are written out. */
const MAX_FIXED_CHARS = 160, END_CHARS = 40;
/** The next value may be a little longer than those that were seen. */
const SPARE_WORDS = 3;
const CURRENCY_REACH = 9;
const CENTS = /^\d+(?:[.,]\d{3})*[.,]\d\d$/;
/** The cents that shops choose. A version or a rating has any. */
const SHOP_CENTS = /(?:[059]0|95|9)$/;
/** As in "0.03 s", "0.25 seconds" and "21.45 °C". */
const UNIT = /^ ?(?:[%°]|\p{L}{1,2}(?!\p{L})|se[ck])/u;

/** Nothing if the forms differ too much to be one line with other values. `above` is the line before them. */
export function derivePattern(
  was: Line,
  now: Line,
  earlier: Part[],
  freed: Freed,
  above = "",
): Part[] | undefined {
  // From "light rain" to "heavy rain", the value is both words, or "sunny" would not fit.
  const split = freed === "all" && earlier.length === 0 ? withWholeValues : tokensOf;
  const found = stretchesOf(tokensIn(was, earlier, split), tokensIn(now, earlier, split));
  if (!found) return undefined;
  const stretches = joinNeighbours(found);
  const differences = stretches.filter(differs);
  const long = differences.some(({ was, now }) => Math.max(was.length, now.length) > MAX_VALUE_CHARS);
  if (long || differences.length > MAX_DIFFERENCES) return undefined;

  const textAt = (i: number) => (stretches[i] as string[] | undefined)?.join("") ?? "";
  return stretches.flatMap((stretch, i) => {
    if (!differs(stretch)) return fixedParts(stretch, i === 0, i === stretches.length - 1);
    const left = textAt(i - 1).slice(-CURRENCY_REACH), right = textAt(i + 1).slice(0, CURRENCY_REACH);
    const priced = [stretch.was, stretch.now].some((value) =>
      holdsMoney(left.replace(/^.*\d/s, "") + value + right.replace(/\d.*/s, ""))
    );
    const isBare = isNumeric(stretch) && isBarePrice(stretch, i === 0 ? above : textAt(i - 1), right);
    return [holeFor(stretch, priced || isBare, now.region === "notice", freed)];
  });
}

/** Whether a figure with no currency in its line is a price: by its cents, or by a label such as "Rent" or "€". */
function isBarePrice({ was, now }: Difference, before: string, after: string): boolean {
  const hasCents = CENTS.test(was) && CENTS.test(now) && (SHOP_CENTS.test(was) || SHOP_CENTS.test(now));
  if (hasCents && !UNIT.test(after)) return true;
  if (/^\p{Sc}$/u.test(before)) return true;
  const word = plain(/(\p{L}+) ?[:：|]? ?"?$/u.exec(before.slice(-END_CHARS))?.[1] ?? "");
  return mentions("pay", word) || (mentions("price", word) && mentions("trade", word));
}

function differs(stretch: Stretch | undefined): stretch is Difference {
  return stretch !== undefined && !Array.isArray(stretch);
}

function withWholeValues(text: string): string[] {
  return text.split(LABELLED_VALUE).flatMap((piece, i) => i % 2 === 1 ? [piece] : tokensOf(piece));
}

/** A path is one token, so that its indexes stay as they are. */
function tokensIn({ text, path }: Line, earlier: Part[], split: (text: string) => string[]): Token[] {
  const label = path && text.startsWith(path) ? [path] : [];
  const filled: Filling[] = fit(earlier, text)?.filter(({ hole }) => isFree(hole)) ?? [];
  let at = 0;
  return [...label, ...split(text.slice(label[0]?.length))].map((token) => {
    const start = at;
    at += token.length;
    return { text: token, hole: filled.find(({ from, to }) => from < at && start < to)?.hole };
  });
}

function stretchesOf(was: Token[], now: Token[]): Stretch[] | undefined {
  const comparator = (a: Token, b: Token) => a.text === b.text && !a.hole && !b.hole;
  const changes = diffArrays(was, now, { comparator, maxEditLength: MAX_EDITS });
  if (!changes) return undefined;
  const stretches: Stretch[] = [];
  for (const { value, added, removed } of changes) {
    const texts = value.map(({ text }) => text);
    if (!added && !removed) {
      stretches.push(texts);
      continue;
    }
    if (!differs(stretches.at(-1))) stretches.push({ was: "", now: "", earlier: [] });
    const difference = stretches.at(-1) as Difference;
    difference[added ? "now" : "was"] += texts.join("");
    difference.earlier.push(...new Set(value.flatMap(({ hole }) => hole ?? [])));
  }
  return stretches;
}

/** Words that differ side by side are one value. A number joins them once it has been muted: "6 days", "1 week". */
function joinNeighbours(stretches: Stretch[]): Stretch[] {
  const joined: Stretch[] = [];
  for (const stretch of stretches) {
    const [last, gap] = joined.slice(-2);
    if (!differs(stretch) || !differs(last) || !Array.isArray(gap) || gap.join("") !== " ") {
      joined.push(stretch);
      continue;
    }
    const earlier = [...last.earlier, ...stretch.earlier];
    const numbers = [last, stretch].filter(isNumeric).length;
    if (numbers === 2 || (numbers === 1 && earlier.length === 0)) joined.push(stretch);
    else {joined.splice(-2, 2, {
        was: `${last.was} ${stretch.was}`,
        now: `${last.now} ${stretch.now}`,
        earlier,
      });}
  }
  return joined;
}

function isNumeric({ was, now }: Difference): boolean {
  return isNumber(was) && isNumber(now);
}

/** Words and amounts of money are muted as the values that were seen, unless they are freed. */
function holeFor(difference: Difference, priced: boolean, inNotice: boolean, freed: Freed): Hole {
  const { was, now, earlier } = difference;
  if (earlier.some(({ is }) => is === "any text")) return { is: "any text" };
  const isFreed = freed === "all" || earlier.some(({ is }) => is !== "choice" || freed === "muted before");
  const seen = earlier.flatMap((hole) => hole.is === "choice" ? hole.values : []);
  const values = [...new Set([...seen, was, now])];
  const choice: Hole = { is: "choice", values };
  if (seen.includes(was) && seen.includes(now)) return choice;
  const allowed = earlier.flatMap((hole) => hole.is === "words" ? [hole.most] : []);
  if (values.every(isNumber) && allowed.length === 0) {
    if (!priced) return { is: "number" };
    return isFreed ? { is: "amount" } : choice;
  }
  if (priced) return choice;
  const opaque = values.some(isCode) && values.every((value) => codeAt(value, 0) === value);
  if (opaque && allowed.length === 0) return { is: "code" };
  if (!isFreed || inNotice) return choice;
  const longest = Math.max(...values.map(countWords));
  const most = allowed.some((words) => words >= longest) ? Math.max(...allowed) : longest + SPARE_WORDS;
  const phrase = values.every(isPhrase) && earlier.every((hole) => hole.is === "words" && hole.phrase);
  return { is: "words", most: Math.min(most, MAX_WORDS), ...phrase && { phrase } };
}

/** A number that stayed may change one day. That alerts, and the slot beside it is still muted afterwards. */
function fixedParts(tokens: string[], first: boolean, last: boolean): Part[] {
  const text = tokens.join("");
  if (text.length <= MAX_FIXED_CHARS) {
    return tokens.map((token) => isNumber(token) ? { is: "same number" } : token);
  }
  const head = first ? "" : text.slice(0, END_CHARS).replace(/[\ud800-\udbff]$/, "");
  const tail = last ? "" : text.slice(-END_CHARS).replace(/^[\udc00-\udfff]/, "");
  return [head, { is: "same text" }, tail];
}
