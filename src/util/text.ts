/** Small operations on text that came from a page. */

// deno-lint-ignore no-control-regex
const NEVER_DRAWN = /[\u0000\u00ad\u200b\u2060\ufeff]/g;
/** What a terminal would obey: C0 and C1 controls but tab and line feed, and bidirectional overrides. */
const CONTROL = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069\u2028\u2029]/gu;

/** One line as it is compared: whitespace collapsed, Unicode NFC. */
export function normalizeLine(text: string): string {
  return text.replace(NEVER_DRAWN, "").replace(/\s{2,}|[^\S ]/g, " ").trim().toWellFormed().normalize("NFC");
}

/** At most `max` characters, ending in an ellipsis if any were cut. */
export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Shows a control character as U+FFFD, where it would otherwise be obeyed. */
export function neutralise(text: string): string {
  return text.replace(CONTROL, "\ufffd");
}

/** Text made safe for HTML or XML, in content or in a quoted attribute. */
export function escapeMarkup(text: string): string {
  return neutralise(text).replace(/[\ufffe\uffff]/g, "\ufffd").replace(
    /[&<>"']/g,
    (c) => `&#${c.charCodeAt(0)};`,
  );
}

/** "1 watch", "2 watches". */
export function count(n: number, one: string, many = `${one}s`): string {
  return `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
}

/** A word that a POSIX shell reads back as `text`, for commands that we suggest. */
export function shellWord(text: string): string {
  return /^[\w./:@%+=,-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A size as people write it, such as `4.1 MB`. */
export function formatBytes(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3)), amount = bytes / 1000 ** power;
  return power === 0 ? count(bytes, "byte") : `${amount.toFixed(amount < 10 ? 1 : 0)} ${" kMGT"[power]}B`;
}

/** "a, b, and c" */
export function andList(words: string[]): string {
  return new Intl.ListFormat("en").format(words);
}
