/** The values in a line of any language: numbers and opaque codes. */

const DATE = String.raw`\d{1,4}[-./]\d{1,2}[-./]\d{2,4}(?![.,]?\d)`;
const TIME = String.raw`\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm]\b)?`;
/** Thousands that spaces set apart are one value only before a currency, since two values can stand so too. */
const SPACED_AMOUNT = String
  .raw`\d{1,3}(?: \d{3}){1,4}(?:[.,]\d+)?(?= ?(?:\p{Sc}|[A-Z]{3}\b|kr\b|zł|Kč|Ft\b))`;
/** After anything else, a dash joins two things. */
const SIGN = String.raw`(?:(?<![^\s(:])[-−+])`;
/** A date and the time of day that follows it are one value, or a muted clock would alert at midnight. */
const NUMBER = new RegExp(
  String
    .raw`(?:${DATE}(?:,? |T))?${TIME}|${DATE}|${SPACED_AMOUNT}|${SIGN}?\p{Nd}+(?:[.,]\p{Nd}+){0,9}(?:[kKM]\b)?`,
  "uy",
);
const CODE = /[a-z\d][\w-]{5,127}/iy;
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]\p{M}*|(?:(?![${UNSPACED}])[\p{L}\p{M}])+|[^]`, "uy");

/** The number, time or date that starts at `at`. */
export function numberAt(text: string, at: number): string | undefined {
  return matchAt(NUMBER, text, at);
}

/** What starts at `at` and could be an id. A short one needs a digit, so that a word is not taken for one. */
export function codeAt(text: string, at: number): string | undefined {
  const code = matchAt(CODE, text, at);
  return code && (code.length >= 20 || /\d/.test(code)) ? code : undefined;
}

/** Whether a whole text is one number, time or date. */
export function isNumber(text: string): boolean {
  // Taken out of its line, an amount has lost the currency that made it one value.
  return numberAt(`${text} €`, 0) === text;
}

/** Whether a whole text mixes letters and digits as only an id does. */
export function isCode(text: string): boolean {
  return codeAt(text, 0) === text && (text.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0) >= 2;
}

/** Values, words and single marks; joined, they give the text back. */
export function tokensOf(text: string): string[] {
  const tokens: string[] = [];
  for (let at = 0; at < text.length; at += tokens.at(-1)!.length) {
    const number = numberAt(text, at), code = codeAt(text, at);
    const opaque = code && isCode(code) && !number?.includes(":");
    tokens.push(opaque ? code : number ?? matchAt(WORD, text, at)!);
  }
  return tokens;
}

/** Whether a text has a letter or a digit. */
export function isWord(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

/** How many words and values a text has. */
export function countWords(text: string): number {
  return tokensOf(text).filter(isWord).length;
}

/** A text with `#` for each of its numbers. */
export function withoutNumbers(text: string): string {
  return text.replace(/\p{Nd}+(?:[.,:]\p{Nd}+){0,9}/gu, "#");
}

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}
