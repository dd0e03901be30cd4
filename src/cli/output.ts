/** Writing to the terminal. Whatever a page put in a text, it is shown and never obeyed. */
import { neutralise } from "../util/text.ts";
import { endProgressBefore } from "./progress/show.ts";

type Stream = typeof Deno.stdout;

/** Stands for the start of a colour code until the text has been neutralised. No page can know it. */
const MARK = `\ue000${Math.random().toString(36).slice(2)}`;
const CODES = new RegExp(`${MARK}(\\d+m)`, "g");
const paint = (on: number, off: number) => (text: string) => text && `${MARK}${on}m${text}${MARK}${off}m`;

/** Styles, which `print` drops unless it writes to a terminal. */
export const style = {
  bold: paint(1, 22),
  dim: paint(2, 22),
  mark: paint(7, 27),
  red: paint(31, 39),
  green: paint(32, 39),
  yellow: paint(33, 39),
};

/** Writes text for people, with a line feed. */
export async function print(text: string, stream: Stream = Deno.stdout): Promise<void> {
  const colour = stream.isTerminal() && !Deno.noColor && readsColourCodes();
  if (text) await write(`${neutralise(text).replace(CODES, colour ? "\x1b[$1" : "")}\n`, stream);
}

/** Deno switches colour codes on in an old Windows console, and a compiled program does not. Windows Terminal has them on. */
function readsColourCodes(): boolean {
  return Deno.build.os !== "windows" || !Deno.build.standalone || Deno.env.has("WT_SESSION");
}

/** Writes JSON texts, one a line. */
export function printJson(lines: string[]): Promise<void> {
  const escape = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return write(
    lines.map((line) => `${line}\n`).join("").replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, escape),
  );
}

/** Writes text exactly as it is. */
export async function write(text: string, stream: Stream = Deno.stdout): Promise<void> {
  if (text) endProgressBefore(stream);
  const bytes = new TextEncoder().encode(text);
  for (let done = 0; done < bytes.length;) done += await stream.write(bytes.subarray(done));
}

/** Waits for output that nobody may be reading any more, as after `| head`. */
export async function unlessClosed(writing: Promise<void>): Promise<"closed" | undefined> {
  try {
    return void await writing;
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe || error instanceof Deno.errors.BadResource) return "closed";
    throw error;
  }
}

/** Rows as aligned columns. The last column is not padded. */
export function table(rows: string[][], indent = ""): string {
  const width = (cell: string) => cell.replace(CODES, "").length;
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, i) => widths[i] = Math.min(Math.max(widths[i] ?? 0, width(cell)), MAX_COLUMN));
  }
  const pad = (cell: string, i: number) => cell + " ".repeat(Math.max(0, widths[i]! - width(cell)));
  return rows.map((row) => indent + row.map(pad).join("  ").trimEnd()).join("\n");
}

const MAX_COLUMN = 48;

/** Joins the lines that are there. */
export function lines(...parts: (string | false | null | undefined | string[])[]): string {
  return parts.flat().filter((part) => typeof part === "string").join("\n");
}

/** A result's time, to the second. */
export function when(iso: string | null): string {
  return iso ? `${iso.slice(0, 19)}Z` : "never";
}
