/** A list of watches in an Excel workbook. Each sheet that has addresses is a table of its own. */
import { MonitorError } from "../core/errors.ts";
import { type LinkedRow, xlsxSheets } from "../formats/documents/xlsx.ts";
import { checkCount, type ImportedFile, quoteKey, type Remark } from "./reading.ts";
import { cleanCell, FULL_URL, headerIn, readTable, type Row, type Where } from "./table.ts";

/** A stray cell far to the right would otherwise make every row that wide. */
const MAX_COLUMNS = 256;
const STRUCK = /^~~(.*)~~$/s;
/** A program that writes formulas does not work them out. Such a link shows its last argument. */
const UNWORKED_LINK = /^=HYPERLINK\((?:"[^"]*"\s*[,;]\s*)?"([^"]*)"\)$/i;
const ADDRESS = /^(https?:\/\/|[\w-]+(\.[\w-]+)*\.[a-z]{2,}(\/\S*)?$)/i;

/** A sheet that cannot be understood costs only its own rows. */
export function readWorkbook(bytes: Uint8Array): ImportedFile {
  const sheets = xlsxSheets(bytes).filter(({ rows }) => rows.length > 0);
  checkCount(sheets.reduce((sum, { rows }) => sum + rows.length, 0));
  const read = sheets.map(({ name, rows }): ImportedFile => {
    const sheet = `sheet ${quoteKey(name)}`;
    try {
      return readSheet(rows, sheet, (line) => `${sheets.length > 1 ? `${sheet}, ` : ""}row ${line}`);
    } catch (error) {
      if (sheets.length === 1 || !(error instanceof MonitorError)) throw error;
      return { entries: [{ where: sheet, options: {}, notes: [], error: error.message }] };
    }
  });
  return { entries: read.flatMap(({ entries }) => entries), notes: read.flatMap(({ notes = [] }) => notes) };
}

function readSheet(given: LinkedRow[], sheet: string, where: Where): ImportedFile {
  const notes: Remark[] = given.filter(isStruck).map(({ number }) => (
    { where: where(number), message: "Its address is struck through, so it was left out." }
  ));
  const standing = given.filter((row) => !isStruck(row)), header = headerIn(standing.map(asShown));
  const column = header?.columns.indexOf("url");
  const rows = standing.map((row) => row.number > (header?.line ?? 0) ? withLink(row, column) : asShown(row));
  if (!header && !rows.some(({ cells }) => cells.some((cell) => ADDRESS.test(cell)))) {
    return {
      entries: [],
      notes: [...notes, { where: sheet, message: "It has no addresses, and was left out." }],
    };
  }
  // No cell of a sheet can have shifted, so one beside the table is only a column with no heading.
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const widen = (row: Row) => ({
    ...row,
    cells: Array.from({ length: width }, (_, i) => row.cells[i] ?? ""),
  });
  const wide = rows.map(widen), table = readTable(wide, headerIn(wide), where);
  return { entries: table.entries, notes: [...table.notes ?? [], ...notes] };
}

function isStruck({ cells, links }: LinkedRow): boolean {
  return cells.some(([column, text]) =>
    STRUCK.test(text) && (links.has(column) || ADDRESS.test(text.slice(2, -2)))
  );
}

function asShown({ number, cells: given }: LinkedRow): Row {
  const cells: string[] = [];
  for (const [column, text] of given) {
    if (column < MAX_COLUMNS) {
      cells[column] = cleanCell(text.replace(STRUCK, "$1").replace(UNWORKED_LINK, "$1"));
    }
  }
  return { line: number, cells: Array.from(cells, (cell = "") => cell) };
}

/**
 * A row whose address is behind a link's words, in the URL `column` if that is known. An address that is written out
 * comes first: typing over a cell leaves its old link there.
 */
function withLink(given: LinkedRow, column: number | undefined): Row {
  const row = asShown(given),
    at = column ?? row.cells.findIndex((_, i) => FULL_URL.test(given.links.get(i) ?? ""));
  const link = given.links.get(at), text = row.cells[at] ?? "";
  const isWritten = column === undefined
    ? row.cells.some((cell) => FULL_URL.test(cell))
    : FULL_URL.test(text);
  if (!link || !text || isWritten || (ADDRESS.test(text) && !link.includes(text))) return row;
  return { ...row, cells: row.cells.with(at, link), title: column === undefined ? text : undefined };
}
