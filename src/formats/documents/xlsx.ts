import type { Line } from "../../core/recorded/snapshot.ts";
import { Lines } from "../../page/refusals.ts";
import { normalizeLine } from "../../util/text.ts";
import { type CellStyle, cellStyles, numberText, timeText } from "./cell_values.ts";
import { eachElement, foldXml, names, type XmlElement } from "./fold_xml.ts";
import { OfficeFile } from "./office.ts";
import { embeddedLines, restLines } from "./office_rest.ts";
import { addTable, type Row } from "./table.ts";

/** Reading aids for Japanese, formulas that no cell shows, and positions. */
const OPAQUE = names(`rPh conditionalFormatting conditionalFormattings sparklineGroups sqref
  anchor customSheetViews`);
/** A cell, a column or a sheet, in a formula. */
const REFERENCE = /[!:[]|\b[A-Z]{1,3}\$?\d+\b/;
const LINK_FORMULA = /^HYPERLINK\(\s*"([^"]+)"\s*[,;)]/i;
const MARGIN = /^(?:odd|even|first)(Header|Footer)$/;
/** In a header: a font, a size, a colour, or a letter that stands for a style or a stamp such as the page's number. */
const MARGIN_CODE = /&(?:"[^"]*"|\d+|K[\dA-F+-]{6}|[A-Z&])/gi;
/** What is left of "Page 1 of 2", which some programs put on every sheet. */
const PAGE_NUMBER =
  /^\s*(?:p[aá]g(?:e|ina)|seite|sid[ae]|stron?a|strana|страница|ページ)?[\s/]*(?:of|von|de|di|sur|van)?\s*$/i;

/** What a cell's value is read with. */
interface Workbook {
  strings: string[];
  styles: CellStyle[];
  from1904: boolean;
}

/** A sheet's rows, the text that it has outside them, and whether something is drawn on it. */
interface Sheet {
  rows: Row[];
  /** The number that each of those rows has on the sheet. */
  numbers: number[];
  /** Where cells lead, by their row's number and their column. */
  links: Map<number, Map<number, string>>;
  notes: string[];
  drawing: boolean;
}

/** A row with its number on the sheet, and where its cells lead, by column. */
export interface LinkedRow {
  number: number;
  cells: Row;
  links: Map<number, string>;
}

/** The rows of every sheet, under its name; then all other text. A cell is its value and its unit, and not its formula. */
export function xlsxLines(bytes: Uint8Array): Line[] {
  const file = new OfficeFile("workbook", bytes), { sheets, constants } = readSheets(file);
  const filled = sheets.filter(({ rows }) => rows.length > 0), lines = new Lines();
  for (const { name, rows } of filled) {
    // A lone sheet is often named after the file or the day of the export.
    if (filled.length > 1) lines.add({ text: normalizeLine(name), role: "heading" });
    addTable(lines, rows);
  }
  for (const text of new Set([...sheets.flatMap(({ notes }) => notes), ...constants.sort()])) {
    lines.add({ text });
  }
  for (const line of restLines(file)) lines.add(line);
  // Pictures are content where they are all that a sheet shows, or stand in cells.
  const shownAlone = sheets.some(({ rows, drawing }) => rows.length === 0 && drawing) ||
    file.partsWithRoot("rvData").length > 0;
  for (const line of embeddedLines(file, () => shownAlone)) lines.add(line);
  return lines.all;
}

/** The rows of each sheet. */
export function xlsxTables(bytes: Uint8Array): Row[][] {
  return readSheets(new OfficeFile("workbook", bytes)).sheets.map(({ rows }) => rows);
}

/** Each sheet's rows, with their numbers and their links. */
export function xlsxSheets(bytes: Uint8Array): { name: string; rows: LinkedRow[] }[] {
  return readSheets(new OfficeFile("workbook", bytes)).sheets.map(({ name, rows, numbers, links }) => ({
    name,
    rows: rows.map((cells, i) => ({
      number: numbers[i]!,
      cells,
      links: links.get(numbers[i]!) ?? new Map(),
    })),
  }));
}

/** The sheets in the order of their tabs, and the workbook's named constants. */
function readSheets(file: OfficeFile): { sheets: (Sheet & { name: string })[]; constants: string[] } {
  const main = file.main("workbook"),
    relations = file.relations(main);
  const partOf = (kind: string, root: string) =>
    file.take(relations.values().find((one) => one.kind === kind)?.part) ??
      file.take(file.partsWithRoot(root)[0]);
  const workbook = {
    strings: sharedStrings(partOf("sharedStrings", "sst")),
    styles: cellStyles(partOf("styles", "styleSheet")),
    from1904: false,
  };
  const tabs: [name: string, part?: string, xml?: Uint8Array][] = [], constants: string[] = [];
  eachElement(file.take(main), (element) => {
    if (element.name === "definedName" && isConstant(element.content)) {
      const name = element.attribute("name") ?? "";
      // Programs keep their own settings under such names.
      if (!name.startsWith("_xl")) constants.push(normalizeLine(`Name ${name}: ${element.content}`));
    }
    if (/^(?:1|true)$/.test(element.attribute("date1904") ?? "")) workbook.from1904 = true;
    if (element.name !== "sheet") return;
    const part = relations.get(element.attribute("id") ?? "")?.part;
    tabs.push([element.attribute("name") ?? "", part, file.take(part)]);
  });
  for (const part of file.partsWithRoot("worksheet")) tabs.push([part, part, file.take(part)]);

  const sheets = tabs.flatMap(([name, part, xml]) =>
    xml ? [{ name, ...readSheet(xml, workbook, file.links(part!)) }] : []
  );
  return { sheets, constants };
}

function sharedStrings(xml: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  const fold = ({ name, content }: XmlElement) => {
    if (name !== "si") return content;
    strings.push(unescaped(content));
    return "";
  };
  if (xml) foldXml(xml, { fold, opaque: OPAQUE });
  return strings;
}

function readSheet(xml: Uint8Array, workbook: Workbook, targets: Map<string, string>): Sheet {
  const rows: Row[] = [], numbers: number[] = [], links: Sheet["links"] = new Map(), notes: string[] = [];
  const link = (reference = "", url?: string) => {
    if (url) links.getOrInsert(Number(/\d+/.exec(reference)), new Map()).set(columnOf(reference) ?? -1, url);
  };
  let row: Row = [], number = 0, column = -1, drawing = false;
  const note = (label: string, text: string) => {
    if (normalizeLine(text)) notes.push(normalizeLine(`${label}: ${text}`));
  };
  const fold = (element: XmlElement) => {
    const { name, content } = element;
    if (name === "f" || name === "v" || name === "is") {
      element.parent!.note(name, content);
    } else if (name === "c") {
      column = columnOf(element.attribute("r")) ?? column + 1;
      const style = workbook.styles[Number(element.attribute("s") ?? 0)] ?? { kind: "number" };
      const text = valueOf(element, style, workbook);
      link(element.attribute("r"), LINK_FORMULA.exec(element.facts?.f ?? "")?.[1]);
      if (text.trim()) row.push([column, style.isStruck ? `~~${text.trim()}~~` : text]);
    } else if (name === "row" || name === "sheetData") {
      number = Number(element.attribute("r")) || number + 1;
      if (row.length > 0) numbers[rows.push(row.sort(([a], [b]) => a - b)) - 1] = number;
      [row, column] = [[], -1];
      return content;
    } else if (name === "drawing") {
      drawing = true;
    } else if (name === "formula1" || name === "formula2") {
      const formula = element.facts?.f ?? content;
      if (isConstant(formula)) element.parent!.note(name, formula);
    } else if (name === "hyperlink") {
      const target = targets.get(element.attribute("id") ?? ""), fragment = element.attribute("location");
      link(element.attribute("ref"), target && fragment ? `${target}#${fragment}` : target);
      note("Hint", element.attribute("tooltip") ?? "");
    } else if (name === "dataValidation") {
      note("Allowed", allowedBy(element));
      note(
        "Hint",
        ["promptTitle", "prompt", "errorTitle", "error"].map((key) => element.attribute(key)).join(" "),
      );
    } else if (MARGIN.test(name)) {
      note(`Page ${MARGIN.exec(name)![1]!.toLowerCase()}`, marginText(content));
    } else {
      return content;
    }
    return "";
  };
  note("Other text", foldXml(xml, { fold, opaque: OPAQUE }));
  return { rows, numbers, links, notes, drawing };
}

/** A formula that holds its own value. One that refers to cells has its text there. */
function isConstant(formula: string): boolean {
  return formula !== "" && !REFERENCE.test(formula.replace(/"[^"]*"/g, ""));
}

/** The choices of a drop-down, or the bounds of an input. */
function allowedBy(rule: XmlElement): string {
  const { formula1 = "", formula2 = "" } = rule.facts ?? {}, type = rule.attribute("type") ?? "none";
  // Some programs fill in bounds that the rule does not use.
  if (type === "none") return "";
  if (type === "list" || type === "custom") return formula1.replace(/^"|"$/g, "");
  const operator = rule.attribute("operator") ?? "between";
  const bounds = /between/i.test(operator) ? [formula1, formula2] : [formula1];
  return bounds.some(Boolean) ? `${operator} ${bounds.join(" and ")}` : "";
}

/** The words of a header or a footer, which has a left, a centre and a right part. */
function marginText(coded: string): string {
  return unescaped(coded).split(/(?<!&)&[LCR]/).map((part) => {
    const text = part.replace(MARGIN_CODE, (code) => code === "&&" ? "&" : "");
    return part.includes("&P") && PAGE_NUMBER.test(text) ? "" : text;
  }).join(" ");
}

/** From 0, for a reference such as `AB12`. */
function columnOf(reference = ""): number | undefined {
  const letters = /^\$?([A-Z]{1,4})/.exec(reference.toUpperCase())?.[1];
  return letters
    ? [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1
    : undefined;
}

function valueOf(cell: XmlElement, style: CellStyle, { strings, from1904 }: Workbook): string {
  const { v = "", is = "", f } = cell.facts ?? {}, type = cell.attribute("t") ?? "n";
  // Where a cell has a value beside its text, programs differ in which they show.
  if (is) return unescaped(v && v !== is && Number(v) !== Number(is) ? `${is} (${v})` : is);
  const content = v + cell.content;
  // A program that writes formulas does not work them out. The result of one of type `str` may be empty.
  if (content === "") return f && type !== "str" ? `=${f}` : "";
  switch (type) {
    case "s":
      return strings[Number(content)] ?? `(missing text ${content})`;
    case "b":
      return content === "1" ? "TRUE" : content === "0" ? "FALSE" : content.toUpperCase();
    case "d":
      return timeText(content);
    case "n":
      return numberText(content, style, from1904);
    default:
      return unescaped(content);
  }
}

/** A character that XML cannot hold is written as `_x000D_`. */
function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
}
