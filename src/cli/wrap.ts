/** Fitting text for people to the terminal's width. */

const USUAL_WIDTH = 80, MIN_WIDTH = 40, MAX_WIDTH = 120;
const INDENT = "  ";
/** A longer term gets a line of its own. */
const MAX_TERM = 24;

/** One entry of a glossary. */
export type Row = [term: string, meaning: string];

/** How many characters a line of help may have. */
export function helpWidth(): number {
  const columns = Deno.stdout.isTerminal() && Deno.consoleSize().columns || USUAL_WIDTH;
  return Math.max(MIN_WIDTH, Math.min(columns, MAX_WIDTH));
}

/** What is read as one: something in quotes, or a default. */
const UNBROKEN = /(?<!\w)'[^']*'|\(default: \S+\)/g, NO_BREAK = "\u00a0";

/** Breaks a text between words. Its first line starts with `lead`, and the others with as many spaces. */
export function wrap(text: string, width: number, lead = ""): string {
  const fitting = new RegExp(`[^ ].{0,${width - lead.length - 1}}(?= |$)|[^ ]+`, "g");
  const pieces = text.replace(UNBROKEN, (words) => words.replaceAll(" ", NO_BREAK)).match(fitting) ?? [];
  return lead + pieces.join(`\n${" ".repeat(lead.length)}`).replaceAll(NO_BREAK, " ");
}

/** Wraps running text anew. A line that is indented stays as it is. */
export function reflow(text: string, width: number): string {
  return text.replace(/^\S.*(\n\S.*)*/gm, (lines) => wrap(lines.replaceAll("\n", " "), width));
}

/** Terms with their meanings beside them. Several lists line up if they share `terms`. */
export function glossary(
  rows: Row[],
  width: number,
  terms: string[] = rows.map(([term]) => term),
): string {
  const column = Math.min(Math.max(...terms.map(({ length }) => length)), MAX_TERM, Math.floor(width / 3));
  const lead = (term: string) => `${INDENT}${term.padEnd(column)}  `;
  return rows.map(([term, meaning]) =>
    term.length > column
      ? `${INDENT}${term}\n${wrap(meaning, width, lead(""))}`
      : wrap(meaning, width, lead(term))
  ).join("\n");
}
