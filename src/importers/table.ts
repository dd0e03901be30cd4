/** A table of watches, from CSV or a workbook: one watch a row, and one option a column. */
import { squash } from "../core/did_you_mean.ts";
import type { Watch } from "../core/watch.ts";
import { type ImportedFile, type ImportEntry, quoteKey, unreadable } from "./reading.ts";
import { isList, optionNamed, typedValue } from "./typed_options.ts";

/** A row that holds something. `title` is the text of the link that gave its address. */
export interface Row {
  line: number;
  cells: string[];
  title?: string;
}

/** A row that names the columns. Of several, the one with the highest `score` is the table's. */
export interface Header extends Row {
  columns: Column[];
  score: number;
}

/** Words a row's place in its file, such as `line 7`. */
export type Where = (line: number) => string;

type Column = keyof Watch | undefined;

/** How far down the header may stand. */
export const HEAD_ROWS = 50;
export const FULL_URL = /^https?:\/\//i;
/** Other headings, which count only where no column has the option's own name. */
const SYNONYMS: [RegExp, keyof Watch][] = [
  [/^((page|site|website|web|feed)(url|address|link)|urls|uri|links?|href|address)$/, "url"],
  [/^(website|webpage|site|page)$/, "url"],
  [/^(title|(page|site|watch)(name|title))$/, "name"],
  [/^(category|categories|folder|group|labels)$/, "tags"],
  [/^(interval|frequency|checkevery)$/, "every"],
  [/^(css|selector|cssselector|xpath)$/, "target"],
];
/** What spreadsheets and databases write for an empty cell. */
const BLANK = /^(|#?n\/a|null|nan|\\N|[-–—])$/i;

/** A cell's text, without what copying and pasting leaves around it. */
export function cleanCell(cell: string): string {
  return cell.replace(/[\u200b\ufeff]/g, "").trim();
}

/** The header among a table's first rows, below any title, if one names a URL column. */
export function headerIn(rows: Row[]): Header | undefined {
  const firstData = rows.findIndex(({ cells }) => cells.some((cell) => FULL_URL.test(cell)));
  return bestOf(
    rows.slice(0, firstData === -1 ? HEAD_ROWS : Math.min(firstData, HEAD_ROWS)).flatMap((row) => {
      const columns = columnsOf(row.cells);
      // A title such as "Links" passes for a header too, but names fewer options than the real one.
      const score = columns.filter(Boolean).length * 1000 + row.cells.length;
      return columns.includes("url") ? [{ ...row, columns, score }] : [];
    }),
  );
}

/** The likeliest of some headers. */
export function bestOf<T extends Header>(headers: T[]): T | undefined {
  return headers.toSorted((a, b) => b.score - a.score || b.line - a.line)[0];
}

/** The watches in a table's rows. */
export function readTable(all: Row[], header: Header | undefined, where: Where): ImportedFile {
  header ??= headerAboveAddresses(all);
  if (!header) return withoutHeader(all, where);
  const { columns } = header, heading = squash(header.cells.join());
  const twice = columns.find((key, i) => key && !isList(key) && columns.indexOf(key) !== i);
  if (twice) {
    const place = where(header.line).replace(/^./, (letter) => letter.toUpperCase());
    throw unreadable(`${place} has two columns for ${twice}. Rename or remove one.`);
  }
  const rows = all.filter(({ line, cells }) => line > header.line && squash(cells.join()) !== heading);
  const filled = filledIn(rows);
  const unread = header.cells.flatMap((label, i) =>
    columns[i] || !filled.has(i) ? [] : [label ? quoteKey(label) : `number ${i + 1}`]
  );
  return {
    entries: rows.map((row) => entryOf(row, columns, where)),
    notes: unread.map((label) => ({
      where: where(header.line),
      message: `The column ${label} is not a watch option, and was left out.`,
    })),
  };
}

/** Where one column alone holds addresses, it is theirs whatever its heading says, in whichever language. */
function headerAboveAddresses(rows: Row[]): Header | undefined {
  const placesIn = ({ cells }: Row) => cells.flatMap((cell, i) => FULL_URL.test(cell) ? [i] : []);
  const [place, other] = new Set(rows.flatMap(placesIn));
  const first = rows.findIndex((row) => placesIn(row).length > 0), above = rows[first - 1];
  if (place === undefined || other !== undefined || !above?.cells[place]) return undefined;
  // What may be an address without its scheme is a row of the list, and must not be passed over.
  if (rows.slice(0, first).some(({ cells }) => /\S[.:/]\S/.test(cells[place] ?? ""))) return undefined;
  return { ...above, columns: columnsOf(above.cells).with(place, "url"), score: 0 };
}

/** URLs alone, or each with its name. Any more columns would have to be guessed. */
function withoutHeader(rows: Row[], where: Where): ImportedFile {
  if (rows.length === 0) return { entries: [] };
  const filled = filledIn(rows);
  const urls = [...filled].slice(0, 3).filter((i) =>
    filled.size === 1 || rows.some(({ cells }) => FULL_URL.test(cells[i] ?? ""))
  );
  if (filled.size > 2 || urls.length !== 1) {
    throw unreadable(
      'It has no header row with a column called "url". Add one, such as: url,name,tags,every',
    );
  }
  const columns: Column[] = [];
  for (const i of filled) columns[i] = i === urls[0] ? "url" : "name";
  return { entries: rows.map((row) => entryOf(row, columns, where)) };
}

/** The numbers of the columns that hold something. */
function filledIn(rows: Row[]): Set<number> {
  return new Set(rows.flatMap(({ cells }) => cells.flatMap((cell, i) => cell ? [i] : [])));
}

function columnsOf(labels: string[]): Column[] {
  const columns = labels.map(optionNamed), words = labels.map(squash);
  for (const [pattern, key] of SYNONYMS) {
    const at = words.findIndex((word, i) => !columns[i] && pattern.test(word));
    if (at !== -1 && !columns.includes(key)) columns[at] = key;
  }
  return columns;
}

function entryOf({ line, cells, title }: Row, columns: Column[], where: Where): ImportEntry {
  const entry: ImportEntry = { where: where(line), ...title && { title }, options: {}, notes: [] };
  if (cells.slice(columns.length).some(Boolean)) {
    // Its cells may have shifted, so not even its name is safe to show.
    return {
      ...entry,
      error: "The row has more cells than the header. Quote a cell that holds the separator.",
    };
  }
  for (const [i, cell] of cells.entries()) {
    const key = columns[i];
    if (!key || BLANK.test(cell)) continue;
    const parts = cell.split(key === "tags" || key === "watch_terms" ? /[\n,;|]/ : "\n")
      .map((part) => part.trim()).filter(Boolean);
    entry.options[key] = isList(key)
      ? [...entry.options[key] as string[] ?? [], ...parts]
      : key === "headers"
      ? Object.fromEntries(parts.map((part) => /^([^:]*):\s*(.*)$/s.exec(part)?.slice(1) ?? ["", ""]))
      : typedValue(key, key === "name" ? cell.replace(/\s+/g, " ") : cell);
  }
  return entry;
}
