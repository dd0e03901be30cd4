/** Tables as CSV, quoted as in RFC 4180, in which a spreadsheet never finds a formula. */

export type Cell = string | number | null | undefined;

/** How each column is read from a row, by its heading. */
export type Columns<Row> = Record<string, (row: Row) => Cell>;

/** Excel takes a file that does not start with this for one in the machine's own code page. */
export const BYTE_ORDER_MARK = "\ufeff";

/**
 * Where a formula could start: at the start of a cell, and after whatever a spreadsheet that is set to another
 * separator takes for the end of one. A space after a semicolon, as prose has, makes that text already.
 */
const FORMULA_START = /(?<=^|[;\t\n])(?!(?<=;) )(?=[ "]{0,20}[=+\-@＝＋－＠])|^(?=\s)/g;
/** The words that a number, a date or a time can have in it. */
const VALUE_WORD = /(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}|[ap]m|[etz]/gi;
const MAX_VALUE_CHARS = 40;

/** A header, and a line for each row. */
export function csvOf<Row>(columns: Columns<Row>, rows: Row[]): string {
  const cells = rows.map((row) => Object.values(columns).map((read) => cellOf(read(row))));
  return [Object.keys(columns), ...cells].map((row) => row.join(",")).join("\n");
}

/** Marks a text that a spreadsheet would turn into a number or a date, and so change: `007`, `1.10`, `3/4` or `2 May`. */
export function asText(text = ""): string {
  const isValue = text.length <= MAX_VALUE_CHARS && /\d/.test(text) &&
    !/[\p{L}\n]/u.test(text.replace(VALUE_WORD, ""));
  return isValue || /^(true|false)$/i.test(text) ? `'${text}` : text;
}

/** An apostrophe is how spreadsheets mark a cell as text. */
function cellOf(value: Cell): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = value.replace(FORMULA_START, "'");
  return /^[\w:.-]*$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
}
