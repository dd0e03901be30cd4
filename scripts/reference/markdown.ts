/** A table, from its headings and rows. */
export function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}

/** Something that is typed as it stands. */
export function code(text: string): string {
  return `\`${text}\``;
}

/** Plain text that Markdown must not take for markup. Flags become code. */
export function prose(text: string): string {
  return text.split(/((?<![\w-])--[a-z][a-z-]*)/)
    .map((piece, i) => i % 2 ? code(piece) : piece.replace(/[*<$~[]|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&"))
    .join("");
}
