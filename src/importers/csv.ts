/** A table as a spreadsheet saves it in text. */
import { CsvError, parse } from "csv-parse/sync";
import { checkCount, type ImportedFile, unreadable } from "./reading.ts";
import { bestOf, cleanCell, HEAD_ROWS, headerIn, readTable, type Row } from "./table.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const MAX_LINE_CHARS = 100_000;

/** Finds the header below any title, with whichever delimiter gives it a URL column. */
export function readCsv(typed: string): ImportedFile {
  const lines = typed.split(/\r\n?|\n/);
  const long = lines.findIndex((line) => line.length > MAX_LINE_CHARS);
  if (long !== -1) throw unreadable(`Line ${long + 1} is over the limit of 100,000 characters.`);
  // The parser is slow on rows of bare separators, of which a spreadsheet may save a million.
  const text = lines.map((line) => /^[\s,;|]*$/.test(line) ? "" : line).join("\n");
  const heads = DELIMITERS.map((delimiter) => ({ delimiter, rows: rowsOf(text, delimiter, HEAD_ROWS) }));
  const header = bestOf(heads.flatMap(({ delimiter, rows }) => {
    const found = headerIn(rows);
    return found ? [{ ...found, delimiter }] : [];
  }));
  const splitIn = (rows: Row[]) => rows.filter(({ cells }) => cells.length > 1).length;
  const { delimiter } = header ?? heads.toSorted((a, b) => splitIn(b.rows) - splitIn(a.rows))[0]!;
  return readTable(rowsOf(text, delimiter), header, (line) => `line ${line}`);
}

/** The rows that hold something, but not comments. With `to`, the first few, and none past a fault. */
function rowsOf(text: string, delimiter: string, to?: number): Row[] {
  const rows: Row[] = [];
  let ended = 0;
  try {
    parse(text, {
      delimiter,
      record_delimiter: "\n",
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      skip_empty_lines: true,
      on_record(record: string[], { lines }) {
        const cells = record.map((cell) => cleanCell(cell).replace(/^="(.*)"$/s, "$1"));
        const wanted = cells.some(Boolean) && !(cells.length === 1 && cells[0]!.startsWith("#"));
        const line = lines - (record.join().split("\n").length - 1);
        if (wanted) checkCount(rows.push({ line, cells }));
        ended = lines;
        if (rows.length === to) throw new CsvError("CSV_INVALID_ARGUMENT", "enough");
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (!to) {
      throw unreadable(`A quote that opens after line ${ended} is never closed.`);
    }
  }
  return rows;
}
